package io.dataxosgi.kit.jdbc.destination;

import io.dataxosgi.kit.jdbc.JdbcWriter;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.connect.SessionPurpose;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.guarantee.StagingTable;
import io.dataxosgi.kit.jdbc.write.ColumnFacts;
import io.dataxosgi.kit.jdbc.write.TableLoaders;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.Row;
import java.sql.SQLException;
import java.util.List;
import java.util.function.LongSupplier;

/**
 * What a writer's task is to write.
 *
 * @param columns as SQL
 * @param leftOut as {@link InsertTarget#leftOut}
 * @param facts for each column; empty if there are none to tell
 * @param tasks how many the job has
 * @param staging the table that takes the rows until the commit; empty if they go to the destination
 */
public record WriterSplit(
        Destination destination,
        List<String> columns,
        List<Integer> leftOut,
        List<ColumnFacts> facts,
        long tasks,
        String staging) {
    public static WriterSplit of(Dialect dialect, Config config, State state) {
        return new WriterSplit(
                new Destination(
                        Database.of(dialect, config, config.get(JdbcWriter.CONNECTION), state), state.text("table")),
                state.list("columns", String.class),
                state.has("leftOut")
                        ? state.list("leftOut", Long.class).stream()
                                .map(Long::intValue)
                                .toList()
                        : List.of(),
                state.has("facts")
                        ? state.list("facts", State.class).stream()
                                .map(ColumnFacts::of)
                                .toList()
                        : List.of(),
                state.number("tasks"),
                state.text("staging"));
    }

    State state() {
        return database()
                .state()
                .with("table", destination.table())
                .with("columns", columns)
                .with("leftOut", leftOut)
                .with("facts", facts.stream().map(ColumnFacts::state).toList())
                .with("tasks", tasks)
                .with("staging", staging);
    }

    public Database database() {
        return destination.database();
    }

    /** What the commit needs to know of a task. */
    public State receipt() {
        return staging.isEmpty() ? State.EMPTY : state();
    }

    /** Of a split's state or a receipt. */
    public static boolean isStaged(State state) {
        return state.has("staging") && !state.text("staging").isEmpty();
    }

    /**
     * Prepares the ways into the table that takes the rows.
     *
     * @param numbers gives each staged row its own
     */
    public TableLoaders outlet(Session session, LongSupplier numbers) throws SQLException {
        return staging.isEmpty()
                ? TableLoaders.open(
                        session,
                        destination
                                .describeTypes(session, columns)
                                .leavingOut(leftOut)
                                .knowing(facts),
                        this,
                        (row, out) -> {})
                : new StagingTable(staging).outlet(session, this, numbers);
    }

    public ColumnFacts facts(int column) {
        return facts.isEmpty() ? ColumnFacts.NONE : facts.get(column);
    }

    /** Opens a connection, and closes it again unless what is done with it succeeds. */
    public <T> T connect(TaskContext context, Opening<T> opening) {
        Session session = database().reopen(SessionPurpose.LOAD, context);
        boolean opened = false;
        try {
            T result = opening.open(session);
            opened = true;
            return result;
        } catch (SQLException e) {
            throw destination.cannotWrite(e, "remove the cause and run the job again");
        } finally {
            if (!opened) {
                session.close();
            }
        }
    }

    /** Ends a task that has committed all its rows. */
    public void release(TableLoaders outlet, TaskContext context) {
        try {
            outlet.inserts().close();
        } catch (SQLException e) {
            outlet.session().close();
            return;
        }
        database().release(outlet.session(), SessionPurpose.LOAD, context);
    }

    /** What a task makes of its connection. */
    public interface Opening<T> {
        T open(Session session) throws SQLException;
    }

    public Row checked(Row row, TableLoaders outlet) {
        if (row.width() != outlet.width() && row.width() != outlet.width() + leftOut.size()) {
            throw destination.wrongWidth("a row", row.width(), outlet.width());
        }
        return row;
    }
}
