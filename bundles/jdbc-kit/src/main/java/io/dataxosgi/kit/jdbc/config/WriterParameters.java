package io.dataxosgi.kit.jdbc.config;

import io.dataxosgi.kit.jdbc.catalog.WriteMode;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The keys of a writer, and their checks. */
public final class WriterParameters {
    public static final Parameter<List<Config>> CONNECTION =
            Database.connections("The databases, and the tables to write in each.", Database.TABLE.required());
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

    public static PluginSpec spec(Dialect dialect) {
        String description = "Writes to tables of " + dialect.connector().product() + ".";
        PluginSpec spec = PluginSpec.of(description, Database.USERNAME, Database.PASSWORD, CONNECTION)
                .with(List.of(COLUMN, BY_NAME, CREATE_TABLE, ADD_COLUMNS, WRITE_MODE, PRE_SQL, POST_SQL))
                .with(List.of(Database.SESSION, BATCH_SIZE, BATCH_BYTE_SIZE, EMPTY_AS_NULL, ADVANCE_SEQUENCES, BULK))
                .with(dialect.schemaDdl().isPresent() ? MigrationParameters.OF_WRITER : List.of())
                .with(dialect.parameters())
                .serving(dialect.connector().addresses());
        return dialect.guarantees().isPresent() ? spec.giving(Guarantee.RESUMABLE, Guarantee.ATOMIC) : spec;
    }

    public static void validate(Dialect dialect, Config config, Validation validation) {
        Database.validate(dialect, config, config.get(CONNECTION), validation);
        for (Config entry : config.get(CONNECTION)) {
            if (!Database.namesTables(entry)) {
                validation.error(entry.place(Database.TABLE), "is blank: name the table to write");
            }
        }
        validateCreation(dialect, config, validation);
        validateMigration(config, validation);
        List<String> columns = config.get(COLUMN);
        Database.checkStar(config, COLUMN, validation);
        Set<String> seen = new HashSet<>();
        for (String column : columns) {
            // In double quotes, case tells names apart.
            String name = column.contains("\"") ? column : column.toLowerCase(Locale.ROOT);
            if (!seen.add(name.strip())) {
                validation.error(config.place(COLUMN), column + " is listed twice; list each column once");
            }
        }
        String text = config.get(WRITE_MODE);
        Optional<WriteMode> mode = WriteMode.parse(text);
        if (mode.isEmpty()) {
            validation.error(
                    config.place(WRITE_MODE),
                    "unknown mode \"" + text + "\"; use insert, insert ignore, replace or update (key)");
        } else if (!dialect.writing().supports(mode.get())) {
            validation.error(
                    config.place(WRITE_MODE),
                    "this writer has no mode \"" + text + "\"; insert into a staging table, and merge that in postSql");
        }
    }

    private static void validateMigration(Config config, Validation validation) {
        List<Parameter<?>> ofTables = List.of(CREATE_TABLE, ADD_COLUMNS, WRITE_MODE, PRE_SQL);
        if (!MigrationParameters.validate(
                config, config.get(CONNECTION), MigrationParameters.OF_WRITER, ofTables, validation)) {
            return;
        }
        if (!isStar(config)
                || !config.get(CONNECTION).get(0).get(Database.TABLE).equals(List.of("{table}"))) {
            validation.error(
                    config.place(CONNECTION),
                    "a migration writes \"table\": [\"{table}\"] and \"column\": [\"*\"]; for other names, use rename");
        }
        if (validation.guarantee() != Guarantee.RESUMABLE) {
            validation.error(
                    config.place(MigrationParameters.MIGRATE), "needs \"guarantee\": \"resumable\" in job.setting");
        }
    }

    private static void validateCreation(Dialect dialect, Config config, Validation validation) {
        List<String> tables = config.get(CONNECTION).stream()
                .flatMap(entry -> entry.get(Database.TABLE).stream())
                .flatMap(names -> TableNames.items(names).stream())
                .toList();
        if (tables.size() > 1 && tables.stream().anyMatch(TableTemplate::isOne)) {
            validation.error(
                    config.place(CONNECTION), "a table with {table} stands for all that are written, so name no other");
        }
        for (Parameter<Boolean> flag : List.of(CREATE_TABLE, ADD_COLUMNS)) {
            if (config.get(flag) && dialect.ddl().isEmpty()) {
                validation.error(
                        config.place(flag),
                        "this writer does not know its database's types; create the table in preSql");
            }
        }
    }

    public static WriteMode mode(Config config) {
        return WriteMode.parse(config.get(WRITE_MODE)).orElseThrow();
    }

    public static boolean isByName(Config config) {
        return config.get(BY_NAME)
                || config.get(MigrationParameters.MIGRATE)
                || config.get(ADD_COLUMNS)
                || (config.get(CREATE_TABLE) && isStar(config));
    }

    public static boolean isStar(Config config) {
        return config.get(COLUMN).equals(List.of("*"));
    }
}
