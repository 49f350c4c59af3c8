package io.dataxosgi.kit.jdbc.dialect;

import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.write.BatchTransactions;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Tries what a load with a guarantee will ask of a server, and leaves no trace of it. */
public final class GuaranteeProbe {
    private GuaranteeProbe() {}

    /** Statements that need each right on a ledger, and touch no row. */
    public static List<String> uses(String ledger) {
        return List.of(
                "INSERT INTO " + ledger + " SELECT * FROM " + ledger + " WHERE 1 = 0",
                "UPDATE " + ledger + " SET attempt = NULL WHERE 1 = 0",
                "DELETE FROM " + ledger + " WHERE 1 = 0");
    }

    /** Goes through a task's transaction. A server that only speaks another's protocol may lack any step of it. */
    public static void transaction(Session session, GuaranteeSupport guarantees) throws SQLException {

        long nobody = ThreadLocalRandom.current().nextLong(Long.MAX_VALUE);
        guarantees.evict(session, nobody);
        session.connection().beginTransactions();
        try {
            guarantees.enlist(session, nobody);
            guarantees.checkAtOnce(session);
            BatchTransactions.Saved batches = new BatchTransactions.Saved(session);
            batches.begin();
            batches.undo();
            batches.keep(0);
        } finally {
            session.connection().endTransactions();
        }
    }

    /** Creates and uses a ledger, on a server whose rollback undoes that. Who creates a table need not own it. */
    public static void creation(Session session, String ledger, String statement) throws SQLException {
        session.connection().beginTransactions();
        try {
            session.execute(statement);
            for (String use : uses(ledger)) {
                session.execute(use);
            }
        } finally {
            session.connection().endTransactions();
        }
    }
}
