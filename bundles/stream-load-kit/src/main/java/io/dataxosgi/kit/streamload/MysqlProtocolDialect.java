package io.dataxosgi.kit.streamload;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.mysql.cj.jdbc.AbandonedConnectionCleanupThread;
import com.mysql.cj.jdbc.NonRegisteringDriver;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.SessionPurpose;
import io.dataxosgi.kit.jdbc.connect.SqlConnection;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.read.Cursor;
import io.dataxosgi.kit.jdbc.read.ResultCursor;
import io.dataxosgi.kit.jdbc.split.KeyOrder;
import io.dataxosgi.kit.jdbc.split.SplitKey;
import io.dataxosgi.kit.jdbc.sql.Selection;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import io.dataxosgi.kit.jdbc.types.Decoder;
import io.dataxosgi.kit.jdbc.types.Encoder;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.kit.jdbc.types.TypedValues;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;

/** For reading. These servers speak MySQL's protocol, but have neither its prepared statements nor its settings. */
record MysqlProtocolDialect(String name) implements Dialect {
    private static final Map<String, String> FIXED = Map.of(
            "characterEncoding",
            "UTF-8",
            "tinyInt1isBit",
            "false",
            "useServerPrepStmts",
            "false",
            "autoReconnect",
            "false",
            "allowLoadLocalInfile",
            "false",
            "openTelemetry",
            "DISABLED");

    /** The socket's timeout is for the login only. */
    private static final Map<String, String> DEFAULTS =
            Map.of("connectTimeout", "15000", "socketTimeout", "15000", "netTimeoutForStreamingResults", "172800");

    /** The driver's thread would keep this bundle's classes for good. Connections work without it. */
    static void release() {
        AbandonedConnectionCleanupThread.uncheckedShutdown();
    }

    static Connection open(JdbcUrl given, Properties login) throws SQLException {
        JdbcUrl url = given.without(FIXED.keySet())
                .without(List.of("zeroDateTimeBehavior", "serverTimezone", "useCursorFetch"));
        FIXED.forEach(login::setProperty);
        DEFAULTS.forEach((option, value) -> {
            if (!url.has(option)) {
                login.setProperty(option, value);
            }
        });
        Connection connection = new NonRegisteringDriver().connect(url.text(), login);
        if (!url.has("socketTimeout")) {
            connection.setNetworkTimeout(Runnable::run, 0);
        }
        return connection;
    }

    @Override
    public Optional<String> urlProblem(JdbcUrl url) {
        return url.base().matches("jdbc:mysql:(loadbalance:)?//.*")
                ? Optional.empty()
                : Optional.of("is not a URL of " + name + "; write jdbc:mysql://HOST:9030/DATABASE");
    }

    /** The URLs are those of MySQL, which copy gives to its own connector. */
    @Override
    public List<String> schemes() {
        return List.of();
    }

    @Override
    public SqlConnection connect(JdbcUrl url, Properties login, SessionPurpose access, Context context) throws SQLException {
        Connection connection = open(url, login);
        return new SqlConnection(connection, () -> connection.abort(Runnable::run));
    }

    @Override
    public List<Column> describe(Session session, String query) throws SQLException {
        try (Statement statement = session.connection().createStatement()) {
            return Column.all(
                    statement.executeQuery("(" + query + "\n) LIMIT 0").getMetaData());
        }
    }

    /** The key of the duplicate model only sorts, and that of the others is of no use if it takes null. */
    @Override
    public List<String> primaryKey(Session session, String table) throws SQLException {
        String[] parts = TableNames.parts(table).toArray(String[]::new);
        if (parts.length == 0 || parts.length > 2) {
            return List.of();
        }
        List<List<String>> key = session.query(
                "SELECT column_name, is_nullable FROM information_schema.columns WHERE table_schema = "
                        + (parts.length == 1 ? "DATABASE()" : "?")
                        + " AND table_name = ? AND column_key IN ('PRI', 'UNI') ORDER BY ordinal_position",
                row -> List.of(row.getString(1), row.getString(2)),
                parts);
        return key.stream().allMatch(column -> column.get(1).equals("NO"))
                ? key.stream().map(column -> column.get(0)).toList()
                : List.of();
    }

    @Override
    public List<String> tables(Session session) throws SQLException {
        return session.texts(
                "SELECT table_name FROM information_schema.tables WHERE table_schema = DATABASE() AND table_type = 'BASE TABLE'");
    }

    @Override
    public Fault classify(SQLException error) {
        return error.getErrorCode() == 1045 ? Fault.LOGIN : Fault.ofSqlState(error);
    }

    @Override
    public String quote(String identifier) {
        return '`' + identifier.replace("`", "``") + '`';
    }

    /** The server ends a query after five minutes, unless told otherwise. */
    @Override
    public Selection hinted(Selection rows, Config config) {
        return rows.of("/*+ SET_VAR(query_timeout = 172800) */ " + rows.columns());
    }

    @Override
    public Kind kind(Column column) {
        return TypedValues.kind(column);
    }

    /** The lengths of text are not reported reliably. */
    @Override
    public Schema.Column portable(Column column) {
        Kind kind = kind(column);
        int size = kind == Kind.DECIMAL
                ? column.size()
                : kind == Kind.LONG ? TypedValues.bits(column) + (column.type().contains("unsigned") ? 1 : 0) : 0;
        return new Schema.Column(
                column.name(),
                kind,
                size,
                kind == Kind.DECIMAL ? column.scale() : -1,
                column.nullable(),
                column.type());
    }

    @Override
    public Cursor open(Session session, String query, ReadOptions options) throws SQLException {
        Statement statement = session.connection().createStatement();
        statement.setFetchSize(Integer.MIN_VALUE);
        // These servers do not check that text is UTF-8.
        return new ResultCursor(
                statement.executeQuery(query),
                column -> ResultCursor.Getter.raw(
                        kind(column) == Kind.TEXT
                                ? Decoder.text(options.encoding().orElse(UTF_8))
                                : Decoder.of(kind(column), options)));
    }

    @Override
    public KeyOrder splitKey(Session session, String table, String key, Column type) throws SQLException {
        String literal = switch (kind(type)) {
            case LONG, FLOAT, DOUBLE, DECIMAL -> "k";
            case DATE, TIME, DATE_TIME -> "CONCAT('''', CAST(k AS CHAR), '''')";
            case TEXT -> "CONCAT('''', REPLACE(REPLACE(k, '\\\\', '\\\\\\\\'), '''', '\\\\'''), '''')";
            default -> throw new SQLException(name + " cannot be split by the type " + type.type());
        };
        // One column is scanned quickly enough to sample all of it.
        return new SplitKey(key, key, literal, key + " IS NULL", "RAND()", 0, (rows, fraction) -> rows).inexact();
    }

    @Override
    public String watermark(String value, Column type) {
        return "CAST(" + value + " AS CHAR)";
    }

    @Override
    public List<Encoder> encoders(Session session, List<Column> columns) {
        throw new UnsupportedOperationException("rows are written by Stream Load");
    }

    @Override
    public String insert(Session session, InsertTarget target, String value) {
        throw new UnsupportedOperationException("rows are written by Stream Load");
    }
}
