package io.dataxosgi.kit.jdbc;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.io.IOException;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One URL of one entry of a job's {@code connection} list.
 *
 * @param config the plugin's parameters
 * @param entry the entry
 */
record Database(Dialect dialect, Config config, Config entry, int entryIndex, int urlIndex) {
    static final Parameter<String> USERNAME = Parameter.text("username", "The user to log in as.");
    static final Parameter<String> PASSWORD =
            Parameter.text("password", "That user's password. It may be empty.").secret();
    static final Parameter<List<String>> SESSION = statements("session", "SQL to run on every new connection.");
    static final Parameter<List<String>> JDBC_URL = Parameter.text(
                    "jdbcUrl", "The database. Of several URLs, the first that works is used.")
            .list()
            .required();
    static final Parameter<List<String>> TABLE = Parameter.text(
                    "table", "The tables. A range such as t_[0-3] stands for each of its numbers.")
            .list();

    /** A further test of whether a server that answers is fit for the job. It throws to say why not. */
    @FunctionalInterface
    interface Fitness {
        void check(Session session) throws SQLException;
    }

    static Parameter<List<String>> statements(String name, String description) {
        return Parameter.text(name, description).list().orElse(List.of());
    }

    static List<String> nonBlank(List<String> texts) {
        return texts.stream().filter(text -> !text.isBlank()).toList();
    }

    static boolean namesTables(Config entry) {
        return entry.find(TABLE).orElse(List.of()).stream()
                .anyMatch(names -> !names.replace(',', ' ').isBlank());
    }

    /** Checks the login, and each entry's URLs and tables. */
    static void validate(Dialect dialect, Config config, List<Config> entries, Validation validation) {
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

    /** Tries each URL of each entry once, and takes the first that works. */
    static List<Database> choose(
            Dialect dialect, Config config, List<Config> entries, Access access, Context context, Fitness fitness) {
        return IntStream.range(0, entries.size())
                .mapToObj(i -> new Database(dialect, config, entries.get(i), i, 0).orNextFit(access, context, fitness))
                .toList();
    }

    /** The database that {@link #state} stands for. */
    static Database of(Dialect dialect, Config config, List<Config> entries, State state) {
        int index = (int) state.number("connection");
        return new Database(dialect, config, entries.get(index), index, (int) state.number("url"));
    }

    /** Holds positions in the job file, since a URL may hold a password. */
    State state() {
        return State.EMPTY.with("connection", entryIndex).with("url", urlIndex);
    }

    String resource() {
        return "connection[" + entryIndex + "]";
    }

    List<String> tables() {
        return TableNames.expand(entry.find(TABLE).orElse(List.of()));
    }

    String location(Context context) {
        return dialect.location(url(), context);
    }

    Session open(Access access, Context context) {
        Session session = connect(access, context);
        try {
            for (String sql : nonBlank(config.get(SESSION))) {
                session.execute(sql);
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

    /**
     * Words an error for the user.
     *
     * @param advice the way out, unless the error itself suggests another
     */
    JobException failure(String place, String what, SQLException cause, String advice) {
        String wayOut = switch (dialect.classify(cause)) {
            case CONNECTION -> "check that the server is up and can be reached";
            case DENIED -> "grant the user that right";
            default -> advice;
        };
        return new JobException(place + ": " + what + ": " + Fault.oneLine(cause) + "; " + wayOut, cause);
    }

    private Database orNextFit(Access access, Context context, Fitness fitness) {
        List<String> problems = new ArrayList<>();
        for (int i = 0; i < entry.get(JDBC_URL).size(); i++) {
            Database candidate = new Database(dialect, config, entry, entryIndex, i);
            try (Session session = candidate.open(access, context)) {
                fitness.check(session);
                problems.forEach(problem -> context.warn("Using another jdbcUrl. " + problem));
                return candidate;
            } catch (SQLException e) {
                problems.add(entry.place(JDBC_URL) + ": " + candidate.location(context) + " is not fit to be read: "
                        + Fault.oneLine(e));
            } catch (JobException e) {
                problems.add(String.valueOf(e.getMessage()));
            }
        }
        throw new JobException(String.join("\n", problems));
    }

    private Session connect(Access access, Context context) {
        Properties login = new Properties();
        config.find(USERNAME).ifPresent(user -> login.setProperty("user", user));
        config.find(PASSWORD).ifPresent(password -> login.setProperty("password", password));
        try {
            return Session.start(dialect.configured(config), url(), login, access, context);
        } catch (SQLException e) {
            // Drivers quote URLs, so neither their text nor their exception is passed on as it is.
            String cause = reason(e).replaceAll("jdbc:\\S+", Matcher.quoteReplacement(url().toString()));
            String where = location(context);
            if (dialect.classify(e) == Fault.LOGIN) {
                throw config.error(PASSWORD, where + " refused the login: " + cause + "; check username and password");
            }
            throw entry.error(
                    JDBC_URL,
                    "cannot connect to " + where + ": " + cause + "; check the URL"
                            + (dialect.classify(e) == Fault.CONNECTION ? ", and that the server is up" : ""));
        }
    }

    /** The network's own word, such as an unknown host, says more than a driver's wrapper. */
    private static String reason(SQLException error) {
        return Stream.iterate(error.getCause(), Objects::nonNull, Throwable::getCause)
                .filter(IOException.class::isInstance)
                .findFirst()
                .map(cause -> (cause instanceof UnknownHostException ? "unknown host " : "")
                        + Objects.requireNonNullElse(cause.getMessage(), "the server hung up"))
                .orElse(Fault.oneLine(error));
    }

    private JdbcUrl url() {
        return new JdbcUrl(entry.get(JDBC_URL).get(urlIndex).strip());
    }
}
