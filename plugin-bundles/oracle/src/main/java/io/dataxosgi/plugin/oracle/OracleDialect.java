package io.dataxosgi.plugin.oracle;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.catalog.CatalogName;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.DriverRules;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.catalog.TableDdl;
import io.dataxosgi.kit.jdbc.catalog.TableRules;
import io.dataxosgi.kit.jdbc.catalog.WriteMode;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.SessionPurpose;
import io.dataxosgi.kit.jdbc.connect.Snapshots;
import io.dataxosgi.kit.jdbc.connect.SqlConnection;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.dialect.GuaranteeSupport;
import io.dataxosgi.kit.jdbc.read.Cursor;
import io.dataxosgi.kit.jdbc.read.TypedCursor;
import io.dataxosgi.kit.jdbc.split.KeyOrder;
import io.dataxosgi.kit.jdbc.split.SplitKey;
import io.dataxosgi.kit.jdbc.sql.Selection;
import io.dataxosgi.kit.jdbc.sql.ValueText;
import io.dataxosgi.kit.jdbc.types.Binder;
import io.dataxosgi.kit.jdbc.types.Capacity;
import io.dataxosgi.kit.jdbc.types.Encoder;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.kit.jdbc.types.TypedValues;
import io.dataxosgi.kit.jdbc.vendor.CharacterRepertoire;
import io.dataxosgi.kit.jdbc.vendor.EmptyAsNull;
import io.dataxosgi.kit.jdbc.write.Merge;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Oracle Database. Its driver sends a batch of inserts as one array, which is the bulk path. */
class OracleDialect implements Dialect {
    /** To have anything else checked, Oracle would run it. */
    private static final Pattern DATA_STATEMENT = Pattern.compile("(?is)\\s*(select|insert|update|delete|merge)\\b.*");

    /** A statement that may run still has no plan without rights on a view's own tables, or without a plan table. */
    private static final Set<Integer> NO_PLAN = Set.of(1039, 2402, 2403, 2404);

    private static final int LONGEST_LIST = 1000;
    private static final String SECONDS = "YYYY-MM-DD HH24:MI:SS";
    private static final DateTimeFormatter NANOSECONDS =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSSSSS", Locale.ROOT);

    @Override
    public String name() {
        return "Oracle";
    }

    @Override
    public TableRules rules() {
        return new DriverRules();
    }

    @Override
    public List<String> schemes() {
        return List.of("jdbc:oracle:");
    }

    @Override
    public Optional<String> urlProblem(JdbcUrl url) {
        return url.text().startsWith("jdbc:oracle:thin:")
                ? Optional.empty()
                : Optional.of("is not a URL of Oracle's thin driver; write jdbc:oracle:thin:@//HOST:1521/SERVICE");
    }

    @Override
    public SqlConnection connect(JdbcUrl url, Properties login, SessionPurpose access, Context context) throws SQLException {
        return OracleConnector.connect(url, login, context.namedZone().orElse(ZoneOffset.UTC));
    }

    @Override
    public void execute(Statement statement, String sql) throws SQLException {
        statement.execute(sql);
    }

    @Override
    public void probe(Session session, String sql) throws SQLException {
        try {
            if (DATA_STATEMENT.matcher(sql).matches()) {
                session.execute("EXPLAIN PLAN FOR " + sql);
            }
        } catch (SQLException e) {
            if (!NO_PLAN.contains(e.getErrorCode())) {
                throw e;
            }
        }
    }

    @Override
    public List<String> primaryKey(Session session, String table) throws SQLException {
        return CatalogName.primaryKey(session.connection(), table);
    }

    /** The catalog would otherwise list the tables of every user. Those in the recycle bin are left out. */
    @Override
    public List<String> tables(Session session) throws SQLException {
        return session.texts(
                "SELECT table_name FROM all_tables WHERE owner = ? AND nested = 'NO' AND secondary = 'N' AND dropped = 'NO' AND iot_name IS NULL",
                session.connection().getSchema());
    }

    @Override
    public Fault classify(SQLException error) {
        return OracleErrors.classify(error);
    }

    /** The limits on sessions, on processes and on a user's sessions, and a listener with no process to offer. */
    @Override
    public boolean isFull(SQLException error) {
        return Set.of(18, 20, 2391, 12516, 12519, 12520).contains(error.getErrorCode());
    }

