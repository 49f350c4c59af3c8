package io.dataxosgi.plugin.oracle;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.TableDdl;
import io.dataxosgi.kit.jdbc.connect.Connector;
import io.dataxosgi.kit.jdbc.connect.DriverConnection;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import io.dataxosgi.kit.jdbc.connect.Login;
import io.dataxosgi.kit.jdbc.connect.SqlConnection;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.sql.Selection;
import io.dataxosgi.kit.jdbc.sql.Syntax;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import oracle.jdbc.OracleConnection;
import oracle.jdbc.OracleDriver;

/**
 * Opens connections with Oracle's thin driver. It is never deregistered: that ends its timers for good, and a server
 * deactivates a plugin after each job.
 */
class OracleConnector extends Connector {
    /** Options in the URL win over these. */
    private static final Map<String, String> DEFAULTS = Map.of(
            "oracle.net.CONNECT_TIMEOUT", "15000",
            // A listener that takes the connection and then says nothing would be waited for without end.
            "oracle.jdbc.loginTimeout", "60",
            "oracle.net.keepAlive", "true",
            // The server refuses a login from a JVM whose zone it does not know by name.
            "oracle.jdbc.timezoneAsRegion", "false",
            // A LONG column would otherwise end prefetching, and be lost once a later column is read.
            "oracle.jdbc.useFetchSizeWithLongColumn", "true",
            "oracle.jdbc.fanEnabled", "false",
            "v$session.program", "DataX");

    OracleConnector() {
        super("Oracle", new OracleSyntax(), "jdbc:oracle:");
    }

    @Override
    public Optional<String> urlProblem(JdbcUrl url) {
        return url.text().startsWith("jdbc:oracle:thin:")
                ? Optional.empty()
                : Optional.of("is not a URL of Oracle's thin driver; write jdbc:oracle:thin:@//HOST:1521/SERVICE");
    }

    /** Oracle commits when a connection closes, which the kit's connection sees to. */
    @Override
    public SqlConnection connect(Login login) throws SQLException {
        Connection connection = logIn(login.defaulting(DEFAULTS));
        ZoneId zone = login.context().namedZone().orElse(ZoneOffset.UTC);
        try (Statement statement = connection.createStatement()) {
            statement.execute("ALTER SESSION SET TIME_ZONE = '"
                    + zone.normalized().getId().replaceFirst("^Z$", "+00:00") + "'");
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
        return new DriverConnection(connection) {
            @Override
            protected void run(Statement statement, String sql) throws SQLException {
                statement.execute(sql);
            }

            @Override
            protected void cancel() throws SQLException {
                connection.unwrap(OracleConnection.class).cancel();
            }
        };
    }

    /** The limits on sessions, on processes and on a user's sessions, and a listener with no process to offer. */
    @Override
    public boolean isFull(SQLException error) {
        return Set.of(18, 20, 2391, 12516, 12519, 12520).contains(error.getErrorCode());
    }

    @Override
    public boolean releasesSavepoints() {
        return false;
    }

    /** The driver gives most errors a SQLSTATE that says nothing, or the wrong thing. */
    @Override
    public Fault classify(SQLException error) {
        int code = error.getErrorCode();
        return switch (code) {
            case 1 -> Fault.DUPLICATE;
            // NULL, a view's check option, a check, and foreign keys.
            case 1400, 1402, 1407, 2290, 2291, 2292 -> Fault.CONSTRAINT;
            // Too large or too long, not a number, not hexadecimal, no partition for the value, not JSON.
            case 1401, 1426, 1438, 1461, 1465, 1722, 12899, 14300, 14400, 40441 -> Fault.BAD_VALUE;
            // A deadlock, and a transaction that cannot be serialized.
            case 60, 8177 -> Fault.CONFLICT;
            // A wrong or empty password, a locked or expired account, no right to log in.
            case 1005, 1017, 1045, 28000, 28001 -> Fault.LOGIN;
            case 1031, 1950, 41900 -> Fault.DENIED;
            // The session was killed, or the server is starting or stopping.
            case 28, 1012, 1033, 1034, 1089, 1092, 2396 -> Fault.CONNECTION;
            // The listener has nothing to offer.
            case 12516, 12519, 12520, 12528, 12541 -> Fault.CONNECTION;
            // The network failed.
            case 3113, 3114, 3135, 12170, 12537, 17002, 17008, 17410, 17800, 17820 -> Fault.CONNECTION;
            case 900, 905, 906, 907, 911, 917, 920, 921, 923, 925, 926, 927, 928, 933, 936, 971, 3048, 3049 ->
                Fault.SYNTAX;
            default -> {
                if (code >= 1839 && code <= 1878) {
                    // Dates and intervals.
                    yield Fault.BAD_VALUE;
                }
                if (code >= 20000 && code <= 20999) {
                    // RAISE_APPLICATION_ERROR in a trigger.
                    yield Fault.CONSTRAINT;
                }
                yield Fault.ofSqlState(error) == Fault.CONNECTION ? Fault.CONNECTION : Fault.OTHER;
            }
        };
    }

    /** The driver ends a message with a link on a line of its own, also in the causes. */
    private Connection logIn(Login login) throws SQLException {
        try {
            return login.through(new OracleDriver());
        } catch (SQLException e) {
            throw new SQLException(
                    String.valueOf(e.getMessage()).replaceAll("\\s*https://docs\\.oracle\\.com/\\S*", ""),
                    classify(e) == Fault.CONNECTION ? "08006" : e.getSQLState(),
                    e.getErrorCode());
        }
    }

    private static final class OracleSyntax extends Syntax {

        OracleSyntax() {
            super("\"", RowLimit.ROWNUM);
        }

        @Override
        public String among(List<String> columns, List<List<String>> keys) {
            return inLists(keys).stream()
                    .map(list -> super.among(columns, list))
                    .collect(joining(" OR "));
        }

        @Override
        public String extensible(Selection rows) {
            return rows.columns().strip().equals("*") ? rows.table() + ".*" : rows.columns();
        }
    }

    static Dialect.Builder parts(Connector connector, Catalog catalog, TypeMappings types) {
        return Dialect.of(connector, catalog, types)
                .ddl(new TableDdl(128, ""))
                .reading(new OracleReading())
                .keys(new OracleKeys(types, catalog, "DBMS_RANDOM.VALUE()"))
                .writing(new OracleWriting(catalog))
                .guarantees(new OracleGuarantees())
                .snapshots(new OracleSnapshots());
    }

    /** The parts for Oracle Database. */
    static Dialect dialect() {
        return parts(new OracleConnector(), new OracleCatalog(), new OracleMappings())
                .build();
    }
}
