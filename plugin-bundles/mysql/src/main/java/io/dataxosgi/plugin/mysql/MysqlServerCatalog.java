package io.dataxosgi.plugin.mysql;

import com.mysql.cj.jdbc.JdbcConnection;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.vendor.MysqlCatalog;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What MySQL and MariaDB themselves say of tables and statements. */
final class MysqlServerCatalog extends MysqlCatalog {

    /** The errors of a server that cannot prepare any statement, this kind of statement, or more of them. */
    private static final Set<Integer> CANNOT_PREPARE = Set.of(1047, 1295, 1461);

    /** The server prepares one statement at a time, though a URL may allow several. */
    @Override
    public void probe(Session session, String sql) throws SQLException {
        if (!sql.matches("(?s).*;\\s*\\S.*")) {
            prepare(session, sql);
        }
    }

    @Override
    public List<Column> describe(Session session, String query) throws SQLException {
        Optional<List<Column>> prepared = prepare(session, query);
        if (prepared.isPresent() || !query.matches("(?is)\\s*select\\b.*")) {
            return prepared.orElse(List.of());
        }
        return columnsOf(session.jdbc(), "(" + query + "\n) LIMIT 0");
    }

    @Override
    public List<String> primaryKey(Session session, String table) throws SQLException {
        return ask(session, table, """
                SELECT column_name FROM information_schema.statistics
                WHERE table_schema = %s AND table_name = ? AND index_name = 'PRIMARY' ORDER BY seq_in_index""");
    }

    @Override
    public List<String> tables(Session session) throws SQLException {
        return session.texts("SELECT table_name FROM information_schema.tables WHERE table_schema = DATABASE()"
                + " AND table_type IN ('BASE TABLE', 'SYSTEM VERSIONED')");
    }

    /** A view has no engine of its own, and may stand for a MyISAM table. */
    @Override
    public boolean rollsBack(Session session, String table) throws SQLException {
        List<String> answers = ask(session, table, """
                SELECT e.transactions FROM information_schema.tables t
                LEFT JOIN information_schema.engines e ON e.engine = t.engine
                WHERE t.table_schema = %s AND t.table_name = ?""");
        return !answers.isEmpty() && answers.stream().allMatch("YES"::equals);
    }

    @Override
    public long estimatedRows(Session session, String table) throws SQLException {
        String query =
                "SELECT COALESCE(table_rows, 0) FROM information_schema.tables WHERE table_schema = %s AND table_name = ?";
        return ask(session, table, query).stream().mapToLong(Long::parseLong).sum();
    }

    /**
     * The product, if it lists a transactional engine as MySQL does, and yet may keep the rows of a LOAD DATA that is rolled
     * back. Its named locks, if any, do not tell which session to end. The greeting may be a proxy's, so the server is asked.
     */
    static Optional<String> compatibleProduct(Session session) throws SQLException {
        String version = session.connection()
                .rows("SELECT VERSION(), @@version_comment", 2)
                .toString();
        return Stream.of("TiDB", "OceanBase").filter(version::contains).findFirst();
    }

    static boolean hasTriggers(Session session, String table) throws SQLException {
        return !ask(session, table, """
                SELECT trigger_name FROM information_schema.triggers
                WHERE event_object_schema = %s AND event_object_table = ?""").isEmpty();
    }

    /** Prepares on the server, since the driver would run a query to describe it. Empty if the server cannot. */
    private static Optional<List<Column>> prepare(Session session, String sql) throws SQLException {
        try (PreparedStatement statement =
                session.jdbc().unwrap(JdbcConnection.class).serverPrepareStatement(sql)) {
            return Optional.of(Column.all(statement.getMetaData()));
        } catch (SQLException e) {
            if (CANNOT_PREPARE.contains(e.getErrorCode())) {
                return Optional.empty();
            }
            throw e;
        }
    }
}
