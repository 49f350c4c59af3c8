package io.dataxosgi.plugin.ftp;

import io.dataxosgi.kit.file.Download;
import io.dataxosgi.kit.file.FileFaults;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Validation;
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
final class Server implements Closeable {
    static final Parameter<String> PROTOCOL = Parameter.choice(
                    "protocol", "ftp sends passwords and files unencrypted.", "ftp", "sftp")
            .required();
    static final Parameter<String> HOST =
            Parameter.text("host", "The server's name or address.").location().required();
    static final Parameter<Integer> PORT = Parameter.integer("port", "By default 21, or 22 for SFTP.", 1, 65_535)
            .location();
    static final Parameter<String> USERNAME =
            Parameter.text("username", "The user.").location().required();
    static final Parameter<String> PASSWORD =
            Parameter.text("password", "The user's password.").secret();
    static final Parameter<Integer> TIMEOUT = Parameter.integer(
                    "timeout", "How many milliseconds the server may be silent.", 1, Integer.MAX_VALUE)
            .changeable()
            .orElse(60_000);

    static final List<Parameter<?>> PARAMETERS = Stream.of(
                    List.<Parameter<?>>of(PROTOCOL, HOST, PORT, USERNAME, PASSWORD, TIMEOUT),
                    FtpSession.PARAMETERS,
                    SftpSession.PARAMETERS)
            .flatMap(List::stream)
            .toList();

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

    Server(Config config, Context context) {
        this.config = config;
        this.context = context;
    }

    static void validate(Config config, Parameter<?> pathKey, List<String> paths, Validation validation) {
        if (paths.stream().anyMatch(path -> !path.startsWith("/") || path.matches("(?s).*[\r\n\0].*"))) {
            validation.error(config.place(pathKey), "must start with /, and hold no line break");
        }
        if (config.get(HOST).contains("/")) {
            validation.error(config.place(HOST), "is only the server's name; the rest goes in protocol, port and path");
        }
        if (config.get(PROTOCOL).equals("sftp")) {
            SftpSession.validate(config, validation);
        } else {
            FtpSession.validate(config, validation);
        }
    }

    static int port(Config config) {
        return config.find(PORT).orElse(config.get(PROTOCOL).equals("sftp") ? 22 : 21);
    }

    static String child(String folder, String name) {
        return folder + (folder.endsWith("/") ? "" : "/") + name;
    }

    /** Another way to the same server, for a transfer beside this one's. */
    Server another() {
        return new Server(config, context);
    }

    String label(String path) {
        return config.get(PROTOCOL) + "://" + config.get(HOST)
                + config.find(PORT).map(port -> ":" + port).orElse("") + path;
    }

    /** Runs a call, and words its failure. */
    <T> T call(String path, Call<T> call) throws IOException {
        try {
            return call.on(session());
        } catch (RefusalException e) {
            throw new IOException(label(path) + ": " + e.getMessage(), e);
        } catch (UnknownHostException e) {
            throw config.error(HOST, "no host is called " + config.get(HOST), e);
        } catch (IOException e) {
            String advice = login == null ? "check protocol, host and port" : "run the job again";
            drop();
            throw new ConnectionLostException(
                    label(path) + ": the connection failed (" + FileFaults.describe(e) + "); " + advice, e);
        }
    }

    /** Starts a transfer that fails unless the given length arrives. Afterwards, it runs {@code then}. */
    InputStream download(String path, long offset, long length, Closeable then) throws IOException {
        InputStream in = call(path, session -> session.read(path, offset));
        return new Download(in, label(path), length) {
            @Override
            protected void confirm() throws IOException {
                session().endRead(in);
            }

            @Override
            protected void release(boolean whole) throws IOException {
                try (then) {
                    if (!whole) {
                        drop();
                    }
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
                        config.get(PROTOCOL).equals("sftp")
                                ? new SftpSession(config, sockets, context)
                                : new FtpSession(config, sockets),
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
