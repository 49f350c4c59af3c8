package io.dataxosgi.plugin.txtfile;

import io.dataxosgi.kit.file.Destination;
import io.dataxosgi.kit.file.Folder;
import io.dataxosgi.kit.file.FolderWriter;
import io.dataxosgi.kit.file.LocalFolder;
import io.dataxosgi.kit.file.NameStyle;
import io.dataxosgi.kit.text.TextFormat;
import io.dataxosgi.kit.text.TextOutput;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import java.util.Map;
import org.osgi.service.component.annotations.Component;

/** Writes local text files, one for each task. They show under their names only when the whole job has succeeded. */
@Component(service = Writer.class)
@DataxPlugin("txtfilewriter")
public final class TxtFileWriter extends FolderWriter {

    private static final Parameter<String> SUFFIX = Parameter.text("suffix", "Has no effect, as in DataX.");

    @Override
    public PluginSpec spec() {
        return PluginSpec.of(
                        "Writes CSV, plain delimited text or SQL to local files.",
                        LocalFolder.PATH,
                        FILE_NAME,
                        WRITE_MODE,
                        NAMING,
                        SUFFIX)
                .with(TextOutput.parameters())
                .giving(Guarantee.RESUMABLE, Guarantee.ATOMIC)
                .serving(FileEndpoint.SERVED);
    }

    @Override
    public void validate(Config config, Validation validation) {
        super.validate(config, validation);
        if (!config.find(SUFFIX).orElse("").isBlank()) {
            validation.warning(config.place(SUFFIX), "txtfilewriter adds no suffix to its files, as in DataX");
        }
        TextOutput.validate(format(config), validation);
    }

    @Override
    protected Destination destination(Config config) {
        return new Destination(LocalFolder.PATH, FILE_NAME, config.get(FILE_NAME), NameStyle.BARE);
    }

    @Override
    protected Folder folder(Config config, Context context) {
        return new LocalFolder(context.resolve(config.get(LocalFolder.PATH)), context);
    }

    @Override
    protected TextFormat format(Config config) {
        return new TextFormat(config);
    }

    @Override
    public Map<String, Object> parametersFor(Endpoint endpoint, Context context) {
        return new FileEndpoint(endpoint, context).forWriter();
    }
}
