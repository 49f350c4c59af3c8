package io.dataxosgi.kit.jdbc.config;

import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.sql.SqlText;
import io.dataxosgi.kit.jdbc.sql.ValueText;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.spi.LoadContext;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The keys of a reader, and their checks. */
public final class ReaderParameters {

    private static final int DEFAULT_FETCH_SIZE = 1000;
    public static final Parameter<List<String>> QUERY_SQL = Database.statements(
                    "querySql", "Queries to read in place of tables. Each is one task.")
            .location();
    public static final Parameter<List<Config>> CONNECTION =
            Database.connections("The databases, and what to read from each.", Database.TABLE, QUERY_SQL);
    public static final Parameter<List<String>> COLUMN =
            Database.statements("column", "The columns or SQL expressions to read from each table; \"*\" for all.");
    public static final Parameter<String> WHERE = Parameter.text("where", "An SQL condition that rows must meet.")
            .orElse("")
            .selection();
    public static final Parameter<String> SPLIT_PK = Parameter.text(
                    "splitPk",
                    "A column of any ordered type, by which several channels share a table. By default, the integer key of a large table that goes from PostgreSQL or MySQL into a database.")
            .orElse("");
    public static final Parameter<Integer> SPLIT_FACTOR = Parameter.integer(
                    "splitFactor", "The number of ranges per channel, if a connection has one table.", 1, 1000)
            .orElse(5);
    public static final Parameter<List<String>> PRE_SQL = Database.statements(
            "preSql", "Health checks: a URL is used only if each gives one row that starts with 0.");

    // Jobs for MySQL give the least int, which is that driver's word for streaming.
    public static final Parameter<Integer> FETCH_SIZE = Parameter.integer(
                    "fetchSize",
                    "Rows per round trip, where rows do not stream. Below 1 means the default.",
                    Integer.MIN_VALUE,
                    Integer.MAX_VALUE)
            .orElse(DEFAULT_FETCH_SIZE)
            .changeable();
    public static final Parameter<String> MANDATORY_ENCODING = Parameter.text(
                    "mandatoryEncoding", "The charset of the bytes in character columns, if not the declared one.")
            .orElse("");
    public static final Parameter<Boolean> BULK = Parameter.flag(
                    "bulk", "Whether to use the database's bulk export, if it has one.")
            .orElse(true);
    public static final Parameter<Boolean> SNAPSHOT = Parameter.flag(
                    "snapshot",
                    "Whether all tasks read one moment of the database. If false, each reads what it finds.")
            .orElse(true);
    public static final Parameter<List<String>> TABLE_PATTERN = Parameter.text(
                    "tablePattern", "Reads the tables whose names match, with * and ? as wildcards, in place of table.")
            .location()
            .list();
    public static final Parameter<List<String>> EXCLUDE_PATTERN =
            Database.statements("excludePattern", "Leaves out the tables that match.");
    public static final Parameter<String> RISING_COLUMN = Parameter.text(
                    "column", "A number or a time that rises as rows are added or changed.")
            .required();
    public static final Parameter<String> LOOKBACK = Parameter.text(
            "lookback",
            "How far before the watermark to start: a number, which for a time is seconds, or 30s, 10m, 2h, 1d.");
    public static final Parameter<Config> INCREMENTAL = Parameter.object(
            "incremental", "Reads only what is new since the last successful run.", RISING_COLUMN, LOOKBACK);

    private ReaderParameters() {}

    public static PluginSpec spec(Dialect dialect) {
        String description = "Reads tables or queries of " + dialect.connector().product() + ".";
        return PluginSpec.of(description, Database.USERNAME, Database.PASSWORD, CONNECTION)
                .with(List.of(COLUMN, TABLE_PATTERN, EXCLUDE_PATTERN, WHERE, INCREMENTAL))
                .with(List.of(SPLIT_PK, SPLIT_FACTOR, FETCH_SIZE, Database.SESSION, MANDATORY_ENCODING, PRE_SQL, BULK))
                .with(dialect.snapshots().isPresent() ? List.of(SNAPSHOT) : List.of())
                .with(dialect.guarantees().isPresent() ? MigrationParameters.OF_READER : List.of())
                .with(dialect.changeLog().isPresent() ? List.of(MigrationParameters.MIRROR) : List.of())
                .with(dialect.parameters())
                .with(dialect.reading().parameters())
                .serving(dialect.connector().addresses());
    }

