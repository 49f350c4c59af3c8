package io.dataxosgi.kit.jdbc.write;

import io.dataxosgi.kit.jdbc.JdbcWriter;
import io.dataxosgi.kit.jdbc.catalog.InsertTarget;
import io.dataxosgi.kit.jdbc.catalog.WriteMode;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.destination.WriterSplit;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.spi.config.Config;
import java.sql.SQLException;
import java.util.Optional;

/**
 * The ways into one table over one connection.
 *
 * @param width the cells of a row
 */
public record TableLoaders(
        Session session, InsertTarget target, int width, Optional<RowLoader> bulk, PreparedInserts inserts, BatchWriter.Limits limits) {
    private static final int INSERT_ROWS = 2048;
    /** What a driver keeps for each value of a batch, besides the value. */
    private static final int BYTES_PER_BOUND_VALUE = 256;

    private static final long LEAST_BATCH_BYTES = 512 << 10;

    /**
     * Prepares the statements.
     *
     * @param trailer puts the values of the columns after the assignment's
     */
    public static TableLoaders open(Session session, InsertTarget target, WriterSplit assignment, RowEncoder.Trailer trailer)
            throws SQLException {
        Dialect dialect = session.dialect();
        Config config = assignment.database().config();
        int width = assignment.columns().size();
        RowEncoder encoder = new RowEncoder(CellEncoder.all(session, target, assignment), target.leftOut(), trailer);
        Optional<RowLoader> bulk = Optional.empty();
        if (config.get(JdbcWriter.BULK)) {
            bulk = target.mode().action() == WriteMode.Action.INSERT
                    ? dialect.bulkLoad(session, target, encoder)
                    : dialect.bulkUpsert(session, target, encoder);
        }
        return new TableLoaders(
                session,
                target,
                width,
                bulk,
                new PreparedInserts(session, target, encoder),
                limits(dialect, config, assignment.tasks(), width));
    }

    private static BatchWriter.Limits limits(Dialect dialect, Config config, long tasks, int width) {
        Optional<Integer> batchSize = config.find(JdbcWriter.BATCH_SIZE);
        // All tasks may run at once, and a batch is in memory more than once: as rows, and as the driver's data.
        long share = Runtime.getRuntime().maxMemory() / 8 / Math.max(8, tasks);
        long memory = Math.max(LEAST_BATCH_BYTES, Math.min(dialect.mostBatchBytes(), share));
        long insertRows = Math.min(batchSize.orElse(INSERT_ROWS), Math.max(1, memory / BYTES_PER_BOUND_VALUE / width));
        return new BatchWriter.Limits(
                batchSize.orElse(Integer.MAX_VALUE),
                (int) insertRows,
                Math.min(config.get(JdbcWriter.BATCH_BYTE_SIZE), memory));
    }
}
