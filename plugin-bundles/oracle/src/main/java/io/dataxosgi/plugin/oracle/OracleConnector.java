package io.dataxosgi.plugin.oracle;

import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import io.dataxosgi.kit.jdbc.connect.SqlConnection;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.Map;
import java.util.Properties;
import oracle.jdbc.OracleConnection;
import oracle.jdbc.OracleDriver;

/**
 * Opens connections with Oracle's thin driver. It is never deregistered: that ends its timers for good, and a server
 * deactivates a plugin after each job.
 */
final class OracleConnector {
    /** Options in the URL win over these. */
    private static final Map<String, String> DEFAULTS = Map.of(
            "oracle.net.CONNECT_TIMEOUT",
            "15000",
            // A listener that takes the connection and then says nothing would be waited for without end.
            "oracle.jdbc.loginTimeout",
            "60",
            "oracle.net.keepAlive",
            "true",
            // The server refuses a login from a JVM whose zone it does not know by name.
            "oracle.jdbc.timezoneAsRegion",
            "false",
            // A LONG column would otherwise end prefetching, and be lost once a later column is read.
            "oracle.jdbc.useFetchSizeWithLongColumn",
            "true",
            "oracle.jdbc.fanEnabled",
            "false",
            "v$session.program",
            "DataX");

    private OracleConnector() {}

    static SqlConnection connect(JdbcUrl url, Properties login, ZoneId zone) throws SQLException {
        DEFAULTS.forEach((name, value) -> {
            if (!url.has(name)) {
                login.setProperty(name, value);
            }
        });
        Connection connection = logIn(url, login);
        try (Statement statement = connection.createStatement()) {
            statement.execute("ALTER SESSION SET TIME_ZONE = '"
                    + zone.normalized().getId().replaceFirst("^Z$", "+00:00") + "'");
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
        return new SqlConnection(connection, () -> abort(connection), () -> close(connection));
    }

    /** The driver ends a message with a link on a line of its own, also in the causes. */
    private static Connection logIn(JdbcUrl url, Properties login) throws SQLException {
        Connection connection;
        try {
            connection = new OracleDriver().connect(url.text(), login);
        } catch (SQLException e) {
            throw new SQLException(
                    String.valueOf(e.getMessage()).replaceAll("\\s*https://docs\\.oracle\\.com/\\S*", ""),
                    OracleErrors.classify(e) == Fault.CONNECTION ? "08006" : e.getSQLState(),
                    e.getErrorCode());
        }
        if (connection == null) {
            throw new SQLException("the driver does not know this form of URL");
        }
        return connection;
    }

    /** A server that is busy or waits for a lock does not notice a closed socket. */
    private static void abort(Connection connection) throws SQLException {
        try {
            connection.unwrap(OracleConnection.class).cancel();
        } finally {
            connection.abort(Runnable::run);
        }
    }

    /** Oracle commits when a connection closes, so one that cannot be rolled back is only dropped. */
    static void close(Connection connection) throws SQLException {
        try {
            if (!connection.isClosed() && !connection.getAutoCommit()) {
                connection.rollback();
            }
        } catch (SQLException e) {
            connection.abort(Runnable::run);
            throw e;
        }
        connection.close();
    }
}
