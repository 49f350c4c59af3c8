package io.dataxosgi.plugin.jsonfile;

import io.dataxosgi.kit.file.AbstractFileReader;
import io.dataxosgi.kit.file.keys.JsonKeys;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import org.osgi.service.component.annotations.Component;

/** Reads local files in the format {@code json}. */
@Component(service = Reader.class)
@DataxPlugin("jsonfilereader")
public final class JsonFileReader extends AbstractFileReader {
    public JsonFileReader() {
        super(LOCAL_PATH, LOCAL_PATH);
    }

    @Override
    public PluginSpec spec() {
        return PluginSpec.of("Reads JSON Lines, or one array of any size, from local files.", LOCAL_PATH)
                .with(PARAMETERS)
                .with(JsonKeys.READER);
    }

    @Override
    protected String formatName(Config config) {
        return "json";
    }
}
