package io.dataxosgi.kit.jdbc.guarantee;

import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.connect.SessionPurpose;
import io.dataxosgi.kit.jdbc.destination.Destination;
import io.dataxosgi.kit.jdbc.destination.Destinations;
import io.dataxosgi.kit.jdbc.dialect.GuaranteeSupport;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.TransientException;
import io.dataxosgi.spi.Writer;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** What resumable and atomic loads share: a ledger that lasts from the first change of the target to the last. */
abstract class GuaranteedJob implements Writer.Job {
    final Destinations destinations;
    final GuaranteeSupport safeguards;
    final JobContext context;
    final Ledgers ledgers;

    /** How often this run has claimed the load's own row. */
    int claims;

    GuaranteedJob(Destinations destinations, GuaranteeSupport safeguards, JobContext context) {
        this.destinations = destinations;
        this.safeguards = safeguards;
        this.context = context;
        ledgers = new Ledgers(destinations, context);
        ledgers.check();
    }

    /** Called once the tables are paired, and before any row is written. Gives the tasks' splits. */
    abstract List<Split> begin(List<Destination> paired);

    @Override
    public final int mostChannels() {
        return safeguards.writesConcurrently() ? Integer.MAX_VALUE : 1;
    }

    @Override
    public final boolean absorbsRepeats() {
        return destinations.isAbsorbing();
    }

    @Override
    public final boolean clearsTarget() {
        return destinations.areEmptied();
    }

    @Override
    public boolean holdsAtLeast(String table, long rows) throws SQLException {
        return destinations.mayHold(table, rows);
    }

    @Override
    public final OptionalLong rowsToClear(String table) throws SQLException {
        return destinations.rowsToClear(table);
    }

    @Override
    public final boolean needsWholeSources() {
        return destinations.needWholeSources();
    }

    @Override
    public final void preCheck() {
        destinations.preCheck();
    }

    @Override
    public final void prepare() {
        ledgers.open();
    }

    @Override
    public final List<Split> split(List<Split> sources) {
        List<Destination> paired = destinations.pair(sources);
        List<Split> splits = begin(paired);
        ledgers.enter(paired);
        return splits;
    }

    @Override
    public final void post() {
        destinations.runPostSql();
        ledgers.close();
        destinations.note();
    }

    /** Does work in one transaction that marks the load as published, unless an earlier try has. */
    final void publishOnce(Database.Work work) {
        Database database = destinations.databases().get(0);
        Ledger ledger = Ledger.of(database, context);
        for (int failures = 1; ; failures++) {
            try {
                database.with(SessionPurpose.LOAD, context, "cannot publish the rows", session -> {
                    String attempt = nextAttempt();
                    if (!ledger.claim(session, ledger.header(), attempt).equals(Optional.of(Ledger.PUBLISHED))) {
                        work.run(session);
                        ledger.commit(session, ledger.header(), attempt, Ledger.PUBLISHED);
                    }
                });
                return;
            } catch (TransientException e) {
                context.backOff(failures, e);
            }
        }
    }

    final String nextAttempt() {
        return context.runId() + "/" + ++claims;
    }
}
