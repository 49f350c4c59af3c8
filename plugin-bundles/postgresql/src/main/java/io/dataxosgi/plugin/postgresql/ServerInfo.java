package io.dataxosgi.plugin.postgresql;

import io.dataxosgi.kit.jdbc.connect.Session;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.postgresql.PGConnection;

/**
 * What a login finds at the other end.
 *
 * @param pooled whether the process that greeted the client is another than the one that runs its statements
 * @param timeouts those of the server's limits that a pause in the source would run into
 */
record ServerInfo(boolean pooled, List<String> timeouts) {
    private static final List<String> TIMEOUTS =
            List.of("idle_in_transaction_session_timeout", "idle_session_timeout", "transaction_timeout");
    private static final List<String> NO_SUCH_TABLE = List.of("42P01", "3F000");

    /** Greenplum 6 says that it is 9.4, openGauss 9.2, and Redshift 8.0. */
    static boolean isAtLeast(Connection connection, int major, int minor) throws SQLException {
        DatabaseMetaData server = connection.getMetaData();
        return server.getDatabaseMajorVersion() > major
                || (server.getDatabaseMajorVersion() == major && server.getDatabaseMinorVersion() >= minor);
    }

    /** Refuses a server on which values cannot be kept exact. */
    static ServerInfo of(Connection connection) throws SQLException {
        if (!isAtLeast(connection, 9, 0)) {
            throw unsupported(connection.getMetaData().getDatabaseProductVersion());
        }
        List<String> asked = isAtLeast(connection, 9, 6) ? TIMEOUTS : List.of();
        String query = asked.stream()
                .map(name -> ", current_setting('" + name + "', true)")
                .collect(Collectors.joining("", "SELECT version(), pg_backend_pid()", ""));
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(query)) {
            row.next();
            if (row.getString(1).contains("Redshift")) {
                throw unsupported("Redshift");
            }
            List<String> timeouts = new ArrayList<>();
            for (int i = 0; i < asked.size(); i++) {
                if (row.getString(3 + i) != null) {
                    timeouts.add(asked.get(i));
                }
            }
            return new ServerInfo(
                    row.getLong(2) != connection.unwrap(PGConnection.class).getBackendPID(), timeouts);
        }
    }

    /** A query of the catalog in the words that the server's version has. Before 9.4, its table must exist. */
    static String reworded(Session session, String query) throws SQLException {
        if (isAtLeast(session.jdbc(), 9, 5)) {
            return query;
        }
        // What is read as JSON is a column of later versions.
        String older = query.replaceAll("row_security_active\\(\\w+\\)", "false")
                .replaceAll("to_json\\(\\w+\\) ->> '\\w+'", "NULL::text");
        return isAtLeast(session.jdbc(), 9, 4) ? older : older.replace("to_regclass(?)", "?::regclass");
    }

    /** Runs a query of the catalog about a table that may be missing. */
    static List<String> ask(Session session, String query, String table) throws SQLException {
        try {
            return session.texts(reworded(session, query), table);
        } catch (SQLException e) {
            if (!isAtLeast(session.jdbc(), 9, 4) && NO_SUCH_TABLE.contains(String.valueOf(e.getSQLState()))) {
                return List.of();
            }
            throw e;
        }
    }

    private static SQLException unsupported(String version) {
        return new SQLFeatureNotSupportedException("its version is " + version + ", and this connector serves neither"
                + " Redshift nor servers before PostgreSQL 9; put the server's own JDBC driver into deploy/, and use"
                + " rdbmsreader or rdbmswriter");
    }
}
