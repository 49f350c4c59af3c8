package io.dataxosgi.kit.jdbc;

import io.dataxosgi.spi.TransientException;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowBuffer;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Writes batches. A batch that fails is rolled back and repeated in ever smaller parts, so a bad
 * row costs a few dozen statements. Only a single insert can make a row dirty: the verdict is the same with or without
 * a bulk path.
 */
final class BatchStore implements RowStore {
    private static final int PARTS = 4;
    private static final int SMALLEST_BULK_PART = 32;
    private static final int SMALLEST_BATCH = 256;

    /**
     * When a batch ends.
     *
     * @param bytes the memory of the rows, which are kept until their commit
     */
    record Limits(int bulkRows, int insertRows, long bytes) {}

    private final WriteContext context;
    private final RowBuffer pending;
    private Outlet outlet;
    private Batches batches;
    private Load preferred;
    /** The pending rows before this one are written or rejected. */
    private int settled;
    /** Shrinks after a failure, so that frequent bad rows waste less work, and grows back. */
    private long cautiousRows = Integer.MAX_VALUE;
    /** Whether a dirty row or a conflict accounts for the failure of the current batch. */
    private boolean explained;

    BatchStore(Outlet outlet, Batches batches, WriteContext context) {
        this.outlet = outlet;
        this.batches = batches;
        this.context = context;
        preferred = outlet.bulk().orElse(outlet.inserts());
        pending = context.newBuffer();
    }

    /** Goes on over a new connection, with the rows that the old one had not committed. */
    void moveTo(Outlet next, Batches nextBatches) throws SQLException {
        outlet = next;
        batches = nextBatches;
        preferred = next.bulk().orElse(next.inserts());
        repeatInParts(settled, pending.size());
        pending.clear();
        settled = 0;
    }

    @Override
    public void add(Row row) throws SQLException {
        try {
            preferred.add(row);
        } catch (DataException e) {
            context.reject(row, e);
            return;
        } catch (SQLException e) {
            pending.add(row);
            throw e;
        }
        pending.add(row);
        Limits limits = outlet.limits();
        int rows = preferred == outlet.inserts() ? limits.insertRows() : limits.bulkRows();
        if (pending.size() >= Math.min(rows, cautiousRows) || pending.memorySize() >= limits.bytes()) {
            flush();
        }
    }

    @Override
    public void flush() throws SQLException {
        int size = pending.size();
        if (size == 0) {
            return;
        }
        explained = false;
        if (commit(preferred, size) == null) {
            cautiousRows = Math.min(Integer.MAX_VALUE, cautiousRows + cautiousRows / 2);
        } else {
            cautiousRows = Math.max(SMALLEST_BATCH, size / PARTS);
            repeatInParts(0, size);
            if (!explained && preferred != outlet.inserts()) {
                context.logger().log(Level.INFO, "The bulk path refuses rows that inserts take; going on with inserts");
                preferred = outlet.inserts();
            }
        }
        pending.clear();
        settled = 0;
    }

    private void repeatInParts(int from, int to) throws SQLException {
        int step = (to - from + PARTS - 1) / PARTS;
        for (int start = from; start < to; start += step) {
            int end = Math.min(to, start + step);
            if (end - start == 1) {
                storeAlone(start);
            } else if (store(end - start < SMALLEST_BULK_PART ? outlet.inserts() : preferred, start, end) != null) {
                repeatInParts(start, end);
            }
            settled = end;
        }
    }

    private void storeAlone(int index) throws SQLException {
        for (int attempt = 1; ; attempt++) {
            SQLException failure = store(outlet.inserts(), index, index + 1);
            if (failure == null) {
                return;
            }
            Fault fault = outlet.session().dialect().classify(failure);
            if (attempt == 1 && outlet.inserts().mayLoseARace(fault)) {
                continue;
            }
            if (fault.isInData()) {
                explained = true;
                context.reject(pending.row(index), outlet.inserts().dirty(fault, failure));
                return;
            }
            context.backOff(
                    attempt,
                    new TransientException(
                            "a row lost against another transaction: " + Fault.oneLine(failure)
                                    + "; run the job when the table is quieter, or raise job.setting.retries",
                            failure));
        }
    }

    private @Nullable SQLException store(Load load, int from, int to) throws SQLException {
        for (int i = from; i < to; i++) {
            load.add(pending.row(i));
        }
        return commit(load, to - from);
    }

    /** Returns null on success, or a failure that was rolled back and that a repeat may get past. */
    private @Nullable SQLException commit(Load load, int rows) throws SQLException {
        try {
            load.finish();
            batches.keep(rows);
            return null;
        } catch (SQLException e) {
            Fault fault = outlet.session().dialect().classify(e);
            if (!fault.isInData() && !(fault == Fault.CONFLICT && batches.survivesConflict())) {
                throw e;
            }
            explained |= fault == Fault.CONFLICT;
            batches.undo();
            return e;
        }
    }
}
