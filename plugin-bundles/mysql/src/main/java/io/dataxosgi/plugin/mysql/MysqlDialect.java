package io.dataxosgi.plugin.mysql;

import com.mysql.cj.jdbc.JdbcConnection;
import com.mysql.cj.jdbc.exceptions.PacketTooBigException;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.catalog.TableDdl;
import io.dataxosgi.kit.jdbc.catalog.TableRules;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.SessionPurpose;
import io.dataxosgi.kit.jdbc.connect.Snapshots;
import io.dataxosgi.kit.jdbc.connect.SqlConnection;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.dialect.GuaranteeSupport;
import io.dataxosgi.kit.jdbc.read.Cursor;
import io.dataxosgi.kit.jdbc.split.SplitKey;
import io.dataxosgi.kit.jdbc.sql.ValueText;
import io.dataxosgi.kit.jdbc.types.Capacity;
import io.dataxosgi.kit.jdbc.types.Encoder;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.kit.jdbc.vendor.MysqlCatalog;
import io.dataxosgi.kit.jdbc.vendor.MysqlSnapshots;
import io.dataxosgi.kit.jdbc.write.RowEncoder;
import io.dataxosgi.kit.jdbc.write.RowLoader;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** MySQL and MariaDB, with LOAD DATA. */
final class MysqlDialect implements Dialect {
    /** The errors of a server that cannot prepare any statement, this kind of statement, or more of them. */
    private static final Set<Integer> CANNOT_PREPARE = Set.of(1047, 1295, 1461);

    @Override
    public String name() {
        return "MySQL";
    }

    @Override
    public Optional<String> urlProblem(JdbcUrl url) {
        return url.base().matches("jdbc:(mysql|mariadb):(\\w+:)?//.*")
                ? Optional.empty()
                : Optional.of("is not a URL of MySQL; write jdbc:mysql://HOST:PORT/DATABASE");
    }

    @Override
    public SqlConnection connect(JdbcUrl url, Properties login, SessionPurpose access, Context context) throws SQLException {
        return MysqlConnector.connect(url, login);
    }

    @Override
    public void pinSettings(Session session, SessionPurpose access) throws SQLException {
        SessionSettings.of(session).pin(session, access);
    }

    /** The server prepares one statement at a time, though a URL may allow several. */
    @Override
    public void probe(Session session, String sql) throws SQLException {
        if (!sql.matches("(?s).*;\\s*\\S.*")) {
            prepare(session, sql);
        }
    }

    @Override
    public List<Column> describe(Session session, String query) throws SQLException {
        Optional<List<Column>> prepared = prepare(session, query);
        if (prepared.isPresent() || !query.matches("(?is)\\s*select\\b.*")) {
            return prepared.orElse(List.of());
        }
        try (Statement statement = session.connection().createStatement()) {
            return Column.all(
                    statement.executeQuery("(" + query + "\n) LIMIT 0").getMetaData());
        }
    }

