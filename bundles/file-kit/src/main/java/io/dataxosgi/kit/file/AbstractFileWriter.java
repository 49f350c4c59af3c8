package io.dataxosgi.kit.file;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.ReadBack;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.file.FileFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The writer of files, one for each task. They show under their names only when the whole job has succeeded. */
public abstract class AbstractFileWriter extends FileConnector implements Writer {
    protected static final Parameter<String> LOCAL_PATH = Parameter.text(
                    "path", "The folder to write to. It is created if missing.")
            .location()
            .required();

    public static final Parameter<String> FILE_NAME = Parameter.text(
                    "fileName", "The start of each file's name. {table} stands for each of the reader's tables.")
            .location()
            .required();
    public static final Parameter<String> WRITE_MODE = Parameter.choice(
                    "writeMode",
                    "truncate replaces this writer's earlier files, append adds to them, and nonConflict fails if"
                            + " any name starts with fileName.",
                    "truncate",
                    "append",
                    "nonConflict")
            .required();
    public static final Parameter<String> NAMING = Parameter.choice(
                    "naming",
                    "unique ends each file's name with an id, numbered with _0, _1 and so on, and single makes one file.",
                    "unique",
                    "numbered",
                    "single")
            .orElse("unique");

    /** Takes the parameters that name the folder and the format. */
    protected AbstractFileWriter(Parameter<String> folderKey, Parameter<?> formatKey) {
        super(folderKey, formatKey);
    }

    protected Destination destination(Config config) {
        return Destination.of(config, NameStyle.ending(config.get(NameStyle.SUFFIX), false));
    }

    /** The folder as the store takes it. */
    protected String folderPath(Config config, Context context) {
        return config.get(pathKey).toString();
    }

    /** Fails if the folder, which is missing, must not be created. */
    protected void checkMissingFolder(String label, Config config) throws IOException {}

    /** Whether a task that gets no rows makes a file. A single file is always made. */
    protected boolean keepsEmptyFiles(Config config) {
        return true;
    }

    @Override
    final List<Parameter<?>> parametersOf(FileFormat format) {
        return format.writerParameters();
    }

    @Override
    public void validate(Config config, Validation validation) {
        Destination destination = destination(config);
        if ((destination.fileName() + destination.style().suffix()).matches("(?s).*[/\\\\].*")) {
            validation.error(
                    config.place(destination.nameKey()), "a file's name cannot hold a slash; put the folder in path");
        }
        if (destination.isSingle() && config.get(WRITE_MODE).equals("append")) {
            validation.error(
                    config.place(WRITE_MODE),
                    "a single file is written whole, so nothing can be appended; use truncate, or numbered files");
        }
        store(config, validation).validate(config, validation);
        format(config, validation).validateWriter(config, validation);
        output(config, validation);
    }

    @Override
    public final Job job(Config config, JobContext context) {
        return start(config, false, context);
    }

    @Override
    public final Optional<Job> replayJob(Config config, JobContext context) {
        return Optional.of(start(config, true, context));
    }

    private Job start(Config config, boolean replay, JobContext context) {
        output(config, context).check(context);
        FileWriteJob job = new FileWriteJob(
                this, config, replay ? "append" : config.get(WRITE_MODE), plan(config, replay, context), context);
        job.check();
        return job;
    }

    @Override
    public final Optional<ReadBack> readBack(Config config, JobContext context) {
        return output(config, context)
                .verifier()
                .map(verifier -> new PublishedFiles(verifier, this, config, plan(config, false, context)));
    }

    @Override
    public final Task task(Config config, State split, WriteContext context) {
        return new StagedFile(this, config, OutputPlan.TaskFile.of(split), context);
    }

    private OutputPlan plan(Config config, boolean replay, JobContext context) {
        return new OutputPlan(config, destination(config), output(config, context), context, replay);
    }

    /** It does not connect yet. */
    final Folder folder(Config config, Context context) {
        return new Folder(client(config, context), folderPath(config, context));
    }

    final FileFormat.Output output(Config config, Context context) {
        return format(config, context)
                .output(config)
                .orElseThrow(() -> new JobException(
                        config.place() + ": the format " + formatName(config) + " is only read; choose another"));
    }

    /** The parameters with which {@code copy} writes a local file, or numbered files into a folder. */
    protected final Map<String, Object> copyTo(Endpoint endpoint, String format, Context context) {
        Path target = context.resolve(endpoint.address());
        boolean folder = endpoint.address().endsWith("/") || Files.isDirectory(target);
        String name = endpoint.option("table").orElse(endpoint.sourceName().isEmpty() ? "rows" : endpoint.sourceName());
        Path first = folder ? target.resolve(name + "_0." + format) : target;
        if (endpoint.existing() == Endpoint.Existing.REFUSE && Files.exists(first)) {
            throw new JobException(first + " exists already; replace it with --replace"
                    + (folder ? ", or add files with --append" : ""));
        }
        if (endpoint.existing() == Endpoint.Existing.APPEND && !folder) {
            throw new JobException("a file is written whole, so --append needs a folder; end the target with /");
        }
        Map<String, Object> parameters = new LinkedHashMap<>();
        parameters.put("path", String.valueOf(first.getParent()));
        parameters.put("fileName", folder ? name + "." + format : String.valueOf(target.getFileName()));
        parameters.put("naming", folder ? "numbered" : "single");
        parameters.put(
                "writeMode",
                switch (endpoint.existing()) {
                    case REFUSE -> "nonConflict";
                    case APPEND -> "append";
                    case REPLACE -> "truncate";
                });
        parameters.put("fileFormat", format);
        parameters.putAll(
                context.plugin(FileFormat.class, format, endpoint.address()).copyTo(endpoint));
        if (!output(endpoint.config(parameters), context).hasParts()) {
            endpoint.useOneChannel();
        }
        return parameters;
    }
}
