package io.dataxosgi.kit.jdbc.dialect;

import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.write.StagedRows;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** What a database must do for a writer to give guarantees and be verified. Every string is SQL. */
public interface GuaranteeSupport {
    /** Marks the session's transaction as that of a task, so that {@link #evict} can find it. */
    void enlist(Session session, long task) throws SQLException;

    /** Ends the other sessions that are marked as a task's. One that lost its client keeps its locks for hours. */
    void evict(Session session, long task) throws SQLException;

    /** Has the rest of the transaction check its constraints after each statement, where a row can still be blamed. */
    default void checkAtOnce(Session session) throws SQLException {}

    /**
     * Whether a statement can be part of a transaction, and is undone with it.
     *
     * @param words one statement in lower case, with single spaces, and without its comments and strings
     */
    boolean isTransactional(String words);

    /** For each of a target's columns, the type of a column that stores the same values, and takes null. */
    List<String> columnTypes(Session session, InsertTarget target) throws SQLException;

    /** Whether a crash leaves a table's rows and the ledger's at the same commit. True of a table that is missing. */
    default boolean isAsDurableAsLedger(Session session, String table) throws SQLException {
        return true;
    }

    /** The type of a text that may be long. */
    default String textType() {
        return "TEXT";
    }

    /** The type of a text of up to so many characters. */
    default String textType(int length) {
        return "VARCHAR(" + length + ")";
    }

    /** The type of the name of a row's file or table. */
    default String sourceType() {
        return textType();
    }

    /** The type of an integer of 64 bits. */
    default String longType() {
        return "BIGINT";
    }

    /** The ledger's column {@code checkpoint}, which is a reserved word in some databases. */
    default String checkpointColumn() {
        return "checkpoint";
    }

    /** The name under which a table is the session's own. */
    default String temporaryName(String name) {
        return name;
    }

    /** The statement that creates a table of such a name. */
    default String temporaryTable(String name, String definitions) {
        return "CREATE TEMPORARY TABLE " + name + " (" + definitions + ")" + tableOptions();
    }

    /** Whether a temporary table may outlast its transaction. If not, a rollback must drop it. */
    default boolean keepsTemporaryTables() {
        return true;
    }

    /** Whether the database has {@code RELEASE SAVEPOINT}. If not, its driver sets the savepoints. */
    default boolean releasesSavepoints() {
        return true;
    }

    /** The statement that writes staged rows in the target's mode, as if one by one. */
    default String publication(Session session, InsertTarget target, StagedRows rows) throws SQLException {
        return session.dialect().insert(session, target.takingRowsOf(rows.inOrder()), "");
    }

    /** Runs such a statement, and returns how many rows the target took, or -1 if the database does not say. */
    default long publish(Session session, String statement) throws SQLException {
        try (Statement running = session.connection().createStatement()) {
            running.execute(statement);
            return running.getUpdateCount();
        }
    }

    /** What follows the columns of a table that the writer creates. */
    default String tableOptions() {
        return "";
    }

    /** Throws, with the reason, if this server cannot keep a ledger. It changes nothing. */
    default void checkServer(Session session) throws SQLException {}

    /** Throws unless the user could create a ledger by this statement, and then use it. It leaves none. */
    default void probeCreation(Session session, String ledger, String statement) throws SQLException {
        session.dialect().probe(session, statement);
    }

    /** The statement that empties a temporary table. */
    default String emptying(String table) {
        return "TRUNCATE TABLE " + table;
    }

    /** Whether several transactions can write at once. */
    default boolean writesConcurrently() {
        return true;
    }
}
