package io.dataxosgi.plugin.postgresql;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.TableDdl;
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
import io.dataxosgi.kit.jdbc.vendor.PostgresqlSnapshots;
import io.dataxosgi.plugin.postgresql.changes.PostgresqlChangeLog;
import io.dataxosgi.plugin.postgresql.schema.PostgresqlDdl;
import io.dataxosgi.plugin.postgresql.schema.PostgresqlSchemas;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.config.Parameter;
import java.net.URL;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import org.postgresql.Driver;
import org.postgresql.PGConnection;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Opens connections with pgjdbc. */
final class PostgresqlConnector extends Connector {
    static final int LONGEST_NAME = 63;

    static final Parameter<Boolean> TRANSACTION_POOLING = Parameter.flag(
            "transactionPooling",
            "Whether a pooler may give each transaction another server connection. By default, any pooler is taken to.");
    private static final Pattern URL = Pattern.compile("jdbc:postgresql:(//[^/@]*/)?[^/]*");
    private static final Pattern POOL_IS_FULL = Pattern.compile("no more connections allowed|query_wait_timeout");

    /** Options that a URL cannot change. */
    private static final Map<String, String> FIXED = Map.of(
            // The server reads a bound text as its column's type, just as COPY does.
            "stringtype", "unspecified",
            "binaryTransfer", "false",
            "binaryTransferEnable", "",
            // One statement for many rows cannot update a key twice.
            "reWriteBatchedInserts", "false",
            "autosave", "never");

    private static final Map<String, String> REPLICATION =
            Map.of("replication", "database", "preferQueryMode", "simple", "assumeMinServerVersion", "9.4");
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

    PostgresqlConnector() {
        super("PostgreSQL", new Syntax(), "jdbc:postgresql:");
    }

    @Override
    public Optional<String> urlProblem(JdbcUrl url) {
        return problemUnless(URL.matcher(url.base()).matches(), "jdbc:postgresql://HOST:PORT/DATABASE");
    }

    /** Logs in, and gives the session the job's zone. */
    @Override
    public SqlConnection connect(Login given) throws SQLException {
        Login login = given.fixing(FIXED)
                .defaulting(DEFAULTS)
                .fixing(given.purpose() == Session.Purpose.FOLLOW ? REPLICATION : Map.of());
        Connection connection;
        boolean withheld = false;
        try {
            connection = login.through(new Driver());
        } catch (SQLException e) {
            withheld = String.valueOf(e.getMessage()).contains("unsupported startup parameter");
            if (!withheld) {
                throw e;
            }
            connection = login.without(URL_SETTINGS).through(new Driver());
        }
        Connection own = connection;
        try {
            return new DriverConnection(prepare(own, login, withheld), true) {
                @Override
                protected void cancel() throws SQLException {
                    if (!own.isClosed()) {
                        own.unwrap(PGConnection.class).cancelQuery();
                    }
                }
            };
        } catch (SQLException | RuntimeException e) {
            own.close();
            throw e;
        }
    }

    @Override
    public void setUp(Session session, String sql) throws SQLException {
        Optional<PoolerSession> pooler = PoolerSession.of(session.jdbc());
        if (pooler.isPresent()) {
            pooler.get().checkSetUp(sql);
        }
        session.execute(sql);
    }

    /** The driver reads no notices during a COPY, so a trigger that sent many would block it. */
    @Override
    public void pinSettings(Session session, Session.Purpose purpose) throws SQLException {
        pin(
                session.jdbc(),
                "SET extra_float_digits = 3; SET bytea_output = hex; SET IntervalStyle = postgres;"
                        + " SET client_min_messages = error");
    }

    @Override
    public boolean reusesConnections() {
        return true;
    }

    @Override
    public boolean isFull(SQLException error) {
        boolean pooler = "08P01".equals(error.getSQLState());
        return super.isFull(error)
                || (pooler
                        && POOL_IS_FULL
                                .matcher(String.valueOf(error.getMessage()))
                                .find());
    }

