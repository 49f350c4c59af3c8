package io.dataxosgi.plugin.sqlserver;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.dialect.GuaranteeSupport;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Ending a session takes an administrator's right, so a new attempt waits for the locks of an old one. */
class SqlserverGuarantees implements GuaranteeSupport {
    /** Statements need no semicolon between them, so these count anywhere. */
    private static final Pattern OUTSIDE_TRANSACTIONS = Pattern.compile(
            "\\b(commit|rollback|begin tran(saction)?|exec(ute)?|backup|restore|dbcc|reconfigure|(create|alter|drop) (database|fulltext))\\b");

    @Override
    public boolean isTransactional(String words) {
        return !OUTSIDE_TRANSACTIONS.matcher(words).find();
    }

    /** The server spells the types itself. An identity, which a copy must not have, is not part of them. */
    @Override
    public List<String> columnTypes(Session session, InsertTarget target) throws SQLException {
        return session.texts("""
SELECT system_type_name + COALESCE(' COLLATE ' + collation_name, '') + ' NULL'
FROM sys.dm_exec_describe_first_result_set(?, NULL, 0) ORDER BY column_ordinal""", "SELECT " + String.join(", ", target.names()) + " FROM " + target.table());
    }

    @Override
    public void probeCreation(Session session, Catalog catalog, String ledger, String statement) throws SQLException {
        tryCreation(session, ledger, statement);
    }

    @Override
    public String checkpointColumn() {
        return "[checkpoint]";
    }

    /** The counts of triggers come first, and an error may follow them. */
    @Override
    public long publish(Session session, String statement) throws SQLException {
        try (Statement running = session.jdbc().createStatement()) {
            long last = -1;
            for (boolean rows = running.execute(statement);
                    rows || running.getUpdateCount() != -1;
                    rows = running.getMoreResults()) {
                last = rows ? last : running.getUpdateCount();
            }
            return last;
        }
    }

    /** The driver sends parameters in Unicode, for which the server would scan a key of another type. */
    @Override
    public OwnTypes ownTypes() {
        return new OwnTypes("nvarchar(max)", "nvarchar(?)", "nvarchar(4000)", "BIGINT");
    }

    @Override
    public TemporaryTable temporaryTable() {
        return new TemporaryTable("#", "CREATE TABLE", "", Optional.of("TRUNCATE TABLE"));
    }
}
