package io.dataxosgi.plugin.txtfile;

import io.dataxosgi.kit.file.AbstractFileReader;
import io.dataxosgi.kit.file.keys.TextReaderKeys;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import org.osgi.service.component.annotations.Component;

/** Reads local files in the format {@code csv}. */
@Component(service = Reader.class)
@DataxPlugin("txtfilereader")
public final class TxtFileReader extends AbstractFileReader {

    public TxtFileReader() {
        super(LOCAL_PATH, LOCAL_PATH);
    }

    @Override
    public PluginSpec spec() {
        return PluginSpec.of("Reads CSV and other delimited text from local files.", LOCAL_PATH)
                .with(PARAMETERS)
                .with(TextReaderKeys.ALL);
    }

    @Override
    protected String formatName(Config config) {
        return "csv";
    }
}
