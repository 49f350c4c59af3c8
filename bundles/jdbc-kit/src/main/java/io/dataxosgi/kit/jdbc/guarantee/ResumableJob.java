package io.dataxosgi.kit.jdbc.guarantee;

import io.dataxosgi.kit.jdbc.JdbcWriter;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.SessionPurpose;
import io.dataxosgi.kit.jdbc.destination.Destination;
import io.dataxosgi.kit.jdbc.destination.Destinations;
import io.dataxosgi.kit.jdbc.destination.PreSqlRunner;
import io.dataxosgi.kit.jdbc.destination.Script;
import io.dataxosgi.kit.jdbc.dialect.GuaranteeSupport;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import java.sql.SQLException;
import java.util.List;

/** A load whose tasks write to the target, and note in the ledger how far they are. */
public final class ResumableJob extends GuaranteedJob {
    /** Each may cost a scan of the table. */
    private static final int MOST_SAMPLES = 3;

    private final ForeignKeyOrder order;

    public ResumableJob(Destinations destinations, GuaranteeSupport safeguards, JobContext context) {
        super(destinations, safeguards, context);
        order = new ForeignKeyOrder(destinations, context, context.jobId());
        if (!context.isResumed() && !destinations.isChecked()) {
            destinations.checkBeforePreSql();
        }
    }

    @Override
    List<Split> begin(List<Destination> paired) {
        boolean shaped = destinations.shape();
        if (destinations.has(JdbcWriter.PRE_SQL)) {
            for (Database database : destinations.databases()) {
                database.with(SessionPurpose.CHANGE, context, "cannot commit preSql", session -> runPreSql(database, session));
            }
            destinations.shape();
            destinations.checkAll();
        } else if (shaped) {
            destinations.checkAll();
        }
        return order.splits(paired);
    }

    @Override
    public void settle(List<State> receipts) {
        if (ForeignKeyOrder.hasWaitingRows(receipts)) {
            publishOnce(session -> order.publish(session, receipts));
        }
        destinations.advanceSequences();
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
        return samples.isEmpty() || destinations.mayHoldAny(table, samples);
    }

    /** With its mark in one transaction if it can, so that it runs once. Otherwise a crash may repeat it. */
    private void runPreSql(Database database, Session session) throws SQLException {
        Ledger ledger = Ledger.of(database, context);
        if (ledger.claim(session, ledger.header(), context.runId()).isPresent()) {
            return;
        }
        List<Script> scripts = destinations.in(database).stream()
                .map(destination -> destination.script(JdbcWriter.PRE_SQL))
                .toList();
        boolean transactional = scripts.stream().allMatch(script -> script.isTransactional(safeguards));
        session.connection().setAutoCommit(!transactional);
        new PreSqlRunner(destinations, database, session, context.guarantee()).run();
        session.beginTransactions();
        ledger.commit(session, ledger.header(), context.runId(), Ledger.PREPARED);
    }
}