    @Override
    public String firstRows(String query, int count) {
        return "SELECT * FROM (" + query + ") WHERE ROWNUM <= " + count;
    }

    @Override
    public String among(List<String> columns, List<List<String>> keys) {
        StringJoiner lists = new StringJoiner(" OR ");
        for (int from = 0; from < keys.size(); from += LONGEST_LIST) {
            lists.add(Dialect.super.among(columns, keys.subList(from, Math.min(keys.size(), from + LONGEST_LIST))));
        }
        return lists.toString();
    }

    @Override
    public String extensible(Selection rows) {
        return rows.columns().strip().equals("*") ? rows.table() + ".*" : rows.columns();
    }

    @Override
    public Selection hinted(Selection rows, Config config) {
        return OracleReading.apply(rows, config);
    }

    @Override
    public Kind kind(Column column) {
        return OracleMappings.kind(column);
    }

    @Override
    public Schema.Column portable(Column column) {
        return OracleTableTypes.portable(column);
    }

    @Override
    public Optional<TableDdl> tableTypes() {
        return Optional.of(new OracleTableTypes());
    }

    @Override
    public Optional<Snapshots> snapshots() {
        return Optional.of(new OracleSnapshots());
    }

    /** An invisible column has no position. */
    @Override
    public List<String> withInvisible(Session session, String table) throws SQLException {
        Optional<CatalogName> name = CatalogName.of(session.connection(), table);
        if (name.isEmpty()) {
            return List.of();
        }
        String[] parts = {String.valueOf(name.get().schema()), name.get().table()};
        String query =
                "SELECT column_name FROM all_tab_cols WHERE owner = ? AND table_name = ? AND user_generated = 'YES'";
        return session.texts(query + " AND hidden_column = 'YES'", parts).isEmpty()
                ? List.of()
                : session.texts(query + " ORDER BY column_id, internal_column_id", parts);
    }

    @Override
    public Optional<GuaranteeSupport> safeguards() {
        return Optional.of(new OracleGuarantees());
    }

    @Override
    public Cursor open(Session session, String query, ReadOptions options) throws SQLException {
        Statement statement = session.connection().createStatement();
        statement.setFetchSize(options.fetchSize());

        return new TypedCursor(
                statement.executeQuery(query),
                column -> TypedValues.getter(column, kind(OracleMappings.supported(column)), options));
    }

    @Override
    public KeyOrder splitKey(Session session, String table, String key, Column type) throws SQLException {
        Kind kind = kind(type);
        String literal = switch (kind) {
            // NaN and the infinities have no constant of this form.
            case FLOAT, DOUBLE -> "CASE WHEN k BETWEEN -1e125 AND 1e125 THEN k END";
            case BOOLEAN -> "k";
            default ->
                literal("k", type)
                        .orElseThrow(() -> new SQLException("Oracle cannot be split by the type " + type.type()));
        };
        SplitKey cuts = new SplitKey(
                key,
                kind == Kind.TEXT ? "SUBSTR(" + key + ", 1, 64)" : key,
                literal,
                key + " IS NULL",
                "DBMS_RANDOM.VALUE()",
                estimatedRows(session, table),
                (rows, fraction) -> rows.from(rows.table() + " SAMPLE ("
                        + BigDecimal.valueOf(Math.max(1e-5, 100 * fraction)).toPlainString() + ")"));
        // Text sorts by NLS_SORT, and compares by NLS_COMP.
        return kind == Kind.LONG || kind == Kind.DECIMAL || kind == Kind.DATE_TIME ? cuts : cuts.inexact();
    }

    /** From the optimizer's statistics; 0 for anything but a table that has some. */
    long estimatedRows(Session session, String table) throws SQLException {
        Optional<CatalogName> name = CatalogName.of(session.connection(), table);
        if (name.isEmpty()) {
            return 0;
        }
        return session
                .query(
                        "SELECT num_rows FROM all_tables WHERE owner = ? AND table_name = ?",
                        row -> row.getLong(1),
                        String.valueOf(name.get().schema()),
                        name.get().table())
                .stream()
                .findFirst()
                .orElse(0L);
    }

