package io.dataxosgi.plugin.sqlserver;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.catalog.WriteMode;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.sql.Selection;
import io.dataxosgi.kit.jdbc.write.MergeWriteSupport;
import io.dataxosgi.kit.jdbc.write.RowEncoder;
import io.dataxosgi.kit.jdbc.write.RowLoader;
import io.dataxosgi.spi.Guarantee;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Writes by bulk copy where it can. */
class SqlserverWriting extends MergeWriteSupport {
    private final SqlserverCatalog server;

    SqlserverWriting(SqlserverCatalog catalog) {
        super(catalog);
        server = catalog;
    }

    @Override
    public void checkServer(Session session, WriteMode mode, List<String> scripts) throws SQLException {
        if (session.context().guarantee() == Guarantee.ATOMIC && !server.describesResults(session)) {
            throw new SQLException("an atomic load needs SQL Server 2012; give \"guarantee\": \"resumable\"");
        }
    }

    /** A statement with NULL for each value would not compile for an identity, or in a MERGE. */
    @Override
    public void probeInsert(Session session, InsertTarget target) throws SQLException {
        insert(session, target, "?");
        if (session.texts("SELECT HAS_PERMS_BY_NAME(?, 'OBJECT', 'INSERT')", target.table())
                .contains("0")) {
            throw new SQLException("the INSERT permission is missing", "42000", SqlserverConnector.DENIED);
        }
    }

    @Override
    protected PreparedStatement prepareInsert(Session session, InsertTarget target) throws SQLException {
        Optional<String> set = identityInsert(target);
        if (set.isPresent()) {
            session.execute(set.get() + " ON");
        }
        return super.prepareInsert(session, target);
    }

    @Override
    public Optional<RowLoader> bulkLoader(Session session, InsertTarget target, RowEncoder encoder)
            throws SQLException {
        if (target.mode().isUpsert()) {
            return Optional.empty();
        }
        // A bulk copy does not count the rows that such an index passes over.
        String query = "SELECT name FROM sys.indexes WHERE object_id = OBJECT_ID(?) AND ignore_dup_key = 1";
        boolean ignoresKeys = !session.texts(query, target.table()).isEmpty();
        return ignoresKeys ? Optional.empty() : BulkCopy.ifPlain(session, target, encoder);
    }

    @Override
    public String insertStaged(Session session, InsertTarget target, Selection rows) throws SQLException {
        String sql = super.insertStaged(session, target, rows);
        return identityInsert(target)
                .map(set -> set + " ON; " + sql + "\n" + set + " OFF")
                .orElse(sql);
    }

    @Override
    protected String merge(InsertTarget target, List<Integer> key, String source) {
        return super.merge(target, key, source) + ";";
    }

    /** Against a Unicode value, the index of a {@code varchar} key would be of no use. */
    @Override
    protected String sourceValue(Session session, InsertTarget target, int column, boolean key, String value)
            throws SQLException {
        if (!key || !target.columns().get(column).type().matches("(var)?char") || !server.describesResults(session)) {
            return value;
        }
        String collation = session.texts(
                        "SELECT collation_name FROM sys.dm_exec_describe_first_result_set(?, NULL, 0)",
                        "SELECT " + target.names().get(column) + " FROM " + target.table())
                .get(0);
        return "CAST(" + value + " COLLATE " + collation + " AS varchar(8000))";
    }

    /** The start of the statement that lets a job's own numbers into an identity column, if it writes one. */
    private static Optional<String> identityInsert(InsertTarget target) {
        return target.columns().stream().anyMatch(Column::automatic)
                ? Optional.of("SET IDENTITY_INSERT " + target.table())
                : Optional.empty();
    }
}
