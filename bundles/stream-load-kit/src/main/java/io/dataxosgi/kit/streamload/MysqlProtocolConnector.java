package io.dataxosgi.kit.streamload;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.mysql.cj.jdbc.AbandonedConnectionCleanupThread;
import com.mysql.cj.jdbc.NonRegisteringDriver;
import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Connector;
import io.dataxosgi.kit.jdbc.connect.DriverConnection;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import io.dataxosgi.kit.jdbc.connect.Login;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.SqlConnection;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.read.ReadSupport;
import io.dataxosgi.kit.jdbc.split.KeyOrder;
import io.dataxosgi.kit.jdbc.split.KeySupport;
import io.dataxosgi.kit.jdbc.split.SplitKey;
import io.dataxosgi.kit.jdbc.sql.Selection;
import io.dataxosgi.kit.jdbc.sql.Syntax;
import io.dataxosgi.kit.jdbc.types.ColumnMapping;
import io.dataxosgi.kit.jdbc.types.Decoder;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.kit.jdbc.types.TypedValues;
import io.dataxosgi.kit.jdbc.vendor.MysqlCatalog;
import io.dataxosgi.spi.config.Config;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reaches the port on which these servers speak MySQL's protocol. */
public final class MysqlProtocolConnector extends Connector {

    private static final Map<String, String> FIXED = Map.of(
            "characterEncoding", "UTF-8",
            "tinyInt1isBit", "false",
            "useServerPrepStmts", "false",
            "autoReconnect", "false",
            "allowLoadLocalInfile", "false",
            "openTelemetry", "DISABLED");

    /** The socket's timeout is for the login only. */
    private static final Map<String, String> DEFAULTS =
            Map.of("connectTimeout", "15000", "socketTimeout", "15000", "netTimeoutForStreamingResults", "172800");

    /** It names no scheme: the URLs are those of MySQL, which {@code copy} gives to its own connector. */
    MysqlProtocolConnector(String product) {
        super(product, new Syntax("`", Syntax.RowLimit.LIMIT));
    }

    /** The driver's thread would keep this bundle's classes for good. Connections work without it. */
    @Override
    public void release() {
        AbandonedConnectionCleanupThread.uncheckedShutdown();
    }

    @Override
    public Optional<String> urlProblem(JdbcUrl url) {
        return problemUnless(url.base().matches("jdbc:mysql:(loadbalance:)?//.*"), "jdbc:mysql://HOST:9030/DATABASE");
    }

    @Override
    public SqlConnection connect(Login login) throws SQLException {
        Connection connection = login.fixing(FIXED)
                .without(List.of("zeroDateTimeBehavior", "serverTimezone", "useCursorFetch"))
                .defaulting(DEFAULTS)
                .through(new NonRegisteringDriver());
        if (!login.url().has("socketTimeout")) {
            connection.setNetworkTimeout(Runnable::run, 0);
        }
        return new DriverConnection(connection, true);
    }

    @Override
    public Fault classify(SQLException error) {
        return error.getErrorCode() == 1045 ? Fault.LOGIN : Fault.ofSqlState(error);
    }

    /** The parts for reading. These servers speak MySQL's protocol, but have neither its prepared statements nor its settings. */
    public static Dialect dialect(String product) {
        TypeMappings types = new ProtocolTypes();
        return Dialect.of(new MysqlProtocolConnector(product), new ProtocolCatalog(), types)
                .reading(new ProtocolReading())
                .keys(new ProtocolKeys(types))
                .build();
    }

    private static final class ProtocolCatalog extends Catalog {
        @Override
        public List<Column> describe(Session session, String query) throws SQLException {
            return columnsOf(session.jdbc(), "(" + query + "\n) LIMIT 0");
        }

        /** The key of the duplicate model only sorts, and that of the others is of no use if it takes null. */
        @Override
        public List<String> primaryKey(Session session, String table) throws SQLException {
            List<String> marked = MysqlCatalog.ask(session, table, """
                    SELECT CONCAT(IF(is_nullable = 'NO', '1', '0'), column_name) FROM information_schema.columns
                    WHERE table_schema = %s AND table_name = ? AND column_key IN ('PRI', 'UNI') ORDER BY ordinal_position""");
            return marked.stream().allMatch(name -> name.startsWith("1"))
                    ? marked.stream().map(name -> name.substring(1)).toList()
                    : List.of();
        }

        @Override
        public List<String> tables(Session session) throws SQLException {
            return session.texts(
                    "SELECT table_name FROM information_schema.tables WHERE table_schema = DATABASE() AND table_type = 'BASE TABLE'");
        }
    }

    private static final class ProtocolTypes extends TypeMappings {
        /** The lengths of text are not reported reliably, and these servers do not check that it is UTF-8. */
        @Override
        public ColumnMapping of(Column column) {
            ColumnMapping mapping =
                    ColumnMapping.textual(column, TypedValues.kind(column)).sized(0, -1);
            return switch (mapping.kind()) {
                case LONG ->
                    mapping.sized(TypedValues.bits(column) + (column.type().contains("unsigned") ? 1 : 0));
                case DECIMAL -> mapping.sized(column.size(), column.scale());
                case TEXT ->
                    mapping.decodedBy((session, options) ->
                            Decoder.text(options.encoding().orElse(UTF_8)));
                default -> mapping;
            };
        }
    }

    private static final class ProtocolReading implements ReadSupport {

        @Override
        public ResultSet execute(Session session, String query, int fetchSize) throws SQLException {
            return ReadSupport.super.execute(session, query, Integer.MIN_VALUE);
        }

        /** The server ends a query after five minutes, unless told otherwise. */
        @Override
        public Selection hinted(Selection rows, Config config) {
            return rows.of("/*+ SET_VAR(query_timeout = 172800) */ " + rows.columns());
        }
    }

    private record ProtocolKeys(TypeMappings types) implements KeySupport {

        @Override
        public KeyOrder splitKey(Session session, String table, String key, Column type) throws SQLException {
            String literal = switch (types.kind(type)) {
                case LONG, FLOAT, DOUBLE, DECIMAL -> "k";
                case DATE, TIME, DATE_TIME -> "CONCAT('''', CAST(k AS CHAR), '''')";
                case TEXT -> "CONCAT('''', REPLACE(REPLACE(k, '\\\\', '\\\\\\\\'), '''', '\\\\'''), '''')";
                default ->
                    throw new SQLException(
                            session.connector().product() + " cannot be split by the type " + type.type());
            };
            // One column is scanned quickly enough to sample all of it.
            return new SplitKey(key, key, literal, key + " IS NULL", "RAND()", 0, (rows, fraction) -> rows, false);
        }

        @Override
        public String watermark(String value, Column type) {
            return "CAST(" + value + " AS CHAR)";
        }
    }
}
