package io.dataxosgi.plugin.clickhouse;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Session;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What ClickHouse says of tables and queries. */
final class ClickhouseCatalog extends Catalog {

    private static final Pattern KEEPING =
            Pattern.compile("ENGINE = ((Replicated|Shared)?MergeTree|(Tiny|Stripe)?Log|Memory)\\b");
    private static final Pattern EXPIRING = Pattern.compile("\\sTTL\\s");

    /** Unlike other dialects' columns, these keep the capitals of their types, which an enum's values need. */
    @Override
    public List<Column> describe(Session session, String query) throws SQLException {
        List<Column> columns = new ArrayList<>();
        for (List<@Nullable String> row : session.connection().rows("DESCRIBE TABLE (" + query + "\n)", 2)) {
            String type = String.valueOf(row.get(1));
            boolean nullable = type.matches("(?s)(LowCardinality\\(|SimpleAggregateFunction\\(\\w+, )?Nullable\\(.*");
            columns.add(new Column(String.valueOf(row.get(0)), type, 0, 0, nullable, false));
        }
        return columns;
    }

    /** Nothing can be checked without running it. */
    @Override
    public void probe(Session session, String sql) {}

    /** No key is unique here. */
    @Override
    public List<String> primaryKey(Session session, String table) {
        return List.of();
    }

    @Override
    public List<String> tables(Session session) throws SQLException {
        return session.texts(
                "SELECT name FROM system.tables WHERE database = currentDatabase() AND engine NOT LIKE '%View' AND name NOT LIKE '.inner%'");
    }

    /** Other engines merge rows, pass them on or keep none, and a TTL removes them. */
    @Override
    public boolean showsAllRows(Session session, String table) throws SQLException {
        String creation = session.texts("SHOW CREATE TABLE " + table).get(0);
        return KEEPING.matcher(creation).find() && !EXPIRING.matcher(creation).find();
    }
}
