package io.dataxosgi.kit.jdbc.dialect;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.catalog.CatalogName;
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
import io.dataxosgi.kit.jdbc.read.Cursor;
import io.dataxosgi.kit.jdbc.split.KeyOrder;
import io.dataxosgi.kit.jdbc.sql.Selection;
import io.dataxosgi.kit.jdbc.types.Binder;
import io.dataxosgi.kit.jdbc.types.Capacity;
import io.dataxosgi.kit.jdbc.types.Encoder;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.kit.jdbc.write.RowEncoder;
import io.dataxosgi.kit.jdbc.write.RowLoader;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;

/** All that differs between SQL databases. A dialect has no state: many jobs use it at once. */
public interface Dialect {
    /** The product's name, for messages. */
    String name();

    /** What its reader and writer take besides the kit's parameters. */
    default List<Parameter<?>> parameters() {
        return List.of();
    }

    /** The dialect that connects for one job, given the values of {@link #parameters}. */
    default Dialect configured(Config config) {
        return this;
    }

    /** The dialect of one session, for when only a connection tells which database this is. */
    default Dialect speaking(JdbcUrl url, Connection connection) throws SQLException {
        return this;
    }

    /** Says what is wrong with a URL, without connecting and without quoting it. */
    Optional<String> urlProblem(JdbcUrl url);

    /** Whether a job must give a user name. */
    default boolean needsLogin() {
        return true;
    }

    /** Names the database in messages. It must leave out any secret in the URL. */
    default String location(JdbcUrl url, Context context) {
        return url.toString();
    }

    /**
     * Connects through the driver itself, not {@code DriverManager}.
     *
     * @param login has {@code user} and {@code password} if the job gives them; the dialect may add to it
     */
    SqlConnection connect(JdbcUrl url, Properties login, SessionPurpose access, Context context) throws SQLException;

    /** Runs one entry of the job's {@code session}. */
    default void setUp(Session session, String sql) throws SQLException {
        session.execute(sql);
    }

    /**
     * Throws, with the reason and the way out, if this server cannot serve a writer. Nothing has been changed yet.
     *
     * @param scripts the entries of {@code preSql} and {@code postSql}
     */
    default void checkWriter(Session session, WriteMode mode, List<String> scripts) throws SQLException {}

    /** Whether an error says that the server has no connection to spare. */
    default boolean isFull(SQLException error) {
        return Fault.isFull(error);
    }

    /** Runs after the job's {@code session} statements, to fix the settings that exact values depend on. */
    default void pinSettings(Session session, SessionPurpose access) throws SQLException {}

    /** Runs SQL of the job file to its end, and ignores the results. */
    default void execute(Statement statement, String sql) throws SQLException {
        boolean more = statement.execute(sql);
        while (more || statement.getUpdateCount() != -1) {
            more = statement.getMoreResults();
        }
    }

    /** Has the database check a statement, and as far as it can the right to run it, without running it. */
    default void probe(Session session, String sql) throws SQLException {
        describe(session, sql);
    }

    /** The same for the writer's own statement. */
    default void probeInsert(Session session, InsertTarget target) throws SQLException {
        probe(session, insert(session, target, "NULL"));
    }

    /** The columns of a query, without running it. Empty if only running it would tell. */
    default List<Column> describe(Session session, String query) throws SQLException {
        try (PreparedStatement statement = session.connection().prepareStatement(query)) {
            return Column.all(statement.getMetaData());
        }
    }

    /** The same, for a task. Where it would cost a query, no column need be known as required or automatic. */
    default List<Column> describeTypes(Session session, String query) throws SQLException {
        return describe(session, query);
    }

    /** The same as {@link #describe}, for a query whose columns are those of one table, under their own names. */
    default List<Column> describeTable(Session session, String table, String query) throws SQLException {
        return describe(session, query);
    }

    /** The names in a table's primary key. Empty if it has none, or is no plain table. */
    List<String> primaryKey(Session session, String table) throws SQLException;

