package io.dataxosgi.kit.jdbc.guarantee;

import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.WriterParameters;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.destination.Destination;
import io.dataxosgi.kit.jdbc.destination.DestinationChecker;
import io.dataxosgi.kit.jdbc.destination.PreSqlRunner;
import io.dataxosgi.kit.jdbc.destination.SchemaSync;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Writer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;

/** A load whose tasks fill staging tables. One transaction then runs preSql and moves the rows to the target. */
public final class AtomicJob extends GuaranteedJob {
    private final Database database;
    private final Ledger ledger;

    /** Whether the tables have their final columns before preSql has run. */
    private final boolean finalColumns;

    public AtomicJob(DestinationChecker checker, Callable<AutoCloseable> setUp, JobContext context) {
        super(checker, setUp, context);
        database = destinations.first();
        if (destinations.databases().size() > 1) {
            String problem = "an atomic load is one transaction, so it cannot span several entries;"
                    + " list the tables in one, or choose the guarantee resumable";
            throw database.config().error(WriterParameters.CONNECTION, problem);
        }
        ledger = Ledger.of(database, context);
        // Refuses the statements that the transaction could not hold.
        destinations.all().forEach(table -> destinations.preSql(table).forPublishing(destinations.all()));
        if (!context.isResumed() && destinations.all().size() > 1) {
            database.with(Session.Purpose.CHECK, "cannot read the server's settings", this::checkLocks);
        }
        finalColumns = context.isResumed() || checker.checkBeforePreSql();
    }

    private void checkLocks(Session session) throws SQLException {
        List<String> tables =
                destinations.all().stream().map(Destination::table).toList();
        Optional<String> shortage = database.dialect().rules().lockShortage(session, tables);
        if (shortage.isPresent()) {
            throw destinations
                    .all()
                    .get(0)
                    .error("an atomic load cannot be published: " + shortage.get()
                            + ", or choose \"guarantee\": \"resumable\"");
        }
    }

    @Override
    public Writer.Delivery delivery() {
        return Writer.Delivery.STAGED;
    }

    @Override
    List<Split> begin(List<Destination> paired) {
        SchemaSync.apply(destinations);
        database.with(Session.Purpose.CHANGE, "cannot create the staging table that an atomic load needs", session -> {
            for (String definition : stagingDefinitions(session)) {
                session.execute(definition);
            }
        });
        return destinations.splits(paired, destination -> staging(destination).table());
    }

    /** Where preSql defines the tables, it is run to see them, and undone. */
    private List<String> stagingDefinitions(Session session) throws SQLException {
        if (!finalColumns) {
            session.connection().beginTransactions();
            new PreSqlRunner(destinations, database, session).run();
        }
        checker.forgetColumns();
        List<String> definitions = new ArrayList<>();
        for (Destination destination : destinations.all()) {
            InsertTarget target = checker.check(destination, session);
            definitions.add(staging(destination)
                    .definition(session, target, !database.guarantees().addsStagingKeyLate()));
        }
        if (!finalColumns) {
            session.connection().endTransactions();
        }
        return definitions;
    }

    @Override
    public void commit(List<State> receipts) {
        publishOnce(this::publish);
        advanceSequences(destinations.all());
    }

    private void publish(Session session) throws SQLException {
        if (destinations.has(WriterParameters.PRE_SQL)) {
            destinations.all().forEach(destination -> destination.readKeys(session));
            new PreSqlRunner(destinations, database, session).run();
        }
        checker.forgetColumns();
        List<Publication.Part> parts = destinations.all().stream()
                .map(destination ->
                        new Publication.Part(destination, staging(destination), checker.describe(destination, session)))
                .toList();
        Publication.run(session, parts, context);
    }

    /** The claim settles a commit whose outcome is unknown. */
    @Override
    public void abort() {
        database.with(Session.Purpose.CHANGE, "cannot clear the staged rows", session -> {
            // A ledger that cannot be read looks like none, which must not pass for proof that nothing was published.
            boolean mayBePublished = claims > 0 || context.isResumed();
            if (!(mayBePublished || ledger.exists(session)) || !ledger.has(session, ledger.header())) {
                return;
            }
            ledger.evictAll(session);
            if (ledger.claim(session, ledger.header(), nextAttempt()).isPresent()) {
                throw new JobException("the rows were published before the job stopped; run it again to finish it");
            }
        });
        ledgers.close();
    }

    private StagingTable staging(Destination destination) {
        return StagingTable.of(database, context.jobId(), destinations.all().indexOf(destination));
    }
}
