package io.dataxosgi.kit.file;

import io.dataxosgi.kit.file.filter.Condition;
import io.dataxosgi.kit.file.partition.PartitionColumn;
import io.dataxosgi.kit.file.partition.RowShape;
import io.dataxosgi.spi.Increment;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.LoadContext;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Watermark;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.file.Bookmark;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.file.FileStore;
import io.dataxosgi.spi.file.InputFile;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The reader's part of a job: splits for each file, or for each that is new or changed. */
final class FileReadJob implements Reader.Job, Increment {
    /** The key of a file's path in its store. */
    static final String FILE = "file";

    static final String STAMP = "stamp";

    /** Present if other tasks read the rest of the file. */
    static final String PART = "part";

    /** Present if rows get the columns of partitions, or are filtered. */
    static final String SHAPE = "shape";

    private static final String PARTITION = "partition";

    /** Present if the task goes on with further files: the states of their splits. A mark within the first keeps them. */
    private static final String FURTHER = "further";

    private final Config config;
    private final AbstractFileReader reader;
    private final FileStore.Client store;
    private final FileFormat.Input format;
    private final RowShape shape;
    private final Optional<State> shapeState;
    private final List<InputFile> found;
    private final List<InputFile> files;
    private final boolean incremental;
    private final LoadContext context;

    /** By a file's path, what its splits must hold to read only the new rows. */
    private final Map<String, State> portions = new HashMap<>();

    /** The watermarks of the files that have no new rows. */
    private final Map<String, Watermark> unread = new HashMap<>();

    FileReadJob(AbstractFileReader reader, Config config, FileStore.Client store, LoadContext context)
            throws IOException {
        this.reader = reader;
        this.config = config;
        this.store = store;
        this.found = reader.find(store, config, context);
        List<Map<String, @Nullable String>> folders = found.stream()
                .map(file -> reader.partitionOf(file.label(), config))
                .toList();
        List<PartitionColumn> partitions = reader.partitionColumns(folders, config);
        Optional<Condition> condition = reader.condition(config);
        this.shape = new RowShape(config, partitions, condition);
        this.format = reader.input(shape.forFormat(), context);
        this.files = new ArrayList<>(found);
        this.incremental = config.get(AbstractFileReader.INCREMENTAL);
        this.context = context;
        for (int index = 0; index < found.size(); index++) {
            // The newest files are the likeliest to have gained a column.
            boolean atAnEnd = Math.min(index, found.size() - 1 - index) < store.filesToProbe();
            if (atAnEnd && !found.get(index).isPipe()) {
                format.probe(found.get(index));
            }
        }
        for (PartitionColumn column : partitions) {
            if (!folders.stream().allMatch(column::isAmong) && shape.mayBeStored(column.name(), format.schemas())) {
                throw config.error(
                        reader.pathKey,
                        "only some of the files are in partitions of " + column.name()
                                + "; read each layout by a path of its own, or set \"partitionColumns\": false");
            }
        }
        boolean plain = found.isEmpty() || (partitions.isEmpty() && condition.isEmpty());
        this.shapeState = plain ? Optional.empty() : Optional.of(shape.state(format.schemas()));
    }

    /** The values of the partitions of a split's file. One that is null is left out. */
    static Map<String, @Nullable String> partitionIn(State split) {
        Map<String, @Nullable String> values = new HashMap<>();
        split.state(PARTITION).values().forEach((name, text) -> values.put(name, text.toString()));
        return values;
    }

    private State partitionOf(InputFile file) {
        Map<String, Object> values = new HashMap<>();
        reader.partitionOf(file.label(), config).forEach((name, text) -> {
            if (text != null) {
                values.put(name, text);
            }
        });
        return new State(State.EMPTY.format(), values);
    }

    /** Makes rows again of those that the format has rejected. Empty if there are no files. */
    Optional<Reader.Replay> replay() {
        Reader.Replay rows = format.replay();
        Reader.Replay shaped = new Reader.Replay() {
            @Override
            public void source(String name, List<String> columns, RowSender out) {
                shapeState.ifPresent(state -> out.edit(shape.edit(state, reader.partitionOf(name, config), context)));
            }

            @Override
            public void addCells(List<String> names, List<@Nullable String> values, RowSender out) throws Exception {
                rows.addCells(names, values, out);
            }
        };
        return found.isEmpty() ? Optional.empty() : Optional.of(shaped);
    }

    @Override
    public List<Schema> schemas() {
        return shape.schemas(format.schemas());
    }