    /** Tells what kind of fault an error is. */
    default Fault classify(SQLException error) {
        return Fault.ofSqlState(error);
    }

    /** Makes an identifier of a name that the database gave. */
    default String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** Narrows a query of the kit's own, which starts with {@code SELECT}, to its first rows. */
    default String firstRows(String query, int count) {
        return query + " LIMIT " + count;
    }

    /** The condition that some columns have one of at least one list of constants. */
    default String among(List<String> columns, List<List<String>> keys) {
        return keys.stream()
                .map(key -> "(" + String.join(", ", key) + ")")
                .collect(joining(", ", "(" + String.join(", ", columns) + ") IN (", ")"));
    }

    /** A selection's columns, in a form that further ones may follow. */
    default String extensible(Selection rows) {
        return rows.columns();
    }

    /** A table's rows as a reader with the given parameters asks for them. */
    default Selection hinted(Selection rows, Config config) {
        return rows;
    }

    /** The kind of a column's ordinary values. */
    Kind kind(Column column);

    /** Starts a query whose rows stream. Closing the session frees it. */
    Cursor open(Session session, String query, ReadOptions options) throws SQLException;

    /**
     * Tells how to cut a table by a key.
     *
     * @param key an SQL expression
     * @param type what {@link #describe} says of it
     * @throws SQLException if the database cannot order the type
     */
    KeyOrder splitKey(Session session, String table, String key, Column type) throws SQLException;

    /** One encoder for each column, for one task. Bulk loads and inserts share them, and so store the same. */
    List<Encoder> encoders(Session session, List<Column> columns) throws SQLException;

    /** What each of some columns of a table keeps of a value, for one task. */
    default List<Capacity> capacities(Session session, String table, List<Column> columns) throws SQLException {
        return columns.stream().map(this::declared).map(Capacity::of).toList();
    }

    /** A target's column with the limits that the driver tells of, even where {@link #portable} would not trust them. */
    default Schema.Column declared(Column column) {
        return portable(column);
    }

    /** Whether the database stores a value of its own when a column is given null. */
    default boolean replacesNull(Column column) {
        return false;
    }

    /** Whether a column of dates takes MySQL's 0000-00-00, which otherwise becomes null. */
    default boolean keepsZeroDates(Session session) throws SQLException {
        return false;
    }

    /** Fails a reader's job before it starts, if the first rows of a table's query hold what it cannot read. */
    default void checkValues(Session session, String query, boolean sameProduct) throws SQLException {}

    /** How inserts hand what a column's encoder gives to the driver, for one task. */
    default Binder binder(Column column) {
        return PreparedStatement::setObject;
    }

    /** Whether {@link #insert} has a statement for a mode. */
    default boolean supports(WriteMode.Action action) {
        return true;
    }

    /**
     * The statement that writes one row in the target's mode.
     *
     * @param value the SQL that stands for each value
     */
    String insert(Session session, InsertTarget target, String value) throws SQLException;

    /** Prepares {@link #insert} for a session that writes no other table. */
    default PreparedStatement prepareInsert(Session session, InsertTarget target) throws SQLException {
        return session.connection().prepareStatement(insert(session, target, "?"));
    }

    /** The fast way to add rows to a table, where it would store exactly what plain inserts would. */
    default Optional<RowLoader> bulkLoad(Session session, InsertTarget target, RowEncoder encoder) throws SQLException {
        return Optional.empty();
    }

    /** The bytes of rows past which a larger batch gains nothing. */
    default long mostBatchBytes() {
        return 2 << 20;
    }

    /** The starts of the URLs for which {@code copy} takes this dialect. */
    List<String> schemes();

    /** A column as other databases are told of it. By default nothing is claimed that a driver may misreport. */
    default Schema.Column portable(Column column) {
        return new Schema.Column(column.name(), kind(column), 0, -1, column.nullable(), column.type());
    }

    /** Empty if the writer cannot create tables. */
    default Optional<TableDdl> tableTypes() {
        return Optional.empty();
    }

