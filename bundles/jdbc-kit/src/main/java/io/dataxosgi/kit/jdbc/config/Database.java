package io.dataxosgi.kit.jdbc.config;

import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.SessionFactory;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.dialect.GuaranteeSupport;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.LoadContext;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Traits;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** One URL of one entry of a job's {@code connection} list, with its dialect. */
public final class Database extends SessionFactory {

    public static final Parameter<List<String>> TABLE = Parameter.text(
                    "table", "The tables. A range such as t_[0-3] stands for each of its numbers.")
            .location()
            .list();

    private final Dialect dialect;
    private final int entryIndex;
    private final int urlIndex;

    /** A database that was chosen, and the session by which it was. */
    public record Opened(Database database, Session session) {}

    private Database(Dialect dialect, Config config, Config entry, int entryIndex, int urlIndex, Context context) {
        super(dialect.connector(), config, entry, urls(entry).get(urlIndex), entryIndex + "." + urlIndex, context);
        this.dialect = dialect;
        this.entryIndex = entryIndex;
        this.urlIndex = urlIndex;
    }

    /** The same database, for a task. */
    public Database in(Context task) {
        return new Database(dialect, config(), entry(), entryIndex, urlIndex, task);
    }

    /** One URL of one of the entries in a plugin's parameters. */
    public static Database of(
            Dialect dialect, Config config, List<Config> entries, int entry, int url, Context context) {
        JdbcUrl chosen = urls(entries.get(entry)).get(url);
        Dialect own = dialect.byUrl().isPresent() ? dialect.byUrl().get().apply(chosen) : dialect;
        return new Database(own, config, entries.get(entry), entry, url, context);
    }

    /** The database that {@link #state} stands for. */
    public static Database of(Dialect dialect, Config config, List<Config> entries, State state, Context context) {
        return of(dialect, config, entries, (int) state.number("connection"), (int) state.number("url"), context);
    }

    /**
     * Opens the first URL of an entry that works.
     *
     * @param fitness a further test of a server that answers; it throws to say why that is not fit for the job
     */
    public static Opened openFirst(
            Dialect dialect,
            Config config,
            List<Config> entries,
            int index,
            Session.Purpose purpose,
            Context context,
            Session.Work fitness) {
        Config entry = entries.get(index);
        List<String> problems = new ArrayList<>();
        for (int i = 0; i < urls(entry).size(); i++) {
            Database candidate = of(dialect, config, entries, index, i, context);
            try {
                Session session = candidate.open(purpose);
                try {
                    fitness.run(session);
                } catch (SQLException | RuntimeException e) {
                    session.close();
                    throw e;
                }
                problems.forEach(problem -> context.warn("Using another jdbcUrl. " + problem));
                return new Opened(candidate, session);
            } catch (SQLException e) {
                problems.add(entry.place(JDBC_URL) + ": " + candidate.location() + " is not fit to be read: "
                        + Fault.oneLine(e));
            } catch (JobException e) {
                problems.add(String.valueOf(e.getMessage()));
            }
        }
        throw new JobException(String.join("\n", problems));
    }

    public static List<JdbcUrl> urls(Config entry) {
        return entry.get(JDBC_URL).stream().map(url -> new JdbcUrl(url.strip())).toList();
    }

    public static Parameter<List<String>> statements(String name, String description) {
        return Parameter.text(name, description).list().orElse(List.of());
    }

    /** The key {@code connection}, whose entries have URLs and some further keys. */
    public static Parameter<List<Config>> connections(String description, Parameter<?>... keys) {
        Parameter<?>[] all = Stream.concat(Stream.of(JDBC_URL), Stream.of(keys)).toArray(Parameter<?>[]::new);
        return Parameter.object("connection", description, all).list().required();
    }

    public static boolean namesTables(Config entry) {
        return entry.find(TABLE).orElse(List.of()).stream()
                .anyMatch(names -> !names.replace(',', ' ').isBlank());
    }

    /** Checks the login, and each entry's URLs and tables. */
    public static void validate(Dialect dialect, Config config, List<Config> entries, Validation validation) {
        if (dialect.connector().needsLogin() && config.find(USERNAME).orElse("").isBlank()) {
            validation.error(
                    config.place(USERNAME),
                    "is required: name the " + dialect.connector().product() + " user");
        }
        for (Config entry : entries) {
            for (JdbcUrl url : urls(entry)) {
                dialect.connector()
                        .urlProblem(url)
                        .ifPresent(problem -> validation.error(entry.place(JDBC_URL), problem));
            }
            try {
                TableNames.expand(entry.find(TABLE).orElse(List.of()));
            } catch (IllegalArgumentException e) {
                validation.error(entry.place(TABLE), String.valueOf(e.getMessage()));
            }
        }
    }

    /** Tells the job's other plugin where this one connects. */
    public static Traits traits(Dialect dialect, Config config, List<Config> entries) {
        List<JdbcUrl> urls =
                entries.stream().flatMap(entry -> urls(entry).stream()).toList();
        boolean one = urls.stream().map(JdbcUrl::text).distinct().count() == 1;
        List<String> stores = urls.stream().map(dialect.connector()::store).toList();
        String login = one ? login(config, urls.get(0)) : "";
        return Traits.of(config).withConnection(dialect.connector().product(), stores, login);
    }

    /** The user and the session may each choose a schema. The URL may hold a password, so all is hashed. */
    private static String login(Config config, JdbcUrl url) {
        return url + " " + Objects.hash(url.text(), config.find(USERNAME), config.get(SESSION));
    }

    /** As {@link Traits#login}. */
    public String login() {
        return login(config(), url());
    }

    /** Whether the job's other plugin has the same kind of database. */
    public boolean isSameProduct() {
        return context() instanceof LoadContext load
                && load.peerTraits().product().equals(dialect.connector().product());
    }

    public Dialect dialect() {
        return dialect;
    }

    /** For a writer whose job has a guarantee, or stages rows. */
    public GuaranteeSupport guarantees() {
        return dialect.guarantees().orElseThrow();
    }

    public int entryIndex() {
        return entryIndex;
    }

    /** Holds positions in the job file, since a URL may hold a password. */
    public State state() {
        return State.EMPTY.with("connection", entryIndex).with("url", urlIndex);
    }

    public String resource() {
        return "connection[" + entryIndex + "]";
    }

    public List<String> tables() {
        return TableNames.expand(entry().find(TABLE).orElse(List.of()));
    }

    /** Names a table of the writer's own, in the schema of the first that it writes. */
    public String beside(String name) {
        return TableNames.qualifier(tables().get(0)) + name;
    }

    public static void checkStar(Config config, Parameter<List<String>> columns, Validation validation) {
        if (config.get(columns).size() > 1 && config.get(columns).contains("*")) {
            validation.error(config.place(columns), "\"*\" must stand alone");
        }
    }
}
