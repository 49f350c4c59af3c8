package io.dataxosgi.plugin.rdbms;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.config.ReaderParameters;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.read.ReadSupport;
import io.dataxosgi.kit.jdbc.vendor.MysqlCatalog;
import io.dataxosgi.kit.jdbc.vendor.PostgresqlTables;
import io.dataxosgi.kit.jdbc.vendor.RowSecurity;
import io.dataxosgi.spi.config.Parameter;
import java.lang.System.Logger.Level;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Asks a driver that may lack any part of JDBC, and streams rows in the way that each well-known one needs. */
final class RdbmsCatalog extends Catalog implements ReadSupport {
    private final Vendor vendor;

    RdbmsCatalog(Vendor vendor) {
        this.vendor = vendor;
    }

    /** Some drivers describe nothing that has not run. Empty if only running the query would tell. */
    @Override
    public List<Column> describe(Session session, String query) throws SQLException {
        if (vendor == Vendor.POSTGRESQL) {
            // Its prepared statements check no rights, cannot be cancelled, and do not take ? as an operator.
            try {
                return describeAsSubquery(session, query);
            } catch (SQLException e) {
                if (!"42601".equals(e.getSQLState()) && !"0A000".equals(e.getSQLState())) {
                    throw e;
                }
            }
        }
        try {
            List<Column> columns = super.describe(session, query);
            return columns.isEmpty() ? tryAsSubquery(session, query).orElse(columns) : columns;
        } catch (SQLFeatureNotSupportedException e) {
            return describeAsSubquery(session, query);
        } catch (SQLException e) {
            return tryAsSubquery(session, query).orElseThrow(() -> e);
        }
    }

    /** The key only makes splitting quicker, so a driver that cannot tell does no harm. */
    @Override
    public List<String> primaryKey(Session session, String table) {
        try {
            return super.primaryKey(session, table);
        } catch (SQLException e) {
            session.context().logger().log(Level.DEBUG, "The driver does not tell the key of " + table, e);
            return List.of();
        }
    }

    @Override
    public Map<String, String> ownRows(Session session, List<String> tables) throws SQLException {
        return vendor == Vendor.POSTGRESQL ? new PostgresqlTables().ownRows(session, tables) : Map.of();
    }

    @Override
    public List<String> withInvisible(Session session, String table) throws SQLException {
        return vendor == Vendor.MYSQL ? new MysqlCatalog().withInvisible(session, table) : List.of();
    }

    @Override
    public boolean rollsBack(Session session, String table) throws SQLException {
        if (vendor != Vendor.MYSQL) {
            return session.jdbc().getMetaData().supportsTransactions();
        }
        return session.query("SHOW CREATE TABLE " + table, row -> row.getString(2))
                .get(0)
                .contains("\n) ENGINE=InnoDB");
    }

    private static Optional<List<Column>> tryAsSubquery(Session session, String query) {
        try {
            return Optional.of(describeAsSubquery(session, query));
        } catch (SQLException e) {
            return Optional.empty();
        }
    }

    private static List<Column> describeAsSubquery(Session session, String query) throws SQLException {
        return columnsOf(session.jdbc(), "SELECT * FROM (" + query + "\n) described WHERE 1 = 0");
    }

    /** Only a URL tells whether there are snapshots, so their key is always offered. */
    @Override
    public List<Parameter<?>> parameters() {
        return List.of(ReaderParameters.SNAPSHOT, RowSecurity.VISIBLE_ROWS_ONLY);
    }

    /** Outside a transaction, some drivers fetch all rows at once. */
    @Override
    public ResultSet execute(Session session, String query, int fetchSize) throws SQLException {
        session.connection().beginTransactions();
        return vendor.stream(session.jdbc(), query, fetchSize);
    }

    @Override
    public void checkSources(Session session, Map<String, String> queries) throws SQLException {
        if (vendor == Vendor.POSTGRESQL) {
            RowSecurity.check(session, this, queries);
        }
    }
}
