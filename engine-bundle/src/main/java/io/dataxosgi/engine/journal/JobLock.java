package io.dataxosgi.engine.journal;

import io.dataxosgi.engine.store.PrivateFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps other runs of a job out, in this process and in others. The system frees it when the process dies. */
final class JobLock implements Closeable {
    private final FileChannel gate;
    private final FileChannel lock;

    private JobLock(FileChannel gate, FileChannel lock) {
        this.gate = gate;
        this.lock = lock;
    }

    /**
     * Takes the lock, unless another run has it. Closing any channel to a file drops the whole process's lock on it, so
     * only the run that has passed a gate opens the lock's file. Of the gate, just the JVM's own record matters.
     */
    static Optional<JobLock> take(Path folder) throws IOException {
        PrivateFiles.createFolders(folder);
        FileChannel gate = lock(folder.resolve("gate"), true);
        if (gate == null) {
            return Optional.empty();
        }
        FileChannel lock = null;
        try {
            lock = lock(folder.resolve("lock"), false);
            return Optional.ofNullable(lock).map(held -> new JobLock(gate, held));
        } finally {
            if (lock == null) {
                gate.close();
            }
        }
    }

    private static @Nullable FileChannel lock(Path file, boolean shared) throws IOException {
        FileChannel channel = FileChannel.open(
                file,
                Set.of(StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        boolean held = false;
        try {
            held = channel.tryLock(0, 1, shared) != null;
            return held ? channel : null;
        } catch (OverlappingFileLockException e) {
            return null;
        } finally {
            if (!held) {
                channel.close();
            }
        }
    }

    @Override
    public void close() throws IOException {
        try (gate) {
            lock.close();
        }
    }
}
