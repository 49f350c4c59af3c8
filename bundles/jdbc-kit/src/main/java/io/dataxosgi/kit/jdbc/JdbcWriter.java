package io.dataxosgi.kit.jdbc;

import io.dataxosgi.kit.jdbc.apply.DatabaseSink;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.MigrationParameters;
import io.dataxosgi.kit.jdbc.config.WriterParameters;
import io.dataxosgi.kit.jdbc.destination.DestinationChecker;
import io.dataxosgi.kit.jdbc.destination.Destinations;
import io.dataxosgi.kit.jdbc.destination.WriterSplit;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.guarantee.AtomicJob;
import io.dataxosgi.kit.jdbc.guarantee.DirectJob;
import io.dataxosgi.kit.jdbc.guarantee.DirectTask;
import io.dataxosgi.kit.jdbc.guarantee.LedgerTask;
import io.dataxosgi.kit.jdbc.guarantee.MigrationJob;
import io.dataxosgi.kit.jdbc.guarantee.ResumableJob;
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
import io.dataxosgi.spi.change.ChangeContext;
import io.dataxosgi.spi.change.ChangeSink;
import io.dataxosgi.spi.change.ChangeWriter;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.row.Schema;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;

/** Writes to the tables of one kind of database. */
public abstract class JdbcWriter implements ChangeWriter {

    private final Dialect dialect;

    protected JdbcWriter(Dialect dialect) {
        this.dialect = dialect;
    }

    @Override
    public final PluginSpec spec() {
        return WriterParameters.spec(dialect);
    }

    @Override
    public final void validate(Config config, Validation validation) {
        WriterParameters.validate(dialect, config, validation);
    }

    @Override
    public final Traits traits(Config config) {
        return Database.traits(dialect, config, config.get(WriterParameters.CONNECTION))
                .withMatchByName(WriterParameters.isByName(config));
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
        if (config.get(MigrationParameters.MIGRATE) && !replay) {
            return new MigrationJob(checker, setUp, context, step -> false);
        }
        return switch (context.guarantee()) {
            case NONE -> new DirectJob(checker, setUp, context);
            case RESUMABLE -> new ResumableJob(checker, setUp, context);
            case ATOMIC -> new AtomicJob(checker, setUp, context);
        };
    }

    @Override
    public final boolean takesChanges() {
        return dialect.applying().isPresent();
    }

    @Override
    public final ChangeSink sink(Config config, ChangeContext context) {
        return new DatabaseSink(dialect, config, context);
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
