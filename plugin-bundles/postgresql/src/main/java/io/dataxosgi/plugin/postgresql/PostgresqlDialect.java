package io.dataxosgi.plugin.postgresql;

import io.dataxosgi.kit.jdbc.catalog.Column;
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
import io.dataxosgi.kit.jdbc.read.ResultCursor;
import io.dataxosgi.kit.jdbc.split.SplitKey;
import io.dataxosgi.kit.jdbc.types.Capacity;
import io.dataxosgi.kit.jdbc.types.Encoder;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.kit.jdbc.vendor.Inheritance;
import io.dataxosgi.kit.jdbc.vendor.PostgresqlNames;
import io.dataxosgi.kit.jdbc.vendor.PostgresqlSnapshots;
import io.dataxosgi.kit.jdbc.write.RowEncoder;
import io.dataxosgi.kit.jdbc.write.RowLoader;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** PostgreSQL, with COPY in both directions. */
final class PostgresqlDialect implements Dialect {
    private static final Pattern URL = Pattern.compile("jdbc:postgresql:(//[^/@]*/)?[^/]*");
    private static final Pattern EXPLAINABLE =
            Pattern.compile("(?is)\\s*(select|insert|update|delete|merge)\\b[^;]*;?\\s*");
    private static final Pattern TRUNCATE = Pattern.compile("(?is)\\s*truncate\\s+(?:table\\s+)?([^\\s;]+).*");
    private static final String NO_RIGHT = "42501";
    private static final Pattern POOL_IS_FULL = Pattern.compile("no more connections allowed|query_wait_timeout");

    private static final Parameter<Boolean> TRANSACTION_POOLING = Parameter.flag(
            "transactionPooling",
            "Whether a pooler may give each transaction another server connection. By default, any pooler is taken to.");

    private final Optional<Boolean> pooling;

    PostgresqlDialect() {
        this(Optional.empty());
    }

