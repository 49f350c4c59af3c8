package io.dataxosgi.plugin.sqlserver;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.CatalogName;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.read.ReadSupport;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What SQL Server says of tables and statements, and the first result of a batch. */
class SqlserverCatalog extends Catalog implements ReadSupport {

    private static final int VERSION_2012 = 11;

    /** Others may depend on what the statements before them make. */
    private static final Pattern DATA_STATEMENT =
            Pattern.compile("(?is)\\s*(select|insert|update|delete|merge|truncate)\\b.*");

    private static final Pattern CALL_OR_TEMPORARY_TABLE =
            Pattern.compile("(?i)(^|;|nocount on)\\s*(exec(ute)?\\b|\\{)|\\b(into|table)\\s+\\[?#");

    /** The functions that describe a result came with SQL Server 2012. */
    boolean describesResults(Session session) throws SQLException {
        return session.jdbc().getMetaData().getDatabaseMajorVersion() >= VERSION_2012;
    }

    @Override
    public void probe(Session session, String sql) throws SQLException {
        if (DATA_STATEMENT.matcher(sql).matches() && describesResults(session)) {
            session.texts("EXEC sp_describe_first_result_set ?", sql);
        }
    }

    /** The driver's own way leaves FMTONLY on after an error, and the session would then skip all that follows. */
    @Override
    public List<Column> describe(Session session, String query) throws SQLException {
        try (PreparedStatement statement = session.jdbc().prepareStatement("EXEC sp_executesql ?")) {
            statement.setNString(1, "SET FMTONLY ON; " + query);
            ResultSet result = firstResult(statement, statement.execute());
            return result == null ? List.of() : Column.all(result.getMetaData());
        } catch (SQLException e) {
            if (mustRunToBeDescribed(query) && session.classify(e) != Fault.CONNECTION) {
                return List.of();
            }
            throw e;
        }
    }

    /** Under FMTONLY no temporary table is made, also not in a procedure, and JDBC's escape for a call is not known. */
    static boolean mustRunToBeDescribed(String query) {
        return CALL_OR_TEMPORARY_TABLE.matcher(query).find();
    }

    /** 0 for anything but a table of this database. */
    @Override
    public long estimatedRows(Session session, String table) throws SQLException {
        String query =
                "SELECT SUM(p.rows) FROM sys.partitions p WHERE p.object_id = OBJECT_ID(?, 'U') AND p.index_id < 2";
        return TableNames.parts(table).size() > 2 ? 0 : session.number(query, table);
    }

    @Override
    public boolean isWholeKey(Session session, CatalogName table, String index, List<String> columns)
            throws SQLException {
        String database = session.quote(String.valueOf(table.catalog())) + ".";
        List<String> filters = session.texts(
                "SELECT CASE WHEN has_filter = 0 THEN '' ELSE filter_definition END FROM " + database + "sys.indexes"
                        + " WHERE is_disabled = 0 AND name = ? AND object_id = OBJECT_ID(?)",
                index,
                database + session.quote(String.valueOf(table.schema())) + "." + session.quote(table.table()));
        return filters.size() == 1 && filters.get(0) != null && leavesOutOnlyNulls(filters.get(0), columns);
    }

    /** That is how a key comes to take many nulls here, and no null matches in a MERGE. */
    static boolean leavesOutOnlyNulls(String filter, List<String> columns) {
        String rest = filter;
        for (String column : columns) {
            rest = rest.replace("[" + column.replace("]", "]]") + "] IS NOT NULL", "");
        }
        return rest.replace("AND", "").matches("[\\s()]*");
    }

    @Override
    public ResultSet execute(Session session, String query, int fetchSize) throws SQLException {
        Statement statement = session.jdbc().createStatement();
        statement.setFetchSize(fetchSize);
        ResultSet result = firstResult(statement, statement.execute(query));
        if (result == null) {
            throw new SQLException("it gives no rows");
        }
        return result;
    }

    /** A batch may count changed rows before it gives any. */
    private static @Nullable ResultSet firstResult(Statement statement, boolean isResult) throws SQLException {
        boolean found = isResult;
        while (!found && statement.getUpdateCount() != -1) {
            found = statement.getMoreResults();
        }
        return found ? statement.getResultSet() : null;
    }
}
