package io.dataxosgi.kit.jdbc.dialect;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.sql.SqlText;
import io.dataxosgi.kit.jdbc.write.BatchTransactions;
import io.dataxosgi.kit.jdbc.write.WriteSupport;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** What a database must do for a writer to give guarantees and be verified. Every string is SQL, by default the standard's. */
public interface GuaranteeSupport {
    /** Marks the session's transaction as that of a task, so that {@link #evict} can find it. */
    default void enlist(Session session, long task) throws SQLException {}

    /** Ends the other sessions that are marked as a task's. One that lost its client keeps its locks for hours, for which a new attempt otherwise waits. */
    default void evict(Session session, long task) throws SQLException {}

    /** Has the rest of the transaction check its constraints after each statement, where a row can still be blamed. */
    default void checkAtOnce(Session session) throws SQLException {}

    /** Whether a statement, as {@link SqlText#words} gives it, can be part of a transaction and is undone with it. */
    default boolean isTransactional(String words) {
        return words.matches("(insert|update|delete|merge|select|lock table)\\b.*");
    }

    /** For each of a target's columns, the type of a column that stores the same values, and takes null. */
    default List<String> columnTypes(Session session, InsertTarget target) throws SQLException {
        return target.columns().stream()
                .map(column -> switch (column.jdbcType()) {
                    case Types.DECIMAL, Types.NUMERIC ->
                        column.type().contains("float")
                                ? column.type()
                                : column.type() + "(" + column.size() + "," + column.scale() + ")";
                    case Types.CHAR, Types.NCHAR, Types.VARCHAR, Types.NVARCHAR, Types.BINARY, Types.VARBINARY ->
                        column.size() > 0 && column.type().matches(".*(char|binary).*")
                                ? column.type() + "(" + column.size() + ")"
                                : column.type();
                    case Types.TIME, Types.TIME_WITH_TIMEZONE, Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE ->
                        column.type().replaceFirst("^\\w+", "$0(" + column.scale() + ")");
                    default -> column.type();
                })
                .toList();
    }

    /** Whether a crash leaves a table's rows and the ledger's at the same commit. True of a table that is missing. */
    default boolean isAsDurableAsLedger(Session session, String table) throws SQLException {
        return true;
    }

    /**
     * The types of the columns that the writer adds to its own tables.
     *
     * @param text has a question mark for its length
     * @param source for the name of a row's file or table
     */
    record OwnTypes(String longText, String text, String source, String bigint) {
        public String text(int length) {
            return text.replace("?", Integer.toString(length));
        }
    }

    default OwnTypes ownTypes() {
        return new OwnTypes("TEXT", "VARCHAR(?)", "TEXT", "BIGINT");
    }

    /**
     * How a session gets a table of its own.
     *
     * @param prefix starts its name
     * @param create stands before the name, and {@code options} after the columns
     * @param clear starts the statement that empties it. Without one, it lasts for a transaction, whose rollback drops it
     */
    record TemporaryTable(String prefix, String create, String options, Optional<String> clear) {}

    default TemporaryTable temporaryTable() {
        return new TemporaryTable("", "CREATE LOCAL TEMPORARY TABLE", "", Optional.of("TRUNCATE TABLE"));
    }

    /** The ledger's column {@code checkpoint}, which is a reserved word in some databases. */
    default String checkpointColumn() {
        return "checkpoint";
    }

    /** Runs {@link WriteSupport#insertStaged}, and returns how many rows the target took, or -1 if the database does not say. */
    default long publish(Session session, String statement) throws SQLException {
        try (Statement running = session.jdbc().createStatement()) {
            running.execute(statement);
            return running.getUpdateCount();
        }
    }

    /** Whether an atomic load's staging table gets its key only once that is needed. Keeping one costs more than the rows. */
    default boolean addsStagingKeyLate() {
        return false;
    }

    /**
     * Conditions that cut a staging table into chunks without its key. Empty if it cannot be, or if the order of rows that
     * are all taken could make a difference to the target.
     */
    default List<String> unorderedChunks(Session session, String staging, InsertTarget target) throws SQLException {
        return List.of();
    }

    /** What follows the columns of a table that the writer creates. */
    default String tableOptions() {
        return "";
    }

    /** Throws, with the reason, if this server cannot keep a ledger. It changes nothing. */
    default void checkServer(Session session) throws SQLException {}

    /** Throws unless the user could create a ledger by this statement, and then use it. It leaves none. */
    default void probeCreation(Session session, Catalog catalog, String ledger, String statement) throws SQLException {
        catalog.probe(session, statement);
    }

    /** Statements that need each right on a ledger, and touch no row. */
    static List<String> uses(String ledger) {
        return List.of(
                "INSERT INTO " + ledger + " SELECT * FROM " + ledger + " WHERE 1 = 0",
                "UPDATE " + ledger + " SET attempt = NULL WHERE 1 = 0",
                "DELETE FROM " + ledger + " WHERE 1 = 0");
    }

    /** For {@link #checkServer}: goes through a task's transaction, of which a server that only speaks the protocol may lack any step. */
    default void tryTransaction(Session session) throws SQLException {
        long nobody = ThreadLocalRandom.current().nextLong(Long.MAX_VALUE);
        evict(session, nobody);
        session.connection().beginTransactions();
        try {
            enlist(session, nobody);
            checkAtOnce(session);
            BatchTransactions.Saved batches = new BatchTransactions.Saved(session);
            batches.begin();
            batches.undo();
            batches.keep(0);
        } finally {
            session.connection().endTransactions();
        }
    }

    /** For {@link #probeCreation}, on a server whose rollback undoes a creation. Who creates a table need not own it. */
    default void tryCreation(Session session, String ledger, String statement) throws SQLException {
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

    /** Whether several transactions can write at once. */
    default boolean writesConcurrently() {
        return true;
    }
}
