package io.dataxosgi.plugin.postgresql;

import io.dataxosgi.kit.jdbc.JdbcUrl;
import io.dataxosgi.kit.jdbc.Link;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Properties;
import org.postgresql.Driver;
import org.postgresql.PGConnection;

/** Opens connections with pgjdbc. */
final class PostgresqlDriver {
    /** Options that a URL cannot change. */
    private static final Map<String, String> FIXED = Map.of(
            // The server reads a bound text as its column's type, just as COPY does.
            "stringtype", "unspecified",
            "binaryTransfer", "false",
            "binaryTransferEnable", "",
            // One statement for many rows cannot update a key twice.
            "reWriteBatchedInserts", "false",
            "autosave", "never");

    /** Timeouts are in seconds. That of the socket is for the login only. */
    private static final Map<String, String> DEFAULTS = Map.of(
            "ApplicationName", "DataX",
            "connectTimeout", "15",
            "socketTimeout", "15",
            "cancelSignalTimeout", "2",
            "tcpKeepAlive", "true");

    private PostgresqlDriver() {}

    static Link connect(JdbcUrl url, Properties login, ZoneId zone) throws SQLException {
        DEFAULTS.forEach(login::setProperty);
        FIXED.forEach(login::setProperty);
        Connection connection = new Driver().connect(url.without(FIXED.keySet()).text(), login);
        try (Statement statement = connection.createStatement()) {
            // The driver has asked for the JVM's zone.
            statement.execute("SET TIME ZONE " + spell(zone.normalized()));
            if (!url.has("socketTimeout")) {
                connection.setNetworkTimeout(Runnable::run, 0);
            }
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
        return new Link(connection, () -> abort(connection));
    }

    /** The driver registers itself when it loads, which would keep this bundle's classes for good. */
    static synchronized void release() throws SQLException {
        if (Driver.isRegistered()) {
            Driver.deregister();
        }
    }

    /** A server that is busy or waits for a lock does not notice a closed socket. */
    private static void abort(Connection connection) throws SQLException {
        try {
            if (!connection.isClosed()) {
                connection.unwrap(PGConnection.class).cancelQuery();
            }
        } finally {
            connection.abort(Runnable::run);
        }
    }

    /** In a name such as {@code GMT+8}, PostgreSQL would count the hours westwards. */
    private static String spell(ZoneId zone) {
        return zone instanceof ZoneOffset offset
                ? "INTERVAL '" + offset.getTotalSeconds() + " seconds'"
                : "'" + zone.getId() + "'";
    }
}
