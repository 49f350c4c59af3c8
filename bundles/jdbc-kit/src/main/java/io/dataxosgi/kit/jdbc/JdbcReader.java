package io.dataxosgi.kit.jdbc;

import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.source.IncrementalRange;
import io.dataxosgi.kit.jdbc.source.JdbcSource;
import io.dataxosgi.kit.jdbc.source.ReadJob;
import io.dataxosgi.kit.jdbc.source.TableIncrement;
import io.dataxosgi.kit.jdbc.source.TablePattern;
import io.dataxosgi.kit.jdbc.sql.ValueText;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.Traits;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import java.nio.charset.Charset;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the tables or queries of one kind of database. */
public abstract class JdbcReader implements Reader {
    private static final int DEFAULT_FETCH_SIZE = 1000;

    public static final Parameter<List<String>> QUERY_SQL = Database.statements(
                    "querySql", "Queries to read in place of tables. Each is one task.")
            .location();
    public static final Parameter<List<Config>> CONNECTION = Parameter.object(
                    "connection",
                    "The databases, and what to read from each.",
                    Database.JDBC_URL,
                    Database.TABLE,
                    QUERY_SQL)
            .list()
            .required();
    public static final Parameter<List<String>> COLUMN =
            Database.statements("column", "The columns or SQL expressions to read from each table; \"*\" for all.");
    public static final Parameter<String> WHERE = Parameter.text("where", "An SQL condition that rows must meet.")
            .orElse("")
            .selection();
    public static final Parameter<String> SPLIT_PK = Parameter.text(
                    "splitPk", "A column of any ordered type, by which several channels share a table.")
            .orElse("");
    public static final Parameter<Integer> SPLIT_FACTOR = Parameter.integer(
                    "splitFactor", "The number of ranges per channel, if a connection has one table.", 1, 1000)
            .orElse(5);
    public static final Parameter<List<String>> PRE_SQL = Database.statements(
            "preSql", "Health checks: a URL is used only if each gives one row that starts with 0.");
    // Jobs for MySQL give the least int, which is that driver's word for streaming.
    private static final Parameter<Integer> FETCH_SIZE = Parameter.integer(
                    "fetchSize",
                    "Rows per round trip, where rows do not stream. Below 1 means the default.",
                    Integer.MIN_VALUE,
                    Integer.MAX_VALUE)
            .orElse(DEFAULT_FETCH_SIZE)
            .changeable();
    private static final Parameter<String> MANDATORY_ENCODING = Parameter.text(
                    "mandatoryEncoding", "The charset of the bytes in character columns, if not the declared one.")
            .orElse("");
    private static final Parameter<Boolean> BULK = Parameter.flag(
                    "bulk", "Whether to use the database's bulk export, if it has one.")
            .orElse(true);

    public static final Parameter<Boolean> SNAPSHOT = Parameter.flag(
                    "snapshot",
                    "Whether all tasks read one moment of the database. If false, each reads what it finds.")
            .orElse(true);

    private final Dialect dialect;

    protected JdbcReader(Dialect dialect) {
        this.dialect = dialect;
    }

    @Override
    public PluginSpec spec() {
        return PluginSpec.of(
                        "Reads tables or queries of " + dialect.name() + ".",
                        Database.USERNAME,
                        Database.PASSWORD,
                        CONNECTION,
                        COLUMN,
                        TablePattern.TABLE_PATTERN,
                        TablePattern.EXCLUDE_PATTERN,
                        WHERE,
                        IncrementalRange.INCREMENTAL,
                        SPLIT_PK,
                        SPLIT_FACTOR,
                        FETCH_SIZE,
                        Database.SESSION,
                        MANDATORY_ENCODING,
                        PRE_SQL,
                        BULK)
                .with(dialect.snapshots().isPresent() ? List.of(SNAPSHOT) : List.of())
                .with(dialect.parameters())
                .serving(dialect.schemes());
    }