    /** The names of the tables in the connection's own schema, without the views. */
    default List<String> tables(Session session) throws SQLException {
        Connection connection = session.connection();
        try (ResultSet tables =
                connection.getMetaData().getTables(connection.getCatalog(), null, "%", new String[] {"TABLE"})) {
            String schema = connection.getSchema();
            List<String> names = new ArrayList<>();
            while (tables.next()) {
                if (schema == null || schema.equals(tables.getString("TABLE_SCHEM"))) {
                    names.add(tables.getString("TABLE_NAME"));
                }
            }
            return names;
        }
    }

    /** The partitions in that schema, each with names of tables there that hold its rows. */
    default Map<String, List<String>> partitions(Session session) throws SQLException {
        return Map.of();
    }

    /** For each of a reader's tables that also shows the rows of others of them, the condition that leaves those out. */
    default Map<String, String> ownRows(Session session, List<String> tables) throws SQLException {
        return Map.of();
    }

    /** The names of all of a table's columns if {@code *} leaves some out; else empty. */
    default List<String> withInvisible(Session session, String table) throws SQLException {
        return List.of();
    }

    /** Empty if each query sees what it finds. */
    default Optional<Snapshots> snapshots() {
        return Optional.empty();
    }

    /** Whether a target in a mode for taken keys has a unique key among its columns, besides its primary key. */
    default boolean hasOtherKey(Session session, InsertTarget target) throws SQLException {
        return !target.mode().key().isEmpty();
    }

    /** Whether a unique index of some columns holds every row that has a value in each of them. */
    default boolean isWholeKey(Session session, CatalogName table, String index, List<String> columns)
            throws SQLException {
        return true;
    }

    /** Whether a column holds only values of its type. */
    default boolean hasStrictTypes() {
        return true;
    }

    /** SQL that spells a column's value as a constant that equals it and no other; empty if the type has none. */
    default Optional<String> literal(String column, Column type) {
        return Optional.empty();
    }

    /** SQL that gives a number or a time as a text that means the same in every session. */
    default String watermark(String value, Column type) {
        return value;
    }

    /**
     * For a database that keeps times as text in several spellings: SQL that gives them in one that sorts rightly, and
     * null for any other value. {@link #constant} must then give that spelling.
     */
    default Optional<String> normalTime(String value) {
        return Optional.empty();
    }

    /** The constant for a {@link #watermark}. It has no quote or backslash. */
    default String constant(String text, Column type, Context context) {
        return "'" + text + "'";
    }

    /** The fast way to write rows whose keys may be taken, where it would store exactly what single statements would. */
    default Optional<RowLoader> bulkUpsert(Session session, InsertTarget target, RowEncoder encoder) throws SQLException {
        return Optional.empty();
    }

    default TableRules rules() {
        return new TableRules() {};
    }

    /** Empty if the writer gives no guarantee. */
    default Optional<GuaranteeSupport> safeguards() {
        return Optional.empty();
    }

    /** Whether a table is read about as fast in the order of a column as in any. */
    default boolean isStoredInOrder(Session session, String table, Column key) throws SQLException {
        return primaryKey(session, table).stream().limit(1).anyMatch(key.name()::equalsIgnoreCase);
    }

    /**
     * Readies a session for a query that reads a table in the order of a key.
     *
     * @return the statement that undoes this, if there is anything to undo
     */
    default Optional<String> favourOrder(Session session, String table, Column key) throws SQLException {
        return Optional.empty();
    }

    /** Whether the kit's own reads and loads leave nothing behind in a connection, so that it can serve another task,
     * and one for {@link SessionPurpose#CHECK} is like one for {@link SessionPurpose#CHANGE}. */
    default boolean reusesConnections() {
        return false;
    }

    /** Whether a query of a table gives all the rows that were written to it, as that of a view need not. */
    default boolean showsAllRows(Session session, String table) throws SQLException {
        return rollsBack(session, table);
    }

    /** Whether a rollback surely undoes writes to a table. */
    default boolean rollsBack(Session session, String table) throws SQLException {
        return true;
    }
}