    public static void validate(Dialect dialect, Config config, Validation validation) {
        List<Config> entries = config.get(CONNECTION);
        Database.validate(dialect, config, entries, validation);
        List<Parameter<?>> ofTables = List.of(COLUMN, TABLE_PATTERN, EXCLUDE_PATTERN, WHERE, INCREMENTAL, SPLIT_PK);
        if (MigrationParameters.validate(config, entries, MigrationParameters.OF_READER, ofTables, validation)) {
            if (!queries(entries.get(0)).isEmpty() || Database.namesTables(entries.get(0))) {
                validation.error(
                        entries.get(0).place(),
                        "a migration chooses its tables by include and exclude, so leave out table and querySql");
            }
            if (config.has(MigrationParameters.MIRROR)
                    && !(config.get(SNAPSHOT) && encoding(config).isEmpty())) {
                validation.error(
                        config.place(MigrationParameters.MIRROR),
                        "does not go with mandatoryEncoding or \"snapshot\": false; leave that out");
            }
            return;
        }
        boolean queries = !queries(entries.get(0)).isEmpty();
        for (Config entry : entries) {
            boolean hasQueries = !queries(entry).isEmpty();
            if (config.has(TABLE_PATTERN)) {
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
            Database.checkStar(config, COLUMN, validation);
            if (SqlText.nonBlank(config.get(COLUMN)).isEmpty()) {
                validation.error(config.place(COLUMN), "is required with table: list the columns, or give [\"*\"]");
            }
        }
        config.find(INCREMENTAL).ifPresent(incremental -> {
            if (queries) {
                validation.error(
                        incremental.place(), "it needs a table; put the query into a view, or use table and where");
            }
            if (!ValueText.isSpan(incremental.find(LOOKBACK).orElse("0"))) {
                validation.error(incremental.place(LOOKBACK), "give a number, or a span such as 30s, 10m, 2h or 1d");
            }
        });
        try {
            encoding(config);
        } catch (IllegalArgumentException e) {
            validation.error(config.place(MANDATORY_ENCODING), "unknown charset; use a name such as UTF-8 or GBK");
        }
    }

    private static void warnOfTableParameters(Config config, Validation validation) {
        String message = "has no effect with querySql";
        if (!SqlText.nonBlank(config.get(COLUMN)).isEmpty()) {
            validation.warning(config.place(COLUMN), message);
        }
        Stream.of(WHERE, SPLIT_PK)
                .filter(parameter -> !config.get(parameter).isBlank())
                .forEach(parameter -> validation.warning(config.place(parameter), message));
    }

    public static ReadOptions options(Config config, boolean sameProduct) {
        int fetchSize = config.get(FETCH_SIZE);
        return new ReadOptions(
                fetchSize < 1 ? DEFAULT_FETCH_SIZE : fetchSize, config.get(BULK), encoding(config), sameProduct);
    }

    /** What is read of each table, as SQL. */
    public static List<String> columns(Config config) {
        return MigrationParameters.isWhole(config) ? List.of("*") : config.get(COLUMN);
    }

    /** Whether checkpoints are worth a slower read. A migration can start a table again. */
    public static boolean wantsCheckpoints(Config config, LoadContext context) {
        return context.isGuaranteeStated() && !MigrationParameters.isWhole(config);
    }

    public static List<String> queries(Config entry) {
        return SqlText.nonBlank(entry.get(QUERY_SQL));
    }

    public static Optional<Charset> encoding(Config config) {
        return Optional.of(config.get(MANDATORY_ENCODING).strip())
                .filter(name -> !name.isEmpty())
                .map(Charset::forName);
    }
}
