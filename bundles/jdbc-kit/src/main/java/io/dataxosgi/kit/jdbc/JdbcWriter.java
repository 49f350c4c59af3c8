package io.dataxosgi.kit.jdbc;

import io.dataxosgi.kit.jdbc.catalog.WriteMode;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.TableTemplate;
import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import io.dataxosgi.kit.jdbc.destination.Destinations;
import io.dataxosgi.kit.jdbc.destination.SchemaSync;
import io.dataxosgi.kit.jdbc.destination.SequenceAdvancer;
import io.dataxosgi.kit.jdbc.destination.WriterSplit;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.guarantee.AtomicJob;
import io.dataxosgi.kit.jdbc.guarantee.DirectJob;
import io.dataxosgi.kit.jdbc.guarantee.DirectTask;
import io.dataxosgi.kit.jdbc.guarantee.LedgerTask;
import io.dataxosgi.kit.jdbc.guarantee.ResumableJob;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import io.dataxosgi.kit.jdbc.verify.TableReadBack;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.ReadBack;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.row.Schema;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Writes to the tables of one kind of database. */
public abstract class JdbcWriter implements Writer {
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

    private final Dialect dialect;

    protected JdbcWriter(Dialect dialect) {
        this.dialect = dialect;
    }

    /** Every URL in the parameters of a reader or writer of this kit. */
    protected static List<JdbcUrl> urls(Config config) {
        return config.get(CONNECTION).stream()
                .flatMap(entry -> entry.get(Database.JDBC_URL).stream())
                .map(url -> new JdbcUrl(url.strip()))
                .toList();
    }

    @Override
    public final PluginSpec spec() {
        PluginSpec spec = PluginSpec.of(
                        "Writes to tables of " + dialect.name() + ".",
                        Database.USERNAME,
                        Database.PASSWORD,
                        CONNECTION,
                        COLUMN,
                        SchemaSync.BY_NAME,
                        SchemaSync.CREATE_TABLE,
                        SchemaSync.ADD_COLUMNS,
                        WRITE_MODE,
                        PRE_SQL,
                        POST_SQL,
                        Database.SESSION,
                        BATCH_SIZE,
                        BATCH_BYTE_SIZE,
                        EMPTY_AS_NULL,
                        SequenceAdvancer.ADVANCE,
                        BULK)
                .with(dialect.parameters())
                .serving(dialect.schemes());
        return dialect.safeguards().isPresent() ? spec.giving(Guarantee.RESUMABLE, Guarantee.ATOMIC) : spec;
    }

    @Override
    public final void validate(Config config, Validation validation) {
        Database.validate(dialect, config, config.get(CONNECTION), validation);
        for (Config entry : config.get(CONNECTION)) {
            if (!Database.namesTables(entry)) {
                validation.error(entry.place(Database.TABLE), "is blank: name the table to write");
            }
        }
        validateShaping(config, validation);
        List<String> columns = config.get(COLUMN);
        if (columns.size() > 1 && columns.contains("*")) {
            validation.error(config.place(COLUMN), "\"*\" must stand alone");
        }
        Set<String> seen = new HashSet<>();
        for (String column : columns) {
            // In double quotes, case tells names apart.
            if (!seen.add(
                    column.contains("\"") ? column.strip() : column.strip().toLowerCase(Locale.ROOT))) {
                validation.error(config.place(COLUMN), column + " is listed twice; list each column once");
            }
        }
        Optional<WriteMode> mode = WriteMode.parse(config.get(WRITE_MODE));
        if (mode.isEmpty()) {
            validation.error(
                    config.place(WRITE_MODE),
                    "unknown mode \"" + config.get(WRITE_MODE)
                            + "\"; use insert, insert ignore, replace or update (key)");
        } else if (!dialect.supports(mode.get().action())) {
            validation.error(
                    config.place(WRITE_MODE),
                    "this writer has no mode \"" + config.get(WRITE_MODE)
                            + "\"; insert into a staging table, and merge that in postSql");
        }
    }

    private void validateShaping(Config config, Validation validation) {
        List<String> tables = config.get(CONNECTION).stream()
                .flatMap(entry -> entry.get(Database.TABLE).stream())
                .flatMap(names -> TableNames.items(names).stream())
                .toList();
        if (tables.size() > 1 && tables.stream().anyMatch(TableTemplate::isOne)) {
            validation.error(
                    config.place(CONNECTION), "a table with {table} stands for all that are written, so name no other");
        }
        for (Parameter<Boolean> shaping : List.of(SchemaSync.CREATE_TABLE, SchemaSync.ADD_COLUMNS)) {
            if (config.get(shaping) && dialect.tableTypes().isEmpty()) {
                validation.error(
                        config.place(shaping),
                        "this writer does not know its database's types; create the table in preSql");
            }
        }
    }

    @Override
    public final Map<String, Object> parametersFor(Endpoint endpoint, Context context) {
        return new TableEndpoint(dialect, endpoint, context).forWriter();
    }

    @Override
    public final List<Schema.Column> columnsAt(Endpoint endpoint, Context context) {
        return new TableEndpoint(dialect, endpoint, context).targetColumns();
    }

    @Override
    public Job job(Config config, JobContext context) {
        return start(config, context, false);
    }

    @Override
    public final Optional<Job> replayJob(Config config, JobContext context) {
        return Optional.of(start(config, context, true));
    }

    private Job start(Config config, JobContext context, boolean replay) {
        Destinations destinations = new Destinations(dialect, config, context, replay);
        return switch (context.guarantee()) {
            case NONE -> new DirectJob(destinations, context);
            case RESUMABLE ->
                new ResumableJob(destinations, dialect.safeguards().orElseThrow(), context);
            case ATOMIC -> new AtomicJob(destinations, dialect.safeguards().orElseThrow(), context);
        };
    }

    @Override
    public final Task task(Config config, State split, WriteContext context) {
        WriterSplit assignment = WriterSplit.of(dialect, config, split);
        return context.guarantee() == Guarantee.NONE
                ? new DirectTask(assignment, context)
                : new LedgerTask(assignment, context);
    }

    @Override
    public final Optional<ReadBack> readBack(Config config, JobContext context) {
        return dialect.safeguards().map(present -> new TableReadBack(dialect, config, context));
    }
}
