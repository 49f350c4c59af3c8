package io.dataxosgi.kit.jdbc;

import io.dataxosgi.kit.jdbc.catalog.WriteMode;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.TableTemplate;
import io.dataxosgi.kit.jdbc.config.WriterParameters;
import io.dataxosgi.kit.jdbc.destination.DestinationChecker;
import io.dataxosgi.kit.jdbc.destination.Destinations;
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
import io.dataxosgi.spi.Traits;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.row.Schema;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;

/** Writes to the tables of one kind of database. */
public abstract class JdbcWriter implements Writer {

    private final Dialect dialect;

    protected JdbcWriter(Dialect dialect) {
        this.dialect = dialect;
    }

    @Override
    public final PluginSpec spec() {
        PluginSpec spec = PluginSpec.of(
                        "Writes to tables of " + dialect.connector().product() + ".",
                        Database.USERNAME,
                        Database.PASSWORD,
                        WriterParameters.CONNECTION,
                        WriterParameters.COLUMN,
                        WriterParameters.BY_NAME,
                        WriterParameters.CREATE_TABLE,
                        WriterParameters.ADD_COLUMNS,
                        WriterParameters.WRITE_MODE,
                        WriterParameters.PRE_SQL,
                        WriterParameters.POST_SQL,
                        Database.SESSION,
                        WriterParameters.BATCH_SIZE,
                        WriterParameters.BATCH_BYTE_SIZE,
                        WriterParameters.EMPTY_AS_NULL,
                        WriterParameters.ADVANCE_SEQUENCES,
                        WriterParameters.BULK)
                .with(dialect.parameters())
                .serving(dialect.connector().schemes());
        return dialect.guarantees().isPresent() ? spec.giving(Guarantee.RESUMABLE, Guarantee.ATOMIC) : spec;
    }

    @Override
    public final void validate(Config config, Validation validation) {
        Database.validate(dialect, config, config.get(WriterParameters.CONNECTION), validation);
        for (Config entry : config.get(WriterParameters.CONNECTION)) {
            if (!Database.namesTables(entry)) {
                validation.error(entry.place(Database.TABLE), "is blank: name the table to write");
            }
        }
        validateCreation(config, validation);
        List<String> columns = config.get(WriterParameters.COLUMN);
        Database.checkStar(config, WriterParameters.COLUMN, validation);
        Set<String> seen = new HashSet<>();
        for (String column : columns) {
            // In double quotes, case tells names apart.
            if (!seen.add(
                    column.contains("\"") ? column.strip() : column.strip().toLowerCase(Locale.ROOT))) {
                validation.error(
                        config.place(WriterParameters.COLUMN), column + " is listed twice; list each column once");
            }
        }
        Optional<WriteMode> mode = WriteMode.parse(config.get(WriterParameters.WRITE_MODE));
        if (mode.isEmpty()) {
            validation.error(
                    config.place(WriterParameters.WRITE_MODE),
                    "unknown mode \"" + config.get(WriterParameters.WRITE_MODE)
                            + "\"; use insert, insert ignore, replace or update (key)");
        } else if (!dialect.writing().supports(mode.get())) {
            validation.error(
                    config.place(WriterParameters.WRITE_MODE),
                    "this writer has no mode \"" + config.get(WriterParameters.WRITE_MODE)
                            + "\"; insert into a staging table, and merge that in postSql");
        }
    }

    @Override
    public final Traits traits(Config config) {
        return Database.traits(dialect, config, config.get(WriterParameters.CONNECTION))
                .withMatchByName(WriterParameters.isByName(config));
    }

    private void validateCreation(Config config, Validation validation) {
        List<String> tables = config.get(WriterParameters.CONNECTION).stream()
                .flatMap(entry -> entry.get(Database.TABLE).stream())
                .flatMap(names -> TableNames.items(names).stream())
                .toList();
        if (tables.size() > 1 && tables.stream().anyMatch(TableTemplate::isOne)) {
            validation.error(
                    config.place(WriterParameters.CONNECTION),
                    "a table with {table} stands for all that are written, so name no other");
        }
        for (Parameter<Boolean> flag : List.of(WriterParameters.CREATE_TABLE, WriterParameters.ADD_COLUMNS)) {
            if (config.get(flag) && dialect.ddl().isEmpty()) {
                validation.error(
                        config.place(flag),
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
    public final Job job(Config config, JobContext context) {
        return start(config, context, false);
    }

    @Override
    public final Optional<Job> replayJob(Config config, JobContext context) {
        return Optional.of(start(config, context, true));
    }

    /** Readies the databases just before a run first changes them. What it returns is closed when the job ends. */
    protected AutoCloseable beforeLoad(Config config, JobContext context) throws SQLException {
        return () -> {};
    }

    private Job start(Config config, JobContext context, boolean replay) {
        DestinationChecker checker =
                new DestinationChecker(new Destinations(dialect, config, context, replay), context);
        Callable<AutoCloseable> setUp = () -> beforeLoad(config, context);
        return switch (context.guarantee()) {
            case NONE -> new DirectJob(checker, setUp, context);
            case RESUMABLE -> new ResumableJob(checker, setUp, context);
            case ATOMIC -> new AtomicJob(checker, setUp, context);
        };
    }

    @Override
    public final Task task(Config config, State state, WriteContext context) {
        WriterSplit split = WriterSplit.of(dialect, config, state, context);
        return context.guarantee() == Guarantee.NONE ? new DirectTask(split, context) : new LedgerTask(split, context);
    }

    @Override
    public final Optional<ReadBack> readBack(Config config, JobContext context) {
        return dialect.guarantees().map(present -> new TableReadBack(dialect, config, context));
    }

    /** Declarative Services calls a method of this name when the bundle stops. */
    public final void deactivate() throws SQLException {
        dialect.connector().release();
    }
}
