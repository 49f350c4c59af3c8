package io.dataxosgi.kit.jdbc.catalog;

import io.dataxosgi.kit.jdbc.connect.Connector;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.sql.Selection;
import io.dataxosgi.kit.jdbc.sql.SqlText;
import io.dataxosgi.spi.BusyException;
import io.dataxosgi.spi.TransientException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What a server says of its tables and of statements. By default JDBC's metadata is asked. A {@code table} is spelt as in
 * the job file, so a reader's may be a join.
 */
public class Catalog {

    /** The columns of a query, without running it. Empty if only running it would tell. */
    public List<Column> describe(Session session, String query) throws SQLException {
        try (PreparedStatement statement = session.jdbc().prepareStatement(query)) {
            return Column.all(statement.getMetaData());
        }
    }

    /** The same, for a task. Where it would cost a query, no column need be known as required or automatic. */
    public List<Column> describeTypes(Session session, String query) throws SQLException {
        return describe(session, query);
    }

    /** The same as {@link #describe}, for a query whose columns are those of one table, under their own names. */
    public List<Column> describeTable(Session session, String table, String query) throws SQLException {
        return describe(session, query);
    }

    /** Has the database check a statement, and as far as it can the right to run it, without running it. */
    public void probe(Session session, String sql) throws SQLException {
        if (SqlText.isDataStatement(sql)) {
            session.jdbc().prepareStatement(sql).close();
        }
    }

    /** The names in a table's primary key. Empty if it has none, or is no plain table. */
    public List<String> primaryKey(Session session, String table) throws SQLException {
        Optional<CatalogName> name = CatalogName.of(session.jdbc(), table);
        Map<Integer, String> names = new TreeMap<>();
        if (name.isPresent()) {
            CatalogName own = name.get();
            try (ResultSet key =
                    session.jdbc().getMetaData().getPrimaryKeys(own.catalog(), own.schema(), own.table())) {
                while (key.next()) {
                    names.put(key.getInt("KEY_SEQ"), key.getString("COLUMN_NAME"));
                }
            }
        }
        return List.copyOf(names.values());
    }

    /** From the table's statistics; 0 if there are none. */
    public long estimatedRows(Session session, String table) throws SQLException {
        return 0;
    }

    /** The names of the tables in the connection's own schema, without the views. */
    public List<String> tables(Session session) throws SQLException {
        Connection connection = session.jdbc();
        try (ResultSet tables =
                connection.getMetaData().getTables(connection.getCatalog(), null, "%", new String[] {"TABLE"})) {
            String schema = connection.getSchema();
            List<String> names = new ArrayList<>();
            while (tables.next()) {
                if (schema == null || schema.equals(tables.getString("TABLE_SCHEM"))) {
                    names.add(tables.getString("TABLE_NAME"));
                }
            }
            return names;
        }
    }

    /** The partitions in that schema, each with names of tables there that hold its rows. */
    public Map<String, List<String>> partitions(Session session) throws SQLException {
        return Map.of();
    }

    /** For each of a reader's tables that also shows the rows of others of them, the condition that leaves those out. */
    public Map<String, String> ownRows(Session session, List<String> tables) throws SQLException {
        return Map.of();
    }

    /** The names of all of a table's columns if {@code *} leaves some out; else empty. */
    public List<String> withInvisible(Session session, String table) throws SQLException {
        return List.of();
    }

    /** Whether a unique index of some columns holds every row that has a value in each of them. */
    public boolean isWholeKey(Session session, CatalogName table, String index, List<String> columns)
            throws SQLException {
        return true;
    }

    /** Whether a table is read about as fast in the order of a column as in any. */
    public boolean isStoredInOrder(Session session, String table, Column key) throws SQLException {
        return primaryKey(session, table).stream().limit(1).anyMatch(key.name()::equalsIgnoreCase);
    }

    /** Whether a query of a table gives all the rows that were written to it, as that of a view need not. */
    public boolean showsAllRows(Session session, String table) throws SQLException {
        return rollsBack(session, table);
    }

    /** Whether a rollback surely undoes writes to a table. */
    public boolean rollsBack(Session session, String table) throws SQLException {
        return true;
    }

    public final boolean exists(Session session, String table) {
        return accepts(session, Selection.none("1", table));
    }

    /** Whether the database finds no fault in a query. A lost connection is no answer. */
    public final boolean accepts(Session session, String query) {
        try {
            try {
                describeTypes(session, query);
                return true;
            } catch (SQLException e) {
                if (session.classify(e) != Fault.CONNECTION) {
                    session.recover();
                }
                throw e;
            }
        } catch (SQLException e) {
            String product = session.connector().product();
            if (session.connector().isFull(e)) {
                throw new BusyException(product + ": " + Fault.oneLine(e) + "; " + Connector.MAKE_ROOM, e);
            }
            if (session.classify(e) == Fault.CONNECTION) {
                throw new TransientException(
                        "the connection to " + product + " was lost: " + Fault.oneLine(e)
                                + "; check that the server is up and can be reached",
                        e);
            }
            return false;
        }
    }

    /** The columns of a query that gives no rows, by running it. */
    public static List<Column> columnsOf(Connection connection, String query) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return Column.all(statement.executeQuery(query).getMetaData());
        }
    }
}