    /** A job needs a task, even if that has no file. */
    @Override
    public List<Split> split(int advice) {
        long share = Math.max(1, files.stream().mapToLong(InputFile::size).sum() / advice);
        boolean divides = advice > 1 && context instanceof JobContext job && !job.writerNeedsWholeSources();
        List<Split> splits = new ArrayList<>();
        State shared = format.shared();
        try (store) {
            for (InputFile file : files) {
                Map<String, Object> keys = new HashMap<>(shared.values());
                shapeState.ifPresent(state -> keys.putAll(Map.of(SHAPE, state, PARTITION, partitionOf(file))));
                keys.putAll(portions.getOrDefault(file.path(), State.EMPTY).values());
                State state = new State(State.EMPTY.format(), keys)
                        .with(FILE, file.path())
                        .with(STAMP, file.stamp());
                Split whole = Split.of(state).weighing(file.size());
                List<Split> parts = !divides || file.isPipe() || Bookmark.isIn(state)
                        ? List.of(whole)
                        : format.split(within(file, state), whole, share);
                for (Split part : parts) {
                    splits.add(
                            parts.size() == 1
                                    ? whole
                                    : Split.of(part.state().with(PART, true)).weighing(part.weight()));
                }
            }
        } catch (IOException e) {
            throw reader.unreadable(config, e);
        }
        boolean few = context instanceof JobContext job && job.writerPrefersFewTasks();
        return splits.isEmpty()
                ? List.of(Split.of(State.EMPTY))
                : few && splits.size() > advice ? chained(splits, advice) : splits;
    }

    /** Joins runs of splits, of about equal weights, into at most so many. */
    private static List<Split> chained(List<Split> splits, int most) {
        double total = splits.stream().mapToDouble(Split::weight).sum();
        Map<Integer, List<Split>> runs = new LinkedHashMap<>();
        long before = 0;
        for (Split split : splits) {
            runs.computeIfAbsent((int) ((before + split.weight() / 2.0) / total * most), added -> new ArrayList<>())
                    .add(split);
            before += split.weight();
        }
        return runs.values().stream()
                .map(run -> Split.of(chain(run.stream().map(Split::state).toList()))
                        .weighing(run.stream().mapToLong(Split::weight).sum()))
                .toList();
    }

    private static State chain(List<State> splits) {
        return splits.size() == 1 ? splits.get(0) : splits.get(0).with(FURTHER, splits.subList(1, splits.size()));
    }

    /** What is left of a split once its first file is read. */
    static Optional<State> rest(State split) {
        return split.has(FURTHER) ? Optional.of(chain(split.list(FURTHER, State.class))) : Optional.empty();
    }

    private static List<State> unchained(List<State> splits) {
        return splits.stream()
                .flatMap(split -> Stream.concat(
                        Stream.of(split),
                        split.has(FURTHER) ? split.list(FURTHER, State.class).stream() : Stream.empty()))
                .toList();
    }

    /** An incremental job leaves the files that have come meanwhile to its next load. */
    @Override
    public void resume(List<State> before) {
        Map<String, InputFile> now = new LinkedHashMap<>();
        files.forEach(file -> now.put(file.path(), file));
        Set<String> seen = new HashSet<>();
        try (store) {
            for (State split : unchained(before)) {
                if (split.has(FILE) && seen.add(split.text(FILE))) {
                    InputFile file = now.remove(split.text(FILE));
                    if (file == null || file.isPipe() || !isAsSplit(file, split)) {
                        throw reader.changed(config, store.label(split.text(FILE)));
                    }
                }
            }
        } catch (IOException e) {
            throw reader.unreadable(config, e);
        }
        if (!incremental && !now.isEmpty()) {
            throw reader.changed(config, now.values().iterator().next().label());
        }
    }

    /** Whether a file has the bytes that a split was made for. One of an incremental job may have more. */
    static boolean isAsSplit(InputFile file, State split) throws IOException {
        Optional<Prefix> prefix = Prefix.in(split);
        return file.stamp().equals(split.text(STAMP))
                || (prefix.isPresent() && prefix.get().starts(file));
    }

    /** The part of a file that a split was made for. */
    static InputFile within(InputFile file, State split) {
        Optional<Prefix> prefix = Prefix.in(split);
        return prefix.isPresent() ? file.upTo(prefix.get().length()) : file;
    }

    @Override
    public Optional<Increment> increment() {
        return incremental ? Optional.of(this) : Optional.empty();
    }

    @Override
    public void start(Map<String, Watermark> marks, boolean repeatsAreAbsorbed) {
        files.clear();
        files.addAll(found);
        portions.clear();
        unread.clear();
        if (repeatsAreAbsorbed) {
            files.removeIf(file -> !file.isPipe() && NewRows.covers(marks.get(file.label()), file));
            return;
        }
        NewRows newRows = new NewRows(config, format, context);
        MovedFiles moved = new MovedFiles(found, marks, format instanceof FileFormat.GrowingInput);
        try (store) {
            for (InputFile file : files) {
                if (file.isPipe()) {
                    continue;
                }
                NewRows.Plan plan = newRows.plan(file, moved.markOf(file));
                if (plan.hasRows()) {
                    portions.put(file.path(), plan.state());
                } else {
                    unread.put(file.label(), new Watermark(file.stamp(), plan.state()));
                }
            }
        } catch (IOException e) {
            throw reader.unreadable(config, e);
        }
        files.removeIf(file -> unread.containsKey(file.label()));
    }

    @Override
    public Map<String, Watermark> reached(List<State> read) {
        Map<String, Watermark> marks = new HashMap<>(unread);
        for (State split : unchained(read)) {
            if (split.has(FILE)) {
                State detail = Prefix.in(split)
                        .map(prefix -> prefix.addTo(State.EMPTY))
                        .orElse(State.EMPTY);
                marks.put(store.label(split.text(FILE)), new Watermark(split.text(STAMP), detail));
            }
        }
        return marks;
    }
}
