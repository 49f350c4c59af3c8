package io.dataxosgi.plugin.postgresql;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.vendor.PostgresqlTables;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TypeInfo;
import org.postgresql.jdbc.PgResultSet;

/** What PostgreSQL's catalog says of tables and statements. */
final class PostgresqlCatalog extends PostgresqlTables {

    private static final Pattern EXPLAINABLE =
            Pattern.compile("(?is)\\s*(select|insert|update|delete|merge)\\b[^;]*;?\\s*");
    private static final Pattern TRUNCATE = Pattern.compile("(?is)\\s*truncate\\s+(?:table\\s+)?([^\\s;]+).*");
    static final String NO_RIGHT = "42501";

    @Override
    public List<String> primaryKey(Session session, String table) throws SQLException {
        return ask(session, table, """
                SELECT attname FROM pg_index CROSS JOIN generate_series(0, 31) place
                JOIN pg_attribute ON attrelid = indrelid AND attnum = indkey[place]
                WHERE indisprimary AND indrelid = to_regclass(?) AND indclass[place] IS NOT NULL ORDER BY place""");
    }

    /** Adds to some of the table's columns whether they are required, and whether the server numbers them. */
    private static List<Column> complete(Session session, String table, List<Column> typed) throws SQLException {
        Map<String, String> flags = new HashMap<>();
        ask(session, table, """
                SELECT (attnotnull OR (SELECT typnotnull FROM pg_type WHERE oid = atttypid))::int::text
                    || (attnotnull AND coalesce(to_json(a) ->> 'attidentity', '') <> '' OR atthasdef AND EXISTS (
                        SELECT 1 FROM pg_attrdef WHERE adrelid = attrelid AND adnum = attnum
                        AND pg_get_expr(adbin, adrelid) LIKE '%nextval(%'))::int::text || attname
                FROM pg_attribute a WHERE attrelid = to_regclass(?) AND attnum > 0 AND NOT attisdropped""").forEach(row -> flags.put(row.substring(2), row));
        return typed.stream()
                .map(column -> {
                    String own = flags.getOrDefault(column.name(), "00");
                    return column.with(own.charAt(0) == '0', own.charAt(1) == '1');
                })
                .toList();
    }

    /** The columns that an update may set. Servers before version 12 lack the two attributes. */
    static List<String> updatableColumns(Session session, String table) throws SQLException {
        return ask(session, table, """
                SELECT attname FROM pg_attribute a WHERE attrelid = to_regclass(?) AND attnum > 0 AND NOT attisdropped
                AND coalesce(to_json(a) ->> 'attidentity', '') <> 'a' AND coalesce(to_json(a) ->> 'attgenerated', '') = ''
                ORDER BY attnum""");
    }

    /**
     * How a table takes COPY.
     *
     * @param binary false for a server that only speaks PostgreSQL's protocol
     * @param plain whether no trigger or function could make a verdict depend on other rows, and its name cannot be
     *     taken for a line number
     */
    record Copying(boolean binary, boolean plain) {}

    /** Empty where COPY will not do: it cannot write a view or obey row security, and it ignores rules. */
    static Optional<Copying> copying(Session session, String table) throws SQLException {
        return ask(session, table, """
                SELECT (version() LIKE 'PostgreSQL %')::int::text || (relkind = 'r' AND relname !~ '[^[:alnum:]_ $-]'
                    AND NOT EXISTS (SELECT 1 FROM pg_trigger WHERE tgrelid = c.oid AND NOT tgisinternal)
                    AND NOT EXISTS (SELECT 1 FROM pg_depend WHERE refclassid = 'pg_proc'::regclass AND (
                        classid = 'pg_constraint'::regclass AND objid IN (SELECT oid FROM pg_constraint WHERE conrelid = c.oid)
                        OR classid = 'pg_attrdef'::regclass AND objid IN (SELECT oid FROM pg_attrdef WHERE adrelid = c.oid)))
                    )::int::text
                FROM pg_class c WHERE oid = to_regclass(?) AND relkind IN ('r', 'p') AND NOT row_security_active(oid)
                AND NOT EXISTS (SELECT 1 FROM pg_rewrite WHERE ev_class = c.oid AND ev_type = '3')""").stream()
                .findFirst()
                .map(flags -> new Copying(flags.startsWith("1"), flags.endsWith("1")));
    }

    /**
     * The columns that lead a unique index, and whose order is roughly that of the rows on disk.
     *
     * @param unanalysed whether to include those that have no statistics
     */
    static List<String> keysInRuns(Session session, String table, boolean unanalysed) throws SQLException {
        // In a join, the server would go through the statistics of all tables.
        return ask(session, table, """
                SELECT attname FROM pg_index JOIN pg_attribute a ON attrelid = indrelid AND attnum = indkey[0]
                JOIN pg_class c ON c.oid = indrelid JOIN pg_namespace n ON n.oid = relnamespace
                WHERE indrelid = to_regclass(?) AND indisunique AND indisvalid AND indpred IS NULL
                AND coalesce((SELECT max(abs(correlation)) > 0.25 FROM pg_stats s
                    WHERE schemaname = nspname AND tablename = relname AND s.attname = a.attname), %s)""".formatted(unanalysed));
    }

