package io.dataxosgi.kit.jdbc.connect;

import io.dataxosgi.kit.jdbc.sql.SqlText;
import io.dataxosgi.spi.BusyException;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.LoadContext;
import io.dataxosgi.spi.TransientException;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.io.IOException;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** Opens the sessions of one URL for one job or task, and words its errors. */
public class SessionFactory {

    public static final Parameter<String> USERNAME = Parameter.text("username", "The user to log in as.");
    public static final Parameter<String> PASSWORD =
            Parameter.text("password", "That user's password. It may be empty.").secret();
    public static final Parameter<List<String>> JDBC_URL = Parameter.text(
                    "jdbcUrl", "The database. Of several URLs, the first that works is used.")
            .location()
            .list()
            .required();
    public static final Parameter<List<String>> SESSION = Parameter.text(
                    "session", "SQL to run on every new connection.")
            .list()
            .orElse(List.of());

    private static final String TRY_AGAIN = "remove the cause and run the job again";

    private final Connector connector;
    private final Config config;
    private final Config entry;
    private final JdbcUrl url;
    private final String key;
    private final Context context;

    /** Takes the plugin's parameters, their entry that has the URL, and what tells that from the job's others. */
    protected SessionFactory(
            Connector connector, Config config, Config entry, JdbcUrl url, String key, Context context) {
        this.context = context;
        this.connector = connector;
        this.config = config;
        this.entry = entry;
        this.url = url;
        this.key = key;
    }

    public final Config config() {
        return config;
    }

    public final Config entry() {
        return entry;
    }

    /** Its text tells databases apart, and may hold a password. */
    public final JdbcUrl url() {
        return url;
    }

    public final Context context() {
        return context;
    }

    public final String location() {
        return connector.location(url, context);
    }

    /** A step of a job takes the connection of the step before, if that has released it. */
    public Session open(Session.Purpose purpose) {
        return context instanceof JobContext ? reopen(purpose) : logIn(purpose);
    }

    /** Takes a connection that was {@linkplain Session#release released} for this use, if it is still alive. */
    public Session reopen(Session.Purpose purpose) {
        String use = use(purpose);
        Optional<Session.Held> idle = context instanceof LoadContext load
                ? load.takeOver(Session.Held.key(use, load), Session.Held.class)
                : Optional.empty();
        if (idle.isPresent()) {
            Session session = new Session(connector, idle.get(), config, context);
            if (idle.get().use().equals(use) && session.isAlive()) {
                return session;
            }
            session.close();
        }
        return logIn(purpose);
    }

    /** Does work in a session of its own, which is closed with whatever was not committed, unless the work releases it. */
    public void with(Session.Purpose purpose, String what, Session.Work work) {
        try (Session session = open(purpose)) {
            work.run(session);
        } catch (SQLException e) {
            throw failure(what, e, TRY_AGAIN);
        }
    }

    /**
     * Reads in a session of its own, which is dropped if the work ends early.
     *
     * @param tidy whether the work leaves the connection as it was, so that tasks can share it
     */
    public void stream(boolean tidy, Session.Work work) throws SQLException {
        try (Session session = tidy ? reopen(Session.Purpose.READ) : open(Session.Purpose.READ)) {
            try {
                work.run(session);
            } catch (Throwable e) {
                session.abort();
                throw e;
            }
            if (tidy) {
                session.release();
            }
        }
    }

    /**
     * Words an error for the user.
     *
     * @param advice the way out, unless the error itself suggests another
     */
    public final JobException failure(String place, String what, SQLException cause, String advice) {
        if (connector.isFull(cause)) {
            return new BusyException(
                    place + ": " + what + ": " + Fault.oneLine(cause) + "; " + Connector.MAKE_ROOM, cause);
        }
        Fault fault = connector.classify(cause);
        String wayOut = switch (fault) {
            case CONNECTION -> "check that the server is up and can be reached";
            case DENIED -> "grant the user that right";
            default -> advice;
        };
        String message = place + ": " + what + ": " + Fault.oneLine(cause) + "; " + wayOut;
        return fault.mayPass() ? new TransientException(message, cause) : new JobException(message, cause);
    }

    /** The same, where one of the plugin's parameters is at fault. */
    public final JobException failure(Parameter<?> key, String what, SQLException cause, String advice) {
        return failure(config.place(key), what, cause, advice);
    }

    /** The same, where the entry as a whole is the place. */
    public final JobException failure(String what, SQLException cause, String advice) {
        return failure(entry.place(), what, cause, advice);
    }

    /** The same, where there is no better advice. */
    public final JobException failure(String place, String what, SQLException cause) {
        return failure(place, what, cause, TRY_AGAIN);
    }

    private String use(Session.Purpose purpose) {
        return key + (purpose == Session.Purpose.CHECK ? Session.Purpose.CHANGE : purpose);
    }

    private Session logIn(Session.Purpose purpose) {
        List<String> statements = SqlText.nonBlank(config.get(SESSION));
        // What the job's own statements do to a connection cannot be undone for another use.
        String use = connector.reusesConnections() && statements.isEmpty() ? use(purpose) : "";
        Session session = new Session(connector, connect(purpose, use), config, context);
        try {
            for (String sql : statements) {
                connector.setUp(session, sql);
            }
            connector.pinSettings(session, purpose);
            return session;
        } catch (SQLException e) {
            session.close();
            throw failure(SESSION, "cannot set up the connection", e, "correct the statement");
        } catch (RuntimeException e) {
            session.close();
            throw e;
        }
    }

    private Session.Held connect(Session.Purpose purpose, String use) {
        Properties login = new Properties();
        config.find(USERNAME).ifPresent(user -> login.setProperty("user", user));
        config.find(PASSWORD).ifPresent(password -> login.setProperty("password", password));
        try {
            SqlConnection connection = connector.connect(new Login(url, login, purpose, config, context));
            try {
                return new Session.Held(connection, connector.syntaxOf(connection), use);
            } catch (SQLException | RuntimeException e) {
                connection.close();
                throw e;
            }
        } catch (SQLException e) {
            // Drivers quote URLs, so neither their text nor their exception is passed on as it is.
            String cause = reason(e).replaceAll("jdbc:\\S+", Matcher.quoteReplacement(url.toString()));
            String where = location();
            if (connector.isFull(e)) {
                String problem = where + " takes no more connections: " + cause + "; " + Connector.MAKE_ROOM;
                throw new BusyException(entry.place(JDBC_URL) + ": " + problem, null);
            }
            if (connector.classify(e) == Fault.LOGIN) {
                throw config.error(PASSWORD, where + " refused the login: " + cause + "; check username and password");
            }
            if (e instanceof SQLFeatureNotSupportedException) {
                throw entry.error(JDBC_URL, "cannot use " + where + ": " + cause);
            }
            String problem = "cannot connect to " + where + ": " + cause + "; check the URL";
            throw connector.classify(e) == Fault.CONNECTION
                    ? new TransientException(
                            entry.place(JDBC_URL) + ": " + problem + ", and that the server is up", null)
                    : entry.error(JDBC_URL, problem);
        }
    }

    /** The network's own word, such as an unknown host, says more than a driver's wrapper. */
    private static String reason(SQLException error) {
        return Stream.iterate(error.getCause(), Objects::nonNull, Throwable::getCause)
                .filter(IOException.class::isInstance)
                .findFirst()
                .map(cause -> (cause instanceof UnknownHostException ? "unknown host " : "")
                        + Objects.requireNonNullElse(cause.getMessage(), "the server hung up")
                                .replaceAll("\\s*\\R\\s*", " "))
                .orElse(Fault.oneLine(error));
    }
}
