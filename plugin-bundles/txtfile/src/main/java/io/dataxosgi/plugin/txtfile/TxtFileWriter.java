package io.dataxosgi.plugin.txtfile;

import io.dataxosgi.kit.text.OutputNames;
import io.dataxosgi.kit.text.TextOutput;
import io.dataxosgi.kit.text.WrittenText;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.ReadBack;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import java.util.Optional;
import org.osgi.service.component.annotations.Component;

/** Writes local text files, one for each task. They show under their names only when the whole job has succeeded. */
@Component
@DataxPlugin("txtfilewriter")
public final class TxtFileWriter implements Writer {
    static final Parameter<String> PATH = Parameter.text("path", "The folder to write to. It is created if missing.")
            .location()
            .required();
    static final Parameter<String> FILE_NAME = Parameter.text(
                    "fileName", "The start of each file's name, which goes on with __ and a unique id.")
            .location()
            .required();
    static final Parameter<String> WRITE_MODE = Parameter.choice(
                    "writeMode",
                    "truncate replaces this writer's earlier files, append adds to them, and nonConflict fails if"
                            + " any name starts with fileName.",
                    "truncate",
                    "append",
                    "nonConflict")
            .required();
    private static final Parameter<String> SUFFIX = Parameter.text("suffix", "Has no effect, as in DataX.");

    @Override
    public PluginSpec spec() {
        return PluginSpec.of(
                        "Writes CSV, plain delimited text or SQL to local files.", PATH, FILE_NAME, WRITE_MODE, SUFFIX)
                .with(TextOutput.parameters())
                .giving(Guarantee.RESUMABLE, Guarantee.ATOMIC);
    }

    @Override
    public void validate(Config config, Validation validation) {
        if (config.get(FILE_NAME).matches("(?s).*[/\\\\].*")) {
            validation.error(config.place(FILE_NAME), "a file's name cannot hold a slash; put the folder in path");
        }
        if (!config.find(SUFFIX).orElse("").isBlank()) {
            validation.warning(config.place(SUFFIX), "txtfilewriter adds no suffix to its files, as in DataX");
        }
        TextOutput.validate(config, validation);
    }

    @Override
    public Job job(Config config, JobContext context) {
        return start(config, config.get(WRITE_MODE), context);
    }

    @Override
    public Optional<Job> replayJob(Config config, JobContext context) {
        return Optional.of(start(config, "append", context));
    }

    private static Job start(Config config, String mode, JobContext context) {
        OutputFolder folder = new OutputFolder(config, mode, context);
        folder.check();
        return folder;
    }

    @Override
    public Optional<ReadBack> readBack(Config config, JobContext context) {
        return WrittenText.of(config).map(text -> new PublishedFiles(text, config, context));
    }

    @Override
    public Task task(Config config, State split, WriteContext context) {
        String name = new OutputNames(config.get(FILE_NAME)).next();
        return new StagedFile(context.resolve(config.get(PATH)), name, config, context);
    }
}
