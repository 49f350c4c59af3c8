package io.dataxosgi.plugin.sqlite;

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
import io.dataxosgi.kit.jdbc.read.ResultCursor;
import io.dataxosgi.kit.jdbc.split.SplitKey;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import io.dataxosgi.kit.jdbc.types.Capacity;
import io.dataxosgi.kit.jdbc.types.Encoder;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;
import org.sqlite.core.CoreStatement;

/** SQLite, through the driver that carries it. */
final class SqliteDialect implements Dialect {
    /** Text goes as its bytes, which may not be valid; the plus takes the affinity of CAST away again. */
    private static final String LITERAL =
            "CASE typeof(k) WHEN 'text' THEN '+CAST(X''' || hex(k) || ''' AS TEXT)' ELSE quote(k) END";

    /** Quotes and comments, in which a semicolon ends nothing. */
    private static final Pattern INERT =
            Pattern.compile("(?s)'[^']*+'|\"[^\"]*+\"|`[^`]*+`|\\[[^]]*+]|--[^\\n]*+|/\\*.*?\\*/");

    private static final Pattern SECOND_STATEMENT = Pattern.compile(";\\s*+[^\\s;]");
    private static final int SAMPLE_ROWS = 1000;

    private final List<Parameter<?>> parameters;
    private final Optional<DateUnit> unit;

    SqliteDialect() {
        this(List.of(), Optional.empty());
    }

    private SqliteDialect(List<Parameter<?>> parameters, Optional<DateUnit> unit) {
        this.parameters = parameters;
        this.unit = unit;
    }

    static SqliteDialect forReading() {
        return new SqliteDialect(List.of(DateUnit.PARAMETER), Optional.empty());
    }

    @Override
    public List<Parameter<?>> parameters() {
        return parameters;
    }

    @Override
    public Dialect configured(Config config) {
        return parameters.isEmpty()
                ? this
                : new SqliteDialect(parameters, config.find(DateUnit.PARAMETER).map(DateUnit::new));
    }

    @Override
    public String name() {
        return "SQLite";
    }

    @Override
    public Optional<String> urlProblem(JdbcUrl url) {
        return SqliteFile.problem(url);
    }

    @Override
    public boolean needsLogin() {
        return false;
    }

    @Override
    public String location(JdbcUrl url, Context context) {
        return SqliteFile.of(url, context).path().toString();
    }

    @Override
    public SqlConnection connect(JdbcUrl url, Properties login, SessionPurpose access, Context context) throws SQLException {
        return SqliteFile.of(url, context).open(access);
    }

    /** The driver's {@code execute} drops all but the first of several statements. */
    @Override
    public void execute(Statement statement, String sql) throws SQLException {
        statement.executeUpdate(sql);
    }

    @Override
    public void probe(Session session, String sql) throws SQLException {
        session.connection().prepareStatement(sql).close();
    }

    /** JDBC's metadata calls a column of no declared type numeric, which it is not. */
    @Override
    public List<Column> describe(Session session, String query) throws SQLException {
        if (SECOND_STATEMENT.matcher(INERT.matcher(query).replaceAll(" ")).find()) {
            throw new SQLException("SQLite would run only the first of its statements");
        }
        try (PreparedStatement statement = session.connection().prepareStatement(query)) {
            List<Column> columns = new ArrayList<>();
            for (Column column : Column.all(statement.getMetaData())) {
                String declared = statement
                        .unwrap(CoreStatement.class)
                        .pointer
                        .safeRun((database, pointer) -> database.column_decltype(pointer, columns.size()));
                String type = Objects.requireNonNullElse(declared, "").toLowerCase(Locale.ROOT);
                // A key of exactly this type is the row's number.
                boolean automatic = type.equals("integer");
                columns.add(
                        new Column(column.name(), type, column.size(), column.scale(), column.nullable(), automatic));
            }
            return columns;
        }
    }

    @Override
    public List<String> primaryKey(Session session, String table) throws SQLException {
        List<String> parts = TableNames.parts(table);
        return parts.size() == 1
                ? session.texts("SELECT name FROM pragma_table_info(?) WHERE pk > 0 ORDER BY pk", parts.get(0))
                : List.of();
    }

    @Override
    public Fault classify(SQLException error) {
        if (!(error instanceof SQLiteException failure)) {
            return Fault.OTHER;
        }
        return switch (failure.getResultCode()) {
            case SQLITE_CONSTRAINT_PRIMARYKEY, SQLITE_CONSTRAINT_UNIQUE, SQLITE_CONSTRAINT_ROWID -> Fault.DUPLICATE;
            case SQLITE_MISMATCH, SQLITE_TOOBIG, SQLITE_CONSTRAINT_DATATYPE -> Fault.BAD_VALUE;
            case SQLITE_ERROR ->
                String.valueOf(error.getMessage()).matches("(?s).*(syntax error|incomplete input).*")
                        ? Fault.SYNTAX
                        : Fault.OTHER;
            default -> error.getErrorCode() == SQLiteErrorCode.SQLITE_CONSTRAINT.code ? Fault.CONSTRAINT : Fault.OTHER;
        };
    }

