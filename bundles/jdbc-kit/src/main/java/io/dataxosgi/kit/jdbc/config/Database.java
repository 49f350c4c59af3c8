package io.dataxosgi.kit.jdbc.config;

import io.dataxosgi.kit.jdbc.JdbcReader;
import io.dataxosgi.kit.jdbc.JdbcWriter;
import io.dataxosgi.kit.jdbc.catalog.WriteMode;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.SessionPurpose;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import io.dataxosgi.spi.BusyException;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.LoadContext;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.TransientException;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.io.IOException;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One URL of one entry of a job's {@code connection} list.
 *
 * @param config the plugin's parameters
 * @param entry the entry
 */
public record Database(Dialect dialect, Config config, Config entry, int entryIndex, int urlIndex) {
    public static final Parameter<String> USERNAME = Parameter.text("username", "The user to log in as.");
    public static final Parameter<String> PASSWORD =
            Parameter.text("password", "That user's password. It may be empty.").secret();
    public static final Parameter<List<String>> SESSION = statements("session", "SQL to run on every new connection.");
    public static final Parameter<List<String>> JDBC_URL = Parameter.text(
                    "jdbcUrl", "The database. Of several URLs, the first that works is used.")
            .location()
            .list()
            .required();
    public static final Parameter<List<String>> TABLE = Parameter.text(
                    "table", "The tables. A range such as t_[0-3] stands for each of its numbers.")
            .location()
            .list();

    public static final String MAKE_ROOM = "lower job.setting.speed.channel, or let the server take more connections";

    /** Something to do with a connection. */
    @FunctionalInterface
    public interface Work {
        void run(Session session) throws SQLException;
    }

    public static Parameter<List<String>> statements(String name, String description) {
        return Parameter.text(name, description).list().orElse(List.of());
    }

    public static List<String> nonBlank(List<String> texts) {
        return texts.stream().filter(text -> !text.isBlank()).toList();
    }

    public static boolean namesTables(Config entry) {
        return entry.find(TABLE).orElse(List.of()).stream()
                .anyMatch(names -> !names.replace(',', ' ').isBlank());
    }

    /** Checks the login, and each entry's URLs and tables. */
    public static void validate(Dialect dialect, Config config, List<Config> entries, Validation validation) {
        if (dialect.needsLogin() && config.find(USERNAME).orElse("").isBlank()) {
            validation.error(config.place(USERNAME), "is required: name the " + dialect.name() + " user");
        }
        for (Config entry : entries) {
            for (String url : entry.get(JDBC_URL)) {
                dialect.urlProblem(new JdbcUrl(url.strip()))
                        .ifPresent(problem -> validation.error(entry.place(JDBC_URL), problem));
            }
            try {
                TableNames.expand(entry.find(TABLE).orElse(List.of()));
            } catch (IllegalArgumentException e) {
                validation.error(entry.place(TABLE), String.valueOf(e.getMessage()));
            }
        }
    }

    /** A writer's databases: of each entry's URLs the first that works. A lone one is not tried, to save a login. */
    public static List<Database> choose(Dialect dialect, Config config, List<Config> entries, Context context) {
        return firstOfEach(dialect, config, entries)
                .map(first -> first.entry.get(JDBC_URL).size() == 1
                        ? first
                        : first.orNextFit(SessionPurpose.CHECK, context, session -> {}).closed())
                .toList();
    }

    /**
     * Opens the first URL of each entry that works, in turn, to be read.
     *
     * @param fitness a further test of a server that answers; it throws to say why that is not fit for the job
     */
    public static void withEachFit(
            Dialect dialect,
            Config config,
            List<Config> entries,
            JobContext context,
            Work fitness,
            BiConsumer<Database, Session> work) {
        firstOfEach(dialect, config, entries).forEach(first -> {
            Fit fit = first.orNextFit(SessionPurpose.READ, context, fitness);
            Session session = fit.session();
            try {
                work.accept(fit.database(), session);
            } catch (RuntimeException e) {
                session.close();
                throw e;
            }
            // A query of the job's own may leave anything behind.
            if (nonBlank(config.get(JdbcReader.PRE_SQL)).isEmpty()) {
                fit.database().release(session, SessionPurpose.READ, context);
            } else {
                session.close();
            }
        });
    }

