package io.dataxosgi.kit.jdbc.guarantee;

import io.dataxosgi.kit.jdbc.destination.WriterSplit;
import io.dataxosgi.kit.jdbc.write.BatchTransactions;
import io.dataxosgi.kit.jdbc.write.BatchWriter;
import io.dataxosgi.kit.jdbc.write.RowWriter;
import io.dataxosgi.kit.jdbc.write.SingleRowWriter;
import io.dataxosgi.kit.jdbc.write.TableLoaders;
import io.dataxosgi.spi.Checkpoint;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TransientException;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowBatch;
import java.lang.System.Logger.Level;
import java.sql.SQLException;

/** Writes one task's rows to one table, and commits each batch. */
public final class DirectTask implements Writer.Task {
    private final WriterSplit split;
    private final WriteContext context;
    private final RowWriter writer;
    private TableLoaders loaders;
    private long nextRow;
    private boolean rollsBack;
    private boolean sealed;

    public DirectTask(WriterSplit split, WriteContext context) {
        this.split = split;
        this.context = context;
        nextRow = StagingTable.firstOf(context.taskId());
        loaders = open(context.attempt() > 1);
        String table = split.destination().table();
        if (rollsBack) {
            context.logger()
                    .log(Level.DEBUG, "Writing " + table + (loaders.bulk().isPresent() ? " in bulk" : " by inserts"));
            writer = new BatchWriter(loaders, new BatchTransactions.Committed(loaders.session(), context), context);
        } else {
            context.logger().log(Level.INFO, "A rollback may not restore " + table + "; writing row by row");
            writer = new SingleRowWriter(loaders, context);
        }
    }

    private TableLoaders open(boolean afresh) {
        return split.connect(session -> {
            if (afresh && !split.staging().isEmpty()) {
                StagingTable.of(split).clear(session, context.taskId());
            }
            TableLoaders opened = StagingTable.loaders(split, session, () -> nextRow++);
            rollsBack = split.destination().rollsBack(session);
            session.connection().beginTransactions();
            return opened;
        });
    }

    @Override
    public void write(RowBatch batch) {
        sealed = false;
        for (Row row : batch) {
            try {
                writer.add(split.checked(row));
            } catch (SQLException e) {
                recover(e);
            }
        }
    }

    @Override
    public State seal(Checkpoint checkpoint) {
        try {
            writer.flush();
        } catch (SQLException e) {
            recover(e);
        }
        sealed = true;
        return split.receipt();
    }

    /** A connection that is lost outside a commit takes its batch with it, so the batch can be written again. */
    private void recover(SQLException first) {
        if (!(writer instanceof BatchWriter batches)) {
            throw failure(first);
        }
        TransientException lost = repeatable(first);
        for (int failures = 1; ; failures++) {
            loaders.session().drop();
            context.backOff(failures, lost);
            try {
                loaders = open(false);
            } catch (TransientException e) {
                lost = e;
                continue;
            }
            try {
                batches.moveTo(loaders, new BatchTransactions.Committed(loaders.session(), context));
                return;
            } catch (SQLException e) {
                lost = repeatable(e);
            }
        }
    }

    private TransientException repeatable(SQLException cause) {
        JobException failure = failure(cause);
        if (failure instanceof TransientException lost && !RowWriter.UNKNOWN_OUTCOME.equals(cause.getSQLState())) {
            return lost;
        }
        throw failure;
    }

    @Override
    public void close() {
        if (sealed) {
            split.release(loaders);
        } else {
            loaders.session().drop();
        }
    }

    private JobException failure(SQLException cause) {
        return split.destination().cannotWrite(cause, "rows of earlier batches stay in the table");
    }
}
