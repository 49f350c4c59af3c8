package io.dataxosgi.plugin.txtfile;

import io.dataxosgi.kit.file.AbstractFileWriter;
import io.dataxosgi.kit.file.Destination;
import io.dataxosgi.kit.file.NameStyle;
import io.dataxosgi.kit.file.keys.TextWriterKeys;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Writes local files in the format {@code text}, {@code csv} or {@code sql}. */
@Component(service = Writer.class)
@DataxPlugin("txtfilewriter")
public final class TxtFileWriter extends AbstractFileWriter {
    private static final Parameter<String> SUFFIX = Parameter.text("suffix", "Has no effect, as in DataX.");
    private static final Parameter<String> FILE_FORMAT = Parameter.choice(
                    "fileFormat",
                    "text joins the values with no quotes, csv quotes them, sql writes INSERT statements.",
                    "text",
                    "csv",
                    "sql")
            .orElse("text");

    public TxtFileWriter() {
        super(LOCAL_PATH, FILE_FORMAT);
    }

    @Override
    public PluginSpec spec() {
        return PluginSpec.of("Writes CSV, plain delimited text or SQL to local files.")
                .with(List.of(LOCAL_PATH, FILE_NAME, WRITE_MODE, NAMING, SUFFIX, FILE_FORMAT))
                .with(TextWriterKeys.ALL)
                .giving(Guarantee.RESUMABLE, Guarantee.ATOMIC);
    }

    @Override
    public void validate(Config config, Validation validation) {
        super.validate(config, validation);
        if (!config.find(SUFFIX).orElse("").isBlank()) {
            validation.warning(config.place(SUFFIX), "txtfilewriter adds no suffix to its files, as in DataX");
        }
    }

    @Override
    protected Destination destination(Config config) {
        return Destination.of(config, NameStyle.BARE);
    }
}
