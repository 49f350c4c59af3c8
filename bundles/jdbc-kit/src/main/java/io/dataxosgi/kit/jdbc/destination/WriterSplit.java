package io.dataxosgi.kit.jdbc.destination;

import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.config.Database;
import io.dataxosgi.kit.jdbc.config.WriterParameters;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.types.ColumnMapping;
import io.dataxosgi.kit.jdbc.write.BatchWriter;
import io.dataxosgi.kit.jdbc.write.CellEncoder;
import io.dataxosgi.kit.jdbc.write.ColumnFacts;
import io.dataxosgi.kit.jdbc.write.RowEncoder;
import io.dataxosgi.kit.jdbc.write.RowLoader;
import io.dataxosgi.kit.jdbc.write.TableLoaders;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.Row;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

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
    private static final int INSERT_ROWS = 2048;

    /** What a driver keeps for each value of a batch, besides the value. */
    private static final int BYTES_PER_BOUND_VALUE = 256;

    private static final long LEAST_BATCH_BYTES = 512 << 10;

    public static WriterSplit of(Dialect dialect, Config config, State state, Context context) {
        Database database = Database.of(dialect, config, config.get(WriterParameters.CONNECTION), state, context);
        List<Long> leftOut = state.has("leftOut") ? state.list("leftOut", Long.class) : List.of();
        List<State> facts = state.has("facts") ? state.list("facts", State.class) : List.of();
        return new WriterSplit(
                new Destination(database, state.text("table")),
                state.list("columns", String.class),
                leftOut.stream().map(Long::intValue).toList(),
                facts.stream().map(ColumnFacts::of).toList(),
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

    /** Opens a connection, and closes it again unless what is done with it succeeds. */
    public <T> T connect(Opening<T> opening) {
        Session session = database().reopen(Session.Purpose.LOAD);
        try {
            return opening.open(session);
        } catch (SQLException e) {
            session.close();
            throw destination.cannotWrite(e);
        } catch (RuntimeException | Error e) {
            session.close();
            throw e;
        }
    }

    /** Ends a task that has committed all its rows. */
    public void release(TableLoaders loaders) {
        try {
            loaders.inserts().close();
            loaders.session().release();
        } catch (SQLException e) {
            loaders.session().close();
        }
    }

    /** What a task makes of its connection. */
    public interface Opening<T> {
        T open(Session session) throws SQLException;
    }

    public Row checked(Row row) {
        if (row.width() != columns.size() && row.width() != columns.size() + leftOut.size()) {
            throw destination.wrongWidth("a row", row.width(), columns.size());
        }
        return row;
    }

    /** Prepares the loaders for the destination itself. */
    public TableLoaders loaders(Session session) throws SQLException {
        return loaders(
                session, ColumnFacts.tell(facts, destination.describe(session, columns, true)), (row, out) -> {});
    }

    /**
     * Prepares the loaders for a table whose first columns are those of the destination.
     *
     * @param trailer puts the values of its other columns
     */
    public TableLoaders loaders(Session session, InsertTarget table, RowEncoder.Trailer trailer) throws SQLException {
        Dialect dialect = destination.dialect();
        Config config = session.config();
        InsertTarget target = table.leavingOut(leftOut);
        List<ColumnMapping> mappings = new ArrayList<>(dialect.types()
                .forWriting(session, target.table(), target.columns().subList(0, columns.size())));
        List<CellEncoder> cells = new ArrayList<>();
        boolean emptyAsNull = config.get(WriterParameters.EMPTY_AS_NULL);
        for (int i = 0; i < columns.size(); i++) {
            ColumnFacts known = facts.isEmpty() ? ColumnFacts.NONE : facts.get(i);
            cells.add(new CellEncoder(columns.get(i), mappings.get(i), known, emptyAsNull, session.context()));
        }
        target.columns().stream().skip(columns.size()).map(dialect.types()::of).forEach(mappings::add);
        RowEncoder encoder = new RowEncoder(cells, leftOut, trailer);
        Optional<RowLoader> bulk = config.get(WriterParameters.BULK)
                ? dialect.writing().bulkLoader(session, target, encoder)
                : Optional.empty();
        RowLoader inserts = dialect.writing().inserts(session, target, encoder, mappings);
        return new TableLoaders(session, target, encoder, bulk, inserts, limits(dialect, config));
    }

    private BatchWriter.Limits limits(Dialect dialect, Config config) {
        Optional<Integer> batchSize = config.find(WriterParameters.BATCH_SIZE);
        // All tasks may run at once, and a batch is in memory more than once: as rows, and as the driver's data.
        long share = Runtime.getRuntime().maxMemory() / 8 / Math.max(8, tasks);
        long memory = Math.max(LEAST_BATCH_BYTES, Math.min(dialect.writing().mostBatchBytes(), share));
        long fitting = Math.max(1, memory / BYTES_PER_BOUND_VALUE / columns.size());
        int insertRows = (int) Math.min(batchSize.orElse(INSERT_ROWS), fitting);
        long bytes = Math.min(config.get(WriterParameters.BATCH_BYTE_SIZE), memory);
        return new BatchWriter.Limits(batchSize.orElse(Integer.MAX_VALUE), insertRows, bytes);
    }
}
