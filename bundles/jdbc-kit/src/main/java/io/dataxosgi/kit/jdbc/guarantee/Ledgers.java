package io.dataxosgi.kit.jdbc.guarantee;

import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.MigrationParameters;
import io.dataxosgi.kit.jdbc.config.WriterParameters;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.destination.Destination;
import io.dataxosgi.kit.jdbc.destination.DestinationChecker;
import io.dataxosgi.kit.jdbc.destination.SchemaSync;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.JobException;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;

/** A load's ledgers, one in each of its databases, from before its first row to after its last. */
record Ledgers(DestinationChecker checker, JobContext context) {
    private interface Step {
        void run(Database database, Ledger ledger, Session session) throws SQLException;
    }

    /** Fails if a ledger cannot be kept, cannot vouch for this load's rows, or tells of a load that this one must not replace. */
    void check() {
        each(Session.Purpose.CHECK, (database, ledger, session) -> {
            try {
                database.guarantees().checkServer(session);
            } catch (SQLException e) {
                String what = "this server cannot keep the ledger that job.setting.guarantee needs";
                throw database.failure(what, e, "leave the guarantee out");
            }
            checker.checkRollbacks(database, session);
            checkTables(database, session);
            if (ledger.exists(session)) {
                ledger.checkOthers(session, context.isRestarted());
                if (!database.dialect().catalog().rollsBack(session, ledger.table())) {
                    throw new JobException(database.entry().place() + ": a rollback may not restore " + ledger.table()
                            + ", so no guarantee can be given; change it to a transactional engine");
                }
                ledger.probeRights(session);
            } else {
                ledger.probeCreation(session);
            }
        });
    }

    private void checkTables(Database database, Session session) throws SQLException {
        // A migration ends by counting each table's rows, so it sees what a crash has emptied.
        if (database.config().get(MigrationParameters.MIGRATE)) {
            return;
        }
        for (Destination destination : checker.destinations().in(database)) {
            String table = destination.table();
            if (context.guarantee() == Guarantee.RESUMABLE
                    && !database.guarantees().isAsDurableAsLedger(session, table)) {
                throw destination.error(
                        table + " is unlogged or foreign, so after a crash the ledger"
                                + " could not tell which rows it holds; write to an ordinary table, or choose another guarantee");
            }
        }
    }

    /** Creates the ledgers, and clears away what other loads of the job have left. */
    void open() {
        each(Session.Purpose.CHANGE, (database, ledger, session) -> {
            ledger.create(session);
            ledger.open(session);
            StagingTable.dropAll(session, database, context.jobId());
        });
    }

    /** Gives each task its row. */
    void enter(List<Destination> paired) {
        each(Session.Purpose.CHANGE, (database, ledger, session) -> {
            if (SchemaSync.isWanted(checker.destinations())
                    || checker.destinations().has(WriterParameters.PRE_SQL)) {
                checkTables(database, session);
            }
            IntStream tasks = IntStream.range(0, paired.size())
                    .filter(i -> paired.get(i).database().equals(database));
            ledger.add(session, tasks.boxed().toList());
        });
    }

    /** Removes what this load has kept in its databases. */
    void close() {
        ifThere((database, ledger, session) -> {
            if (ledger.has(session, ledger.header())) {
                StagingTable.dropAll(session, database, context.jobId());
            }
            ledger.close(session);
        });
    }

    /** For a load that keeps no ledger, and replaces one that did. */
    void discardOthers() {
        ifThere((database, ledger, session) -> {
            ledger.checkOthers(session, true);
            ledger.evictAll(session);
            StagingTable.dropAll(session, database, context.jobId());
            ledger.discard(session);
        });
    }

    private void ifThere(Step step) {
        each(Session.Purpose.CHANGE, (database, ledger, session) -> {
            if (database.dialect().guarantees().isPresent() && ledger.exists(session)) {
                step.run(database, ledger, session);
            }
        });
    }

    private void each(Session.Purpose purpose, Step step) {
        for (Database database : checker.destinations().databases()) {
            Ledger ledger = Ledger.of(database, context);
            database.with(purpose, "cannot keep the ledger " + ledger.table(), session -> {
                step.run(database, ledger, session);
                session.release();
            });
        }
    }
}
