package io.dataxosgi.kit.jdbc.config;

import io.dataxosgi.kit.jdbc.catalog.WriteMode;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.util.List;

/** The keys of a writer. */
public final class WriterParameters {
    public static final Parameter<List<Config>> CONNECTION = Parameter.object(
                    "connection",
                    "The databases, and the tables to write in each.",
                    Database.JDBC_URL,
                    Database.TABLE.required())
            .list()
            .required();
    public static final Parameter<List<String>> COLUMN = Parameter.text(
                    "column", "The columns, in the order of the reader's; \"*\" for all.")
            .list()
            .required();
    public static final Parameter<List<String>> PRE_SQL =
            Database.statements("preSql", "SQL to run before the first row. @table stands for each table.");
    public static final Parameter<List<String>> POST_SQL = Database.statements(
                    "postSql", "SQL to run after the last row. @table stands for each table.")
            .changeable();
    public static final Parameter<String> WRITE_MODE = Parameter.text(
                    "writeMode",
                    "What to do when a key is taken: insert, insert ignore, replace, update or update (key).")
            .orElse("insert");
    public static final Parameter<Integer> BATCH_SIZE = Parameter.integer(
                    "batchSize",
                    "The most rows in one batch. By default 2048 for inserts, and no limit in bulk.",
                    1,
                    Integer.MAX_VALUE)
            .changeable();
    public static final Parameter<Long> BATCH_BYTE_SIZE = Parameter.longInteger(
                    "batchByteSize",
                    "The most bytes of rows in one batch. The heap sets a limit too.",
                    1,
                    Long.MAX_VALUE)
            .orElse(32L << 20)
            .changeable();
    public static final Parameter<Boolean> EMPTY_AS_NULL = Parameter.flag(
                    "emptyAsNull", "Whether empty text becomes NULL in a numeric column.")
            .orElse(true);
    public static final Parameter<Boolean> BULK = Parameter.flag(
                    "bulk", "Whether to use the database's bulk load where it applies.")
            .orElse(true)
            .changeable();
    public static final Parameter<Boolean> BY_NAME = Parameter.flag(
                    "byName", "Whether each value goes to the column of its name, in place of its position.")
            .orElse(false);
    public static final Parameter<Boolean> CREATE_TABLE = Parameter.flag(
                    "createTable",
                    "Whether to create a missing table from the source's columns. With \"*\", it implies byName.")
            .orElse(false);
    public static final Parameter<Boolean> ADD_COLUMNS = Parameter.flag(
                    "addColumns", "Whether to add the source's columns that the table lacks. It implies byName.")
            .orElse(false);
    public static final Parameter<Boolean> ADVANCE_SEQUENCES = Parameter.flag(
                    "advanceSequences",
                    "Whether to move the sequence of a serial or identity column past the numbers that the job writes.")
            .orElse(true)
            .changeable();

    private WriterParameters() {}

    public static WriteMode mode(Config config) {
        return WriteMode.parse(config.get(WRITE_MODE)).orElseThrow();
    }

    public static boolean isByName(Config config) {
        return config.get(BY_NAME) || config.get(ADD_COLUMNS) || (config.get(CREATE_TABLE) && isStar(config));
    }

    public static boolean isStar(Config config) {
        return config.get(COLUMN).equals(List.of("*"));
    }
}
