package io.dataxosgi.kit.jdbc.apply;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.MigrationParameters;
import io.dataxosgi.kit.jdbc.config.WriterParameters;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.destination.DestinationChecker;
import io.dataxosgi.kit.jdbc.destination.Destinations;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.guarantee.MigrationJob;
import io.dataxosgi.kit.jdbc.sql.SqlText;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.change.ChangeBatch;
import io.dataxosgi.spi.change.ChangeContext;
import io.dataxosgi.spi.change.ChangeSink;
import io.dataxosgi.spi.change.Progress;
import io.dataxosgi.spi.change.SourceTable;
import io.dataxosgi.spi.change.Survey;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Applies a stream to the tables of one database, over one connection, in transactions that end with its position. */
public final class DatabaseSink implements ChangeSink {
    private final Database database;
    private final ChangeContext context;
    private final Session session;
    private final PositionLedger ledger;
    private @Nullable TargetSchema schema;
    private @Nullable ChangeApplier applier;
    private boolean inTransaction;

    public DatabaseSink(Dialect dialect, Config config, ChangeContext context) {
        List<Config> entries = config.get(WriterParameters.CONNECTION);
        if (entries.size() > 1) {
            throw config.error(
                    WriterParameters.CONNECTION, "a stream commits in one database; give each a job of its own");
        }
        for (Parameter<List<String>> script : List.of(WriterParameters.PRE_SQL, WriterParameters.POST_SQL)) {
            if (!SqlText.nonBlank(config.get(script)).isEmpty()) {
                throw config.error(script, "a stream has no first or last row to run it at; leave it out");
            }
        }
        this.database = Database.of(dialect, config, entries, 0, 0, context);
        this.context = context;
        if (!context.isDryRun()) {
            // Only such a session creates a file of SQLite.
            database.open(Session.Purpose.CHANGE).release();
        }
        this.session = database.open(context.isDryRun() ? Session.Purpose.CHECK : Session.Purpose.LOAD);
        this.ledger = new PositionLedger(database, context, session);
    }

    private void worded(Session.Work work) {
        try {
            work.run(session);
        } catch (SQLException e) {
            throw database.failure(
                    "cannot apply the changes to " + database.location(), e, "remove the cause and run the job again");
        }
    }

    @Override
    public Form form() {
        return Form.TABLES;
    }

    @Override
    public Optional<Progress> resume() {
        List<Progress> stored = new ArrayList<>();
        worded(same -> ledger.claim().ifPresent(stored::add));
        return stored.stream().findFirst();
    }

    @Override
    public boolean loadsFirstCopy() {
        return database.config().get(MigrationParameters.MIGRATE);
    }

    private TargetSchema plan(Survey survey) throws SQLException {
        TargetSchema planned = new TargetSchema(database, survey, context);
        boolean exact = survey.flow() == Survey.Flow.CHANGES;
        if (exact && WriterParameters.mode(database.config()).isUpsert()) {
            throw database.config()
                    .error(WriterParameters.WRITE_MODE, "a mirror does what its source has done; leave it out");
        }
        planned.plan(session);
        planned.checkRules(session, exact ? planned.support().bypassRules(session) : Optional.empty());
        planned.support().commitDurably(session);
        ledger.probe();
        schema = planned;
        return planned;
    }

    @Override
    public Writer.Job firstCopy(Survey survey, Progress begun, JobContext load) {
        worded(same -> plan(survey));
        TargetSchema planned = requireNonNull(schema);
        Config config = planned.dropsTables()
                ? database.config().with(Map.of(MigrationParameters.IF_EXISTS.name(), "replace"))
                : database.config();
        Callable<AutoCloseable> setUp = () -> {
            worded(same -> {
                ledger.store(begun);
                planned.emptyKept(session);
            });
            return () -> {};
        };
        return new MigrationJob(
                new DestinationChecker(new Destinations(database.dialect(), config, load, false), load),
                setUp,
                load,
                TargetSchema.postponed(database));
    }

    @Override
    public void prepare(Survey survey, Progress progress) {
        worded(same -> {
            TargetSchema planned = plan(survey);
            if (!context.isDryRun()) {
                planned.apply(again -> ledger.store(progress), session);
                // SQLite describes tables as they were until it has run a query.
                ledger.touch();
            }
            applier = new ChangeApplier(survey, planned, session, context);
            for (SourceTable table : survey.tables()) {
                boolean doubtful = table.start() != SourceTable.Start.GOES_ON
                        || survey.tables().size() == 1;
                if (doubtful
                        && !(context.isDryRun() && planned.lacks(table.schema().table()))) {
                    applier.check(table.schema().table());
                }
            }
        });
    }

    private void begin() throws SQLException {
        if (!inTransaction) {
            session.connection().beginTransactions();
            ledger.enlist();
            inTransaction = true;
        }
    }

    @Override
    public void write(ChangeBatch batch) {
        worded(same -> {
            begin();
            requireNonNull(applier).write(batch);
        });
    }

    @Override
    public void flush() {
        worded(same -> requireNonNull(applier).flush());
    }

    @Override
    public void commit(Progress progress) {
        worded(same -> {
            begin();
            if (applier != null) {
                applier.resumeTriggers();
            }
            ledger.store(progress);
            session.connection().commit();
            inTransaction = false;
            requireNonNull(schema).complete();
        });
    }

    @Override
    public void cutOver() {
        worded(same -> requireNonNull(schema).cutOver());
        context.note(
                "The target has caught up, and its sequences go on from the source's. Once it is in use, end the mirror with --drop");
    }

    @Override
    public void drop() {
        worded(same -> ledger.drop());
    }

    @Override
    public void close() {
        if (inTransaction) {
            session.abort();
        }
        session.close();
    }
}
