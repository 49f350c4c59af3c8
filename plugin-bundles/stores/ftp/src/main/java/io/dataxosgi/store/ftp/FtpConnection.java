package io.dataxosgi.store.ftp;

import io.dataxosgi.kit.file.Download;
import io.dataxosgi.kit.file.FileFaults;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.file.ConnectionLostException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.lang.System.Logger.Level;
import java.net.UnknownHostException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One job's or task's way to the server. It logs in when it must, and again after it is closed. */
final class FtpConnection implements Closeable {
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
    interface Call<T> {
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

    String label(String path) {
        return address.label(path);
    }

    /** Runs a call, and words its failure. */
    <T> T call(String path, Call<T> call) throws IOException {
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

    /** Starts a transfer that fails unless the given length arrives.  */
    InputStream download(String path, long offset, long length) throws IOException {
        InputStream in = call(path, session -> session.read(path, offset));
        return new Download(in, label(path), length) {
            @Override
            protected void confirm() throws IOException {
                session().endRead(in);
            }

            @Override
            protected void release(boolean whole) throws IOException {
                if (!whole) {
                    drop();
                }
            }
        };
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
    void drop() throws IOException {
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
                                : new FtpSession(address, config, sockets),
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
