package io.dataxosgi.kit.jdbc;

import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowBuffer;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Writes batches, one transaction each. A batch that fails is rolled back and repeated in ever smaller parts, so a bad
 * row costs a few dozen statements. Only a single insert can make a row dirty: the verdict is the same with or without
 * a bulk path.
 */
final class BatchStore implements RowStore {
    private static final int PARTS = 4;
    private static final int SMALLEST_BULK_PART = 32;
    private static final int SMALLEST_BATCH = 256;
    private static final int CONFLICT_ATTEMPTS = 10;

    /**
     * When a batch ends.
     *
     * @param bytes the memory of the rows, which are kept until their commit
     */
    record Limits(int bulkRows, int insertRows, long bytes) {}

    private final Session session;
    private final Load inserts;
    private final Limits limits;
    private final WriteContext context;
    private final RowBuffer pending;
    private Load preferred;
    /** Shrinks after a failure, so that frequent bad rows waste less work, and grows back. */
    private long cautiousRows = Integer.MAX_VALUE;
    /** Whether a dirty row or a conflict accounts for the failure of the current batch. */
    private boolean explained;

    BatchStore(Session session, Optional<Load> bulk, Load inserts, Limits limits, WriteContext context) {
        this.session = session;
        this.inserts = inserts;
        this.limits = limits;
        this.context = context;
        preferred = bulk.orElse(inserts);
        pending = context.newBuffer();
    }

    @Override
    public void add(Row row) throws SQLException {
        try {
            preferred.add(row);
        } catch (DataException e) {
            context.reject(row, e);
            return;
        }
        pending.add(row);
        int rows = preferred == inserts ? limits.insertRows() : limits.bulkRows();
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
            if (!explained && preferred != inserts) {
                context.logger().log(Level.INFO, "The bulk path refuses rows that inserts take; going on with inserts");
                preferred = inserts;
            }
        }
        pending.clear();
    }

    private void repeatInParts(int from, int to) throws SQLException {
        int step = (to - from + PARTS - 1) / PARTS;
        for (int start = from; start < to; start += step) {
            int end = Math.min(to, start + step);
            if (end - start == 1) {
                storeAlone(start);
            } else if (store(end - start < SMALLEST_BULK_PART ? inserts : preferred, start, end) != null) {
                repeatInParts(start, end);
            }
        }
    }

    private void storeAlone(int index) throws SQLException {
        for (int attempt = 1; ; attempt++) {
            SQLException failure = store(inserts, index, index + 1);
            if (failure == null) {
                return;
            }
            Fault fault = session.dialect().classify(failure);
            if (fault.isInData()) {
                explained = true;
                context.reject(pending.row(index), fault.dirty(failure));
                return;
            }
            if (attempt == CONFLICT_ATTEMPTS) {
                throw failure;
            }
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
            RowStore.commit(session);
        } catch (SQLException e) {
            Fault fault = session.dialect().classify(e);
            if (!fault.isInData() && fault != Fault.CONFLICT) {
                throw e;
            }
            explained |= fault == Fault.CONFLICT;
            session.connection().rollback();
            return e;
        }
        context.written(rows);
        return null;
    }
}
