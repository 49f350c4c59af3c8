package io.dataxosgi.plugin.jsonfile;

import io.dataxosgi.kit.file.AbstractFileWriter;
import io.dataxosgi.kit.file.NameStyle;
import io.dataxosgi.kit.file.keys.JsonKeys;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Writes local files in the format {@code jsonl} or {@code json}. */
@Component(service = Writer.class)
@DataxPlugin("jsonfilewriter")
public final class JsonFileWriter extends AbstractFileWriter {
    private static final Parameter<String> FILE_FORMAT = Parameter.choice(
                    "fileFormat", "jsonl writes an object on each line, and json one array of them.", "jsonl", "json")
            .orElse("jsonl");

    public JsonFileWriter() {
        super(LOCAL_PATH, FILE_FORMAT);
    }

    @Override
    public PluginSpec spec() {
        return PluginSpec.of("Writes JSON Lines or JSON arrays to local files.")
                .with(List.of(LOCAL_PATH, FILE_NAME, WRITE_MODE, NAMING, NameStyle.SUFFIX, FILE_FORMAT))
                .with(JsonKeys.WRITER)
                .giving(Guarantee.RESUMABLE, Guarantee.ATOMIC);
    }
}
