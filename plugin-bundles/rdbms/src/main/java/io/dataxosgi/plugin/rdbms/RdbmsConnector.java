package io.dataxosgi.plugin.rdbms;

import io.dataxosgi.kit.jdbc.catalog.DriverRules;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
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
import io.dataxosgi.kit.jdbc.vendor.PostgresqlSequence;
import io.dataxosgi.kit.jdbc.vendor.PostgresqlSnapshots;
import io.dataxosgi.kit.jdbc.write.SkipCounter;
import io.dataxosgi.kit.jdbc.write.WriteSupport;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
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

    /** The parts for any database, as far as JDBC and standard SQL reach. */
    static Dialect dialect() {
        return parts("")
                .byUrl(url -> parts(url.text().split(":", 3)[1]).build())
                .build();
    }

    private static Dialect.Builder parts(String scheme) {
        Vendor vendor = Vendor.of(scheme);
        RdbmsCatalog catalog = new RdbmsCatalog(vendor);
        TypeMappings types = new RdbmsTypes(vendor);
        return Dialect.of(new RdbmsConnector(scheme), catalog, types)
                .parameters(DriverChoice.DRIVER_JAR, DriverChoice.DRIVER)
                .rules(new DriverRules() {
                    @Override
                    public List<Sequence> sequences(Session session, InsertTarget target) throws SQLException {
                        return vendor == Vendor.POSTGRESQL ? PostgresqlSequence.of(session, target) : List.of();
                    }
                })
                .ddl(null)
                .reading(catalog)
                .keys((session, table, key, type) -> new ScannedKey(key, types.kind(type), vendor))
                // Databases agree on no statement for a key that is taken.
                .writing(new WriteSupport(catalog) {
                    /** Some drivers count 0 for every row. */
                    @Override
                    public SkipCounter skipCounter(Session session, InsertTarget target) {
                        return vendor == Vendor.POSTGRESQL || vendor == Vendor.SQLITE
                                ? SkipCounter.AS_COUNTED
                                : SkipCounter.NONE;
                    }
                })
                .guarantees(null)
                // Elsewhere, a transaction that lasts for the whole job may lock the tables against the job's own
                // writer.
                .snapshots(
                        switch (vendor) {
                            case POSTGRESQL -> new PostgresqlSnapshots();
                            case MYSQL -> new MysqlSnapshots();
                            default -> null;
                        });
    }
}
