package io.dataxosgi.kit.jdbc.connect;

import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.dialect.GuaranteeSupport;
import io.dataxosgi.spi.BusyException;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.LoadContext;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.TransientException;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;

/** A connection at work for a job. Cancelling the job aborts it. */
public final class Session implements AutoCloseable {
    private static final int ALIVE_SECONDS = 2;

    private final Dialect dialect;
    private final SqlConnection link;
    private final Context context;
    private final Context.Registration cancellation;

    /** A cancellation that is already on its way must not hit a connection that has gone to another task. */
    private final AtomicBoolean owned = new AtomicBoolean(true);

    private volatile boolean cancelled;
    private boolean inSnapshot;

    private Session(Dialect dialect, SqlConnection link, Context context) {
        this.dialect = dialect;
        this.link = link;
        this.context = context;
        cancellation = context.onCancel(() -> {
            cancelled = true;
            if (owned.getAndSet(false)) {
                link.abort().close();
            }
        });
    }

    public static Session start(Dialect dialect, JdbcUrl url, Properties login, SessionPurpose access, Context context)
            throws SQLException {
        SqlConnection link = dialect.connect(url, login, access, context);
        try {
            return new Session(dialect.speaking(url, link.connection()), link, context);
        } catch (SQLException | RuntimeException e) {
            link.connection().close();
            throw e;
        }
    }

    /** A connection between two tasks, or two steps of a job. */
    private record Idle(Dialect dialect, SqlConnection link, String use) implements AutoCloseable {
        @Override
        public void close() throws Exception {
            link.close().close();
        }
    }

    /**
     * Goes on with a connection that was {@linkplain #handOn handed on}, if it is still alive. A job closes one that is for
     * another use, so that it never needs more than it works with.
     */
    public static Optional<Session> takeOver(String use, LoadContext context) {
        Idle idle = context.takeOver(key(use, context), Idle.class).orElse(null);
        if (idle == null) {
            return Optional.empty();
        }
        Session session = new Session(idle.dialect(), idle.link(), context);
        if (!idle.use().equals(use) || !session.isAlive()) {
            session.close();
            return Optional.empty();
        }
        return Optional.of(session);
    }

    private static String key(String use, LoadContext context) {
        return context instanceof TaskContext ? use : "";
    }

    public boolean isAlive() {
        try {
            return link.connection().isValid(ALIVE_SECONDS);
        } catch (SQLException e) {
            return false;
        }
    }

    /** Takes the place of closing, once all work is committed and every result is read. */
    public void handOn(String use, LoadContext next) {
        try {
            endTransactions();
        } catch (SQLException e) {
            close();
            return;
        }
        if (owned.getAndSet(false)) {
            cancellation.close();
            next.handOn(key(use, next), new Idle(dialect, link, use));
        } else {
            close();
        }
    }

    /** Takes a value from the current row of a result. */
    @FunctionalInterface
    public interface Mapper<T> {
        T map(ResultSet row) throws SQLException;
    }

    /** Throws once the job is cancelled: a statement that started in the middle of the abort would outlive it. */
    public Connection connection() {
        if (cancelled) {
            throw new CancellationException();
        }
        return link.connection();
    }

    public Context context() {
        return context;
    }

    /** Turns auto-commit off, if the database has anything else. */
    public void beginTransactions() throws SQLException {
        if (connection().getMetaData().supportsTransactions()) {
            connection().setAutoCommit(false);
        }
    }

    /** Turns auto-commit on again, without what was not committed. */
    public void endTransactions() throws SQLException {
        if (!link.connection().getAutoCommit()) {
            link.connection().rollback();
            link.connection().setAutoCommit(true);
        }
    }

    /** Notes that its transaction is a snapshot, which an error must not end. */
    public void enterSnapshot() {
        inSnapshot = true;
    }

    /** If so, its transaction must not be ended. */
    public boolean isInSnapshot() {
        return inSnapshot;
    }

    /** Commits the snapshot's transaction. */
    public void leaveSnapshot() throws SQLException {
        inSnapshot = false;
        if (!link.connection().getAutoCommit()) {
            link.connection().commit();
        }
    }

    /** For after a failed statement that the work can do without. */
    public void recover() throws SQLException {
        if (inSnapshot) {
            dialect.snapshots().orElseThrow().rewind(this);
        }
    }

    public void execute(String sql) throws SQLException {
        try (Statement statement = connection().createStatement()) {
            dialect.execute(statement, sql);
        }
    }

    /** Runs a query with few rows. Without parameters, a question mark in it has no special meaning. */
    public <T> List<T> query(String sql, Mapper<T> mapper, String... parameters) throws SQLException {
        if (parameters.length == 0) {
            try (Statement statement = connection().createStatement()) {
                return rows(statement.executeQuery(sql), mapper);
            }
        }
        try (PreparedStatement statement = connection().prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setString(i + 1, parameters[i]);
            }
            return rows(statement.executeQuery(), mapper);
        }
    }

    /** Runs a statement of the kit's own, and returns how many rows it matched. */
    public int update(String sql, Object... parameters) throws SQLException {
        try (PreparedStatement statement = connection().prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            return statement.executeUpdate();
        }
    }

    /** The first column of each row, as text. */
    public List<String> texts(String sql, String... parameters) throws SQLException {
        return query(sql, row -> row.getString(1), parameters);
    }

    public Dialect dialect() {
        return dialect;
    }

    public GuaranteeSupport safeguards() {
        return dialect.safeguards().orElseThrow();
    }

    /** Whether the database finds no fault in a query. A lost connection is no answer. */
    public boolean accepts(String query) {
        try {
            return describes(query);
        } catch (SQLException e) {
            if (dialect.isFull(e)) {
                throw new BusyException(dialect.name() + ": " + Fault.oneLine(e) + "; " + Database.MAKE_ROOM, e);
            }
            if (dialect.classify(e) == Fault.CONNECTION) {
                throw new TransientException(
                        "the connection to " + dialect.name() + " was lost: " + Fault.oneLine(e)
                                + "; check that the server is up and can be reached",
                        e);
            }
            return false;
        }
    }

    private boolean describes(String query) throws SQLException {
        try {
            dialect.describeTypes(this, query);
            return true;
        } catch (SQLException e) {
            if (dialect.classify(e) != Fault.CONNECTION) {
                recover();
            }
            throw e;
        }
    }

    /** Drops the connection in the middle of its work. A plain close might first read a result to its end. */
    public void abort() {
        quietly(link.abort());
    }

    /** Closes a connection that may be in the middle of a load, which the server would otherwise finish first. */
    public void drop() {
        abort();
        close();
    }

    @Override
    public void close() {
        cancellation.close();
        quietly(link.close());
    }

    /** What had to be committed has been, so a failure to disconnect must not fail the job. */
    private void quietly(AutoCloseable ending) {
        try {
            ending.close();
        } catch (Exception e) {
            context.logger().log(Level.DEBUG, "The connection did not close cleanly", e);
        }
    }

    private static <T> List<T> rows(ResultSet result, Mapper<T> mapper) throws SQLException {
        List<T> values = new ArrayList<>();
        while (result.next()) {
            values.add(mapper.map(result));
        }
        return values;
    }
}
