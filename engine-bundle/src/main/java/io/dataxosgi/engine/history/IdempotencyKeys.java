package io.dataxosgi.engine.history;

import com.google.gson.JsonArray;
import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.engine.store.Digests;
import io.dataxosgi.engine.store.PrivateFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Remembers which run each idempotency key started. Only digests are stored, and that of the job is salted with the
 * key, so the files give no hold for guessing a password.
 */
record IdempotencyKeys(Path folder) {
    /** The run that a key started, and whether it was of the job that is asked for now. */
    record Use(String id, boolean sameJob) {}

    Optional<Use> find(String key, JobRequest request) throws IOException {
        try {
            String[] words =
                    Files.readString(folder.resolve(Digests.sha256(key))).split(" ");
            return words.length == 2
                    ? Optional.of(new Use(words[0], words[1].equals(fingerprint(key, request))))
                    : Optional.empty();
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    /** Returns the name by which to {@link #forget} the key. */
    String remember(String key, JobRequest request, String id) throws IOException {
        String name = Digests.sha256(key);
        PrivateFiles.replace(PrivateFiles.createFolders(folder).resolve(name), id + " " + fingerprint(key, request));
        return name;
    }

    /** Leaves a key that a later run has taken over. */
    void forget(String name, String id) throws IOException {
        try {
            if (Files.readString(folder.resolve(name)).startsWith(id + " ")) {
                Files.delete(folder.resolve(name));
            }
        } catch (NoSuchFileException e) {
            // Another process has pruned it.
        }
    }

    /** Waits for other processes, which hold it only while they begin a run. */
    Closeable lock() throws IOException {
        Path file = PrivateFiles.createFolders(folder).resolveSibling("keys.lock");
        FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            channel.lock();
            return channel;
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
    }

    private static String fingerprint(String key, JobRequest request) {
        JsonArray parts = new JsonArray();
        parts.add(key);
        parts.add(request.restart());
        parts.add(request.text().orElse(request.location()));
        new TreeMap<>(request.variables()).forEach((name, value) -> {
            parts.add(name);
            parts.add(value);
        });
        return Digests.sha256(parts.toString());
    }
}