    @Override
    public List<String> primaryKey(Session session, String table) throws SQLException {
        return MysqlCatalog.ask(session, table, """
                SELECT column_name FROM information_schema.statistics
                WHERE table_schema = %s AND table_name = ? AND index_name = 'PRIMARY' ORDER BY seq_in_index""");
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
                Stream.of(MysqlRules.OTHER_KEY, MysqlRules.OTHER_SPELLING)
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

    @Override
    public String quote(String name) {
        return '`' + name.replace("`", "``") + '`';
    }

    @Override
    public boolean reusesConnections() {
        return true;
    }

    @Override
    public Optional<Snapshots> snapshots() {
        return Optional.of(new MysqlSnapshots());
    }

    @Override
    public List<String> withInvisible(Session session, String table) throws SQLException {
        return MysqlCatalog.withInvisible(session, table);
    }

    @Override
    public Optional<GuaranteeSupport> safeguards() {
        return Optional.of(new MysqlGuarantees());
    }

    @Override
    public TableRules rules() {
        return new MysqlRules();
    }

    @Override
    public List<String> schemes() {
        return List.of("jdbc:mysql:", "jdbc:mariadb:");
    }

    @Override
    public Schema.Column portable(Column column) {
        return MysqlTableTypes.portable(column);
    }

    @Override
    public Optional<TableDdl> tableTypes() {
        return Optional.of(new MysqlTableTypes());
    }

    @Override
    public List<String> tables(Session session) throws SQLException {
        return session.texts("SELECT table_name FROM information_schema.tables WHERE table_schema = DATABASE()"
                + " AND table_type IN ('BASE TABLE', 'SYSTEM VERSIONED')");
    }

    /** The server takes any unique key, whatever the mode names. */
    @Override
    public boolean hasOtherKey(Session session, InsertTarget target) throws SQLException {
        Map<String, Boolean> written = new HashMap<>();
        for (List<String> part : session.query(
                "SHOW INDEX FROM " + target.table() + " WHERE Non_unique = 0 AND Key_name <> 'PRIMARY'",
                row -> List.of(row.getString("Key_name"), String.valueOf(row.getString("Column_name"))))) {
            written.merge(
                    part.get(0),
                    target.columns().stream().map(Column::name).anyMatch(part.get(1)::equalsIgnoreCase),
                    Boolean::logicalAnd);
        }
        return written.containsValue(true);
    }

    /** A session's offset changes with summer time. */
    @Override
    public String watermark(String value, Column type) {
        return kind(type) == Kind.INSTANT
                ? "CONCAT(CONVERT_TZ(" + value + ", @@session.time_zone, '+00:00'), 'Z')"
                : "CAST(" + value + " AS CHAR)";
    }

    @Override
    public String constant(String text, Column type, Context context) {
        if (kind(type) != Kind.INSTANT) {
            return "'" + text + "'";
        }
        Instant instant = ValueText.instant(text, context::instantOf);
        return "FROM_UNIXTIME("
                + BigDecimal.valueOf(instant.getNano() / 1000, 6)
                        .add(BigDecimal.valueOf(Math.max(0, instant.getEpochSecond())))
                + ")";
    }

    @Override
    public Optional<String> literal(String column, Column type) {
        return Optional.ofNullable(
                switch (kind(type)) {
                    case LONG, DECIMAL -> "CAST(" + column + " AS CHAR)";
                    case TEXT -> "CONCAT('_utf8mb4 X''', HEX(CONVERT(" + column + " USING utf8mb4)), '''')";
                    case BYTES -> type.type().equals("bit") ? null : "CONCAT('X''', HEX(" + column + "), '''')";
                    case DATE, DATE_TIME, TIME -> "QUOTE(" + column + ")";
                    case INSTANT -> "CONCAT('FROM_UNIXTIME(', UNIX_TIMESTAMP(" + column + "), ')')";
                    default -> null;
                });
    }

    @Override
    public Kind kind(Column column) {
        return MysqlTypes.kind(column);
    }

    @Override
    public Cursor open(Session session, String query, ReadOptions options) throws SQLException {
        return MysqlReading.open(session, query, describe(session, query), options);
    }

    @Override
    public SplitKey splitKey(Session session, String table, String key, Column type) throws SQLException {
        if (Set.of("json", "geometry", "vector").contains(type.type())) {
            throw new SQLException("MySQL has no order for the type " + type.type());
        }
        String compared = type.type().equals("bit") ? "(" + key + " + 0)" : key;
        String boundary = compared;
        String literal = "CAST(k AS CHAR)";
        switch (type.type().equals("bit") ? Kind.LONG : kind(type)) {
            // The server sorts by the start of long values only, and an enum by its position; it compares otherwise.
            case TEXT -> {
                boundary = "LEFT(" + key + ", 64)";
                literal = "CONCAT('_utf8mb4 X''', HEX(CONVERT(k USING utf8mb4)), '''')";
            }
            case BYTES -> {
                boundary = "LEFT(" + key + ", 64)";
                literal = "CONCAT('X''', HEX(k), '''')";
            }
            // Seconds mean the same in the zone of every connection.
            case INSTANT -> {
                boundary = "UNIX_TIMESTAMP(" + key + ")";
                literal = "IF(k >= 1, CONCAT('FROM_UNIXTIME(', k, ')'), NULL)";
            }
            // A date with a zero in it may be stored, and yet be refused as a constant.
            case DATE, DATE_TIME ->
                literal = "IF(YEAR(k) > 0 AND DAY(k) BETWEEN 1 AND DAY(LAST_DAY(k)), QUOTE(k), NULL)";
            case TIME -> literal = "CONCAT('TIME ', QUOTE(k))";
            default -> {}
        }
        long rows = MysqlCatalog.ask(session, table, """
                SELECT COALESCE(table_rows, 0) FROM information_schema.tables WHERE table_schema = %s AND table_name = ?""").stream()
                .mapToLong(Long::parseLong)
                .sum();
        // IS NULL would also match a zero date, which the first range holds.
        return new SplitKey(
                compared,
                boundary,
                literal,
                key + " <=> NULL",
                "RAND()",
                rows,
                (selection, fraction) -> selection.and("RAND() < " + fraction));
    }

    @Override
    public List<Encoder> encoders(Session session, List<Column> columns) throws SQLException {
        return columns.stream()
                .map(new MysqlEncoders(SessionSettings.of(session), session.context())::of)
                .toList();
    }

    @Override
    public List<Capacity> capacities(Session session, String table, List<Column> columns) throws SQLException {
        return MysqlCapacities.of(session, table, columns);
    }

    @Override
    public boolean replacesNull(Column column) {
        return MysqlTypes.replacesNull(column);
    }

    @Override
    public boolean keepsZeroDates(Session session) throws SQLException {
        return !SessionSettings.of(session).modes().contains("NO_ZERO_DATE");
    }

    /** {@code INSERT IGNORE} would also cut values and pass over bad rows in silence. */
    @Override
    public String insert(Session session, InsertTarget target, String value) {
        String into = " INTO " + target.withColumns() + " " + target.values(value);
        String upsert = "INSERT" + into + " ON DUPLICATE KEY UPDATE " + MysqlRules.insistingOnSpelling(target);
        return switch (target.mode().action()) {
            case INSERT -> "INSERT" + into;
            case IGNORE -> upsert + MysqlRules.keeping(target);
            case REPLACE -> "REPLACE" + into;
            case UPDATE ->
                target.names().stream()
                        .map(name -> name + " = VALUES(" + name + ")")
                        .collect(Collectors.joining(", ", upsert + MysqlRules.insistingOnKey(target), ""));
        };
    }

    @Override
    public Optional<RowLoader> bulkLoad(Session session, InsertTarget target, RowEncoder encoder) throws SQLException {
        return CompatibleServer.of(session).isPresent() ? Optional.empty() : LoadData.ifAllowed(session, target, encoder);
    }

    /** A view has no engine of its own, and may stand for a MyISAM table. */
    @Override
    public boolean rollsBack(Session session, String table) throws SQLException {
        List<String> answers = MysqlCatalog.ask(session, table, """
                SELECT e.transactions FROM information_schema.tables t
                LEFT JOIN information_schema.engines e ON e.engine = t.engine
                WHERE t.table_schema = %s AND t.table_name = ?""");
        return !answers.isEmpty() && answers.stream().allMatch("YES"::equals);
    }

    static boolean hasTriggers(Session session, String table) throws SQLException {
        return !MysqlCatalog.ask(session, table, """
                SELECT trigger_name FROM information_schema.triggers
                WHERE event_object_schema = %s AND event_object_table = ?""").isEmpty();
    }

    /** Prepares on the server, since the driver would run a query to describe it. Empty if the server cannot. */
    private static Optional<List<Column>> prepare(Session session, String sql) throws SQLException {
        try (PreparedStatement statement =
                session.connection().unwrap(JdbcConnection.class).serverPrepareStatement(sql)) {
            return Optional.of(Column.all(statement.getMetaData()));
        } catch (SQLException e) {
            if (CANNOT_PREPARE.contains(e.getErrorCode())) {
                return Optional.empty();
            }
            throw e;
        }
    }
}
