package io.dataxosgi.engine.journal;

import static java.util.Objects.requireNonNull;

import com.google.gson.JsonParseException;
import io.dataxosgi.engine.store.PrivateFiles;
import io.dataxosgi.engine.store.StoredJson;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Sealed;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The folder of state of one load, or of a job's loads in turn. Only a run that has locked it writes to it. */
public final class Journal implements AutoCloseable {
    private static final String ENTRY = "journal.json";
    private static final String OWNER = "owner.json";
    private static final String LANDED = "landed";
    private static final String MENDED = "mended";

    /** What is known of an unfinished load beside its entry. */
    public enum Mark {
        /** When it failed, a new load would have removed just its rows. */
        REPLACEABLE,
        /** Another load of the job has begun since. */
        OVERTAKEN
    }

    /** The job that last moved the watermarks, as an {@link JournalEntry} describes one. */
    public record Owner(int format, JobOrigin origin, Map<String, String> fingerprint) {
        public Owner {
            requireNonNull(origin, "it has no origin");
            requireNonNull(fingerprint, "it has no fingerprint");
        }
    }

    private record TaskCheckpoint(int format, String loadId, Sealed sealed) {}

    /** Rows that a load counts beside its checkpoints, by the run that wrote them. */
    private record Counts(int format, String loadId, Map<String, Long> rows) {
        Counts {
            requireNonNull(rows, "it has no rows");
        }
    }

    private final Path folder;
    private final String jobId;
    private final boolean shared;
    private @Nullable JobLock lock;

    Journal(Path folder, String jobId, boolean shared) {
        this.folder = folder;
        this.jobId = jobId;
        this.shared = shared;
    }

    /** What the plugins know its loads by. */
    public String jobId() {
        return jobId;
    }

    /** See {@link Journals#shared}. */
    public boolean isShared() {
        return shared;
    }

    public WatermarkFile watermarks() {
        return new WatermarkFile(folder.resolve("watermarks.json"));
    }

    public FilledTables filledTables() {
        return new FilledTables(folder.resolve("filled.json"));
    }

    /** Notes which job file the watermarks are of. */
    public void writeOwner(JobOrigin origin, Map<String, String> fingerprint) {
        replaceDurably(folder.resolve(OWNER), new Owner(JournalEntry.FORMAT, origin, fingerprint));
    }

    public Optional<Owner> readOwner() {
        return readNote(folder.resolve(OWNER), Owner.class);
    }

    /** Whether a load of the job is unfinished, or under way. */
    public boolean exists() {
        return Files.exists(folder.resolve(ENTRY));
    }

    /** Fails if another run of the job is under way. */
    public void lock() {
        if (!tryLock()) {
            throw new JobException("another run of this job is under way (it holds " + folder.resolve("lock")
                    + "); wait for it or cancel it, or give different jobs different values of job.setting.name");
        }
    }

    /** Returns whether this run has the lock now. */
    public boolean tryLock() {
        try {
            if (lock == null) {
                lock = JobLock.take(folder).orElse(null);
            }
            return lock != null;
        } catch (IOException e) {
            throw PrivateFiles.failure("the journal", folder, e);
        }
    }

    /**
     * The unfinished load, if there is one.
     *
     * @param discarding whether a damaged entry counts as none; one of a newer format never does
     */
    public Optional<JournalEntry> read(boolean discarding) {
        Path file = folder.resolve(ENTRY);
        try {
            return StoredJson.read(file, JournalEntry.class, JournalEntry.FORMAT);
        } catch (IOException | JsonParseException e) {
            if (discarding) {
                return Optional.empty();
            }
            throw new JobException(
                    "cannot read the journal " + file + " (" + e.getMessage() + "); restore it, or see what the target"
                            + " holds and run with --restart",
                    e);
        }
    }

    public void write(JournalEntry entry) {
        replaceDurably(folder.resolve(ENTRY), entry);
    }

    private static void replaceDurably(Path file, Record content) {
        StoredJson.write(file, content, "the journal");
    }

    /** Quickly, as a power cut may undo it. */
    private void writeNote(String name, Record content) {
        try {
            PrivateFiles.replace(taskFile(name), StoredJson.encode(content));
        } catch (IOException e) {
            throw PrivateFiles.failure("the journal", folder, e);
        }
    }

    /** Notes a task's checkpoint. This need not survive a power cut: a writer can go on from any earlier one. */
    public void writeProgress(String loadId, int taskId, Sealed sealed) {
        writeNote(Integer.toString(taskId), new TaskCheckpoint(JournalEntry.FORMAT, loadId, sealed));
    }

    public Optional<Sealed> readProgress(String loadId, int taskId) {
        return readNote(taskFile(Integer.toString(taskId)), TaskCheckpoint.class)
                .filter(known -> loadId.equals(known.loadId()))
                .map(TaskCheckpoint::sealed);
    }

    /** Notes how many rows a load with no checkpoints has written. An earlier number would be true as well. */
    public void writeLanded(String loadId, long rows) {
        writeNote(LANDED, new Counts(JournalEntry.FORMAT, loadId, Map.of(loadId, rows)));
    }

    public long readLanded(String loadId) {
        return readCounts(LANDED, loadId).getOrDefault(loadId, 0L);
    }

    /** Notes how many of a load's dirty rows a replay has made up for. */
    public void writeMended(String loadId, String replayId, long rows) {
        Map<String, Long> mended = new TreeMap<>(readMended(loadId));
        mended.put(replayId, rows);
        replaceDurably(taskFile(MENDED), new Counts(JournalEntry.FORMAT, loadId, mended));
    }

    public Map<String, Long> readMended(String loadId) {
        return readCounts(MENDED, loadId);
    }

    public void mark(String loadId, Mark mark) {
        replaceDurably(
                taskFile(mark.name().toLowerCase(Locale.ROOT)),
                new Counts(JournalEntry.FORMAT, loadId, Map.of(loadId, 0L)));
    }

    public boolean isMarked(String loadId, Mark mark) {
        return !readCounts(mark.name().toLowerCase(Locale.ROOT), loadId).isEmpty();
    }

    private Map<String, Long> readCounts(String name, String loadId) {
        return readNote(taskFile(name), Counts.class)
                .filter(counts -> loadId.equals(counts.loadId()))
                .map(Counts::rows)
                .orElse(Map.of());
    }

    private <T extends Record> Optional<T> readNote(Path file, Class<T> type) {
        try {
            return StoredJson.read(file, type, JournalEntry.FORMAT);
        } catch (IOException | JsonParseException e) {
            // Lost in a power cut.
            return Optional.empty();
        }
    }

    /** Forgets the load. */
    public void clear() {
        try {
            Files.deleteIfExists(folder.resolve(ENTRY));
            PrivateFiles.deleteFolder(folder.resolve("tasks"));
            PrivateFiles.syncFolder(folder);
        } catch (IOException e) {
            throw PrivateFiles.failure("the journal", folder, e);
        }
    }

    /** A job that runs for years with new values each day must not leave a folder for each. */
    @Override
    public void close() {
        JobLock held = lock;
        lock = null;
        try (held) {
            if (held != null && !shared && !exists()) {
                held.deleteFolder();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path taskFile(String name) {
        return folder.resolve("tasks").resolve(name + ".json");
    }
}
