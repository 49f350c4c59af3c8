package io.dataxosgi.plugin.clickhouse;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.catalog.TableDdl;
import io.dataxosgi.kit.jdbc.catalog.WriteMode;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.SessionPurpose;
import io.dataxosgi.kit.jdbc.connect.SqlConnection;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.read.Cursor;
import io.dataxosgi.kit.jdbc.split.KeyOrder;
import io.dataxosgi.kit.jdbc.split.SplitKey;
import io.dataxosgi.kit.jdbc.sql.ValueText;
import io.dataxosgi.kit.jdbc.types.Encoder;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.kit.jdbc.write.RowEncoder;
import io.dataxosgi.kit.jdbc.write.RowLoader;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Schema;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** ClickHouse, over its HTTP interface. */
final class ClickhouseDialect implements Dialect {

    private static final DateTimeFormatter NANOSECONDS = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd HH:mm:ss.SSSSSSSSS", Locale.ROOT)
            .withZone(ZoneOffset.UTC);
    private static final List<Parameter<List<String>>> SCRIPTS = Stream.of("session", "preSql", "postSql")
            .map(name -> Parameter.text(name, "The kit's.").list().orElse(List.of()))
            .toList();
    private static final Pattern KEEPING =
            Pattern.compile("ENGINE = ((Replicated|Shared)?MergeTree|(Tiny|Stripe)?Log|Memory)\\b");
    private static final Pattern EXPIRING = Pattern.compile("\\sTTL\\s");

    @Override
    public String name() {
        return "ClickHouse";
    }

    @Override
    public List<String> schemes() {
        return List.of("jdbc:clickhouse:", "jdbc:ch:");
    }

    @Override
    public Optional<String> urlProblem(JdbcUrl url) {
        return Address.of(url).isPresent()
                ? Optional.empty()
                : Optional.of(
                        "is not a URL of one ClickHouse server; write jdbc:clickhouse://HOST:8123/DATABASE, and several as a list");
    }

    @Override
    public Dialect configured(Config config) {
        for (Parameter<List<String>> script : SCRIPTS) {
            if (config.get(script).stream().anyMatch(RequestSettings::wouldBeLost)) {
                throw config.error(
                        script,
                        "a statement would be forgotten at once, as requests to ClickHouse share no session; write each"
                                + " setting as an entry \"SET name = value\" with no comment, and name the database in jdbcUrl");
            }
        }
        return this;
    }

    @Override
    public void pinSettings(Session session, SessionPurpose access) throws SQLException {
        server(session).pinSettings(access);
    }

    /** Other engines merge rows, pass them on or keep none, and a TTL removes them. */
    @Override
    public boolean showsAllRows(Session session, String table) throws SQLException {
        String creation = session.texts("SHOW CREATE TABLE " + table).get(0);
        return KEEPING.matcher(creation).find() && !EXPIRING.matcher(creation).find();
    }

    @Override
    public boolean needsLogin() {
        return false;
    }

    @Override
    public SqlConnection connect(JdbcUrl url, Properties login, SessionPurpose access, Context context) throws SQLException {
        ClickhouseConnection server = ClickhouseConnection.connect(Address.of(url).orElseThrow(), login, context);
        return new SqlConnection(JdbcFacade.connection(server), server::abort);
    }

    /** Nothing can be checked without running it. */
    @Override
    public void probe(Session session, String sql) {}

    /** An insert of no rows shows the right to insert. */
    @Override
    public void probeInsert(Session session, InsertTarget target) throws SQLException {
        rows(session, target).finish();
    }

    /** Unlike other dialects' columns, these keep the capitals of their types, which an enum's values need. */
    @Override
    public List<Column> describe(Session session, String query) throws SQLException {
        List<Column> columns = new ArrayList<>();
        for (List<@Nullable String> row : server(session).rows("DESCRIBE TABLE (" + query + "\n)")) {
            String type = String.valueOf(row.get(1));
            columns.add(new Column(
                    String.valueOf(row.get(0)),
                    type,
                    0,
                    0,
                    type.matches("(?s)(LowCardinality\\(|SimpleAggregateFunction\\(\\w+, )?Nullable\\(.*"),
                    false));
        }
        return columns;
    }

    /** No key is unique here. */
    @Override
    public List<String> primaryKey(Session session, String table) {
        return List.of();
    }

    @Override
    public List<String> tables(Session session) throws SQLException {
        return session.texts(
                "SELECT name FROM system.tables WHERE database = currentDatabase() AND engine NOT LIKE '%View' AND name NOT LIKE '.inner%'");
    }

