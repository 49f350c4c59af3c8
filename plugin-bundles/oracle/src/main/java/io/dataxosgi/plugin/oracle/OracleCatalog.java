package io.dataxosgi.plugin.oracle;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.CatalogName;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.sql.SqlText;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What Oracle's dictionary says of tables and statements. */
class OracleCatalog extends Catalog {

    /** A statement that may run still has no plan without rights on a view's own tables, or without a plan table. */
    private static final Set<Integer> NO_PLAN = Set.of(1039, 2402, 2403, 2404);

    @Override
    public void probe(Session session, String sql) throws SQLException {
        try {
            if (SqlText.isDataStatement(sql)) {
                session.execute("EXPLAIN PLAN FOR " + sql);
            }
        } catch (SQLException e) {
            if (!NO_PLAN.contains(e.getErrorCode())) {
                throw e;
            }
        }
    }

    /** The catalog would otherwise list the tables of every user. Those in the recycle bin are left out. */
    @Override
    public List<String> tables(Session session) throws SQLException {
        return session.texts(
                "SELECT table_name FROM all_tables WHERE owner = ? AND nested = 'NO' AND secondary = 'N' AND dropped = 'NO' AND iot_name IS NULL",
                session.jdbc().getSchema());
    }

    /** An invisible column has no position. */
    @Override
    public List<String> withInvisible(Session session, String table) throws SQLException {
        String query =
                "SELECT column_name FROM all_tab_cols WHERE owner = ? AND table_name = ? AND user_generated = 'YES'";
        return ask(session, table, query + " AND hidden_column = 'YES'").isEmpty()
                ? List.of()
                : ask(session, table, query + " ORDER BY column_id, internal_column_id");
    }

    @Override
    public long estimatedRows(Session session, String table) throws SQLException {
        String query = "SELECT NVL(num_rows, 0) FROM all_tables WHERE owner = ? AND table_name = ?";
        return ask(session, table, query).stream().mapToLong(Long::parseLong).sum();
    }

    /** Runs a query whose parameters are a table's owner and name. It gives nothing for a join. */
    static List<String> ask(Session session, String table, String query) throws SQLException {
        Optional<CatalogName> name = CatalogName.of(session.jdbc(), table);
        return name.isEmpty()
                ? List.of()
                : session.texts(
                        query, String.valueOf(name.get().schema()), name.get().table());
    }
}
