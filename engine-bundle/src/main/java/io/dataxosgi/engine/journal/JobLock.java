package io.dataxosgi.engine.journal;

import io.dataxosgi.engine.store.PrivateFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps other runs of a job out, in this process and in others. The system frees it when the process dies. */
record JobLock(Path folder, FileChannel gate, FileChannel lock) implements Closeable {

    /** Takes the lock, unless another run has it. The run before may be deleting the folder just now. */
    static Optional<JobLock> take(Path folder) throws IOException {
        while (true) {
            try {
                PrivateFiles.createFolders(folder);
                Optional<JobLock> taken = takeIn(folder);
                if (taken.isEmpty() || !taken.get().isDeleted()) {
                    return taken;
                }
                taken.get().close();
            } catch (NoSuchFileException | FileAlreadyExistsException e) {
                // Either is also what a folder gives that can never be made.
                if (!Files.isDirectory(Objects.requireNonNull(folder.getParent())) || Files.isRegularFile(folder)) {
                    throw e;
                }
            }
        }
    }

    /**
     * Closing any channel to a file drops the whole process's lock on it, so only the run that has passed a gate opens
     * the lock's file. Of the gate, just the JVM's own record matters.
     */
    private static Optional<JobLock> takeIn(Path folder) throws IOException {
        FileChannel gate = lock(folder.resolve("gate"), true);
        if (gate == null) {
            return Optional.empty();
        }
        FileChannel lock = null;
        try {
            lock = lock(folder.resolve("lock"), false);
            return Optional.ofNullable(lock).map(held -> new JobLock(folder, gate, held));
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
        return PrivateFiles.tryLock(channel, 1, shared) ? channel : null;
    }

    /** Whoever has opened the files already finds them marked, and takes the lock anew. */
    void deleteFolder() throws IOException {
        Path aside = folder.resolveSibling("." + folder.getFileName() + "." + System.nanoTime());
        Files.move(folder, aside, StandardCopyOption.ATOMIC_MOVE);
        gate.write(ByteBuffer.allocate(1));
        lock.write(ByteBuffer.allocate(1));
        PrivateFiles.deleteFolder(aside.resolve("tasks"));
        PrivateFiles.deleteFolder(aside);
    }

    private boolean isDeleted() throws IOException {
        try {
            return gate.size() > 0 || lock.size() > 0;
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        try (gate) {
            lock.close();
        }
    }
}
