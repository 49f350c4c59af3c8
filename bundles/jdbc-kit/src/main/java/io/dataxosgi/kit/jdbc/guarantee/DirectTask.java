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
    private final WriterSplit assignment;
    private final WriteContext context;
    private final RowWriter store;
    private TableLoaders outlet;
    private long nextRow;
    private boolean sealed;

    private record Opened(TableLoaders outlet, boolean rollsBack) {}

    public DirectTask(WriterSplit assignment, WriteContext context) {
        this.assignment = assignment;
        this.context = context;
        nextRow = StagingTable.firstOf(context.taskId());
        Opened opened = open(context.attempt() > 1);
        outlet = opened.outlet();
        String table = assignment.destination().table();
        if (opened.rollsBack()) {
            context.logger()
                    .log(Level.DEBUG, "Writing " + table + (outlet.bulk().isPresent() ? " in bulk" : " by inserts"));
            store = new BatchWriter(outlet, new BatchTransactions.Committed(outlet.session(), context), context);
        } else {
            context.logger().log(Level.INFO, "A rollback may not restore " + table + "; writing row by row");
            store = new SingleRowWriter(
                    outlet.session(), outlet.inserts(), outlet.limits().insertRows(), context);
        }
    }

    private Opened open(boolean afresh) {
        return assignment.connect(context, session -> {
            if (afresh && !assignment.staging().isEmpty()) {
                new StagingTable(assignment.staging()).clear(session, context.taskId());
            }
            Opened opened = new Opened(
                    assignment.outlet(session, () -> nextRow++),
                    session.dialect()
                            .rollsBack(session, assignment.destination().table()));
            session.beginTransactions();
            return opened;
        });
    }

    @Override
    public void write(RowBatch batch) {
        sealed = false;
        for (Row row : batch) {
            try {
                store.add(assignment.checked(row, outlet));
            } catch (SQLException e) {
                recover(e);
            }
        }
    }

    @Override
    public State seal(Checkpoint checkpoint) {
        try {
            store.flush();
        } catch (SQLException e) {
            recover(e);
        }
        sealed = true;
        return assignment.receipt();
    }

    /** A connection that is lost outside a commit takes its batch with it, so the batch can be written again. */
    private void recover(SQLException first) {
        if (!(store instanceof BatchWriter batches)) {
            throw failure(first);
        }
        TransientException lost = repeatable(first);
        for (int failures = 1; ; failures++) {
            drop();
            context.backOff(failures, lost);
            try {
                outlet = open(false).outlet();
            } catch (TransientException e) {
                lost = e;
                continue;
            }
            try {
                batches.moveTo(outlet, new BatchTransactions.Committed(outlet.session(), context));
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
            assignment.release(outlet, context);
        } else {
            drop();
        }
    }

    private void drop() {
        outlet.session().drop();
    }

    private JobException failure(SQLException cause) {
        return assignment.destination().cannotWrite(cause, "rows of earlier batches stay in the table");
    }
}
