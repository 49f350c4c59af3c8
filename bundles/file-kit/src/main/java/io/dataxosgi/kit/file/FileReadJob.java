package io.dataxosgi.kit.file;

import io.dataxosgi.spi.Increment;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Watermark;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.file.Bookmark;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.file.FileStore;
import io.dataxosgi.spi.file.InputFile;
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

/** The reader's part of a job: splits for each file, or for each that is new or changed. */
final class FileReadJob implements Reader.Job, Increment {
    /** The key of a file's path in its store. */
    static final String FILE = "file";

    static final String STAMP = "stamp";

    /** Present if other tasks read the rest of the file. */
    static final String PART = "part";

    private final Config config;
    private final AbstractFileReader reader;
    private final FileStore.Client store;
    private final FileFormat.Input format;
    private final List<InputFile> found;
    private final List<InputFile> files;
    private final boolean incremental;
    private final JobContext context;

    /** By a file's path, what its splits must hold to read only the new rows. */
    private final Map<String, State> portions = new HashMap<>();

    /** The watermarks of the files that have no new rows. */
    private final Map<String, Watermark> unread = new HashMap<>();

    FileReadJob(AbstractFileReader reader, Config config, FileStore.Client store, JobContext context)
            throws IOException {
        this.reader = reader;
        this.config = config;
        this.store = store;
        this.format = reader.input(config, context);
        this.found = reader.find(store, config, context);
        this.files = new ArrayList<>(found);
        this.incremental = config.get(AbstractFileReader.INCREMENTAL);
        this.context = context;
        for (InputFile file : files.subList(0, Math.min(files.size(), store.filesToProbe()))) {
            if (!file.isPipe()) {
                format.probe(file);
            }
        }
    }

    @Override
    public List<Schema> schemas() {
        return format.schemas();
    }

    /** A job needs a task, even if that has no file. */
    @Override
    public List<Split> split(int advice) {
        long share = Math.max(1, files.stream().mapToLong(InputFile::size).sum() / advice);
        boolean divides = advice > 1 && !context.writerNeedsWholeSources();
        List<Split> splits = new ArrayList<>();
        try (store) {
            for (InputFile file : files) {
                Map<String, Object> keys = new HashMap<>(format.shared().values());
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
        return splits.isEmpty() ? List.of(Split.of(State.EMPTY)) : splits;
    }

    /** An incremental job leaves the files that have come meanwhile to its next load. */
    @Override
    public void resume(List<State> before) {
        Map<String, InputFile> now = new LinkedHashMap<>();
        files.forEach(file -> now.put(file.path(), file));
        Set<String> seen = new HashSet<>();
        try (store) {
            for (State split : before) {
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
        for (State split : read) {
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