    private static Stream<Database> firstOfEach(Dialect dialect, Config config, List<Config> entries) {
        return IntStream.range(0, entries.size()).mapToObj(i -> new Database(dialect, config, entries.get(i), i, 0));
    }

    private record Fit(Database database, Session session) {
        Database closed() {
            session.close();
            return database;
        }
    }

    /** The database that {@link #state} stands for. */
    public static Database of(Dialect dialect, Config config, List<Config> entries, State state) {
        int index = (int) state.number("connection");
        return new Database(dialect, config, entries.get(index), index, (int) state.number("url"));
    }

    /** Holds positions in the job file, since a URL may hold a password. */
    public State state() {
        return State.EMPTY.with("connection", entryIndex).with("url", urlIndex);
    }

    public String resource() {
        return "connection[" + entryIndex + "]";
    }

    /** Tells databases apart. It may hold a password. */
    public String address() {
        return url().text();
    }

    public List<String> tables() {
        return TableNames.expand(entry.find(TABLE).orElse(List.of()));
    }

    /** Names a table of the writer's own, in the schema of the first that it writes. */
    public String beside(String name) {
        return TableNames.qualifier(tables().get(0)) + name;
    }

    public String location(Context context) {
        return dialect.location(url(), context);
    }

    /** A step of a job takes the connection of the step before, if that has left it. */
    public Session open(SessionPurpose access, Context context) {
        return context instanceof JobContext job ? reopen(access, job) : openAnother(access, context);
    }

    private Session openAnother(SessionPurpose access, Context context) {
        Session session = connect(access, context);
        try {
            for (String sql : nonBlank(config.get(SESSION))) {
                session.dialect().setUp(session, sql);
            }
            dialect.pinSettings(session, access);
            return session;
        } catch (SQLException e) {
            session.close();
            throw failure(config.place(SESSION), "cannot set up the connection", e, "correct the statement");
        } catch (RuntimeException e) {
            session.close();
            throw e;
        }
    }

    /** Refuses a server that cannot serve this writer. */
    public void checkWriter(Session session, boolean runsScripts) {
        List<String> scripts = Stream.of(JdbcWriter.PRE_SQL, JdbcWriter.POST_SQL)
                .filter(script -> runsScripts)
                .flatMap(script -> config.get(script).stream())
                .toList();
        try {
            session.dialect()
                    .checkWriter(
                            session,
                            WriteMode.parse(config.get(JdbcWriter.WRITE_MODE)).orElseThrow(),
                            scripts);
        } catch (SQLException e) {
            throw failure(entry.place(), "cannot write to " + location(session.context()), e, "nothing was changed");
        }
    }

    /** A login can cost more than a small table's rows, so this takes a connection that was released. */
    public Session reopen(SessionPurpose access, LoadContext context) {
        return Session.takeOver(use(access), context).orElseGet(() -> openAnother(access, context));
    }

    private String use(SessionPurpose access) {
        return resource() + urlIndex + (access == SessionPurpose.CHECK ? SessionPurpose.CHANGE : access);
    }

    /** Ends the work on a connection. What the job's own statements did to it cannot be undone for another. */
    public void release(Session session, SessionPurpose access, LoadContext context) {
        if (session.dialect().reusesConnections()
                && nonBlank(config.get(SESSION)).isEmpty()) {
            session.handOn(use(access), context);
        } else {
            session.close();
        }
    }

    /** Does work on a connection of its own, which is closed with whatever was not committed. */
    public void with(SessionPurpose access, Context context, String what, Work work) {
        try (Session session = open(access, context)) {
            work.run(session);
        } catch (SQLException e) {
            throw failure(entry.place(), what, e, "remove the cause and run the job again");
        }
    }

    /** The same for work that runs none of the job's scripts and commits all that it does, so the next step can follow it. */
    public void withShared(SessionPurpose access, JobContext context, String what, Work work) {
        Session session = open(access, context);
        boolean finished = false;
        try {
            work.run(session);
            finished = true;
        } catch (SQLException e) {
            throw failure(entry.place(), what, e, "remove the cause and run the job again");
        } finally {
            if (finished) {
                release(session, access, context);
            } else {
                session.close();
            }
        }
    }

