package io.dataxosgi.kit.jdbc;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.row.Kind;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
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
    Link connect(JdbcUrl url, Properties login, Access access, Context context) throws SQLException;

    /** Runs after the job's {@code session} statements, to fix the settings that exact values depend on. */
    default void pinSettings(Session session, Access access) throws SQLException {}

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

    /** The columns of a query, without running it. Empty if only running it would tell. */
    default List<Column> describe(Session session, String query) throws SQLException {
        try (PreparedStatement statement = session.connection().prepareStatement(query)) {
            return Column.all(statement.getMetaData());
        }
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
    String insert(Session session, Target target, String value) throws SQLException;

    /** The fast way to add rows to a table, where it would store exactly what plain inserts would. */
    default Optional<Load> bulkLoad(Session session, Target target, RowEncoder encoder) throws SQLException {
        return Optional.empty();
    }

    /** Empty if the writer gives no guarantee. */
    default Optional<Safeguards> safeguards() {
        return Optional.empty();
    }

    /** Whether a rollback surely undoes writes to a table. */
    default boolean rollsBack(Session session, String table) throws SQLException {
        return true;
    }
}
