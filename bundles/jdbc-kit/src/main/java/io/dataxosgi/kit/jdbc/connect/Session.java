package io.dataxosgi.kit.jdbc.connect;

import static java.util.stream.Collectors.toMap;

import io.dataxosgi.kit.jdbc.sql.Syntax;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.LoadContext;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.config.Config;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A connection at work for a job. Cancelling the job aborts it. */
public final class Session implements AutoCloseable {
    private final Connector connector;
    private final Held held;
    private final Config config;
    private final Context context;
    private final Context.Registration cancellation;
    private @Nullable Snapshots snapshot;
    private boolean ended;

    /** A cancellation that is already on its way must not hit a connection that has gone to another task. */
    private final AtomicBoolean owned = new AtomicBoolean(true);

    private volatile boolean cancelled;

    /**
     * A connection, which may outlast its session and wait for the next task, or the next step of a job.
     *
     * @param use what it may serve again; empty if nothing
     */
    record Held(SqlConnection connection, Syntax syntax, String use) implements AutoCloseable {
        @Override
        public void close() throws SQLException {
            connection.close();
        }

        /** A job keeps only one, so that it never needs more than it works with. */
        static String key(String use, LoadContext context) {
            return context instanceof TaskContext ? use : "";
        }
    }

    /** What a connection is for. */
    public enum Purpose {
        /** Describing or reading a source. */
        READ,
        /** Looking at a target, which must stay as it is. */
        CHECK,
        /** Running {@code preSql} or {@code postSql}. */
        CHANGE,
        /** Writing rows. */
        LOAD,
        /** Reading the log of changes. */
        FOLLOW
    }

    /** Something to do with a session. */
    @FunctionalInterface
    public interface Work {
        void run(Session session) throws SQLException;
    }

    /** Takes a value from the current row of a result. */
    @FunctionalInterface
    public interface Mapper<T> {
        T map(ResultSet row) throws SQLException;
    }

    Session(Connector connector, Held held, Config config, Context context) {
        this.connector = connector;
        this.held = held;
        this.config = config;
        this.context = context;
        cancellation = context.onCancel(() -> {
            cancelled = true;
            if (owned.getAndSet(false)) {
                held.connection().abort();
            }
        });
    }

    /** Throws once the job is cancelled: a statement that started in the middle of the abort would outlive it. */
    public SqlConnection connection() {
        if (cancelled) {
            throw new CancellationException();
        }
        return held.connection();
    }

    public Connection jdbc() throws SQLException {
        return connection().jdbc();
    }

    public Connector connector() {
        return connector;
    }

    /** The plugin's parameters. */
    public Config config() {
        return config;
    }

    public Context context() {
        return context;
    }

    public Syntax syntax() {
        return held.syntax();
    }

    public String quote(String name) {
        return syntax().quote(name);
    }

    public List<String> quote(List<String> names) {
        return names.stream().map(this::quote).toList();
    }

    public Fault classify(SQLException error) {
        return connector.classify(error);
    }

    /** For a question that the work can do without, unless asking again may get an answer. */
    public void rethrowIfPassing(SQLException error) throws SQLException {
        if (classify(error).mayPass()) {
            throw error;
        }
    }

    public void execute(String sql) throws SQLException {
        connection().execute(sql);
    }

    /** Runs a query with few rows. Without parameters, a question mark in it has no special meaning. */
    public <T> List<T> query(String sql, Mapper<T> mapper, String... parameters) throws SQLException {
        return DriverConnection.query(jdbc(), sql, mapper, parameters);
    }

    /** The first column of each row, as text. */
    public List<String> texts(String sql, String... parameters) throws SQLException {
        return parameters.length == 0 ? connection().texts(sql) : query(sql, row -> row.getString(1), parameters);
    }

    /** The second column of each row by its first, as text. */
    public Map<String, String> pairs(String sql, String... parameters) throws SQLException {
        return query(sql, row -> Map.entry(row.getString(1), row.getString(2)), parameters).stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue, (first, last) -> last));
    }

    /** The number that a query of one row gives. Null is 0. */
    public long number(String sql, String... parameters) throws SQLException {
        return (parameters.length == 0 ? connection().numbers(sql) : query(sql, row -> row.getLong(1), parameters))
                .get(0);
    }

    /** Whether a table, which a condition may follow, has any row. */
    public boolean hasRows(String table) throws SQLException {
        return connection().hasRow("SELECT 1 FROM " + table);
    }

    /** Runs a statement of the kit's own, and returns how many rows it matched. */
    public int update(String sql, Object... parameters) throws SQLException {
        try (PreparedStatement statement = jdbc().prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            return statement.executeUpdate();
        }
    }

    /** Notes that its transaction is a snapshot, which an error must not end. */
    public void enterSnapshot(Snapshots means) {
        snapshot = means;
    }

    /** If so, its transaction must not be ended. */
    public boolean isInSnapshot() {
        return snapshot != null;
    }

    /** Commits the snapshot's transaction. */
    public void leaveSnapshot() throws SQLException {
        snapshot = null;
        held.connection().commit();
    }

    /** For after a failed statement that the work can do without. */
    public void recover() throws SQLException {
        if (snapshot != null) {
            snapshot.rewind(this);
        }
    }

    public boolean isAlive() {
        return held.connection().isAlive();
    }

    /**
     * Ends the session once all work is committed and every result is read. A login can cost more than a small table's
     * rows, so the connection is left for the next one if it may be.
     */
    public void release() {
        try {
            if (!held.use().isEmpty() && context instanceof LoadContext next) {
                held.connection().endTransactions();
                if (owned.getAndSet(false)) {
                    ended = true;
                    cancellation.close();
                    next.handOn(Held.key(held.use(), next), held);
                }
            }
        } catch (SQLException e) {
            context.logger().log(Level.DEBUG, "The connection cannot serve again", e);
        }
        close();
    }

    /** Drops the connection in the middle of its work. A plain close might first read a result to its end. */
    public void abort() {
        quietly(held.connection()::abort);
    }

    /** Closes a connection that may be in the middle of a load, which the server would otherwise finish first. */
    public void drop() {
        abort();
        close();
    }

    /** Does nothing after {@link #release}. */
    @Override
    public void close() {
        if (!ended) {
            ended = true;
            cancellation.close();
            quietly(held);
        }
    }
    /** What had to be committed has been, so a failure to disconnect must not fail the job. */
    private void quietly(AutoCloseable ending) {
        try {
            ending.close();
        } catch (Exception e) {
            context.logger().log(Level.DEBUG, "The connection did not close cleanly", e);
        }
    }
}
