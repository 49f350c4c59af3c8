package io.dataxosgi.plugin.sqlserver;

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
import io.dataxosgi.kit.jdbc.sql.TableNames;
import io.dataxosgi.kit.jdbc.types.Binder;
import io.dataxosgi.kit.jdbc.types.Capacity;
import io.dataxosgi.kit.jdbc.types.Encoder;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.kit.jdbc.vendor.CharacterRepertoire;
import io.dataxosgi.kit.jdbc.write.Merge;
import io.dataxosgi.kit.jdbc.write.RowEncoder;
import io.dataxosgi.kit.jdbc.write.RowLoader;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Microsoft SQL Server, with bulk copy. */
class SqlserverDialect implements Dialect {
    private static final int DENIED = 229;
    private static final int VERSION_2012 = 11;

    /** Others may depend on what the statements before them make. */
    private static final Pattern DATA_STATEMENT =
            Pattern.compile("(?is)\\s*(select|insert|update|delete|merge|truncate)\\b.*");

    private static final Pattern CALL_OR_TEMPORARY_TABLE =
            Pattern.compile("(?i)(^|;|nocount on)\\s*(exec(ute)?\\b|\\{)|\\b(into|table)\\s+\\[?#");

    @Override
    public String name() {
        return "SQL Server";
    }

    @Override
    public TableRules rules() {
        return new DriverRules() {
            /** This is a row's version, and no time. */
            @Override
            protected boolean isFilledByServer(String type) {
                return type.equals("timestamp");
            }
        };
    }

    @Override
    public List<String> schemes() {
        return List.of("jdbc:sqlserver:");
    }

    @Override
    public Optional<String> urlProblem(JdbcUrl url) {
        return url.text().startsWith("jdbc:sqlserver://")
                ? Optional.empty()
                : Optional.of("is not a URL of SQL Server; write jdbc:sqlserver://HOST:1433;databaseName=DATABASE");
    }

    @Override
    public SqlConnection connect(JdbcUrl url, Properties login, SessionPurpose access, Context context) throws SQLException {
        return SqlserverConnector.connect(url, login);
    }

    /** Without the warnings a long text is cut in silence, and with XACT_ABORT a bad row ends the transaction. */
    @Override
    public void pinSettings(Session session, SessionPurpose access) throws SQLException {
        if (access == SessionPurpose.LOAD) {
            session.execute("SET ANSI_WARNINGS ON; SET XACT_ABORT OFF; SET NUMERIC_ROUNDABORT OFF");
        }
    }

    @Override
    public void checkWriter(Session session, WriteMode mode, List<String> scripts) throws SQLException {
        if (session.context().guarantee() == Guarantee.ATOMIC && !describesResults(session)) {
            throw new SQLException("an atomic load needs SQL Server 2012; give \"guarantee\": \"resumable\"");
        }
    }

    /** The functions that describe a result came with SQL Server 2012. */
    boolean describesResults(Session session) throws SQLException {
        return session.connection().getMetaData().getDatabaseMajorVersion() >= VERSION_2012;
    }

    /** The limit of the server, and those of Azure. */
    @Override
    public boolean isFull(SQLException error) {
        return error.getErrorCode() == 17809 || error.getErrorCode() == 10928 || error.getErrorCode() == 10929;
    }

    @Override
    public void probe(Session session, String sql) throws SQLException {
        if (DATA_STATEMENT.matcher(sql).matches() && describesResults(session)) {
            session.texts("EXEC sp_describe_first_result_set ?", sql);
        }
    }

    /** A statement with NULL for each value would not compile for an identity, or in a MERGE. */
    @Override
    public void probeInsert(Session session, InsertTarget target) throws SQLException {
        insert(session, target, "?");
        if (session.texts("SELECT HAS_PERMS_BY_NAME(?, 'OBJECT', 'INSERT')", target.table())
                .contains("0")) {
            throw new SQLException("the INSERT permission is missing", "42000", DENIED);
        }
    }

    /** The driver's own way leaves FMTONLY on after an error, and the session would then skip all that follows. */
    @Override
    public List<Column> describe(Session session, String query) throws SQLException {
        try (PreparedStatement statement = session.connection().prepareStatement("EXEC sp_executesql ?")) {
            statement.setNString(1, "SET FMTONLY ON; " + query);
            ResultSet result = firstResult(statement, statement.execute());
            return result == null ? List.of() : Column.all(result.getMetaData());
        } catch (SQLException e) {
            if (mustRunToBeDescribed(query) && classify(e) != Fault.CONNECTION) {
                return List.of();
            }
            throw e;
        }
    }

    /** Under FMTONLY no temporary table is made, also not in a procedure, and JDBC's escape for a call is not known. */
    static boolean mustRunToBeDescribed(String query) {
        return CALL_OR_TEMPORARY_TABLE.matcher(query).find();
    }