    @Override
    public Optional<String> literal(String column, Column type) {
        return Optional.ofNullable(
                switch (OracleMappings.isLob(type) ? Kind.NULL : kind(type)) {
                    // The driver spells a number the same in every language.
                    case LONG, DECIMAL -> column;
                    case TEXT ->
                        type.type().matches("rowid|.*char.*")
                                ? "'"
                                        + (type.type().startsWith("n")
                                                ? "UNISTR(''' || REPLACE(ASCIISTR(" + column
                                                        + "), '''', '''''') || ''')'"
                                                : "''' || REPLACE(" + column + ", '''', '''''') || ''''")
                                : null;
                    case BYTES -> "'HEXTORAW(''' || RAWTOHEX(" + column + ") || ''')'";
                    // Against a TIMESTAMP, the index of a DATE would be of no use.
                    case DATE_TIME ->
                        OracleMappings.isDate(type)
                                ? converted("TO_DATE", column, "S" + SECONDS)
                                : converted("TO_TIMESTAMP", column, "S" + SECONDS + ".FF9");
                    case INSTANT ->
                        "'TIMESTAMP ''' || TO_CHAR(" + column + " AT TIME ZONE 'UTC', '" + SECONDS
                                + ".FF9') || ' +00:00'''";
                    default -> null;
                });
    }

    @Override
    public String watermark(String value, Column type) {
        return switch (kind(type)) {
            case DATE_TIME -> "TO_CHAR(" + value + ", '" + SECONDS + (OracleMappings.isDate(type) ? "" : ".FF9") + "')";
            case INSTANT -> "TO_CHAR(" + value + " AT TIME ZONE 'UTC', '" + SECONDS + ".FF9\"Z\"')";
            default -> value;
        };
    }

    @Override
    public String constant(String text, Column type, Context context) {
        if (kind(type) == Kind.INSTANT) {
            return "TIMESTAMP '"
                    + NANOSECONDS.format(
                            ValueText.instant(text, context::instantOf).atOffset(ZoneOffset.UTC)) + " +00:00'";
        }
        if (kind(type) != Kind.DATE_TIME) {
            return "'" + text + "'";
        }
        String timestamp = "TIMESTAMP '" + NANOSECONDS.format(ValueText.local(text)) + "'";
        return OracleMappings.isDate(type) ? "CAST(" + timestamp + " AS DATE)" : timestamp;
    }

    @Override
    public List<Encoder> encoders(Session session, List<Column> columns) {
        return columns.stream()
                .map(column -> OracleMappings.encoder(column, session.context()))
                .toList();
    }

    @Override
    public List<Capacity> capacities(Session session, String table, List<Column> columns) {
        return columns.stream()
                .map(column -> EmptyAsNull.of(
                        CharacterRepertoire.ofOracle(OracleMappings.capacity(column), session, column), kind(column)))
                .toList();
    }

    @Override
    public Binder binder(Column column) {
        return OracleMappings.binder(column);
    }

    @Override
    public boolean supports(WriteMode.Action action) {
        return action != WriteMode.Action.REPLACE;
    }

    @Override
    public boolean hasOtherKey(Session session, InsertTarget target) throws SQLException {
        return Merge.into(session, target).isPresent();
    }

    @Override
    public String insert(Session session, InsertTarget target, String value) throws SQLException {
        return Merge.into(session, target)
                .map(merge -> merge.using(oneRow(target.columns(), merge.sourceNames(), value)))
                .orElse("INSERT INTO " + target.withColumns() + " " + target.values(value));
    }

    /** A date is bound as a TIMESTAMP, against which the index of a DATE key would be of no use. */
    static String oneRow(List<Column> columns, List<String> names, String value) {
        return IntStream.range(0, names.size())
                .mapToObj(i -> (OracleMappings.isDate(columns.get(i)) ? "CAST(" + value + " AS DATE)" : value) + " "
                        + names.get(i))
                .collect(joining(", ", "(SELECT ", " FROM DUAL) datax_new"));
    }

    private static String converted(String function, String column, String format) {
        return "'" + function + "(''' || TRIM(TO_CHAR(" + column + ", '" + format + "')) || ''', ''" + format + "'')'";
    }
}
