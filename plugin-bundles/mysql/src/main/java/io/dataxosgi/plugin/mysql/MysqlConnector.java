package io.dataxosgi.plugin.mysql;

import com.mysql.cj.jdbc.AbandonedConnectionCleanupThread;
import com.mysql.cj.jdbc.JdbcConnection;
import com.mysql.cj.jdbc.NonRegisteringDriver;
import com.mysql.cj.jdbc.exceptions.PacketTooBigException;
import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.config.ReaderParameters;
import io.dataxosgi.kit.jdbc.connect.Connector;
import io.dataxosgi.kit.jdbc.connect.DriverConnection;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import io.dataxosgi.kit.jdbc.connect.Login;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.SqlConnection;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.sql.Syntax;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.kit.jdbc.vendor.MysqlSnapshots;
import io.dataxosgi.kit.jdbc.write.WriteSupport;
import io.dataxosgi.plugin.mysql.binlog.MysqlChangeLog;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;

/** Opens connections with Connector/J, through the class that does not register itself. */
final class MysqlConnector extends Connector {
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

    MysqlConnector() {
        super("MySQL", new Syntax("`", Syntax.RowLimit.LIMIT), "jdbc:mysql:", "jdbc:mariadb:");
    }

    @Override
    public Optional<String> urlProblem(JdbcUrl url) {
        return problemUnless(
                url.base().matches("jdbc:(mysql|mariadb):(\\w+:)?//.*"), "jdbc:mysql://HOST:PORT/DATABASE");
    }

    @Override
    public SqlConnection connect(Login given) throws SQLException {
        JdbcUrl url = new JdbcUrl(given.url().text().replaceFirst("^jdbc:mariadb:", "jdbc:mysql:"));
        Login login = given.at(url).fixing(FIXED).without(DROPPED).defaulting(DEFAULTS);
        JdbcConnection connection = (JdbcConnection) login.through(new NonRegisteringDriver());
        if (!url.has("socketTimeout")) {
            connection.setNetworkTimeout(Runnable::run, 0);
        }
        long id = connection.getId();
        String server = connection.getHostPortPair();
        return new DriverConnection(connection, true) {
            @Override
            protected void cancel() throws SQLException {
                kill(login, server, id);
            }
        };
    }

    private static void kill(Login login, String server, long id) throws SQLException {
        Properties hurried = (Properties) login.properties().clone();
        hurried.setProperty("connectTimeout", KILL_TIMEOUT_MILLIS);
        hurried.setProperty("socketTimeout", KILL_TIMEOUT_MILLIS);
        try (JdbcConnection other = (JdbcConnection)
                        new NonRegisteringDriver().connect(login.url().text(), hurried);
                Statement statement = other.createStatement()) {
            // A URL may list several servers, and on another the number is someone else's.
            if (other.getHostPortPair().equals(server)) {
                statement.execute("KILL " + id);
            }
        }
    }

    @Override
    public void pinSettings(Session session, Session.Purpose purpose) throws SQLException {
        SessionSettings.of(session).pin(session, purpose);
    }

    @Override
    public boolean reusesConnections() {
        return true;
    }

    @Override
    public Fault classify(SQLException error) {
        if (error instanceof PacketTooBigException) {
            // The driver has sent nothing, and its message names max_allowed_packet.
            return Fault.BAD_VALUE;
        }
        return switch (error.getErrorCode()) {
            case 1062, 1586 -> Fault.DUPLICATE;
            case 1292 ->
                Stream.of(MysqlWriting.OTHER_KEY, MysqlWriting.OTHER_SPELLING)
                                .anyMatch(String.valueOf(error.getMessage())::contains)
                        ? Fault.DUPLICATE
                        : Fault.ofSqlState(error);
            // Row too large, value cut, bad characters, bad value, no partition for the value, bad conversion.
            case 1118, 1265, 1300, 1366, 1526, 3854, 3988 -> Fault.BAD_VALUE;
            // A view's check option, a trigger's SIGNAL, a check constraint.
            case 1369, 1644, 3819 -> Fault.CONSTRAINT;
            case 1044, 1142, 1143, 1227 -> Fault.DENIED;
            // The session was killed, as at a shutdown.
            case 1927, 3169 -> Fault.CONNECTION;
            case 1064 -> Fault.SYNTAX;
            // A lock wait that timed out: the driver gives it the state of a deadlock.
            case 1205 -> Fault.OTHER;
            // An ambiguous column: the server gives it the state of a constraint.
            case 1052 -> Fault.OTHER;
            default -> Fault.ofSqlState(error);
        };
    }

    /** The driver's thread would keep this bundle's classes for good. Connections work without it. */
    @Override
    public void release() {
        AbandonedConnectionCleanupThread.uncheckedShutdown();
    }

    /** The parts for MySQL and MariaDB, with LOAD DATA. */
    static Dialect dialect() {
        Catalog catalog = new MysqlServerCatalog();
        TypeMappings types = new MysqlTypes();
        WriteSupport writing = new MysqlWriting(catalog);
        return Dialect.of(new MysqlConnector(), catalog, types)
                .rules(new MysqlRules(writing))
                .ddl(new MysqlTableDdl())
                .schemas(new MysqlSchemas(), MysqlDdl::of)
                .reading(new MysqlReading(catalog))
                .changeLog((database, context) -> new MysqlChangeLog(
                        database,
                        context,
                        (type, session) -> types.of(new Column("", type, 0, 0, true, false))
                                .decoder(
                                        session,
                                        ReaderParameters.options(
                                                session.config(),
                                                context.peerTraits()
                                                        .product()
                                                        .equals(session.connector()
                                                                .product())))))
                .applying(new MysqlApplying())
                .keys(new MysqlKeys(types, catalog))
                .writing(writing)
                .guarantees(new MysqlGuarantees())
                .snapshots(new MysqlSnapshots())
                .build();
    }

    @Override
    public List<String> ownSchemes() {
        return List.of("mysql://", "mariadb://");
    }

    @Override
    public String[] passwordVariables() {
        return new String[] {"MYSQL_PWD"};
    }
}
