package io.dataxosgi.plugin.rdbms;

import io.dataxosgi.kit.jdbc.connect.Connector;
import io.dataxosgi.kit.jdbc.connect.DriverConnection;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import io.dataxosgi.kit.jdbc.connect.Login;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.SqlConnection;
import io.dataxosgi.kit.jdbc.sql.Syntax;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Connects through the operator's driver. */
final class RdbmsConnector extends Connector {

    private static final Pattern URL = Pattern.compile("(?s)jdbc:[^:\\s]+:.*");

    /** A URL that names no server, and the database's file in it. */
    private static final Pattern EMBEDDED =
            Pattern.compile("(?s)(?![^;?]*(?://|@))jdbc:\\w+:(?:file:|directory:)?([^;?]*).*");

    private final Vendor vendor;
    private final Syntax.RowLimit limit;

    /** Takes what follows {@code jdbc:} in the URL. */
    RdbmsConnector(String scheme) {
        super("any database whose JDBC driver is in deploy/", new Syntax(), "jdbc:");
        vendor = Vendor.of(scheme);
        limit = switch (scheme) {
            case "derby", "db2", "as400", "oracle", "firebirdsql" -> Syntax.RowLimit.FETCH;
            case "sqlserver", "jtds", "sybase", "teradata" -> Syntax.RowLimit.TOP;
            default -> Syntax.RowLimit.LIMIT;
        };
    }

    @Override
    protected Syntax syntaxOf(SqlConnection connection) throws SQLException {
        String quote = connection.jdbc().getMetaData().getIdentifierQuoteString();
        return new Syntax(Objects.requireNonNullElse(quote, "").strip(), limit);
    }

    @Override
    public SqlConnection connect(Login login) throws SQLException {
        Matcher embedded = EMBEDDED.matcher(login.url().text());
        if (embedded.matches()) {
            // Keeps the job on this node of a cluster.
            login.context().resolve(embedded.group(1));
        }
        DriverCalls calls = new DriverCalls(
                DriverChoice.of(login.config(), login.url(), login.context().jdbcDrivers()));
        return new DriverConnection(
                login.defaulting(vendor.options(login.purpose())).through(calls.driver())) {
            /** SQLite's {@code execute} drops all but the first of several statements. */
            @Override
            protected void run(Statement statement, String sql) throws SQLException {
                if (vendor == Vendor.SQLITE) {
                    statement.executeUpdate(sql);
                } else {
                    super.run(statement, sql);
                }
            }

            @Override
            protected void cancel() throws SQLException {
                calls.cancel();
            }
        };
    }

    @Override
    public Optional<String> urlProblem(JdbcUrl url) {
        return URL.matcher(url.text()).matches()
                ? Optional.empty()
                : Optional.of("is not a URL of JDBC; write jdbc:SCHEME:..., as the driver's manual says");
    }

    @Override
    public boolean needsLogin() {
        return false;
    }

    /** A lax MySQL cuts what does not fit. */
    @Override
    public void pinSettings(Session session, Session.Purpose purpose) throws SQLException {
        if (vendor == Vendor.MYSQL && purpose == Session.Purpose.LOAD) {
            session.execute(
                    "SET sql_mode = CONCAT_WS(',', NULLIF(@@sql_mode, ''), 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO')");
        }
    }

    @Override
    public Fault classify(SQLException error) {
        return switch (vendor) {
            case MYSQL -> classifyMysql(error);
            // The driver gives no SQLSTATE.
            case SQLITE ->
                switch (error.getErrorCode()) {
                    case 18, 20 -> Fault.BAD_VALUE;
                    case 19 -> Fault.CONSTRAINT;
                    default -> Fault.OTHER;
                };
            default -> Fault.ofSqlState(error);
        };
    }

    private static Fault classifyMysql(SQLException error) {
        if (error.getClass().getSimpleName().equals("PacketTooBigException")) {
            return Fault.BAD_VALUE;
        }
        return switch (error.getErrorCode()) {
            // These have no SQLSTATE of their own.
            case 1265, 1366 -> Fault.BAD_VALUE;
            case 3819 -> Fault.CONSTRAINT;
            // A lock timeout, with the state of a deadlock.
            case 1205 -> Fault.OTHER;
            default -> Fault.ofSqlState(error);
        };
    }
}
