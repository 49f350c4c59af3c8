package io.dataxosgi.store.ftp;

import java.util.function.Consumer;
import io.dataxosgi.kit.file.OutputNames;
import io.dataxosgi.kit.file.PathPattern;
import io.dataxosgi.spi.file.FileEntry;
import io.dataxosgi.spi.file.FileStore;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;

/** The files of a server, over either protocol. */
record RemoteFiles(FtpConnection server) implements FileStore.Client {
    @Override
    public String label(String path) {
        return server.label(path);
    }

    @Override
    public Optional<FileEntry> stat(String path) throws IOException {
        return server.call(path, session -> session.stat(path));
    }

    @Override
    public List<FileEntry> list(String folder) throws IOException {
        return stat(folder).isEmpty() ? List.of() : server.call(folder, session -> session.list(folder));
    }

    /** A folder that the server will not enter must fail the job, and not pass for a file or a missing one. */
@Override
public void search(String folder, String prefix, Consumer<FileEntry> visitor) throws IOException {
server.call(folder, session -> session.list(folder)).forEach(visitor);
}

@Override
public FileEntry complete(FileEntry listed) throws IOException {
        if (listed.isFolder()) {
            return listed;
        }
        String path = listed.type() == FileEntry.Type.FILE
                ? listed.path()
                : server.call(listed.path(), session -> session.resolve(listed.path()));
        return stat(path).orElseThrow(() -> new NoSuchFileException(label(path)));
    }

    @Override
    public String realPath(FileEntry entry) {
        return PathPattern.normalized(entry.path());
    }

    @Override
    public InputStream open(FileEntry file, long offset) throws IOException {
        return server.download(file.path(), offset, file.size() - offset);
    }

    /** From below, since a user may not be allowed to look at the folders above. */
    @Override
    public void createFolder(String folder) throws IOException {
        String path = folder.replaceFirst("/+$", "");
        if (!path.isEmpty() && stat(path).isEmpty()) {
            createFolder(path.substring(0, path.lastIndexOf('/')));
            server.call(path, session -> {
                try {
                    session.makeFolder(path);
                } catch (FtpConnection.RefusalException e) {
                    // Another job may have been quicker.
                    if (session.stat(path).isEmpty()) {
                        throw e;
                    }
                }
                return path;
            });
        }
    }

    @Override
    public FileStore.Draft create(String path) throws IOException {
        OutputStream out = server.call(path, session -> session.write(path));
        return new FileStore.Draft() {
            private long total;
            private boolean sealed;

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                total += server.call(path, session -> {
                    out.write(bytes, offset, length);
                    return length;
                });
            }

            /** A server takes a data connection that is cut for the end of the file, and reports success. */
            @Override
            public void seal() throws IOException {
                server.call(path, session -> {
                    session.endWrite(out);
                    long stored = session.stat(path).map(FileEntry::size).orElse(0L);
                    if (stored != total) {
                        throw new IOException("the server has " + stored + " of " + total + " bytes");
                    }
                    return stored;
                });
                sealed = true;
            }

            @Override
            public void close() throws IOException {
                if (!sealed) {
                    server.drop();
                }
            }
        };
    }

    @Override
    public void rename(String from, String to) throws IOException {
        server.call(to, session -> {
            if (session.rename(from, to)) {
                return to;
            }
            // The old file goes only once the server has shown that it renames at all.
            String aside = OutputNames.another(from);
            if (session.stat(to).filter(entry -> !entry.isFolder()).isEmpty() || !session.rename(to, aside)) {
                throw new FtpConnection.RefusalException(
                        "the server refuses to rename " + from + "; the user needs that right");
            }
            if (!session.rename(from, to)) {
                throw new FtpConnection.RefusalException(
                        "the server refuses to rename " + from + "; the old file is now " + aside);
            }
            session.delete(aside);
            return to;
        });
    }

    @Override
    public void delete(String path) throws IOException {
        if (stat(path).filter(entry -> !entry.isFolder()).isPresent()) {
            server.call(path, session -> {
                session.delete(path);
                return path;
            });
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
