package io.dataxosgi.kit.jdbc.connect;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that the kit itself asks of a connection. By default there are no transactions: a statement lasts once it has run. */
public interface SqlConnection extends AutoCloseable {
    /** Runs SQL to its end, and ignores the results. */
    void execute(String sql) throws SQLException;

    /** The first columns of a query with few rows, as text. */
    List<List<@Nullable String>> rows(String query, int columns) throws SQLException;

    /** The first column of such a query. */
    default List<String> texts(String query) throws SQLException {
        return rows(query, 1).stream().<String>map(row -> row.get(0)).toList();
    }

    /** The first column of such a query, as numbers. Null is 0. */
    List<Long> numbers(String query) throws SQLException;

    boolean hasRow(String query) throws SQLException;

    /** Turns auto-commit off. */
    default void beginTransactions() throws SQLException {}

    /** Turns auto-commit on again, without what was not committed. */
    default void endTransactions() throws SQLException {}

    default void commit() throws SQLException {}

    default void rollback() throws SQLException {}

    default boolean isAlive() {
        return true;
    }

    /** Frees any call that is blocked on it, and ends the server's work for it. It is called from another thread. */
    void abort() throws SQLException;

    /** Leaves out what was not committed. */
    @Override
    void close() throws SQLException;

    /** The driver's connection. Only a dialect's own parts, and the standard ones that it keeps, ask for it. */
    default Connection jdbc() throws SQLException {
        throw new SQLFeatureNotSupportedException("this database is not reached through JDBC");
    }
}