    @Override
    public final void validate(Config config, Validation validation) {
        List<Config> entries = config.get(CONNECTION);
        Database.validate(dialect, config, entries, validation);
        boolean queries = !queries(entries.get(0)).isEmpty();
        for (Config entry : entries) {
            boolean hasQueries = !queries(entry).isEmpty();
            if (config.has(TablePattern.TABLE_PATTERN)) {
                if (hasQueries || Database.namesTables(entry)) {
                    validation.error(entry.place(), "tablePattern chooses the tables, so leave out table and querySql");
                }
            } else if (hasQueries == Database.namesTables(entry)) {
                validation.error(entry.place(), "give either table or querySql" + (hasQueries ? ", not both" : ""));
            } else if (hasQueries != queries) {
                validation.error(entry.place(), "all connections must use table, or all querySql");
            }
        }
        if (queries) {
            warnOfTableParameters(config, validation);
        } else {
            List<String> columns = config.get(COLUMN);
            if (Database.nonBlank(columns).isEmpty()) {
                validation.error(config.place(COLUMN), "is required with table: list the columns, or give [\"*\"]");
            } else if (columns.size() > 1 && columns.contains("*")) {
                validation.error(config.place(COLUMN), "\"*\" must stand alone");
            }
        }
        config.find(IncrementalRange.INCREMENTAL).ifPresent(incremental -> {
            if (queries) {
                validation.error(
                        incremental.place(), "it needs a table; put the query into a view, or use table and where");
            }
            if (!ValueText.isSpan(incremental.find(IncrementalRange.LOOKBACK).orElse("0"))) {
                validation.error(
                        incremental.place(IncrementalRange.LOOKBACK), "give a number, or a span such as 30s, 10m, 2h or 1d");
            }
        });
        try {
            encoding(config);
        } catch (IllegalArgumentException e) {
            validation.error(config.place(MANDATORY_ENCODING), "unknown charset; use a name such as UTF-8 or GBK");
        }
    }

    @Override
    public final Traits traits(Config config) {
        return Traits.of(config).withSplitColumn(config.get(SPLIT_PK).replaceAll("^.*\\.|[\"`\\[\\]]", "").strip());
    }

    @Override
    public final Job job(Config config, JobContext context) {
        return new ReadJob(this, dialect, config, context);
    }

    @Override
    public final Task task(Config config, State split, TaskContext context) {
        int fetchSize = config.get(FETCH_SIZE);
        ReadOptions options = new ReadOptions(
                fetchSize < 1 ? DEFAULT_FETCH_SIZE : fetchSize,
                config.get(BULK),
                encoding(config),
                split.text(ReadJob.WRITER).equalsIgnoreCase(dialect.name() + "writer"));
        JdbcSource source = JdbcSource.of(Database.of(dialect, config, config.get(CONNECTION), split), split);
        return out -> source.read(TableIncrement.forTask(split), options, context, out);
    }

    @Override
    public final Map<String, Object> parametersFor(Endpoint endpoint, Context context) {
        return new TableEndpoint(dialect, endpoint, context).forReader();
    }

    /** Throws, with the reason, if a server that answers should not be read. The next URL is then tried. */
    protected void checkServer(Session session, Config config) throws SQLException {}

    /**
     * Refuses sources that would give only some of their rows.
     *
     * @param queries the query of each table or {@code querySql}, by its name
     */
    public void checkSources(Session session, Config config, Map<String, String> queries) throws SQLException {}

    public final void checkFitness(Session session, Config config) throws SQLException {
        checkHealth(session, config);
        checkServer(session, config);
    }

    public static List<String> queries(Config entry) {
        return Database.nonBlank(entry.get(QUERY_SQL));
    }

    private static void checkHealth(Session session, Config config) throws SQLException {
        for (String sql : Database.nonBlank(config.get(PRE_SQL))) {
            if (!session.query(sql, row -> row.getInt(1)).equals(List.of(0))) {
                throw new SQLException("the reader's preSql \"" + sql + "\" must give one row that starts with 0");
            }
        }
    }

    private static void warnOfTableParameters(Config config, Validation validation) {
        String message = "has no effect with querySql";
        if (!Database.nonBlank(config.get(COLUMN)).isEmpty()) {
            validation.warning(config.place(COLUMN), message);
        }
        Stream.of(WHERE, SPLIT_PK)
                .filter(parameter -> !config.get(parameter).isBlank())
                .forEach(parameter -> validation.warning(config.place(parameter), message));
    }

    private static Optional<Charset> encoding(Config config) {
        return Optional.of(config.get(MANDATORY_ENCODING).strip())
                .filter(name -> !name.isEmpty())
                .map(Charset::forName);
    }
}