    /**
     * Reads on a connection of its own, which is dropped if the work ends early.
     *
     * @param tidy whether the work leaves the connection as it was, so that tasks can share it
     */
    public void stream(Context context, boolean tidy, Work work) throws SQLException {
        TaskContext sharer = tidy && context instanceof TaskContext task ? task : null;
        Session session = sharer == null ? open(SessionPurpose.READ, context) : reopen(SessionPurpose.READ, sharer);
        boolean finished = false;
        try {
            work.run(session);
            finished = true;
        } finally {
            if (!finished) {
                session.drop();
            } else if (sharer == null) {
                session.close();
            } else {
                release(session, SessionPurpose.READ, sharer);
            }
        }
    }

    /**
     * Words an error for the user.
     *
     * @param advice the way out, unless the error itself suggests another
     */
    public JobException failure(String place, String what, SQLException cause, String advice) {
        if (dialect.isFull(cause)) {
            return new BusyException(place + ": " + what + ": " + Fault.oneLine(cause) + "; " + MAKE_ROOM, cause);
        }
        Fault fault = dialect.classify(cause);
        String wayOut = switch (fault) {
            case CONNECTION -> "check that the server is up and can be reached";
            case DENIED -> "grant the user that right";
            default -> advice;
        };
        String message = place + ": " + what + ": " + Fault.oneLine(cause) + "; " + wayOut;
        return fault.mayPass() ? new TransientException(message, cause) : new JobException(message, cause);
    }

    private Fit orNextFit(SessionPurpose access, Context context, Work fitness) {
        List<String> problems = new ArrayList<>();
        for (int i = 0; i < entry.get(JDBC_URL).size(); i++) {
            Database candidate = new Database(dialect, config, entry, entryIndex, i);
            try {
                Session session = candidate.openIfFit(access, context, fitness);
                problems.forEach(problem -> context.warn("Using another jdbcUrl. " + problem));
                return new Fit(candidate, session);
            } catch (SQLException e) {
                problems.add(entry.place(JDBC_URL) + ": " + candidate.location(context) + " is not fit to be read: "
                        + Fault.oneLine(e));
            } catch (JobException e) {
                problems.add(String.valueOf(e.getMessage()));
            }
        }
        throw new JobException(String.join("\n", problems));
    }

    private Session openIfFit(SessionPurpose access, Context context, Work fitness) throws SQLException {
        Session session = open(access, context);
        try {
            fitness.run(session);
            return session;
        } catch (SQLException | RuntimeException e) {
            session.close();
            throw e;
        }
    }

    private Session connect(SessionPurpose access, Context context) {
        Properties login = new Properties();
        config.find(USERNAME).ifPresent(user -> login.setProperty("user", user));
        config.find(PASSWORD).ifPresent(password -> login.setProperty("password", password));
        try {
            return Session.start(dialect.configured(config), url(), login, access, context);
        } catch (SQLException e) {
            // Drivers quote URLs, so neither their text nor their exception is passed on as it is.
            String cause = reason(e).replaceAll("jdbc:\\S+", Matcher.quoteReplacement(url().toString()));
            String where = location(context);
            if (dialect.isFull(e)) {
                throw new BusyException(
                        entry.place(JDBC_URL) + ": " + where + " takes no more connections: " + cause + "; "
                                + MAKE_ROOM,
                        null);
            }
            if (dialect.classify(e) == Fault.LOGIN) {
                throw config.error(PASSWORD, where + " refused the login: " + cause + "; check username and password");
            }
            if (e instanceof SQLFeatureNotSupportedException) {
                throw entry.error(JDBC_URL, "cannot use " + where + ": " + cause);
            }
            String problem = "cannot connect to " + where + ": " + cause + "; check the URL";
            throw dialect.classify(e) == Fault.CONNECTION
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

    private JdbcUrl url() {
        return new JdbcUrl(entry.get(JDBC_URL).get(urlIndex).strip());
    }
}
