package io.dataxosgi.kit.file;

import io.dataxosgi.kit.file.filter.Condition;
import io.dataxosgi.kit.file.partition.PartitionColumn;
import io.dataxosgi.kit.file.partition.RowShape;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.file.FileStore;
import io.dataxosgi.spi.file.InputFile;
import io.dataxosgi.spi.row.RowSender;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The reader of files: one task for each, or for each part where the format divides them. */
public abstract class AbstractFileReader extends FileConnector implements Reader {
    protected static final Parameter<List<String>> LOCAL_PATH = Parameter.text(
                    "path", "Files, folders (read with their subfolders) or patterns with * and ?.")
            .location()
            .list()
            .required();

    static final Parameter<Boolean> INCREMENTAL = Parameter.flag(
                    "incremental",
                    "Whether to read only the files and rows that are new since the last successful run.")
            .orElse(false);
    private static final Parameter<Boolean> ALLOW_NO_MATCH = Parameter.flag(
                    "allowNoMatch",
                    "Whether the job succeeds if a pattern matches no file, or there is no file at all.")
            .changeable()
            .orElse(false);

    /** What a reader adds to its own parameters. */
    public static final List<Parameter<?>> PARAMETERS = List.of(INCREMENTAL, NewRows.ON_REWRITE, ALLOW_NO_MATCH);

    private final Parameter<List<String>> paths;

    /** Takes the parameters that name the files and the format. */
    protected AbstractFileReader(Parameter<List<String>> paths, Parameter<?> formatKey) {
        super(paths, formatKey);
        this.paths = paths;
    }

    /** A path of the job file as the store takes it. */
    protected String pathInStore(String path, Config config, Context context) {
        return path;
    }

    protected FileFinder finder(FileStore.Client store, Config config, Context context) {
        return new FileFinder(store, PathPattern.Syntax.DATAX);
    }

    /** The rows to read. Only a reader that declares the key {@code where} has a condition. */
    protected Optional<Condition> condition(Config config) {
        return Optional.empty();
    }

    /** The values of the partitions that a file lies in, by its label. Most readers give none. */
    protected Map<String, @Nullable String> partitionOf(String label, Config config) {
        return Map.of();
    }

    /** The columns that these values make. */
    protected List<PartitionColumn> partitionColumns(List<Map<String, @Nullable String>> values, Config config) {
        return PartitionColumn.inferred(values);
    }

    /** Whether a job that finds no file succeeds. */
    protected boolean mayFindNothing(Config config) {
        return false;
    }

    /** What is wrong with an empty path, and the way out. */
    protected String emptyPathAdvice() {
        return "a path is empty; write \".\" for the working folder";
    }

    @Override
    final List<Parameter<?>> parametersOf(FileFormat format) {
        return format.readerParameters();
    }

    @Override
    public void validate(Config config, Validation validation) {
        store(config, validation).validate(config, validation);
        if (config.get(paths).stream().anyMatch(String::isBlank)) {
            validation.error(config.place(paths), emptyPathAdvice());
        }
        format(config, validation).validateReader(config, validation);
        condition(config);
    }

    @Override
    public final Job job(Config config, JobContext context) {
        try (FileStore.Client store = client(config, context)) {
            return new FileReadJob(this, config, store, context);
        } catch (IOException e) {
            throw unreadable(config, e);
        }
    }

    @Override
    public final Task task(Config config, State split, TaskContext context) {
        if (!split.has(FileReadJob.FILE)) {
            return out -> {};
        }
        return out -> {
            try (FileStore.Client store = client(config, context)) {
                for (Optional<State> rest = Optional.of(split); rest.isPresent(); rest = FileReadJob.rest(rest.get())) {
                    readFirstFile(store, config, rest.get(), context, out);
                }
            } catch (IOException e) {
                throw unreadable(config, e);
            }
        };
    }

    private void readFirstFile(FileStore.Client store, Config config, State split, TaskContext context, RowSender out)
            throws IOException {
        String id = split.text(FileReadJob.FILE);
        if (context.attempt() > 1 && split.text(FileReadJob.STAMP).isEmpty()) {
            throw config.error(
                    paths,
                    store.label(id)
                            + " is a pipe, which cannot be read again; save it to a file, and run the job on that");
        }
        InputFile file = FileFinder.fileAt(store, id);
        if (!FileReadJob.isAsSplit(file, split)) {
            refuseChange(config, file, split, context);
        }
        read(FileReadJob.within(file, split), config, split, context, out);
        // An incremental job finds the change in its next run.
        if (store.changesInPlace()
                && !config.get(INCREMENTAL)
                && !FileFinder.fileAt(store, id).stamp().equals(file.stamp())) {
            throw config.error(
                    paths,
                    file.label() + " has changed while it was read, so rows may be missing or cut; run the job"
                            + " again once it is complete, or if it keeps growing, set \"incremental\": true");
        }
    }

    private void read(InputFile file, Config config, State split, Context context, RowSender out) throws IOException {
        Config forFormat = config;
        if (split.has(FileReadJob.SHAPE)) {
            State state = split.state(FileReadJob.SHAPE);
            RowShape shape = new RowShape(config, RowShape.partitionsIn(state), condition(config));
            out.edit(shape.edit(state, FileReadJob.partitionIn(split), context));
            forFormat = shape.forFormat();
        }
        input(forFormat, context).read(file, split, out);
    }

    /** The parts of a file that was replaced would overlap or leave gaps. */
    private void refuseChange(Config config, InputFile file, State split, Context context) {
        if (context.guarantee() == Guarantee.RESUMABLE) {
            throw changed(config, file.label());
        }
        if (split.has(FileReadJob.PART) || Prefix.in(split).isPresent()) {
            throw config.error(
                    paths,
                    file.label()
                            + " has changed since the job divided it among its tasks; run the job again once it is complete");
        }
    }

    @Override
    public final Replay replay(Config config, TaskContext context) {
        return new FileReplay(this, config, context);
    }

    /** The files that the job names. */
    public final List<InputFile> find(FileStore.Client store, Config config, Context context) throws IOException {
        FileFinder finder = finder(store, config, context);
        condition(config)
                .ifPresent(where ->
                        finder.skip(label -> !PartitionColumn.mayMeet(where, partitionOf(label, config), context)));
        List<String> unmatched = new ArrayList<>();
        for (String given : config.get(paths)) {
            String path = pathInStore(given, config, context);
            if (!finder.add(path)) {
                unmatched.add(store.label(path));
            }
        }
        List<InputFile> files = finder.files();
        // Beside other files, a folder that is there but empty is no sign of a mistake.
        List<String> missed = new ArrayList<>();
        for (String path : unmatched) {
            if (files.isEmpty() || path.matches("(?s).*[*?{\\[].*")) {
                missed.add(path);
            }
        }
        if (!missed.isEmpty() && !mayFindNothing(config) && !config.get(ALLOW_NO_MATCH)) {
            throw config.error(
                    paths,
                    "no file is in or matches " + String.join(", ", missed) + "; check the " + paths.name()
                            + ", or if that may be so, set \"allowNoMatch\": true");
        }
        for (String path : unmatched) {
            context.warn("no file is in or matches " + path);
        }
        return files;
    }

    final FileFormat.Input input(Config config, Context context) {
        return format(config, context).input(config, context);
    }

    public final JobException unreadable(Config config, IOException cause) {
        return failure(config, "cannot read", cause);
    }

    final JobException changed(Config config, String label) {
        return config.error(
                paths,
                label
                        + " has changed, come or gone since the load began; put the files back as they were to resume"
                        + " it, or run with --restart to start afresh (the rows that it wrote stay in the target)");
    }
}
