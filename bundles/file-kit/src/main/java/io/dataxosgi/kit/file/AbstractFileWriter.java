package io.dataxosgi.kit.file;

import io.dataxosgi.kit.file.keys.Names;
import io.dataxosgi.kit.file.partition.Partitioning;
import io.dataxosgi.spi.Context;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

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
    /** For a writer that takes a folder for one table. */
    public static final Parameter<String> TABLE_WRITE_MODE = Parameter.choice(
                    "writeMode",
                    "truncate replaces this writer's earlier files, replace all files of the folder and its partitions, and"
                            + " replacePartitions those of the partitions that get rows. append adds files, and nonConflict fails if there are some.",
                    "truncate",
                    "replace",
                    "replacePartitions",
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

    private static final List<String> LISTS_OF_COLUMNS = List.of("column", "header");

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

    /** For a job that has partitions or replaces a folder: why it must not run with a file there, given by its path from the folder. */
    protected Optional<String> objectionTo(String file, Config config) {
        return Optional.empty();
    }

    /** Whether a task that gets no rows makes a file. A single file is always made. */
    protected boolean keepsEmptyFiles(Config config) {
        return true;
    }

    /** Empty unless the files go into partitions. Takes the names of the source's columns, which may be unknown. */
    protected Optional<Partitioning> partitioning(Config config, List<String> sourceNames) {
        List<String> partitionBy = destination(config).partitionBy();
        if (partitionBy.isEmpty()) {
            return Optional.empty();
        }
        List<String> names = LISTS_OF_COLUMNS.stream()
                .map(key -> Names.entries(config, key).stream().map(Names::of).toList())
                .filter(listed -> partitionBy.stream().allMatch(name -> Names.indexOf(name, listed) >= 0))
                .findFirst()
                .orElse(sourceNames);
        return Optional.of(Partitioning.of(partitionBy, names, config));
    }

    /** Called before any file is published, with the folders that get some. It may refuse them. */
    protected void beforePublishing(Set<String> partitions, Config config, JobContext context) {}

    /** Called once the files are published, and again if a crash follows. */
    protected void afterPublishing(Set<String> partitions, Config config, JobContext context) {}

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
        if (destination.isSingle() && config.get(TABLE_WRITE_MODE).equals("append")) {
            validation.error(
                    config.place(WRITE_MODE),
                    "a single file is written whole, so nothing can be appended; use truncate, or numbered files");
        }
        if (destination.isDivided() && !destination.naming().equals("unique")) {
            validation.error(
                    config.place(NAMING), "with partitionBy or maxFileSize, each file gets an id; remove naming");
        }
        if (config.get(TABLE_WRITE_MODE).equals("replacePartitions")
                && destination.partitionBy().isEmpty()) {
            validation.error(
                    config.place(WRITE_MODE), "replacePartitions needs partitionBy; for all files, use replace");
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
        OutputPlan plan = plan(config, replay, context);
        plan.check();
        FileWriteJob job =
                new FileWriteJob(this, config, replay ? "append" : config.get(TABLE_WRITE_MODE), plan, context);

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
        OutputPlan.TaskFile file = OutputPlan.TaskFile.of(split);
        return destination(config).isDivided() || file.partitioning().isPresent()
                ? new StagedFiles(this, config, file, context)
                : new StagedFile(this, config, file, context);
    }

    private OutputPlan plan(Config config, boolean replay, JobContext context) {
        return new OutputPlan(this, config, context, replay);
    }

    /** It does not connect yet. */
    final Folder folder(Config config, Context context) {
        return new Folder(client(config, context), folderPath(config, context));
    }

    final FileFormat.Output output(Config config, Context context) {
        Map<String, Object> stored = new HashMap<>();
        List<String> partitionBy = destination(config).partitionBy();
        for (String key : partitionBy.isEmpty() ? List.<String>of() : LISTS_OF_COLUMNS) {
            List<Object> entries = Names.entries(config, key);
            if (!entries.isEmpty()) {
                stored.put(
                        key,
                        entries.stream()
                                .filter(entry -> Names.indexOf(Names.of(entry), partitionBy) < 0)
                                .toList());
            }
        }
        return format(config, context)
                .output(stored.isEmpty() ? config : config.with(stored))
                .orElseThrow(() -> new JobException(
                        config.place() + ": the format " + formatName(config) + " is only read; choose another"));
    }
}
