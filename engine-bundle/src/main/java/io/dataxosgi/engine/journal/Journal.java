package io.dataxosgi.engine.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonParseException;
import io.dataxosgi.engine.store.PrivateFiles;
import io.dataxosgi.engine.store.Stored;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Sealed;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One job's folder of state. Only a run that has locked it writes to it. */
public final class Journal implements AutoCloseable {
    private static final String ENTRY = "journal.json";

    private record Progress(int format, String loadId, Sealed sealed) {}

    private final Path folder;
    private @Nullable JobLock lock;

    public Journal(Path folder) {
        this.folder = folder;
    }

    /** Whether a load of the job is unfinished, or under way. */
    public boolean exists() {
        return Files.exists(folder.resolve(ENTRY));
    }

    /** Fails if another run of the job is under way. */
    public void lock() {
        try {
            lock = JobLock.take(folder)
                    .orElseThrow(() -> new JobException("another run of this job is under way (it holds "
                            + folder.resolve("lock") + "); wait for it or cancel it, or give different jobs"
                            + " different values of job.setting.name"));
        } catch (IOException e) {
            throw PrivateFiles.failure("the journal", folder, e);
        }
    }

    /**
     * The unfinished load, if there is one.
     *
     * @param discarding whether a damaged entry counts as none; one of a newer format never does
     */
    public Optional<Entry> read(boolean discarding) {
        Path file = folder.resolve(ENTRY);
        try {
            return Optional.of(Stored.decode(Files.readString(file), Entry.class, Entry.FORMAT, file));
        } catch (NoSuchFileException e) {
            return Optional.empty();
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

    public void write(Entry entry) {
        try {
            PrivateFiles.replaceDurably(
                    folder.resolve(ENTRY), out -> out.write(Stored.encode(entry).getBytes(UTF_8)));
        } catch (IOException e) {
            throw PrivateFiles.failure("the journal", folder, e);
        }
    }

    /** Notes a task's checkpoint. This need not survive a power cut: a writer can go on from any earlier one. */
    public void writeProgress(String loadId, int taskId, Sealed sealed) {
        try {
            PrivateFiles.replace(progressFile(taskId), Stored.encode(new Progress(Entry.FORMAT, loadId, sealed)));
        } catch (IOException e) {
            throw PrivateFiles.failure("the journal", folder, e);
        }
    }

    public Optional<Sealed> readProgress(String loadId, int taskId) {
        Path file = progressFile(taskId);
        try {
            return Optional.of(Stored.decode(Files.readString(file), Progress.class, Entry.FORMAT, file))
                    .filter(progress -> loadId.equals(progress.loadId()))
                    .map(Progress::sealed);
        } catch (IOException | JsonParseException e) {
            // Never written, or lost in a power cut.
            return Optional.empty();
        }
    }

    /** Forgets the load. */
    public void clear() {
        try {
            PrivateFiles.deleteFolder(folder.resolve("tasks"));
            Files.deleteIfExists(folder.resolve(ENTRY));
            PrivateFiles.syncFolder(folder);
        } catch (IOException e) {
            throw PrivateFiles.failure("the journal", folder, e);
        }
    }

    @Override
    public void close() {
        try {
            if (lock != null) {
                lock.close();
                lock = null;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path progressFile(int taskId) {
        return folder.resolve("tasks").resolve(taskId + ".json");
    }
}
