package io.dataxosgi.kit.jdbc.connect;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A connection of a JDBC driver. */
public class DriverConnection implements SqlConnection {
    private static final int ALIVE_SECONDS = 2;

    private final Connection jdbc;
    private final boolean rollsBackAtClose;

    /** With a transaction open, some drivers commit when they close, and some refuse to close. So this rolls back first. */
    public DriverConnection(Connection jdbc) {
        this(jdbc, false);
    }

    public DriverConnection(Connection jdbc, boolean rollsBackAtClose) {
        this.jdbc = jdbc;
        this.rollsBackAtClose = rollsBackAtClose;
    }

    /** A driver registers itself when it loads, which would keep its bundle's classes for good. */
    public static void deregister(Driver own) throws SQLException {
        for (Driver driver :
                DriverManager.drivers().filter(own.getClass()::isInstance).toList()) {
            DriverManager.deregisterDriver(driver);
        }
    }

    @Override
    public final Connection jdbc() {
        return jdbc;
    }

    @Override
    public void execute(String sql) throws SQLException {
        try (Statement statement = jdbc.createStatement()) {
            run(statement, sql);
        }
    }

    protected void run(Statement statement, String sql) throws SQLException {
        boolean more = statement.execute(sql);
        while (more || statement.getUpdateCount() != -1) {
            more = statement.getMoreResults();
        }
    }

    @Override
    public List<List<@Nullable String>> rows(String query, int columns) throws SQLException {
        return query(jdbc, query, row -> {
            List<@Nullable String> cells = new ArrayList<>();
            while (cells.size() < columns) {
                cells.add(row.getString(cells.size() + 1));
            }
            return cells;
        });
    }

    @Override
    public List<Long> numbers(String query) throws SQLException {
        return query(jdbc, query, row -> row.getLong(1));
    }

    @Override
    public boolean hasRow(String query) throws SQLException {
        try (Statement statement = jdbc.createStatement()) {
            statement.setMaxRows(1);
            return statement.executeQuery(query).next();
        }
    }

    static <T> List<T> query(Connection jdbc, String sql, Session.Mapper<T> mapper, String... parameters)
            throws SQLException {
        try (Statement statement = parameters.length == 0 ? jdbc.createStatement() : jdbc.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                ((PreparedStatement) statement).setString(i + 1, parameters[i]);
            }
            ResultSet result = parameters.length == 0
                    ? statement.executeQuery(sql)
                    : ((PreparedStatement) statement).executeQuery();
            List<T> values = new ArrayList<>();
            while (result.next()) {
                values.add(mapper.map(result));
            }
            return values;
        }
    }

    @Override
    public void beginTransactions() throws SQLException {
        if (jdbc.getMetaData().supportsTransactions()) {
            jdbc.setAutoCommit(false);
        }
    }

    @Override
    public void endTransactions() throws SQLException {
        if (!jdbc.getAutoCommit()) {
            jdbc.rollback();
            jdbc.setAutoCommit(true);
        }
    }

    @Override
    public void commit() throws SQLException {
        if (!jdbc.getAutoCommit()) {
            jdbc.commit();
        }
    }

    @Override
    public void rollback() throws SQLException {
        jdbc.rollback();
    }

    @Override
    public boolean isAlive() {
        try {
            return jdbc.isValid(ALIVE_SECONDS);
        } catch (SQLException e) {
            return false;
        }
    }

    /** Ends the running statement. A server that is busy or waits for a lock does not notice a closed socket. */
    protected void cancel() throws SQLException {}

    @Override
    public void abort() throws SQLException {
        try {
            cancel();
        } finally {
            try {
                jdbc.abort(Runnable::run);
            } catch (SQLFeatureNotSupportedException e) {
                close();
            }
        }
    }

    @Override
    public void close() throws SQLException {
        try (jdbc) {
            try {
                if (!rollsBackAtClose && !jdbc.isClosed() && !jdbc.getAutoCommit()) {
                    jdbc.rollback();
                }
            } catch (SQLException e) {
                jdbc.abort(Runnable::run);
                throw e;
            }
        }
    }
}
