package io.dataxosgi.plugin.rdbms;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.jdbc.catalog.CatalogName;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.DriverRules;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.catalog.TableRules;
import io.dataxosgi.kit.jdbc.catalog.WriteMode;
import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.kit.jdbc.connect.JdbcUrl;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.SessionPurpose;
import io.dataxosgi.kit.jdbc.connect.Snapshots;
import io.dataxosgi.kit.jdbc.connect.SqlConnection;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.read.Cursor;
import io.dataxosgi.kit.jdbc.read.ResultCursor;
import io.dataxosgi.kit.jdbc.split.KeyOrder;
import io.dataxosgi.kit.jdbc.types.Binder;
import io.dataxosgi.kit.jdbc.types.Capacity;
import io.dataxosgi.kit.jdbc.types.Encoder;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.kit.jdbc.vendor.CharacterRepertoire;
import io.dataxosgi.kit.jdbc.vendor.EmptyAsNull;
import io.dataxosgi.kit.jdbc.vendor.Inheritance;
import io.dataxosgi.kit.jdbc.vendor.MysqlCatalog;
import io.dataxosgi.kit.jdbc.vendor.MysqlSnapshots;
import io.dataxosgi.kit.jdbc.vendor.PostgresqlSequence;
import io.dataxosgi.kit.jdbc.vendor.PostgresqlSnapshots;
import io.dataxosgi.kit.jdbc.write.SkipCounter;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Any database, as far as JDBC and standard SQL reach. */
final class RdbmsDialect implements Dialect {
    private static final Pattern URL = Pattern.compile("(?s)jdbc:[^:\\s]+:.*");
    /** To prepare anything else, some databases run it. */
    /** A URL that names no server, and the database's file in it. */
    private static final Pattern EMBEDDED =
            Pattern.compile("(?s)(?![^;?]*(?://|@))jdbc:\\w+:(?:file:|directory:)?([^;?]*).*");

    private static final Pattern DATA_STATEMENT = Pattern.compile("(?is)\\s*(select|insert|update|delete|merge)\\b.*");

    private final @Nullable Config config;
    private final Vendor vendor;
    private final String quote;
    private final RowLimit limit;

    RdbmsDialect() {
        this(null, Vendor.STANDARD, "\"", RowLimit.LIMIT);
    }

    private RdbmsDialect(@Nullable Config config, Vendor vendor, String quote, RowLimit limit) {
        this.config = config;
        this.vendor = vendor;
        this.quote = quote;
        this.limit = limit;
    }

