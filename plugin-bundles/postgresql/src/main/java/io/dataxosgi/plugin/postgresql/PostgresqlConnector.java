package io.dataxosgi.plugin.postgresql;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import io.dataxosgi.kit.jdbc.connect.SessionPurpose;
import io.dataxosgi.kit.jdbc.connect.SqlConnection;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.TaskContext;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import org.postgresql.Driver;
import org.postgresql.PGConnection;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TypeInfo;
import org.postgresql.jdbc.PgResultSet;

/** Opens connections with pgjdbc. */
final class PostgresqlConnector {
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
            // The application's name then goes with the login, and not in a statement of its own.
            "assumeMinServerVersion", "9.0",
            "tcpKeepAlive", "true");

    private static final List<String> URL_SETTINGS = List.of("currentSchema", "options");
    private static final Pattern OPTION = Pattern.compile("(?:-c\\s*|--)([\\w.-]+)=((?:\\\\.|\\S)*+)");
    private static final int POOL_WAIT_MILLIS = 5000;

    private PostgresqlConnector() {}

    /**
     * Logs in, and gives the session the job's zone.
     *
     * @param pooling whether each transaction may get another server process; if empty, the login tells
     */
    static SqlConnection connect(JdbcUrl given, Properties login, Optional<Boolean> pooling, SessionPurpose access, Context context)
            throws SQLException {
        DEFAULTS.forEach(login::setProperty);
        FIXED.forEach(login::setProperty);
        JdbcUrl url = given.without(FIXED.keySet());
        Connection connection;
        boolean withheld = false;
        try {
            connection = new Driver().connect(url.text(), login);
        } catch (SQLException e) {
            withheld = String.valueOf(e.getMessage()).contains("unsupported startup parameter");
            if (!withheld) {
                throw e;
            }
            connection = new Driver().connect(url.without(URL_SETTINGS).text(), login);
        }
        Connection own = connection;
        try {
            return new SqlConnection(setUp(own, url, withheld, pooling, access, context), () -> abort(own));
        } catch (SQLException | RuntimeException e) {
            own.close();
            throw e;
        }
    }

    /** Sets what the connector itself needs. */
    static void pin(Connection connection, String settings) throws SQLException {
        Optional<PoolerSession> pooled = PoolerSession.of(connection);
        if (pooled.isPresent()) {
            pooled.get().pin(settings);
        } else {
            execute(connection, settings);
        }
    }

    /** Even for the name of a type, JDBC's way has the driver ask the catalog, in a query that takes long to plan. */
    static List<Column> types(Connection connection, ResultSet result) throws SQLException {
        TypeInfo types = connection.unwrap(BaseConnection.class).getTypeInfo();
        ResultSetMetaData described = result.getMetaData();
        List<Column> columns = new ArrayList<>();
        for (int i = 1; i <= described.getColumnCount(); i++) {
            int size = described.getPrecision(i);
            columns.add(new Column(
                    described.getColumnLabel(i),
                    String.valueOf(types.getPGType(
                                    result.unwrap(PgResultSet.class).getColumnOID(i)))
                            .toLowerCase(Locale.ROOT),
                    described.getColumnType(i),
                    size == Integer.MAX_VALUE ? 0 : Math.max(0, size),
                    described.getScale(i),
                    true,
                    false));
        }
        return columns;
    }

    private static Connection setUp(
            Connection own, JdbcUrl url, boolean withheld, Optional<Boolean> pooling, SessionPurpose access, Context context)
            throws SQLException {
        // Tasks that wait for a pool without end may be waiting for each other.
        int waitMillis = context instanceof TaskContext task ? POOL_WAIT_MILLIS * Math.min(task.attempt(), 12) : 0;
        int socketMillis = url.has("socketTimeout") ? own.getNetworkTimeout() : 0;
        if (waitMillis > 0) {
            own.setNetworkTimeout(Runnable::run, waitMillis);
        }
        ServerInfo server;
        try {
            server = ServerInfo.of(own);
        } catch (SQLException e) {
            throw PoolerSession.asFull(e);
        }
        own.setNetworkTimeout(Runnable::run, socketMillis);
        boolean pooled = pooling.orElse(server.pooled());
        Connection connection = pooled
                ? new PoolerProxy(own, new PoolerSession(own, access == SessionPurpose.LOAD && waitMillis > 0, waitMillis)).create()
                : own;
        // The driver has asked for the JVM's zone.
        StringBuilder settings = new StringBuilder("SET TIME ZONE "
                + spell(context.namedZone().orElse(ZoneOffset.UTC).normalized()));
        server.timeouts().forEach(name -> settings.append("; SET " + name + " = 0"));
        pin(connection, settings.toString());
        if (pooled || withheld) {
            for (String setting : urlSettings(url)) {
                execute(connection, "SET " + setting);
            }
        }
        return connection;
    }

    /** What the driver asks for at login, which a pooler refuses or drops. */
    private static List<String> urlSettings(JdbcUrl url) {
        Properties given = requireNonNull(Driver.parseURL(url.text(), null));
        List<String> settings = new ArrayList<>();
        OPTION.matcher(given.getProperty("options", ""))
                .results()
                .forEach(option -> settings.add(LocalSettings.assignment(
                        option.group(1).replace('-', '_'), option.group(2).replaceAll("\\\\(.)", "$1"))));
        Optional.ofNullable(given.getProperty("currentSchema"))
                .ifPresent(schemas -> settings.add(LocalSettings.assignment("search_path", schemas)));
        return settings;
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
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