    @Override
    public Fault classify(SQLException error) {
        return switch (error.getErrorCode()) {
            case 469 -> Fault.CONSTRAINT;
            case 192, 193, 194, 195, 516 -> Fault.LOGIN;
            case 164, 291, 497 -> Fault.DENIED;
            case 62 -> Fault.SYNTAX;
            // Too many queries: the server takes nothing until it has caught up.
            case 202 -> Fault.CONNECTION;
            default -> Fault.ofSqlState(error);
        };
    }

    @Override
    public String quote(String name) {
        return quoted(name);
    }

    static String quoted(String name) {
        return '`' + name.replace("\\", "\\\\").replace("`", "\\`") + '`';
    }

    @Override
    public Kind kind(Column column) {
        return TypeNames.of(column).kind();
    }

    @Override
    public Schema.Column portable(Column column) {
        return ClickhouseTypes.portable(column);
    }

    @Override
    public Optional<TableDdl> tableTypes() {
        return Optional.of(new ClickhouseTypes());
    }

    @Override
    public Cursor open(Session session, String query, ReadOptions options) throws SQLException {
        return new BinaryCursor(server(session), query, describe(session, query));
    }

    @Override
    public KeyOrder splitKey(Session session, String table, String key, Column type) {
        BinaryType bare = TypeNames.bare(TypeNames.of(type));
        String compared = key;
        String literal = "toString(k)";
        String isNull = "isNull(" + key + ")";
        switch (bare.kind()) {
            case LONG, BOOLEAN -> {}
            case FLOAT, DOUBLE -> isNull += " OR isNaN(" + key + ")";
            case DATE, INSTANT -> literal = "concat('\\'', toString(k), '\\'')";
            default -> {
                compared = bare.equals(new Scalars.Text(0)) ? key : "toString(" + key + ")";
                literal = "concat('unhex(\\'', hex(substring(k, 1, 64)), '\\')')";
            }
        }
        // One column is scanned quickly enough to sample all of it.
        return new SplitKey(compared, compared, literal, isNull, "rand()", 0, (rows, fraction) -> rows).inexact();
    }

    /** The greatest of no values would be zero. */
    @Override
    public String watermark(String value, Column type) {
        return "if(count() = 0, NULL, "
                + (kind(type) == Kind.INSTANT
                        ? "concat(toString(" + value + ", 'UTC'), 'Z')"
                        : "toString(" + value + ")")
                + ")";
    }

    @Override
    public String constant(String text, Column type, Context context) {
        if (!(TypeNames.bare(TypeNames.of(type)) instanceof Scalars.Moment moment)) {
            return "'" + text + "'";
        }
        Instant instant = ValueText.instant(text, context::instantOf);
        return moment.size() == Integer.BYTES
                ? "toDateTime(" + Math.max(0, instant.getEpochSecond()) + ")"
                : "toDateTime64('" + NANOSECONDS.format(instant) + "', " + moment.scale() + ", 'UTC')";
    }

    @Override
    public List<Encoder> encoders(Session session, List<Column> columns) {
        return columns.stream()
                .map(column -> BinaryRows.encoder(column, session.context()))
                .toList();
    }

    @Override
    public boolean supports(WriteMode.Action action) {
        return action == WriteMode.Action.INSERT;
    }

    @Override
    public String insert(Session session, InsertTarget target, String value) {

        return "INSERT INTO " + target.withColumns() + " FORMAT RowBinary";
    }

    @Override
    public PreparedStatement prepareInsert(Session session, InsertTarget target) throws SQLException {
        return JdbcFacade.inserts(rows(session, target));
    }

    /** Each insert makes a part that the server must merge. This stays below the million rows of one block. */
    @Override
    public long mostBatchBytes() {
        return 16 << 20;
    }

    @Override
    public Optional<RowLoader> bulkLoad(Session session, InsertTarget target, RowEncoder encoder) throws SQLException {
        BinaryRows rows = rows(session, target);
        return Optional.of(new RowLoader() {
            @Override
            public void add(Row row) {
                rows.add(() -> encoder.encode(row, rows), row);
            }

            @Override
            public void finish() throws SQLException {
                rows.finish();
            }
        });
    }

    private BinaryRows rows(Session session, InsertTarget target) throws SQLException {
        return new BinaryRows(server(session), insert(session, target, ""), target.columns(), session.context());
    }

    private static ClickhouseConnection server(Session session) throws SQLException {
        return session.connection().unwrap(ClickhouseConnection.class);
    }
}