    private PostgresqlDialect(Optional<Boolean> pooling) {
        this.pooling = pooling;
    }

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(TRANSACTION_POOLING);
    }

    @Override
    public Dialect configured(Config config) {
        return new PostgresqlDialect(config.find(TRANSACTION_POOLING));
    }

    @Override
    public String name() {
        return "PostgreSQL";
    }

    @Override
    public Optional<String> urlProblem(JdbcUrl url) {
        return URL.matcher(url.base()).matches()
                ? Optional.empty()
                : Optional.of("is not a URL of PostgreSQL; write jdbc:postgresql://HOST:PORT/DATABASE");
    }

    @Override
    public SqlConnection connect(JdbcUrl url, Properties login, SessionPurpose access, Context context) throws SQLException {
        return PostgresqlConnector.connect(url, login, pooling, access, context);
    }

    @Override
    public void setUp(Session session, String sql) throws SQLException {
        Optional<PoolerSession> pooled = PoolerSession.of(session.connection());
        if (pooled.isPresent()) {
            pooled.get().checkSetUp(sql);
        }
        session.execute(sql);
    }

    @Override
    public void checkWriter(Session session, WriteMode mode, List<String> scripts) throws SQLException {
        if (mode.action() != WriteMode.Action.INSERT && !ServerInfo.isAtLeast(session.connection(), 9, 5)) {
            throw new SQLException("this writeMode needs ON CONFLICT, which came with PostgreSQL 9.5; give"
                    + " \"writeMode\": \"insert\" and a staging table, and merge that in postSql");
        }
        Optional<PoolerSession> pooled = PoolerSession.of(session.connection());
        if (pooled.isPresent()) {
            pooled.get().checkScripts(scripts);
        }
        // A server that only resembles PostgreSQL would otherwise fail here in a task, after preSql.
        new PostgresqlCatalog(session, "pg_catalog.pg_class").copying();
    }

    @Override
    public boolean isFull(SQLException error) {
        return Dialect.super.isFull(error)
                || ("08P01".equals(error.getSQLState())
                        && POOL_IS_FULL
                                .matcher(String.valueOf(error.getMessage()))
                                .find());
    }

    /** The driver reads no notices during a COPY, so a trigger that sent many would block it. */
    @Override
    public void pinSettings(Session session, SessionPurpose access) throws SQLException {
        PostgresqlConnector.pin(
                session.connection(),
                "SET extra_float_digits = 3; SET bytea_output = hex; SET IntervalStyle = postgres;"
                        + " SET client_min_messages = error");
    }

    /** As JSON, since a server before 9.5 has no column for row security. */
    @Override
    public boolean showsAllRows(Session session, String table) throws SQLException {
        return !session.texts("""
                SELECT 1 FROM pg_class c WHERE oid = ?::text::regclass AND relkind IN ('r', 'p') AND NOT relhasrules
                  AND row_to_json(c) ->> 'relrowsecurity' IS DISTINCT FROM 'true'""", table).isEmpty();
    }

    @Override
    public void probe(Session session, String sql) throws SQLException {
        if (EXPLAINABLE.matcher(sql).matches()) {
            session.execute("EXPLAIN " + sql);
            return;
        }
        parse(session, sql);
        Matcher truncate = TRUNCATE.matcher(sql);
        if (truncate.matches() && new PostgresqlCatalog(session, truncate.group(1)).mayNotTruncate()) {
            throw new SQLException("permission denied to truncate " + truncate.group(1), NO_RIGHT);
        }
    }

    @Override
    public List<Column> describe(Session session, String query) throws SQLException {
        Optional<List<Column>> columns = describeAsSubquery(session, query, false);
        return columns.isPresent() ? columns.get() : parse(session, query);
    }

    @Override
    public List<Column> describeTypes(Session session, String query) throws SQLException {
        Optional<List<Column>> columns = describeAsSubquery(session, query, true);
        return columns.isPresent() ? columns.get() : parse(session, query);
    }

    @Override
    public List<Column> describeTable(Session session, String table, String query) throws SQLException {
        return PostgresqlNames.isPlain(table)
                ? new PostgresqlCatalog(session, table).complete(describeTypes(session, query))
                : describe(session, query);
    }

    @Override
    public List<String> primaryKey(Session session, String table) throws SQLException {
        return new PostgresqlCatalog(session, table).primaryKey();
    }

    @Override
    public Fault classify(SQLException error) {
        return switch (Objects.requireNonNullElse(error.getSQLState(), "")) {
            case "40P01" -> Fault.CONFLICT;
            // The server ends the session, is starting or stopping, or has too many.
            case "57P01", "57P02", "57P03", "57P05", "25P03", "53300" -> Fault.CONNECTION;
            // A value too large for an index.
            case "54000" -> Fault.BAD_VALUE;
            // A trigger's RAISE EXCEPTION.
            case "P0001" -> Fault.CONSTRAINT;
            case "42601" -> Fault.SYNTAX;
            case NO_RIGHT -> brokeRowSecurity(error) ? Fault.CONSTRAINT : Fault.DENIED;
            default -> Fault.ofSqlState(error);
        };
    }

    /** A table that has no statistics yet is new, and most likely as it was loaded. */
    @Override
    public boolean isStoredInOrder(Session session, String table, Column key) throws SQLException {
        return new PostgresqlCatalog(session, table).keysInRuns(true).contains(key.name());
    }

    /** The planner takes rows that lie in a few interleaved runs, as parallel loads leave them, for scattered, and sorts. */
    @Override
    public Optional<String> favourOrder(Session session, String table, Column key) throws SQLException {
        if (!new PostgresqlCatalog(session, table).keysInRuns(false).contains(key.name())) {
            return Optional.empty();
        }
        session.execute("SET enable_sort = off");
        return Optional.of("RESET enable_sort");
    }

    @Override
    public boolean reusesConnections() {
        return true;
    }

    @Override
    public Optional<Snapshots> snapshots() {
        return Optional.of(new PostgresqlSnapshots() {
            @Override
            protected int greetedBy(Session session) throws SQLException {
                return session.connection().unwrap(PGConnection.class).getBackendPID();
            }
        });
    }

    @Override
    public Map<String, List<String>> partitions(Session session) throws SQLException {
        return Inheritance.partitions(session);
    }

    @Override
    public Map<String, String> ownRows(Session session, List<String> tables) throws SQLException {
        return Inheritance.ownRows(session, tables);
    }

    @Override
    public Optional<GuaranteeSupport> safeguards() {
        return Optional.of(new PostgresqlGuarantees());
    }

    @Override
    public TableRules rules() {
        return new PostgresqlRules();
    }

    @Override
    public List<String> schemes() {
        return List.of("jdbc:postgresql:");
    }

    @Override
    public Schema.Column portable(Column column) {
        return PostgresqlTableTypes.portable(column);
    }

    @Override
    public Optional<TableDdl> tableTypes() {
        return Optional.of(new PostgresqlTableTypes());
    }

    /** A partition is read through its parent. */
    @Override
    public List<String> tables(Session session) throws SQLException {
        return session.texts("SELECT relname FROM pg_class WHERE relkind IN ('r', 'p')"
                + (ServerInfo.isAtLeast(session.connection(), 10, 0) ? " AND NOT relispartition" : "")
                + " AND relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())");
    }

    @Override
    public Optional<RowLoader> bulkUpsert(Session session, InsertTarget target, RowEncoder encoder) throws SQLException {
        return UpsertLoader.ifAllowed(session, target, encoder);
    }

    @Override
    public Optional<String> literal(String column, Column type) {
        return Optional.of("quote_literal(" + column + ")");
    }

    @Override
    public Kind kind(Column column) {
        return PostgresqlTypes.kind(column);
    }

    @Override
    public Cursor open(Session session, String query, ReadOptions options) throws SQLException {
        Optional<Cursor> copy = options.bulk() ? copy(session, query, options) : Optional.empty();
        if (copy.isPresent()) {
            return copy.get();
        }
        // Outside a transaction the driver would fetch all rows at once.
        session.connection().setAutoCommit(false);
        Statement statement = session.connection().createStatement();
        statement.setFetchSize(options.fetchSize());
        ResultSet result = statement.executeQuery(query);
        Money money = Money.of(session, Column.all(result.getMetaData()));
        return new ResultCursor(
                result, column -> ResultCursor.Getter.raw(PostgresqlTypes.decoder(money.sized(column), options)));
    }

    @Override
    public SplitKey splitKey(Session session, String table, String key, Column type) throws SQLException {
        boolean samplesPages = ServerInfo.isAtLeast(session.connection(), 9, 5);
        return new SplitKey(
                key,
                key,
                "quote_literal(k) || '::' || format_type(pg_typeof(k), -1)",
                // Unlike IS NULL, this does not match a composite of nulls, which the ranges hold.
                key + " IS NOT DISTINCT FROM NULL",
                "random()",
                new PostgresqlCatalog(session, table).estimatedRows(),
                (rows, fraction) -> samplesPages
                        ? rows.from(table + " TABLESAMPLE SYSTEM (" + 100 * fraction + ")")
                        : rows.and("random() < " + fraction));
    }

    @Override
    public List<Encoder> encoders(Session session, List<Column> columns) throws SQLException {
        Money money = Money.of(session, columns);
        return columns.stream()
                .map(column -> PostgresqlTypes.encoder(column, money, session.context()))
                .toList();
    }

    @Override
    public List<Capacity> capacities(Session session, String table, List<Column> columns) throws SQLException {
        return PostgresqlCapacities.of(session, table, columns);
    }

    @Override
    public String insert(Session session, InsertTarget target, String value) throws SQLException {
        // COPY writes identity columns as given, so inserts must.
        boolean identity = session.connection().getMetaData().getDatabaseMajorVersion() >= 10;
        String insert = "INSERT INTO " + target.withColumns() + (identity ? " OVERRIDING SYSTEM VALUE " : " ")
                + target.values(value);
        return switch (target.mode().action()) {
            case INSERT -> insert;
            case IGNORE -> insert + InsertTarget.onConflict(List.of(), List.of());
            case REPLACE, UPDATE -> insert + upsert(new PostgresqlCatalog(session, target.table()), target);
        };
    }

    @Override
    public Optional<RowLoader> bulkLoad(Session session, InsertTarget target, RowEncoder encoder) throws SQLException {
        Optional<PostgresqlCatalog.Copying> table = new PostgresqlCatalog(session, target.table()).copying();
        return table.isPresent() ? Optional.of(new CopyLoader(session, target, table.get(), encoder)) : Optional.empty();
    }

    /** A replaced row gets the defaults in the columns that the job does not write. */
    private String upsert(PostgresqlCatalog catalog, InsertTarget target) throws SQLException {
        List<String> key = target.mode().key().isEmpty()
                ? catalog.primaryKey().stream().map(this::quote).toList()
                : target.mode().key();
        if (key.isEmpty()) {
            throw new SQLException("it has no primary key, so writeMode must name a unique one, as in update (id)");
        }
        boolean replace = target.mode().action() == WriteMode.Action.REPLACE;
        return InsertTarget.onConflict(
                key,
                catalog.updatableColumns().stream()
                        .map(this::quote)
                        .filter(name -> replace || target.names().contains(name))
                        .toList());
    }

    /** Empty for a statement such as SHOW, and on servers that speak the protocol but cannot copy to a client. */
    private Optional<Cursor> copy(Session session, String query, ReadOptions options) throws SQLException {
        Optional<List<Column>> columns = describeAsSubquery(session, query, true);
        if (columns.isEmpty()) {
            return Optional.empty();
        }
        String sql = "COPY (" + query + "\n) TO STDOUT";
        Optional<List<BinaryType>> types =
                BinaryType.of(columns.get()).filter(all -> options.encoding().isEmpty());
        Optional<CopyOut> binary =
                types.isEmpty() ? Optional.empty() : start(session, sql + " (FORMAT binary)", columns.get());
        if (binary.isPresent()) {
            return Optional.of(new BinaryCursor(
                    binary.get(),
                    columns.get(),
                    types.orElseThrow(),
                    session.context().namedZone().orElse(ZoneOffset.UTC),
                    options.sameProduct()));
        }
        return start(session, sql, columns.get())
                .map(copy -> new CopyCursor(
                        copy,
                        columns.get().stream()
                                .map(column -> PostgresqlTypes.copyDecoder(column, options))
                                .toList()));
    }

    private Optional<CopyOut> start(Session session, String sql, List<Column> columns) throws SQLException {
        CopyOut copy;
        try {
            copy = session.connection().unwrap(PGConnection.class).getCopyAPI().copyOut(sql);
        } catch (SQLException e) {
            rethrowUnlessUnsupported(e);
            session.recover();
            return Optional.empty();
        }
        if (copy.getFieldCount() != columns.size()) {
            throw new SQLException(BinaryCursor.CHANGED);
        }
        return Optional.of(copy);
    }

    /** Unlike parsing, this checks rights. Empty if the statement cannot be a subquery. */
    private Optional<List<Column>> describeAsSubquery(Session session, String query, boolean onlyTypes)
            throws SQLException {
        try (Statement statement = session.connection().createStatement()) {
            statement.setEscapeProcessing(false);
            ResultSet none = statement.executeQuery("SELECT * FROM (" + query + "\n) described LIMIT 0");
            List<Column> columns =
                    onlyTypes ? PostgresqlConnector.types(session.connection(), none) : Column.all(none.getMetaData());
            return Optional.of(
                    columns.stream().map(Money.of(session, columns)::sized).toList());
        } catch (SQLException e) {
            rethrowUnlessUnsupported(e);
            session.recover();
            return Optional.empty();
        }
    }

    /** A single question mark would be a parameter to the driver, not an operator. */
    private List<Column> parse(Session session, String sql) throws SQLException {
        return Dialect.super.describe(session, sql.replace("?", "??"));
    }

    private void rethrowUnlessUnsupported(SQLException error) throws SQLException {
        if (classify(error) != Fault.SYNTAX && !"0A000".equals(error.getSQLState())) {
            throw error;
        }
    }

    private static boolean brokeRowSecurity(SQLException error) {
        ServerErrorMessage message = error instanceof PSQLException own ? own.getServerErrorMessage() : null;
        return message != null && "ExecWithCheckOptions".equals(message.getRoutine());
    }
}
