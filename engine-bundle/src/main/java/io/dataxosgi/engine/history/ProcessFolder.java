package io.dataxosgi.engine.history;

import io.dataxosgi.engine.store.PrivateFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The folder in which one process shows its unfinished runs, and takes requests to cancel them. The process holds a
 * lock in it, which the system frees however it ends; unlike a process id, that also works between containers.
 */
record ProcessFolder(Path folder, FileChannel lock) implements AutoCloseable {
    private static final String LOCK = "lock";
    private static final String CANCEL = ".cancel";

    /** The folder is hidden until it is locked, or another process would take it for abandoned. */
    static ProcessFolder open(Path parent) throws IOException {
        String name = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
        Path hidden = PrivateFiles.createFolders(parent.resolve("." + name));
        FileChannel lock = FileChannel.open(hidden.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            lock.tryLock();
            return new ProcessFolder(Files.move(hidden, parent.resolve(name)), lock);
        } catch (IOException e) {
            new ProcessFolder(hidden, lock).close();
            throw e;
        }
    }

    /** Takes over a folder whose process has ended. Never try one's own: closing any handle frees a POSIX lock. */
    static Optional<ProcessFolder> abandoned(Path folder) throws IOException {
        FileChannel lock;
        try {
            lock = FileChannel.open(folder.resolve(LOCK), StandardOpenOption.WRITE);
        } catch (NoSuchFileException e) {
            // It is being closed, or a late request to cancel has kept it there.
            remove(folder);
            return Optional.empty();
        }
        return PrivateFiles.tryLock(lock, Long.MAX_VALUE, false)
                ? Optional.of(new ProcessFolder(folder, lock))
                : Optional.empty();
    }

    static void requestCancel(Path folder, String id, String reason) throws IOException {
        try {
            PrivateFiles.replace(folder.resolve(id + CANCEL), reason);
        } catch (NoSuchFileException e) {
            // The run has just ended.
        }
    }

    /** The reasons, by run. */
    Map<String, String> takeCancelRequests() throws IOException {
        Map<String, String> requests = new HashMap<>();
        for (String name : RecordFiles.names(folder)) {
            if (name.endsWith(CANCEL)) {
                requests.put(name.replace(CANCEL, ""), Files.readString(folder.resolve(name)));
                Files.delete(folder.resolve(name));
            }
        }
        return requests;
    }

    /** Frees the lock and leaves the records, for someone else to try. */
    void release() throws IOException {
        lock.close();
    }

    /** Removes the folder, with all that is in it. */
    @Override
    public void close() throws IOException {
        try (lock) {
            remove(folder);
        }
    }

    private static void remove(Path folder) throws IOException {
        for (String name : RecordFiles.names(folder)) {
            Files.deleteIfExists(folder.resolve(name));
        }
        try {
            Files.deleteIfExists(folder);
        } catch (DirectoryNotEmptyException e) {
            // The next look at the process folders tries again.
        }
    }
}