    @Override
    public Optional<Snapshots> snapshots() {
        return Optional.of(new SqliteSnapshots());
    }

    @Override
    public Optional<GuaranteeSupport> safeguards() {
        return Optional.of(new SqliteGuarantees());
    }

    @Override
    public TableRules rules() {
        return new SqliteRules();
    }

    @Override
    public List<String> schemes() {
        return List.of("jdbc:sqlite:");
    }

    @Override
    public Schema.Column portable(Column column) {
        return SqliteTableTypes.portable(column);
    }

    @Override
    public Optional<TableDdl> tableTypes() {
        return Optional.of(new SqliteTableTypes());
    }

    @Override
    public List<String> tables(Session session) throws SQLException {
        return session.texts("SELECT name FROM sqlite_master WHERE type = 'table' AND substr(name, 1, 7) <> 'sqlite_'");
    }

    @Override
    public Optional<String> literal(String column, Column type) {
        return Optional.of("quote(" + column + ")");
    }

    @Override
    public Optional<String> normalTime(String value) {
        return Optional.of(SqliteKeys.normal(value));
    }

    @Override
    public String constant(String text, Column type, Context context) {
        return SqliteKeys.constant(text);
    }

    @Override
    public boolean hasOtherKey(Session session, InsertTarget target) throws SQLException {
        return !target.mode().key().isEmpty() || SqliteRules.hasUniqueIndex(session, target);
    }

    /** Without a journal, what a rollback does is not defined. */
    @Override
    public boolean rollsBack(Session session, String table) throws SQLException {
        return !session.texts("PRAGMA journal_mode").contains("off");
    }

    @Override
    public boolean hasStrictTypes() {
        return false;
    }

    @Override
    public Kind kind(Column column) {
        return SqliteTypes.kind(column.type());
    }

    @Override
    public Cursor open(Session session, String query, ReadOptions options) throws SQLException {
        ResultSet result = session.connection().createStatement().executeQuery(query);
        return new ResultCursor(result, column -> SqliteTypes.getter(column, options, unit, session.context()));
    }

    @Override
    public void checkValues(Session session, String query, boolean sameProduct) throws SQLException {
        List<Column> columns = describe(session, query);
        if (sameProduct || unit.isPresent() || columns.stream().noneMatch(SqliteTypes::isTemporal)) {
            return;
        }
        try (Statement statement = session.connection().createStatement()) {
            statement.setMaxRows(SAMPLE_ROWS);
            ResultSet rows = statement.executeQuery(query);
            while (rows.next()) {
                for (int i = 0; i < columns.size(); i++) {
                    if (SqliteTypes.isTemporal(columns.get(i)) && rows.getObject(i + 1) instanceof Number number) {
                        throw DateUnit.unknown(columns.get(i), number);
                    }
                }
            }
        }
    }

    /** SQLite keeps no statistics unless asked, but it counts by pages, which is quick. */
    @Override
    public SplitKey splitKey(Session session, String table, String key, Column type) throws SQLException {
        long rows = primaryKey(session, table).isEmpty()
                ? 0
                : session.query("SELECT count(*) FROM " + table, row -> row.getLong(1))
                        .get(0);
        return new SplitKey(
                key,
                key,
                LITERAL,
                key + " IS NULL",
                "random()",
                rows,
                (selection, fraction) -> selection.and("(random() & 4294967295) < " + fraction * 0x1p32));
    }

    @Override
    public List<Encoder> encoders(Session session, List<Column> columns) {
        return columns.stream().map(SqliteTypes::encoder).toList();
    }

    @Override
    public List<Capacity> capacities(Session session, String table, List<Column> columns) {
        return columns.stream().map(SqliteTypes::capacity).toList();
    }

    /** {@code OR IGNORE} would also pass over bad rows in silence. */
    @Override
    public String insert(Session session, InsertTarget target, String value) {
        String into = " INTO " + target.withColumns() + " " + target.values(value);
        return switch (target.mode().action()) {
            case INSERT -> "INSERT" + into;
            case IGNORE -> "INSERT" + into + InsertTarget.onConflict(List.of(), List.of());
            case REPLACE -> "REPLACE" + into;
            case UPDATE -> "INSERT" + into + InsertTarget.onConflict(target.mode().key(), target.names());
        };
    }
}
