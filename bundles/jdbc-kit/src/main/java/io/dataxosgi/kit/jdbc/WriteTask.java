package io.dataxosgi.kit.jdbc;

import io.dataxosgi.spi.Checkpoint;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowBatch;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Writes one task's rows to one table, over one connection. */
final class WriteTask implements Writer.Task {
    private static final int INSERT_ROWS = 2048;
    /** What a driver keeps for each value of a batch, besides the value. */
    private static final int BYTES_PER_BOUND_VALUE = 256;

    private static final long LEAST_BATCH_BYTES = 512 << 10;
    private static final long MOST_BATCH_BYTES = 8 << 20;

    private final Destination destination;
    private final Session session;
    private final RowStore store;
    private final int width;
    private boolean sealed;

    WriteTask(Destination destination, List<String> columns, long tasks, WriteContext context) {
        this.destination = destination;
        session = destination.database().open(Access.LOAD, context);
        try {
            Target target = destination.describe(session, columns);
            width = target.columns().size();
            store = store(target, tasks, context);
            session.beginTransactions();
        } catch (SQLException e) {
            session.close();
            throw failure(e);
        } catch (RuntimeException e) {
            session.close();
            throw e;
        }
    }

    @Override
    public void write(RowBatch batch) {
        sealed = false;
        try {
            for (Row row : batch) {
                if (row.width() != width) {
                    throw destination.wrongWidth("a row", row.width(), width);
                }
                store.add(row);
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    @Override
    public State seal(Checkpoint checkpoint) {
        try {
            store.flush();
            sealed = true;
            return State.EMPTY;
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** The database rolls back what was not committed. After a plain close, it would first finish an open load. */
    @Override
    public void close() {
        if (!sealed) {
            session.abort();
        }
        session.close();
    }

    private RowStore store(Target target, long tasks, WriteContext context) throws SQLException {
        Dialect dialect = session.dialect();
        Config config = destination.database().config();
        RowEncoder encoder = new RowEncoder(
                dialect.encoders(session, target.columns()),
                target.columns().stream().map(dialect::kind).toList(),
                config.get(JdbcWriter.EMPTY_AS_NULL));
        Load inserts = new Inserts(session, target, encoder);
        Optional<Integer> batchSize = config.find(JdbcWriter.BATCH_SIZE);
        if (!dialect.rollsBack(session, target.table())) {
            context.logger().log(Level.INFO, "A rollback may not restore " + target.table() + "; writing row by row");
            return new SingleRowStore(session, inserts, batchSize.orElse(INSERT_ROWS), context);
        }
        Optional<Load> bulk = config.get(JdbcWriter.BULK) && target.mode().action() == WriteMode.Action.INSERT
                ? dialect.bulkLoad(session, target, encoder)
                : Optional.empty();
        context.logger()
                .log(Level.DEBUG, "Writing " + target.table() + (bulk.isPresent() ? " in bulk" : " by inserts"));
        // All tasks may run at once, and a batch is in memory more than once: as rows, and as the driver's data.
        long share = Runtime.getRuntime().maxMemory() / 8 / Math.max(8, tasks);
        long memory = Math.max(LEAST_BATCH_BYTES, Math.min(MOST_BATCH_BYTES, share));
        long insertRows = Math.min(batchSize.orElse(INSERT_ROWS), Math.max(1, memory / BYTES_PER_BOUND_VALUE / width));
        BatchStore.Limits limits = new BatchStore.Limits(
                batchSize.orElse(Integer.MAX_VALUE),
                (int) insertRows,
                Math.min(config.get(JdbcWriter.BATCH_BYTE_SIZE), memory));
        return new BatchStore(session, bulk, inserts, limits, context);
    }

    private JobException failure(SQLException cause) {
        return destination.cannotWrite(cause, "rows of earlier batches stay in the table");
    }
}