    @Override
    public Fault classify(SQLException error) {
        return switch (Objects.requireNonNullElse(error.getSQLState(), "")) {
            case "40P01" -> Fault.CONFLICT;
            // The server ends the session, is starting or stopping, or has too many.
            case "57P01", "57P02", "57P03", "57P05", "25P03", "53300" -> Fault.CONNECTION;
            // A value too large for an index.
            case "54000" -> Fault.BAD_VALUE;
            // A trigger's RAISE EXCEPTION.
            case "P0001" -> Fault.CONSTRAINT;
            case "42601" -> Fault.SYNTAX;
            case PostgresqlCatalog.NO_RIGHT -> brokeRowSecurity(error) ? Fault.CONSTRAINT : Fault.DENIED;
            default -> Fault.ofSqlState(error);
        };
    }

    private static boolean brokeRowSecurity(SQLException error) {
        ServerErrorMessage message = error instanceof PSQLException own ? own.getServerErrorMessage() : null;
        return message != null && "ExecWithCheckOptions".equals(message.getRoutine());
    }

    /** Sets what the connector itself needs. */
    private static void pin(Connection connection, String settings) throws SQLException {
        Optional<PoolerSession> pooler = PoolerSession.of(connection);
        if (pooler.isPresent()) {
            pooler.get().pin(settings);
        } else {
            new DriverConnection(connection).execute(settings);
        }
    }

    private static Connection prepare(Connection own, Login login, boolean withheld) throws SQLException {
        JdbcUrl url = login.url();
        Context context = login.context();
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
        boolean pooled = login.config().find(TRANSACTION_POOLING).orElse(server.pooled());
        boolean writes = login.purpose() == Session.Purpose.LOAD && waitMillis > 0;
        Connection connection =
                pooled ? new PoolerProxy(own, new PoolerSession(own, writes, waitMillis)).create() : own;
        // The driver has asked for the JVM's zone.
        StringBuilder settings = new StringBuilder("SET TIME ZONE "
                + spell(context.namedZone().orElse(ZoneOffset.UTC).normalized()));
        server.timeouts().forEach(name -> settings.append("; SET " + name + " = 0"));
        pin(connection, settings.toString());
        if (pooled || withheld) {
            for (String setting : urlSettings(url)) {
                new DriverConnection(connection).execute("SET " + setting);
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

    @Override
    public void release() throws SQLException {
        synchronized (PostgresqlConnector.class) {
            if (Driver.isRegistered()) {
                Driver.deregister();
            }
        }
    }

    /** In a name such as {@code GMT+8}, PostgreSQL would count the hours westwards. */
    private static String spell(ZoneId zone) {
        return zone instanceof ZoneOffset offset
                ? "INTERVAL '" + offset.getTotalSeconds() + " seconds'"
                : "'" + zone.getId() + "'";
    }

    /** The parts for PostgreSQL, with COPY in both directions. */
    static Dialect dialect() {
        Catalog catalog = new PostgresqlCatalog();
        TypeMappings types = new PostgresqlTypes();
        TableDdl tables = new PostgresqlTableDdl();
        PostgresqlReading reading = new PostgresqlReading(catalog);
        return Dialect.of(new PostgresqlConnector(), catalog, types)
                .parameters(PostgresqlConnector.TRANSACTION_POOLING)
                .rules(new PostgresqlRules())
                .ddl(tables)
                .schemas(new PostgresqlSchemas(), session -> new PostgresqlDdl(session, types, tables))
                .changeLog((database, context) -> new PostgresqlChangeLog(
                        database, context, (type, session) -> PostgresqlReading.textDecoder(types, type, session)))
                .applying(new PostgresqlApplying())
                .reading(reading)
                .keys(reading)
                .writing(new PostgresqlWriting(catalog))
                .guarantees(new PostgresqlGuarantees())
                .snapshots(new PostgresqlSnapshots() {
                    @Override
                    protected int greetedBy(Session session) throws SQLException {
                        return session.jdbc().unwrap(PGConnection.class).getBackendPID();
                    }
                })
                .build();
    }

    @Override
    public List<String> ownSchemes() {
        return List.of("postgres://", "postgresql://");
    }

    @Override
    public String[] passwordVariables() {
        return new String[] {"PGPASSWORD"};
    }
}
