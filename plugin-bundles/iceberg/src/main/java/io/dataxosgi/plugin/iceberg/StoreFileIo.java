package io.dataxosgi.plugin.iceberg;

import io.dataxosgi.kit.file.DraftStream;
import io.dataxosgi.kit.file.FileFaults;
import io.dataxosgi.kit.file.FileUri;
import io.dataxosgi.kit.file.keys.CatalogKeys;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.file.FileEntry;
import io.dataxosgi.spi.file.FileStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;

/** Iceberg's files in the stores. Each open stream has a client of its own, which the next one takes over. */
final class StoreFileIo implements FileIO {
    private final transient Config config;
    private final transient Context context;
    private final transient Map<String, Deque<FileStore.Client>> idle = new HashMap<>();
    private final transient Set<FileStore.Client> all = Collections.newSetFromMap(new IdentityHashMap<>());

    private interface Call<T> {
        T on(FileStore.Client store, String path) throws IOException;
    }

    StoreFileIo(Config config, Context context) {
        this.config = config;
        this.context = context;
    }

    private synchronized Deque<FileStore.Client> idleFor(FileUri uri) {
        return idle.computeIfAbsent(uri.scheme() + "://" + uri.authority(), absent -> new ArrayDeque<>());
    }

    private synchronized FileStore.Client take(FileUri uri) {
        if (!idleFor(uri).isEmpty()) {
            return idleFor(uri).pop();
        }
        CatalogKeys.checkStore(uri.scheme(), config);
        FileStore.Client client = context.plugin(FileStore.class, uri.scheme(), config.place(CatalogKeys.STORE))
                .client(uri.authority(), config, context);
        all.add(client);
        return client;
    }

    private synchronized void release(FileUri uri, FileStore.Client client) {
        idleFor(uri).push(client);
    }

    private <T> T call(String location, Call<T> call) {
        FileUri uri = FileUri.ofLocation(location);
        FileStore.Client client = take(uri);
        try {
            return call.on(client, uri.path());
        } catch (IOException e) {
            throw new UncheckedIOException(FileFaults.describe(e), e);
        } finally {
            release(uri, client);
        }
    }

    @Override
    public InputFile newInputFile(String location) {
        return new StoredFile(location);
    }

    @Override
    public OutputFile newOutputFile(String location) {
        return new StoredFile(location);
    }

    @Override
    public void deleteFile(String location) {
        call(location, (store, path) -> {
            store.delete(path);
            return path;
        });
    }

    @Override
    public Map<String, String> properties() {
        return Map.of();
    }

    @Override
    public synchronized void close() {
        for (FileStore.Client client : all) {
            try {
                client.close();
            } catch (IOException e) {
                context.logger().log(Level.DEBUG, "A store's client did not close", e);
            }
        }
    }

    private final class StoredFile implements InputFile, OutputFile {
        private final String location;
        private final FileUri uri;
        private @Nullable FileEntry entry;

        StoredFile(String location) {
            this.location = location;
            this.uri = FileUri.ofLocation(location);
        }

        /** Iceberg never changes a file. */
        private FileEntry entry() {
            if (entry == null) {
                entry = call(location, FileStore.Client::stat)
                        .orElseThrow(() -> new NotFoundException("the file %s is missing", location));
            }
            return entry;
        }

        @Override
        public String location() {
            return location;
        }

        @Override
        public long getLength() {
            return entry().size();
        }

        @Override
        public boolean exists() {
            return call(location, FileStore.Client::stat).isPresent();
        }

        @Override
        public InputFile toInputFile() {
            return new StoredFile(location);
        }

        @Override
        public SeekableInputStream newStream() {
            FileEntry file = entry();
            FileStore.Client client = take(uri);
            try {
                return new Download(
                        new io.dataxosgi.spi.file.InputFile(client, file).open(0), () -> release(uri, client));
            } catch (IOException e) {
                throw new UncheckedIOException(FileFaults.describe(e), e);
            }
        }

        /** Each of Iceberg's files has a new name. */
        @Override
        public PositionOutputStream createOrOverwrite() {
            return create();
        }

        @Override
        public PositionOutputStream create() {
            FileStore.Client client = take(uri);
            String folder = uri.path().substring(0, uri.path().lastIndexOf('/'));
            try {
                client.createFolder(folder);
                return new Upload(client.create(uri.path()), () -> {
                    client.force(folder);
                    release(uri, client);
                });
            } catch (IOException e) {
                throw new UncheckedIOException(FileFaults.describe(e), e);
            }
        }
    }

    private static final class Download extends SeekableInputStream {
        private final io.dataxosgi.spi.file.InputFile.Bytes bytes;
        private @Nullable Runnable onClose;

        Download(io.dataxosgi.spi.file.InputFile.Bytes bytes, Runnable onClose) {
            this.bytes = bytes;
            this.onClose = onClose;
        }

        @Override
        public long getPos() {
            return bytes.position();
        }

        @Override
        public void seek(long position) {
            bytes.seek(position);
        }

        @Override
        public int read() throws IOException {
            return bytes.read();
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            return length == 0 ? 0 : bytes.read(target, offset, length);
        }

        @Override
        public void close() throws IOException {
            bytes.close();
            if (onClose != null) {
                onClose.run();
                onClose = null;
            }
        }
    }

    private static final class Upload extends PositionOutputStream {
        private final FileStore.Draft draft;
        private final DraftStream out;
        private @Nullable Runnable onClose;

        Upload(FileStore.Draft draft, Runnable onClose) {
            this.draft = draft;
            this.out = new DraftStream(draft, 0);
            this.onClose = onClose;
        }

        @Override
        public long getPos() {
            return out.length();
        }

        @Override
        public void write(int value) throws IOException {
            out.write(value);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            out.write(bytes, offset, length);
        }

        @Override
        public void close() throws IOException {
            Runnable release = onClose;
            onClose = null;
            if (release != null) {
                try (draft) {
                    out.seal();
                }
                release.run();
            }
        }
    }
}