    @Override
    public String name() {
        return "any database whose JDBC driver is in deploy/";
    }

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(DriverChoice.DRIVER_JAR, DriverChoice.DRIVER);
    }

    @Override
    public Dialect configured(Config job) {
        return new RdbmsDialect(job, vendor, quote, limit);
    }

    @Override
    public Dialect speaking(JdbcUrl url, Connection connection) throws SQLException {
        String mark = Objects.requireNonNullElse(connection.getMetaData().getIdentifierQuoteString(), "");
        return new RdbmsDialect(config, Vendor.of(url), mark.strip(), RowLimit.of(url));
    }

    @Override
    public String firstRows(String query, int count) {
        return limit.apply(query, count);
    }

    @Override
    public Optional<String> urlProblem(JdbcUrl url) {
        return URL.matcher(url.text()).matches()
                ? Optional.empty()
                : Optional.of("is not a URL of JDBC; write jdbc:SCHEME:..., as the driver's manual says");
    }

    @Override
    public boolean needsLogin() {
        return false;
    }

    @Override
    public SqlConnection connect(JdbcUrl url, Properties login, SessionPurpose access, Context context) throws SQLException {
        Matcher embedded = EMBEDDED.matcher(url.text());
        if (embedded.matches()) {
            // Keeps the job on this node of a cluster.
            context.resolve(embedded.group(1));
        }
        Driver driver = DriverChoice.of(requireNonNull(config), url, context.jdbcDrivers());
        Vendor.of(url).options(access).forEach((name, value) -> {
            if (!url.has(name)) {
                login.setProperty(name, value);
            }
        });
        return new DriverCalls(driver).connect(url, login);
    }

    /** SQLite's {@code execute} drops all but the first of several statements. */
    @Override
    public void execute(Statement statement, String sql) throws SQLException {
        if (vendor == Vendor.SQLITE) {
            statement.executeUpdate(sql);
        } else {
            Dialect.super.execute(statement, sql);
        }
    }

    @Override
    public void probe(Session session, String sql) throws SQLException {
        if (DATA_STATEMENT.matcher(sql).matches()) {
            session.connection().prepareStatement(sql).close();
        }
    }

    /** Some drivers describe nothing that has not run. Empty if only running the query would tell. */
    @Override
    public List<Column> describe(Session session, String query) throws SQLException {
        if (vendor == Vendor.POSTGRESQL) {
            // Its prepared statements check no rights, cannot be cancelled, and do not take ? as an operator.
            try {
                return describeAsSubquery(session, query);
            } catch (SQLException e) {
                if (!"42601".equals(e.getSQLState()) && !"0A000".equals(e.getSQLState())) {
                    throw e;
                }
            }
        }
        try {
            List<Column> columns = Dialect.super.describe(session, query);
            return columns.isEmpty() ? tryAsSubquery(session, query).orElse(columns) : columns;
        } catch (SQLFeatureNotSupportedException e) {
            return describeAsSubquery(session, query);
        } catch (SQLException e) {
            return tryAsSubquery(session, query).orElseThrow(() -> e);
        }
    }

    /** The key only makes splitting quicker, so a driver that cannot tell does no harm. */
    @Override
    public List<String> primaryKey(Session session, String table) {
        try {
            return CatalogName.primaryKey(session.connection(), table);
        } catch (SQLException e) {
            session.context().logger().log(Level.DEBUG, "The driver does not tell the key of " + table, e);
            return List.of();
        }
    }

    @Override
    public Fault classify(SQLException error) {
        return vendor.classify(error);
    }

    @Override
    public String quote(String name) {
        return quote + name.replace(quote, quote + quote) + quote;
    }

    @Override
    public TableRules rules() {
        return new DriverRules() {
            @Override
            public List<Sequence> sequences(Session session, InsertTarget target) throws SQLException {
                return isPostgresql() ? PostgresqlSequence.of(session, target) : List.of();
            }

            /** Some drivers count 0 for every row. */
            @Override
            public SkipCounter omissions(Session session, InsertTarget target) {
                return vendor == Vendor.POSTGRESQL || vendor == Vendor.SQLITE ? SkipCounter.AS_COUNTED : SkipCounter.NONE;
            }
        };
    }

    boolean isPostgresql() {
        return vendor == Vendor.POSTGRESQL;
    }

    /** Elsewhere, a transaction that lasts for the whole job may lock the tables against the job's own writer. */
    @Override
    public Optional<Snapshots> snapshots() {
        return switch (vendor) {
            case POSTGRESQL -> Optional.of(new PostgresqlSnapshots());
            case MYSQL -> Optional.of(new MysqlSnapshots());
            default -> Optional.empty();
        };
    }

    @Override
    public Map<String, String> ownRows(Session session, List<String> tables) throws SQLException {
        return isPostgresql() ? Inheritance.ownRows(session, tables) : Map.of();
    }

    @Override
    public List<String> withInvisible(Session session, String table) throws SQLException {
        return vendor == Vendor.MYSQL ? MysqlCatalog.withInvisible(session, table) : List.of();
    }

    @Override
    public List<String> schemes() {
        return List.of("jdbc:");
    }

    @Override
    public Kind kind(Column column) {
        return RdbmsTypes.kind(column);
    }

    @Override
    public Cursor open(Session session, String query, ReadOptions options) throws SQLException {
        // Outside a transaction, some drivers fetch all rows at once.
        session.beginTransactions();
        return new ResultCursor(
                vendor.stream(session.connection(), query, options.fetchSize()),
                column -> Getters.of(column, vendor, options));
    }

    @Override
    public KeyOrder splitKey(Session session, String table, String key, Column type) {
        return new ScannedKey(key, kind(type), vendor);
    }

    @Override
    public List<Encoder> encoders(Session session, List<Column> columns) {
        return columns.stream().map(column -> TypedEncoders.of(column, vendor)).toList();
    }

    @Override
    public List<Capacity> capacities(Session session, String table, List<Column> columns) {
        return columns.stream()
                .map(column -> {
                    Capacity declared = RdbmsTypes.capacity(column, vendor);
                    return switch (vendor) {
                        case ORACLE -> EmptyAsNull.of(CharacterRepertoire.ofOracle(declared, session, column), kind(column));
                        case SQLSERVER -> CharacterRepertoire.ofSqlserver(declared, session, table, column);
                        default -> declared;
                    };
                })
                .toList();
    }

    @Override
    public Schema.Column portable(Column column) {
        return RdbmsTypes.portable(column, vendor);
    }

    @Override
    public Schema.Column declared(Column column) {
        return RdbmsTypes.declared(column, vendor);
    }

    @Override
    public boolean replacesNull(Column column) {
        return vendor == Vendor.MYSQL && column.type().equals("timestamp") && !column.nullable();
    }

    /** A lax MySQL cuts what does not fit. */
    @Override
    public void pinSettings(Session session, SessionPurpose access) throws SQLException {
        if (vendor == Vendor.MYSQL && access == SessionPurpose.LOAD) {
            session.execute(
                    "SET sql_mode = CONCAT_WS(',', NULLIF(@@sql_mode, ''), 'STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO')");
        }
    }

    @Override
    public Binder binder(Column column) {
        return new TypedBinder(column, vendor);
    }

    /** Databases agree on no statement for a key that is taken. */
    @Override
    public boolean supports(WriteMode.Action action) {
        return action == WriteMode.Action.INSERT;
    }

    @Override
    public String insert(Session session, InsertTarget target, String value) {
        return "INSERT INTO " + target.withColumns() + " " + target.values(value);
    }

    @Override
    public boolean rollsBack(Session session, String table) throws SQLException {
        return vendor.rollsBack(session, table);
    }

    private static Optional<List<Column>> tryAsSubquery(Session session, String query) {
        try {
            return Optional.of(describeAsSubquery(session, query));
        } catch (SQLException e) {
            return Optional.empty();
        }
    }

    private static List<Column> describeAsSubquery(Session session, String query) throws SQLException {
        try (Statement statement = session.connection().createStatement()) {
            return Column.all(statement
                    .executeQuery("SELECT * FROM (" + query + "\n) described WHERE 1 = 0")
                    .getMetaData());
        }
    }
}
