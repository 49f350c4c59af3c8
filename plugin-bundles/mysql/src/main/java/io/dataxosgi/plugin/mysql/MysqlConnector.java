package io.dataxosgi.plugin.mysql;

import com.mysql.cj.jdbc.AbandonedConnectionCleanupThread;
import com.mysql.cj.jdbc.JdbcConnection;
import com.mysql.cj.jdbc.NonRegisteringDriver;
import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import io.dataxosgi.kit.jdbc.connect.SqlConnection;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** Opens connections with Connector/J, through the class that does not register itself. */
final class MysqlConnector {
    /** Options that a URL cannot change. */
    private static final Map<String, String> FIXED = Map.ofEntries(
            Map.entry("characterEncoding", "UTF-8"),
            Map.entry("tinyInt1isBit", "false"),
            Map.entry("yearIsDateType", "false"),
            Map.entry("rewriteBatchedStatements", "true"),
            Map.entry("continueBatchOnError", "false"),
            Map.entry("jdbcCompliantTruncation", "false"),
            Map.entry("openTelemetry", "DISABLED"),
            // Offers LOAD DATA LOCAL, but of no file: see LoadData.
            Map.entry("allowLoadLocalInfileInPath", ""));

    /** Options that are dropped from a URL. */
    private static final List<String> DROPPED = List.of(
            // A new connection would lack the transaction and the settings of the old one.
            "autoReconnect",
            "autoReconnectForPools",
            // Values pass as the server's own text, which the driver must not convert.
            "serverTimezone",
            "connectionTimeZone",
            "forceConnectionTimeZoneToSession",
            "zeroDateTimeBehavior",
            "characterSetResults",
            "connectionCollation",
            "useServerPrepStmts",
            "useCursorFetch",
            "allowLoadLocalInfile",
            "allowUrlInLocalInfile");

    /** The socket's timeout is for the login only. */
    private static final Map<String, String> DEFAULTS = Map.of(
            "connectTimeout", "15000",
            "socketTimeout", "15000",
            // Without TLS, MySQL's default login needs the server's key.
            "allowPublicKeyRetrieval", "true",
            // The server gives up on a reader that a slow writer holds back for this many seconds.
            "netTimeoutForStreamingResults", "172800");

    private static final String KILL_TIMEOUT_MILLIS = "2000";

    private MysqlConnector() {}

    static SqlConnection connect(JdbcUrl given, Properties login) throws SQLException {
        JdbcUrl url = given.without(FIXED.keySet()).without(DROPPED);
        FIXED.forEach(login::setProperty);
        DEFAULTS.forEach((name, value) -> {
            if (!url.has(name)) {
                login.setProperty(name, value);
            }
        });
        JdbcConnection connection = open(url, login);
        if (!url.has("socketTimeout")) {
            connection.setNetworkTimeout(Runnable::run, 0);
        }
        long id = connection.getId();
        String server = connection.getHostPortPair();
        return new SqlConnection(connection, () -> {
            try {
                kill(url, login, server, id);
            } finally {
                connection.abort(Runnable::run);
            }
        });
    }

    /** The driver's thread would keep this bundle's classes for good. Connections work without it. */
    static void release() {
        AbandonedConnectionCleanupThread.uncheckedShutdown();
    }

    /** A server that is busy or waits for a lock does not notice a closed socket. */
    private static void kill(JdbcUrl url, Properties login, String server, long id) throws SQLException {
        Properties hurried = (Properties) login.clone();
        hurried.setProperty("connectTimeout", KILL_TIMEOUT_MILLIS);
        hurried.setProperty("socketTimeout", KILL_TIMEOUT_MILLIS);
        try (JdbcConnection other = open(url, hurried);
                Statement statement = other.createStatement()) {
            // A URL may list several servers, and on another the number is someone else's.
            if (other.getHostPortPair().equals(server)) {
                statement.execute("KILL " + id);
            }
        }
    }

    private static JdbcConnection open(JdbcUrl url, Properties properties) throws SQLException {
        String text = url.text().replaceFirst("^jdbc:mariadb:", "jdbc:mysql:");
        Connection connection = new NonRegisteringDriver().connect(text, properties);
        if (connection == null) {
            throw new SQLException("the driver does not know this form of URL");
        }
        return (JdbcConnection) connection;
    }
}
