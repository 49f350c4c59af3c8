package io.dataxosgi.kit.jdbc.guarantee;

import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.destination.Destination;
import io.dataxosgi.kit.jdbc.destination.DestinationChecker;
import io.dataxosgi.kit.jdbc.destination.PreSqlRunner;
import io.dataxosgi.kit.jdbc.destination.Script;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;

/** A load whose tasks write to the target, and note in the ledger how far they are. */
public final class ResumableJob extends GuaranteedJob {
    /** Each may cost a scan of the table. */
    private static final int MOST_SAMPLES = 3;

    private final ForeignKeyOrder order;

    public ResumableJob(DestinationChecker checker, Callable<AutoCloseable> setUp, JobContext context) {
        super(checker, setUp, context);
        order = new ForeignKeyOrder(checker, context, context.jobId());
        if (!context.isResumed() && !checker.isChecked()) {
            checker.checkBeforePreSql();
        }
    }

    @Override
    List<Split> begin(List<Destination> paired) {
        prepareTables(database ->
                database.with(Session.Purpose.CHANGE, "cannot commit preSql", session -> runPreSql(database, session)));
        return order.splits(paired);
    }

    @Override
    public void settle(List<State> receipts) {
        if (ForeignKeyOrder.hasWaitingRows(receipts)) {
            publishOnce(session -> order.publish(session, receipts));
        }
        advanceSequences(destinations.all());
    }

    @Override
    public boolean holdsAtLeast(String table, long rows) throws SQLException {
        return order.isHoldingBack(table) || super.holdsAtLeast(table, rows);
    }

    @Override
    public boolean holdsRowsOf(String table, List<State> receipts) throws SQLException {
        List<SampleRow> samples = receipts.stream()
                .flatMap(receipt -> SampleRow.in(receipt).stream())
                .limit(MOST_SAMPLES)
                .toList();
        Optional<Destination> found = destinations.find(table);
        if (samples.isEmpty() || found.isEmpty()) {
            return true;
        }
        Dialect dialect = found.get().dialect();
        // A session that reads has the time zone of one that loads.
        try (Session session = found.get().database().open(Session.Purpose.READ)) {
            for (SampleRow sample : samples) {
                if (sample.mayBeIn(session, dialect, found.get().table())) {
                    return true;
                }
            }
            return false;
        } catch (SQLException e) {
            if (dialect.connector().classify(e).mayPass()) {
                throw e;
            }
            // The table cannot be asked, as when its columns have changed.
            return true;
        }
    }

    /** With its mark in one transaction if it can, so that it runs once. Otherwise a crash may repeat it. */
    private void runPreSql(Database database, Session session) throws SQLException {
        Ledger ledger = Ledger.of(database, context);
        if (ledger.claim(session, ledger.header(), context.runId()).isPresent()) {
            return;
        }
        boolean transactional =
                destinations.in(database).stream().map(destinations::preSql).allMatch(Script::isTransactional);
        session.jdbc().setAutoCommit(!transactional);
        new PreSqlRunner(destinations, database, session).run();
        session.connection().beginTransactions();
        ledger.commit(session, ledger.header(), context.runId(), Ledger.PREPARED);
    }
}