    @Override
    public List<String> primaryKey(Session session, String table) throws SQLException {
        return CatalogName.primaryKey(session.connection(), table);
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

    @Override
    public String firstRows(String query, int count) {
        return "SELECT TOP " + count + query.substring("SELECT".length());
    }

    /** There are no row values here. */
    @Override
    public String among(List<String> columns, List<List<String>> keys) {
        if (columns.size() == 1) {
            return Dialect.super.among(columns, keys);
        }
        List<String> names =
                IntStream.range(0, columns.size()).mapToObj(i -> "datax_" + i).toList();
        return "EXISTS (SELECT 1 FROM (VALUES "
                + keys.stream().map(key -> "(" + String.join(", ", key) + ")").collect(joining(", ")) + ") datax_keys ("
                + String.join(", ", names) + ") WHERE "
                + IntStream.range(0, names.size())
                        .mapToObj(i -> names.get(i) + " = " + columns.get(i))
                        .collect(joining(" AND "))
                + ")";
    }

    @Override
    public Kind kind(Column column) {
        return SqlserverTypes.kind(column);
    }

    @Override
    public Schema.Column portable(Column column) {
        return SqlserverTableTypes.portable(column);
    }

    @Override
    public Optional<TableDdl> tableTypes() {
        return Optional.of(new SqlserverTableTypes());
    }

    @Override
    public Optional<Snapshots> snapshots() {
        return Optional.of(new SqlserverSnapshots());
    }

    @Override
    public Optional<GuaranteeSupport> safeguards() {
        return Optional.of(new SqlserverGuarantees());
    }

    @Override
    public Cursor open(Session session, String query, ReadOptions options) throws SQLException {
        Statement statement = session.connection().createStatement();
        statement.setFetchSize(options.fetchSize());
        ResultSet result = firstResult(statement, statement.execute(query));
        if (result == null) {
            throw new SQLException("it gives no rows");
        }
        return new TypedCursor(result, column -> SqlserverTypes.getter(column, options));
    }

    @Override
    public KeyOrder splitKey(Session session, String table, String key, Column type) throws SQLException {
        Kind kind = kind(type);
        boolean text = kind == Kind.TEXT && !SqlserverTypes.isGuid(type);
        String literal = switch (kind) {
            case BOOLEAN, FLOAT, DOUBLE -> "k";
            default ->
                literal("k", type)
                        .orElseThrow(() -> new SQLException("SQL Server has no order for the type " + type.type()));
        };
        if (text && !type.type().startsWith("n")) {
            // Against a Unicode constant, the key's index would be of no use.
            literal = literal.replace("N''", "''");
        }
        SplitKey cuts = new SplitKey(
                key,
                text ? "LEFT(" + key + ", 64)" : key,
                literal,
                key + " IS NULL",
                "NEWID()",
                estimatedRows(session, table),
                (rows, fraction) -> rows.from(rows.table() + " TABLESAMPLE ("
                        + BigDecimal.valueOf(100 * fraction).toPlainString() + " PERCENT)"));
        return EnumSet.of(Kind.LONG, Kind.DECIMAL, Kind.DATE, Kind.DATE_TIME).contains(kind) ? cuts : cuts.inexact();
    }

    /** 0 for anything but a table of this database. */
    long estimatedRows(Session session, String table) throws SQLException {
        return TableNames.parts(table).size() > 2
                ? 0
                : session.query(
                                "SELECT SUM(p.rows) FROM sys.partitions p WHERE p.object_id = OBJECT_ID(?, 'U') AND p.index_id < 2",
                                row -> row.getLong(1),
                                table)
                        .get(0);
    }

    @Override
    public Optional<String> literal(String column, Column type) {
        return Optional.ofNullable(
                switch (kind(type)) {
                    case LONG, DECIMAL -> column;
                    // A backslash at the end of a line would join it to the next.
                    case TEXT ->
                        SqlserverTypes.isGuid(type) || type.type().contains("char")
                                ? "('N''' + REPLACE(REPLACE(CAST(" + column
                                        + " AS nvarchar(4000)), '''', ''''''), '\\', '\\'' + N''') + '''')"
                                : null;
                    case BYTES ->
                        type.type().matches("(var)?binary|timestamp")
                                ? "CONVERT(varchar(8000), CAST(" + column + " AS varbinary(2000)), 1)"
                                : null;
                    case DATE, TIME, INSTANT -> "('''' + " + watermark(column, type) + " + '''')";
                    case DATE_TIME ->
                        SqlserverTypes.isCoarse(type)
                                ? "('CAST(CAST(''' + " + watermark(column, type)
                                        + " + ''' AS datetime2(7)) AS datetime)')"
                                : "('''' + " + watermark(column, type) + " + '''')";
                    default -> null;
                });
    }

    @Override
    public String watermark(String value, Column type) {
        return switch (kind(type)) {
            case DATE, TIME -> "CAST(" + value + " AS varchar(40))";
            case DATE_TIME -> "CAST(CAST(" + value + " AS datetime2(7)) AS varchar(40))";
            case INSTANT -> "REPLACE(REPLACE(CAST(" + value + " AS varchar(40)), ' +', '+'), ' -', '-')";
            default -> value;
        };
    }

    @Override
    public String constant(String text, Column type, Context context) {
        return SqlserverTypes.constant(text, type, context::instantOf);
    }

    @Override
    public List<Encoder> encoders(Session session, List<Column> columns) {
        return columns.stream()
                .map(column -> SqlserverTypes.encoder(column, session.context()))
                .toList();
    }

    @Override
    public List<Capacity> capacities(Session session, String table, List<Column> columns) {
        return columns.stream()
                .map(column -> CharacterRepertoire.ofSqlserver(SqlserverTypes.capacity(column), session, table, column))
                .toList();
    }

    @Override
    public Binder binder(Column column) {
        return SqlserverTypes.binder(column);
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
    public boolean isWholeKey(Session session, CatalogName table, String index, List<String> columns)
            throws SQLException {
        String database = quote(String.valueOf(table.catalog())) + ".";
        List<String> filters = session.texts(
                "SELECT CASE WHEN has_filter = 0 THEN '' ELSE filter_definition END FROM " + database + "sys.indexes"
                        + " WHERE is_disabled = 0 AND name = ? AND object_id = OBJECT_ID(?)",
                index,
                database + quote(String.valueOf(table.schema())) + "." + quote(table.table()));
        return filters.size() == 1 && filters.get(0) != null && leavesOutOnlyNulls(filters.get(0), columns);
    }

    /** That is how a key comes to take many nulls here, and no null matches in a MERGE. */
    static boolean leavesOutOnlyNulls(String filter, List<String> columns) {
        String rest = filter;
        for (String column : columns) {
            rest = rest.replace("[" + column.replace("]", "]]") + "] IS NOT NULL", "");
        }
        return rest.replace("AND", "").matches("[\\s()]*");
    }

    @Override
    public String insert(Session session, InsertTarget target, String value) throws SQLException {
        Optional<Merge> merge = Merge.into(session, target);
        if (merge.isEmpty()) {
            return "INSERT INTO " + target.withColumns() + " " + target.values(value);
        }
        List<String> values = new ArrayList<>();
        for (int i = 0; i < target.columns().size(); i++) {
            values.add(merge.get().isKey(i) ? asKey(session, target, i, value) : value);
        }
        return merge.get()
                        .using("(VALUES (" + String.join(", ", values) + ")) datax_new ("
                                + String.join(", ", merge.get().sourceNames()) + ")")
                + ";";
    }

    /** Against a Unicode value, the index of a {@code varchar} key would be of no use. */
    private String asKey(Session session, InsertTarget target, int column, String value) throws SQLException {
        if (!target.columns().get(column).type().matches("(var)?char") || !describesResults(session)) {
            return value;
        }
        String collation = session.texts(
                        "SELECT collation_name FROM sys.dm_exec_describe_first_result_set(?, NULL, 0)",
                        "SELECT " + target.names().get(column) + " FROM " + target.table())
                .get(0);
        return "CAST(" + value + " COLLATE " + collation + " AS varchar(8000))";
    }

    @Override
    public PreparedStatement prepareInsert(Session session, InsertTarget target) throws SQLException {
        Optional<String> set = identityInsert(target);
        if (set.isPresent()) {
            session.execute(set.get() + " ON");
        }
        return Dialect.super.prepareInsert(session, target);
    }

    @Override
    public Optional<RowLoader> bulkLoad(Session session, InsertTarget target, RowEncoder encoder) throws SQLException {
        // A bulk copy does not count the rows that such an index passes over.
        boolean ignoresKeys = !session.texts(
                        "SELECT name FROM sys.indexes WHERE object_id = OBJECT_ID(?) AND ignore_dup_key = 1",
                        target.table())
                .isEmpty();
        return ignoresKeys ? Optional.empty() : BulkCopy.ifPlain(session, target, encoder);
    }

    /** The start of the statement that lets a job's own numbers into an identity column, if it writes one. */
    static Optional<String> identityInsert(InsertTarget target) {
        return target.columns().stream().anyMatch(Column::automatic)
                ? Optional.of("SET IDENTITY_INSERT " + target.table())
                : Optional.empty();
    }

    /** A batch may count changed rows before it gives any. */
    private static @Nullable ResultSet firstResult(Statement statement, boolean isResult) throws SQLException {
        boolean found = isResult;
        while (!found && statement.getUpdateCount() != -1) {
            found = statement.getMoreResults();
        }
        return found ? statement.getResultSet() : null;
    }
}