    /** 0 for what cannot be sampled by pages. A table that was never analysed is judged by its size. */
    @Override
    public long estimatedRows(Session session, String table) throws SQLException {
        return ask(session, table, """
                SELECT (SELECT coalesce(sum(CASE WHEN reltuples > 0 THEN reltuples ELSE pg_relation_size(oid) / 128 END), 0)
                        FROM pg_class WHERE relkind IN ('r', 'm')
                        AND (oid = c.oid OR oid IN (SELECT inhrelid FROM pg_inherits WHERE inhparent = c.oid)))::bigint
                FROM pg_class c WHERE oid = to_regclass(?)""").stream().mapToLong(Long::parseLong).sum();
    }

    /** A reader's table may be a join or a subquery, of which the catalog knows nothing. */
    static List<String> ask(Session session, String table, String query) throws SQLException {
        return isPlain(table) ? ServerInfo.ask(session, query, table) : List.of();
    }

    @Override
    public void probe(Session session, String sql) throws SQLException {
        if (EXPLAINABLE.matcher(sql).matches()) {
            session.execute("EXPLAIN " + sql);
            return;
        }
        parse(session, sql);
        Matcher truncate = TRUNCATE.matcher(sql);
        String right = "SELECT has_table_privilege(to_regclass(?), 'TRUNCATE')::text";
        if (truncate.matches() && ask(session, truncate.group(1), right).contains("false")) {
            throw new SQLException("permission denied to truncate " + truncate.group(1), NO_RIGHT);
        }
    }

    @Override
    public List<Column> describe(Session session, String query) throws SQLException {
        Optional<List<Column>> columns = describeAsSubquery(session, query, false);
        return columns.isPresent() ? columns.get() : parse(session, query);
    }

    @Override
    public List<Column> describeTypes(Session session, String query) throws SQLException {
        Optional<List<Column>> columns = describeAsSubquery(session, query, true);
        return columns.isPresent() ? columns.get() : parse(session, query);
    }

    @Override
    public List<Column> describeTable(Session session, String table, String query) throws SQLException {
        return isPlain(table) ? complete(session, table, describeTypes(session, query)) : describe(session, query);
    }

    /** As JSON, since a server before 9.5 has no column for row security. */
    @Override
    public boolean showsAllRows(Session session, String table) throws SQLException {
        return !session.texts("""
                SELECT 1 FROM pg_class c WHERE oid = ?::text::regclass AND relkind IN ('r', 'p') AND NOT relhasrules
                  AND row_to_json(c) ->> 'relrowsecurity' IS DISTINCT FROM 'true'""", table).isEmpty();
    }

    /** A table that has no statistics yet is new, and most likely as it was loaded. */
    @Override
    public boolean isStoredInOrder(Session session, String table, Column key) throws SQLException {
        return keysInRuns(session, table, true).contains(key.name());
    }

    /** A partition is read through its parent. */
    @Override
    public List<String> tables(Session session) throws SQLException {
        return session.texts("SELECT relname FROM pg_class WHERE relkind IN ('r', 'p')"
                + (ServerInfo.isAtLeast(session.jdbc(), 10, 0) ? " AND NOT relispartition" : "")
                + " AND relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())");
    }

    /** Unlike parsing, this checks rights. Empty if the statement cannot be a subquery. */
    static Optional<List<Column>> describeAsSubquery(Session session, String query, boolean onlyTypes)
            throws SQLException {
        try (Statement statement = session.jdbc().createStatement()) {
            statement.setEscapeProcessing(false);
            ResultSet none = statement.executeQuery("SELECT * FROM (" + query + "\n) described LIMIT 0");
            List<Column> columns = onlyTypes ? types(session.jdbc(), none) : Column.all(none.getMetaData());
            return Optional.of(
                    columns.stream().map(Money.of(session, columns)::sized).toList());
        } catch (SQLException e) {
            rethrowUnlessUnsupported(session, e);
            session.recover();
            return Optional.empty();
        }
    }

    /** A single question mark would be a parameter to the driver, not an operator. */
    private List<Column> parse(Session session, String sql) throws SQLException {
        return super.describe(session, sql.replace("?", "??"));
    }

    static void rethrowUnlessUnsupported(Session session, SQLException error) throws SQLException {
        if (session.classify(error) != Fault.SYNTAX && !"0A000".equals(error.getSQLState())) {
            throw error;
        }
    }

    /** Even for the name of a type, JDBC's way has the driver ask the catalog, in a query that takes long to plan. */
    private static List<Column> types(Connection connection, ResultSet result) throws SQLException {
        TypeInfo types = connection.unwrap(BaseConnection.class).getTypeInfo();
        ResultSetMetaData described = result.getMetaData();
        List<Column> columns = new ArrayList<>();
        for (int i = 1; i <= described.getColumnCount(); i++) {
            columns.add(Column.of(
                    described,
                    i,
                    types.getPGType(result.unwrap(PgResultSet.class).getColumnOID(i))));
        }
        return columns;
    }
}
