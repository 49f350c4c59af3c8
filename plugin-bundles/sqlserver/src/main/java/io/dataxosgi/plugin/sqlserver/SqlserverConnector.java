package io.dataxosgi.plugin.sqlserver;

import static java.util.stream.Collectors.joining;

import com.microsoft.sqlserver.jdbc.SQLServerDriver;
import io.dataxosgi.kit.jdbc.catalog.DriverRules;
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
import io.dataxosgi.kit.jdbc.write.StagingColumns;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.IntStream;

/** Opens connections with Microsoft's driver. */
class SqlserverConnector extends Connector {

    static final int DENIED = 229;

    /** Options that a URL cannot change. */
    private static final Map<String, String> FIXED = Map.of(
            // A new connection would lack the transaction of the old one.
            "connectRetryCount", "0",
            "responseBuffering", "adaptive",
            "useBulkCopyForBatchInsert", "false");

    private static final Map<String, String> DEFAULTS = Map.of(
            "applicationName", "DataX",
            "loginTimeout", "15",
            // As with the driver of DataX, whose jobs name servers that have no trusted certificate.
            "encrypt", "false");

    SqlserverConnector() {
        super("SQL Server", new SqlserverSyntax(), "jdbc:sqlserver:");
    }

    @Override
    public Optional<String> urlProblem(JdbcUrl url) {
        return problemUnless(
                url.text().startsWith("jdbc:sqlserver://"), "jdbc:sqlserver://HOST:1433;databaseName=DATABASE");
    }

    @Override
    public SqlConnection connect(Login login) throws SQLException {
        options(login.url(), login.properties());
        return new DriverConnection(login.through(new SQLServerDriver()), true);
    }

    /** Without the warnings a long text is cut in silence, and with XACT_ABORT a bad row ends the transaction. */
    @Override
    public void pinSettings(Session session, Session.Purpose purpose) throws SQLException {
        if (purpose == Session.Purpose.LOAD) {
            session.execute("SET ANSI_WARNINGS ON; SET XACT_ABORT OFF; SET NUMERIC_ROUNDABORT OFF");
        }
    }

    @Override
    public Fault classify(SQLException error) {
        return switch (error.getErrorCode()) {
            case 2601, 2627 -> Fault.DUPLICATE;
            // NULL, a check or foreign key, a view's check option, RAISERROR in a trigger.
            case 515, 547, 550, 50000 -> Fault.CONSTRAINT;
            // Overflow, a failed conversion, too long for the column, the row or the key.
            case 220, 232, 241, 242, 244, 245, 248, 295, 511, 1946, 2628, 8114, 8115, 8152, 8169 -> Fault.BAD_VALUE;
            // A deadlock, and an update conflict under snapshot isolation.
            case 1205, 3960 -> Fault.CONFLICT;
            case 4060, 18452, 18456, 18470, 18486, 18487, 18488 -> Fault.LOGIN;
            case DENIED, 230, 262, 916 -> Fault.DENIED;
            case 102, 105, 156 -> Fault.SYNTAX;
            // The session was killed, the server is stopping, or Azure is moving the database.
            case 596, 6005, 40197, 40501, 40613 -> Fault.CONNECTION;
            default -> Fault.ofSqlState(error);
        };
    }

    /** The limit of the server, and those of Azure. */
    @Override
    public boolean isFull(SQLException error) {
        return error.getErrorCode() == 17809 || error.getErrorCode() == 10928 || error.getErrorCode() == 10929;
    }

    @Override
    public boolean releasesSavepoints() {
        return false;
    }

    /** With this driver, they win over the URL. */
    static Properties options(JdbcUrl url, Properties login) {
        FIXED.forEach(login::setProperty);
        DEFAULTS.forEach((name, value) -> {
            if (!url.text().matches("(?is).*;\\s*" + name + "\\s*=.*")) {
                login.setProperty(name, value);
            }
        });
        return login;
    }

    @Override
    public void release() throws SQLException {
        synchronized (SqlserverConnector.class) {
            if (SQLServerDriver.isRegistered()) {
                SQLServerDriver.deregister();
            }
        }
    }

    private static final class SqlserverSyntax extends Syntax {
        SqlserverSyntax() {
            super("\"", RowLimit.TOP);
        }

        /** There are no row values here. */
        @Override
        public String among(List<String> columns, List<List<String>> keys) {
            if (columns.size() == 1) {
                return super.among(columns, keys);
            }
            List<String> names = StagingColumns.names(columns.size());
            String rows =
                    keys.stream().map(key -> "(" + String.join(", ", key) + ")").collect(joining(", "));
            String same = IntStream.range(0, names.size())
                    .mapToObj(i -> names.get(i) + " = " + columns.get(i))
                    .collect(joining(" AND "));
            return "EXISTS (SELECT 1 FROM (VALUES " + rows + ") datax_keys (" + String.join(", ", names) + ") WHERE "
                    + same + ")";
        }
    }

    static Dialect.Builder parts(Connector connector, SqlserverCatalog catalog) {
        TypeMappings types = new SqlserverTypes();
        return Dialect.of(connector, catalog, types)
                .rules(new DriverRules() {
                    /** This is a row's version, and no time. */
                    @Override
                    protected boolean isFilledByServer(String type) {
                        return type.equals("timestamp");
                    }
                })
                .ddl(new TableDdl() {
                    @Override
                    public boolean keeps(String name) {
                        return name.length() <= 128;
                    }
                })
                .reading(catalog)
                .keys(new SqlserverKeys(types, catalog))
                .writing(new SqlserverWriting(catalog))
                .guarantees(new SqlserverGuarantees())
                .snapshots(new SqlserverSnapshots());
    }

    /** The parts for Microsoft SQL Server. */
    static Dialect dialect() {
        return parts(new SqlserverConnector(), new SqlserverCatalog()).build();
    }
}
