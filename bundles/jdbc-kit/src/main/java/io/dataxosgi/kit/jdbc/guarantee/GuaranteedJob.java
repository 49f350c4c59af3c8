package io.dataxosgi.kit.jdbc.guarantee;

import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.destination.Destination;
import io.dataxosgi.kit.jdbc.destination.DestinationChecker;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.TransientException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;

/** What resumable and atomic loads share: a ledger that lasts from the first change of the target to the last. */
abstract class GuaranteedJob extends WriteJob {

    final Ledgers ledgers;

    /** How often this run has claimed the load's own row. */
    int claims;

    GuaranteedJob(DestinationChecker checker, Callable<AutoCloseable> setUp, JobContext context) {
        super(checker, setUp, context);

        ledgers = new Ledgers(checker, context);
        ledgers.check();
    }

    /** Called once the tables are paired, and before any row is written. Gives the tasks' splits. */
    abstract List<Split> begin(List<Destination> paired);

    @Override
    public final int mostChannels() {
        return destinations.first().guarantees().writesConcurrently() ? Integer.MAX_VALUE : 1;
    }

    @Override
    public final void prepare() throws Exception {
        super.prepare();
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
    final void cleanUp() {
        ledgers.close();
    }

    /** Does work in one transaction that marks the load as published, unless an earlier try has. */
    final void publishOnce(Session.Work work) {
        Database database = destinations.first();
        Ledger ledger = Ledger.of(database, context);
        for (int failures = 1; ; failures++) {
            try {
                database.with(Session.Purpose.LOAD, "cannot publish the rows", session -> {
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
