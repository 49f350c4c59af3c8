package io.dataxosgi.store.ftp;

import io.dataxosgi.kit.file.Download;
import io.dataxosgi.kit.file.FileFaults;
import io.dataxosgi.kit.file.OutputNames;
import io.dataxosgi.kit.file.PathPattern;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.file.ConnectionLostException;
import io.dataxosgi.spi.file.FileEntry;
import io.dataxosgi.spi.file.FileStore;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.System.Logger.Level;
import java.net.UnknownHostException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One job's or task's client of a server, over either protocol. It logs in when it must, and again after it is closed. */
final class FtpConnection implements FileStore.Client {
    static final Parameter<String> USERNAME =
            Parameter.text("username", "The user.").location().required();
    static final Parameter<String> PASSWORD =
            Parameter.text("password", "The user's password.").secret();
    static final Parameter<Integer> TIMEOUT = Parameter.integer(
                    "timeout", "How many milliseconds the server may be silent.", 1, Integer.MAX_VALUE)
            .changeable()
            .orElse(60_000);

    static final List<Parameter<?>> PARAMETERS = Stream.of(
                    List.<Parameter<?>>of(USERNAME, PASSWORD, TIMEOUT), FtpSession.PARAMETERS, SftpSession.PARAMETERS)
            .flatMap(List::stream)
            .toList();

    private final ServerAddress address;
    private final Config config;
    private final Context context;
    private @Nullable Login login;

    /** A call of a session. */
    private interface Call<T> {
        T on(Session session) throws IOException;
    }

    /** The server's own no, which trying again would not change. */
    static final class RefusalException extends IOException {
        private static final long serialVersionUID = 1L;

        RefusalException(String message) {
            super(message);
        }
    }

    private record Login(Session session, Sockets sockets, Context.Registration cancel) {}

    FtpConnection(ServerAddress address, Config config, Context context) {
        this.address = address;
        this.config = config;
        this.context = context;
    }

    @Override
    public String label(String path) {
        return address.label(path);
    }

    @Override
    public Optional<FileEntry> stat(String path) throws IOException {
        return call(path, session -> session.stat(path));
    }

    @Override
    public List<FileEntry> list(String folder) throws IOException {
        return stat(folder).isEmpty() ? List.of() : call(folder, session -> session.list(folder));
    }

    /** A folder that the server will not enter must fail the job, and not pass for a file or a missing one. */
    @Override
    public void search(String folder, String prefix, Consumer<FileEntry> visitor) throws IOException {
        call(folder, session -> session.list(folder)).forEach(visitor);
    }

    @Override
    public FileEntry complete(FileEntry listed) throws IOException {
        if (listed.isFolder()) {
            return listed;
        }
        String path = listed.type() == FileEntry.Type.FILE
                ? listed.path()
                : call(listed.path(), session -> session.resolve(listed.path()));
        return stat(path).orElseThrow(() -> new NoSuchFileException(label(path)));
    }

    @Override
    public String realPath(FileEntry entry) {
        return PathPattern.normalized(entry.path());
    }

    @Override
    public InputStream open(FileEntry file, long offset) throws IOException {
        InputStream in = call(file.path(), session -> session.read(file.path(), offset));
        return new Download(in, label(file.path()), file.size() - offset) {
            @Override
            protected void confirm() throws IOException {
                session().end(in);
            }

            @Override
            protected void release(boolean whole) throws IOException {
                if (!whole) {
                    drop();
                }
            }
        };
    }

    /** From below, since a user may not be allowed to look at the folders above. */
    @Override
    public void createFolder(String folder) throws IOException {
        String path = folder.replaceFirst("/+$", "");
        if (!path.isEmpty() && stat(path).isEmpty()) {
            createFolder(path.substring(0, path.lastIndexOf('/')));
            call(path, session -> {
                try {
                    session.makeFolder(path);
                } catch (RefusalException e) {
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
        OutputStream out = call(path, session -> session.write(path));
        return new FileStore.Draft() {
            private long total;
            private boolean sealed;

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                total += call(path, session -> {
                    out.write(bytes, offset, length);
                    return length;
                });
            }

            /** A server takes a data connection that is cut for the end of the file, and reports success. */
            @Override
            public void seal() throws IOException {
                call(path, session -> {
                    session.end(out);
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
                    drop();
                }
            }
        };
    }

    @Override
    public void rename(String from, String to) throws IOException {
        call(to, session -> {
            if (session.rename(from, to)) {
                return to;
            }
            // The old file goes only once the server has shown that it renames at all.
            String aside = OutputNames.another(from);
            if (session.stat(to).filter(entry -> !entry.isFolder()).isEmpty() || !session.rename(to, aside)) {
                throw new RefusalException("the server refuses to rename " + from + "; the user needs that right");
            }
            if (!session.rename(from, to)) {
                throw new RefusalException("the server refuses to rename " + from + "; the old file is now " + aside);
            }
            session.delete(aside);
            return to;
        });
    }

    @Override
    public void deleteFolder(String folder) throws IOException {
        call(folder, session -> session.deleteFolder(folder));
    }

    @Override
    public void delete(String path) throws IOException {
        if (stat(path).filter(entry -> !entry.isFolder()).isPresent()) {
            call(path, session -> {
                session.delete(path);
                return path;
            });
        }
    }

    /** Runs a call, and words its failure. */
    private <T> T call(String path, Call<T> call) throws IOException {
        try {
            return call.on(session());
        } catch (RefusalException e) {
            throw new IOException(label(path) + ": " + e.getMessage(), e);
        } catch (UnknownHostException e) {
            throw config.error(ServerAddress.HOST, "no host is called " + address.host(), e);
        } catch (IOException e) {
            String advice = login == null ? "check protocol, host and port" : "run the job again";
            drop();
            throw new ConnectionLostException(
                    label(path) + ": the connection failed (" + FileFaults.describe(e) + "); " + advice, e);
        }
    }

    @Override
    public void close() throws IOException {
        try {
            if (login != null) {
                login.session().close();
            }
        } catch (IOException e) {
            context.logger().log(Level.DEBUG, "The server did not answer the logout", e);
        }
        drop();
    }

    /** Hangs up without a word, as in the middle of a transfer. The session's own threads end with its socket. */
    private void drop() throws IOException {
        if (login != null) {
            login.cancel().close();
            login.sockets().close();
            login = null;
        }
    }

    private Session session() throws IOException {
        if (login == null) {
            Sockets sockets = new Sockets();
            Context.Registration cancel = context.onCancel(sockets);
            try {
                login = new Login(
                        address.protocol().equals("sftp")
                                ? new SftpSession(address, config, sockets, context)
                                : new FtpSession(address, config, sockets, context),
                        sockets,
                        cancel);
            } catch (IOException | RuntimeException e) {
                cancel.close();
                sockets.close();
                throw e;
            }
        }
        return login.session();
    }
}
