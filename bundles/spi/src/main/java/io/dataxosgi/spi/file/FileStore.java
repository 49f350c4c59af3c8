package io.dataxosgi.spi.file;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.Plugin;
import io.dataxosgi.spi.config.Config;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A place that keeps files. Its {@link DataxPlugin name} is the scheme of its URIs, and the parameters of its spec join
 * those of the reader or writer that uses it. Patterns, staging and guarantees are theirs, so a store only moves bytes.
 */
@ConsumerType
public interface FileStore extends Plugin {
    /**
     * Makes a client for one job or task, which does not connect yet.
     *
     * @param authority what stands between the scheme and the path, such as a host or a bucket; may be empty
     */
    Client client(String authority, Config config, Context context);

    /** The values of its keys with which {@code copy} reaches an address, such as the login. */
    @Override
    default Map<String, Object> parametersFor(Endpoint endpoint, Context context) {
        return Map.of();
    }

    /**
     * Used by one thread, for one stream or draft at a time. It connects when it must, and {@linkplain Context#onCancel
     * frees} its own calls on a cancellation. Paths have slashes between their names. A fault that may pass is a {@link
     * ConnectionLostException}.
     */
    @ConsumerType
    interface Client extends Closeable {
        /** A path as messages and watermarks name it, such as {@code s3://lake/orders.csv}. It holds no secret. */
        String label(String path);

        /** What is at a path, with links followed; empty if nothing is. */
        Optional<FileEntry> stat(String path) throws IOException;

        /** What is directly in a folder, hidden names included; nothing if the folder is missing. */
        List<FileEntry> list(String folder) throws IOException;

        /** A file's bytes from an offset on. The stream fails, and does not just end, if the transfer is cut. */
        InputStream open(FileEntry file, long offset) throws IOException;

        /** Starts a file that does not exist. The writer chooses a hidden name, and later renames it. */
        Draft create(String path) throws IOException;

        /** Publishes a file. It replaces any file of the new name, under which nobody may see a part of it. */
        void rename(String from, String to) throws IOException;

        /** Removes a file if it exists, and never a folder. */
        void delete(String path) throws IOException;

        /** Renames files, given by their old paths, in any order. If it fails, no renaming is still under way. */
        default void renameAll(Map<String, String> moves) throws IOException {
            for (Map.Entry<String, String> move : moves.entrySet()) {
                rename(move.getKey(), move.getValue());
            }
        }

        /** Likewise removes files. */
        default void deleteAll(List<String> paths) throws IOException {
            for (String path : paths) {
                delete(path);
            }
        }

        /**
         * Lists a folder for a reader, which wants only the names with a prefix and goes on into their folders. A store
         * with no real folders visits the files of all levels at once, each named by its path from the folder.
         */
        default void search(String folder, String prefix, Consumer<FileEntry> visitor) throws IOException {
            list(folder).forEach(visitor);
        }

        /** Completes an entry of a listing that the reader wants: follows a link, or fetches what listings leave out. */
        default FileEntry complete(FileEntry listed) throws IOException {
            return listed;
        }

        /** The same path for all the links to a file or folder, so that it is read once. */
        default String realPath(FileEntry entry) throws IOException {
            return entry.path();
        }

        /** Fails if a folder, which may be missing, plainly cannot be written to. It changes nothing. */
        default void checkWritable(String folder) throws IOException {}

        /** Creates a folder, with those above it, if it is missing. */
        default void createFolder(String folder) throws IOException {}

        /** Removes a folder if it is empty. If that fails, the folder stays. */
        default void deleteFolder(String folder) throws IOException {}

        /** Makes the renamings and removals in a folder durable. */
        default void force(String folder) {}

        /** Whether a draft can be sealed before its end, and {@linkplain #reopen taken up} from there. */
        default boolean reopens() {
            return false;
        }

        /** Cuts a file to the length at which it was sealed, and goes on with it. */
        default Draft reopen(String path, long length) throws IOException {
            throw new UnsupportedOperationException(label(path) + " is written whole");
        }

        /** Whether a file can change under an open stream. */
        default boolean changesInPlace() {
            return true;
        }

        /** How many files are looked into before a job starts. The others are checked only as they are read. */
        default int filesToProbe() {
            return 10;
        }

        /** Drops the connection. A later call makes another. */
        @Override
        default void close() throws IOException {}
    }

    /** A file that is being written. */
    @ConsumerType
    interface Draft extends Closeable {
        void write(byte[] bytes, int offset, int length) throws IOException;

        /** Makes the bytes so far durable. Unless the client {@linkplain Client#reopens reopens} files, this ends it. */
        void seal() throws IOException;

        /** Frees what the draft holds. Bytes that were not sealed may be lost. */
        @Override
        void close() throws IOException;
    }
}
