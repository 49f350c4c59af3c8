package io.dataxosgi.plugin.txtfile;

import io.dataxosgi.kit.text.OutputPlan;
import io.dataxosgi.kit.text.TextOutput;
import io.dataxosgi.kit.text.WrittenText;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Endpoint;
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
import java.util.Map;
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
                    "fileName", "The start of each file's name. {table} stands for each of the reader's tables.")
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
                        "Writes CSV, plain delimited text or SQL to local files.",
                        PATH,
                        FILE_NAME,
                        WRITE_MODE,
                        OutputPlan.NAMING,
                        SUFFIX)
                .with(TextOutput.parameters())
                .giving(Guarantee.RESUMABLE, Guarantee.ATOMIC)
                .serving(FileEndpoint.SERVED);
    }

    @Override
    public void validate(Config config, Validation validation) {
        if (config.get(FILE_NAME).matches("(?s).*[/\\\\].*")) {
            validation.error(config.place(FILE_NAME), "a file's name cannot hold a slash; put the folder in path");
        }
        if (!config.find(SUFFIX).orElse("").isBlank()) {
            validation.warning(config.place(SUFFIX), "txtfilewriter adds no suffix to its files, as in DataX");
        }
        if (config.get(OutputPlan.NAMING).equals("single")
                && config.get(WRITE_MODE).equals("append")) {
            validation.error(
                    config.place(WRITE_MODE),
                    "a single file is written whole, so nothing can be appended; use truncate, or numbered files");
        }
        TextOutput.validate(config, validation);
    }

    @Override
    public Job job(Config config, JobContext context) {
        return start(config, false, context);
    }

    @Override
    public Optional<Job> replayJob(Config config, JobContext context) {
        return Optional.of(start(config, true, context));
    }

    private static Job start(Config config, boolean replay, JobContext context) {
        OutputFolder folder = new OutputFolder(
                config,
                replay ? "append" : config.get(WRITE_MODE),
                new OutputPlan(config, FILE_NAME, context, replay),
                context);
        folder.check();
        return folder;
    }

    @Override
    public Optional<ReadBack> readBack(Config config, JobContext context) {
        return WrittenText.of(config)
                .map(text ->
                        new PublishedFiles(text, config, context, new OutputPlan(config, FILE_NAME, context, false)));
    }

    @Override
    public Map<String, Object> parametersFor(Endpoint endpoint, Context context) {
        return new FileEndpoint(endpoint, context).forWriter();
    }

    @Override
    public Task task(Config config, State split, WriteContext context) {

        return new StagedFile(context.resolve(config.get(PATH)), OutputPlan.Slot.of(split), config, context);
    }
}
