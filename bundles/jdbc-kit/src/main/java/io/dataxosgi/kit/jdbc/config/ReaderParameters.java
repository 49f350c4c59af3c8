package io.dataxosgi.kit.jdbc.config;

import io.dataxosgi.kit.jdbc.sql.SqlText;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;

/** The keys of a reader. */
public final class ReaderParameters {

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

    public static ReadOptions options(Config config, boolean sameProduct) {
        int fetchSize = config.get(FETCH_SIZE);
        return new ReadOptions(
                fetchSize < 1 ? DEFAULT_FETCH_SIZE : fetchSize, config.get(BULK), encoding(config), sameProduct);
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
