package io.dataxosgi.kit.jdbc.dialect;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.sql.SqlText;
import io.dataxosgi.kit.jdbc.write.WriteSupport;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.List;

/** What a database must do for a writer to give guarantees and be verified. Every string is SQL, by default the standard's. */
public class GuaranteeSupport {
    protected final Catalog catalog;

    public GuaranteeSupport(Catalog catalog) {
        this.catalog = catalog;
    }
    /** Marks the session's transaction as that of a task, so that {@link #evict} can find it. */
    public void enlist(Session session, long task) throws SQLException {}

    /** Ends the other sessions that are marked as a task's. One that lost its client keeps its locks for hours, for which a new attempt otherwise waits. */
    public void evict(Session session, long task) throws SQLException {}

    /** Has the rest of the transaction check its constraints after each statement, where a row can still be blamed. */
    public void checkAtOnce(Session session) throws SQLException {}

    /** Whether a statement, as {@link SqlText#words} gives it, can be part of a transaction and is undone with it. */
    public boolean isTransactional(String words) {
        return words.matches("(insert|update|delete|merge|select|lock table)\\b.*");
    }

    /** For each of a target's columns, the type of a column that stores the same values, and takes null. */
    public List<String> columnTypes(Session session, InsertTarget target) throws SQLException {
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
    public boolean isAsDurableAsLedger(Session session, String table) throws SQLException {
        return true;
    }

    /** The type of a text that may be long. */
    public String textType() {
        return "TEXT";
    }

    /** The type of a text of up to so many characters. */
    public String textType(int length) {
        return "VARCHAR(" + length + ")";
    }

    /** The type of the name of a row's file or table. */
    public String sourceType() {
        return textType();
    }

    /** The type of an integer of 64 bits. */
    public String longType() {
        return "BIGINT";
    }

    /** The ledger's column {@code checkpoint}, which is a reserved word in some databases. */
    public String checkpointColumn() {
        return "checkpoint";
    }

    /** The name under which a table is the session's own. */
    public String temporaryName(String name) {
        return name;
    }

    /** The statement that creates a table of such a name. */
    public String temporaryTable(String name, String definitions) {
        return "CREATE LOCAL TEMPORARY TABLE " + name + " (" + definitions + ")" + tableOptions();
    }

    /** Whether a temporary table may outlast its transaction. If not, a rollback must drop it. */
    public boolean keepsTemporaryTables() {
        return true;
    }

    /** Runs {@link WriteSupport#insertStaged}, and returns how many rows the target took, or -1 if the database does not say. */
    public long publish(Session session, String statement) throws SQLException {
        try (Statement running = session.jdbc().createStatement()) {
            running.execute(statement);
            return running.getUpdateCount();
        }
    }

    /** What follows the columns of a table that the writer creates. */
    public String tableOptions() {
        return "";
    }

    /** Throws, with the reason, if this server cannot keep a ledger. It changes nothing. */
    public void checkServer(Session session) throws SQLException {}

    /** Throws unless the user could create a ledger by this statement, and then use it. It leaves none. */
    public void probeCreation(Session session, String ledger, String statement) throws SQLException {
        catalog.probe(session, statement);
    }

    /** The statement that empties a temporary table. */
    public String emptying(String table) {
        return "TRUNCATE TABLE " + table;
    }

    /** Whether several transactions can write at once. */
    public boolean writesConcurrently() {
        return true;
    }
}
