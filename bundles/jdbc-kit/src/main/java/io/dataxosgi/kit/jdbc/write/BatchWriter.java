package io.dataxosgi.kit.jdbc.write;

import io.dataxosgi.kit.jdbc.connect.Fault;
import io.dataxosgi.spi.TransientException;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowBuffer;
import java.lang.System.Logger.Level;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes batches. A batch that fails is rolled back. If the rows at fault can be found, they are set aside;
 * otherwise it is repeated in ever smaller parts. Only what a single insert says, or surely would, makes a row dirty:
 * the verdict is the same with or without a bulk path.
 */
public final class BatchWriter implements RowWriter {
    private static final int SMALLEST_BULK_PART = 32;
    private static final int SMALLEST_BATCH = 256;
    private static final int SMALLEST_TRIAL = 64;

    /** A failure shows one kind of fault, and the batch may have the other too. */
    private static final int SEARCHES = 2;

    /**
     * When a batch ends.
     *
     * @param bytes the memory of the rows, which are kept until their commit
     */
    public record Limits(int bulkRows, int insertRows, long bytes) {}

    private final WriteContext context;
    private final RowBuffer pending;
    private TableLoaders loaders;
    private BatchTransactions transactions;
    private RowLoader preferred;
    /** The pending rows that are written or rejected. */
    private final BitSet settled = new BitSet();
    /** Shrinks after a failure, so that frequent bad rows waste less work, and grows back. */
    private long cautiousRows = Integer.MAX_VALUE;
    /** Whether a dirty row or a conflict accounts for the failure of the current batch. */
    private boolean explained;

    private Consumer<Row> onKept = row -> {};

    public BatchWriter(TableLoaders loaders, BatchTransactions transactions, WriteContext context) {
        this.context = context;
        pending = context.newBuffer();
        this.loaders = loaders;
        this.transactions = transactions;
        preferred = loaders.bulk().orElse(loaders.inserts());
    }

    /** Shows one row of each batch that the table has surely taken. */
    public void onKept(Consumer<Row> listener) {
        onKept = listener;
    }

    /** Goes on over a new connection, with the rows that the old one had not committed. */
    public void moveTo(TableLoaders next, BatchTransactions nextTransactions) throws SQLException {
        loaders = next;
        transactions = nextTransactions;
        preferred = next.bulk().orElse(next.inserts());
        repeatInParts(unsettled());
        pending.clear();
        settled.clear();
    }

    @Override
    public void add(Row row) throws SQLException {
        try {
            preferred.add(row);
        } catch (DataException e) {
            context.reject(row, e);
            return;
        } catch (SQLException e) {
            // It is still to be written, perhaps over a new connection.
            pending.add(row);
            throw e;
        }
        pending.add(row);
        Limits limits = loaders.limits();
        int rows = preferred == loaders.inserts() ? limits.insertRows() : limits.bulkRows();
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
        if (commit(preferred, IntStream.range(0, size).toArray()) == null || writeAroundBadRows()) {
            cautiousRows = Math.min(Integer.MAX_VALUE, cautiousRows + cautiousRows / 2);
        } else {
            cautiousRows = Math.max(SMALLEST_BATCH, size / Quarters.COUNT);
            repeatInParts(unsettled());
            if (!explained && preferred != loaders.inserts()) {
                context.logger().log(Level.INFO, "The bulk path refuses rows that inserts take; going on with inserts");
                preferred = loaders.inserts();
            }
        }
        pending.clear();
        settled.clear();
    }

    private int[] unsettled() {
        return IntStream.range(0, pending.size())
                .filter(row -> !settled.get(row))
                .toArray();
    }

    /** Writes the rows that are not suspected in one go, and the others alone. Returns false if some are left. */
    private boolean writeAroundBadRows() throws SQLException {
        int[] tried = unsettled();
        for (int round = 0; round < SEARCHES; round++) {
            int[] sound = unsuspected(tried);
            if (sound.length == tried.length) {
                return false;
            }
            if (sound.length == 0 || store(preferred, sound) == null) {
                for (int row : unsettled()) {
                    storeAlone(row);
                }
                return explained;
            }
            tried = sound;
        }
        return false;
    }

    /** By the load's own search, or else by trials. */
    private int[] unsuspected(int[] tried) throws SQLException {
        Optional<RowLoader.Refusal> first = preferred.refusal();
        BitSet found = search(tried);
        int[] sound = IntStream.of(tried).filter(row -> !found.get(row)).toArray();
        return sound.length < tried.length || first.isEmpty() ? sound : byTrials(tried, first.get());
    }

    /** The database names the first row that it refuses, so each trial starts after the row that stopped the one before. */
    private int[] byTrials(int[] tried, RowLoader.Refusal first) throws SQLException {
        BitSet suspects = new BitSet();
        int start = suspect(tried, 0, first, suspects);
        int length = SMALLEST_TRIAL;
        while (start < tried.length) {
            int end = Math.min(tried.length, start + length);
            Optional<RowLoader.Refusal> refusal = trial(Arrays.copyOfRange(tried, start, end));
            start = refusal.isEmpty() ? end : suspect(tried, start, refusal.get(), suspects);
            // Twice the usual gap, so that most trials meet a bad row and few send much beyond it.
            length = refusal.isEmpty() ? 2 * length : Math.max(SMALLEST_TRIAL, 2 * start / suspects.cardinality());
        }
        return IntStream.of(tried).filter(row -> !suspects.get(row)).toArray();
    }

    /** Rejects the refused row at once if a single insert would surely fail on it. Returns the position after it. */
    private int suspect(int[] tried, int start, RowLoader.Refusal refusal, BitSet suspects) {
        int row = tried[start + refusal.row()];
        suspects.set(row);
        refusal.verdict().ifPresent(verdict -> reject(row, loaders.dirty(verdict, List.of())));
        return start + refusal.row() + 1;
    }

    private BitSet search(int[] tried) throws SQLException {
        try {
            BitSet suspects = preferred.suspects(pending, tried);
            transactions.undo();
            return suspects;
        } catch (SQLException e) {
            undoOrThrow(e);
            return new BitSet();
        }
    }

    private Optional<RowLoader.Refusal> trial(int[] rows) throws SQLException {
        for (int row : rows) {
            preferred.repeat(row, pending.row(row));
        }
        try {
            preferred.finish();
        } catch (SQLException e) {
            undoOrThrow(e);
            return preferred.refusal();
        }
        transactions.undo();
        return Optional.empty();
    }

    private void repeatInParts(int[] rows) throws SQLException {
        for (Quarters.Run run : Quarters.of(0, rows.length)) {
            int[] part = Arrays.copyOfRange(rows, run.from(), run.to());
            if (part.length == 1) {
                storeAlone(part[0]);
            } else if (store(part.length < SMALLEST_BULK_PART ? loaders.inserts() : preferred, part) != null) {
                repeatInParts(part);
            }
        }
    }

    private void reject(int row, DataException cause) {
        explained = true;
        settled.set(row);
        context.reject(pending.row(row), cause);
    }

    private void storeAlone(int index) throws SQLException {
        for (int attempt = 1; ; attempt++) {
            SQLException failure = store(loaders.inserts(), index);
            if (failure == null) {
                return;
            }
            Fault fault = loaders.session().classify(failure);
            // A MERGE does not see a key that another transaction is just adding, but a second try does.
            if (attempt == 1
                    && fault == Fault.DUPLICATE
                    && loaders.target().mode().isUpsert()) {
                continue;
            }
            if (fault.isInData()) {
                reject(index, loaders.dirty(failure));
                return;
            }
            String problem = "a row lost against another transaction: " + Fault.oneLine(failure)
                    + "; run the job when the table is quieter, or raise job.setting.retries";
            context.backOff(attempt, new TransientException(problem, failure));
        }
    }

    private @Nullable SQLException store(RowLoader loader, int... rows) throws SQLException {
        for (int row : rows) {
            loader.repeat(row, pending.row(row));
        }
        return commit(loader, rows);
    }

    /** Returns null on success, or a failure that was rolled back and that a repeat may get past. */
    private @Nullable SQLException commit(RowLoader loader, int[] rows) throws SQLException {
        Map<Integer, DataException> dirty;
        try {
            dirty = finish(loader, rows);
            int passedOver = loader.passedOver();
            transactions.keep(rows.length - dirty.size() - passedOver);
            context.filtered(passedOver);
            for (int i = 0; passedOver == 0 && i < rows.length; i++) {
                if (!dirty.containsKey(rows[i])) {
                    onKept.accept(pending.row(rows[i]));
                    break;
                }
            }
        } catch (SQLException e) {
            undoOrThrow(e);
            return e;
        }
        IntStream.of(rows).forEach(settled::set);
        dirty.forEach(this::reject);
        return null;
    }

    /** Returns the rows that the load has skipped, if an insert of each fails for the same reason. */
    private Map<Integer, DataException> finish(RowLoader loader, int[] rows) throws SQLException {
        try {
            loader.finish();
            return Map.of();
        } catch (SQLException failure) {
            Map<Integer, DataException> dirty = new TreeMap<>();
            for (Map.Entry<Integer, String> skipped : loader.skipped().entrySet()) {
                int row = rows[skipped.getKey()];
                dirty.put(row, confirm(row, skipped.getValue()).orElseThrow(() -> failure));
            }
            if (dirty.isEmpty()) {
                throw failure;
            }
            return dirty;
        }
    }

    private Optional<DataException> confirm(int row, String reason) throws SQLException {
        try {
            loaders.inserts().add(pending.row(row));
            loaders.inserts().finish();
            return Optional.empty();
        } catch (SQLException e) {
            if (!reason.equals(e.getMessage())) {
                throw e;
            }
            return Optional.of(loaders.dirty(e));
        }
    }

    private void undoOrThrow(SQLException failure) throws SQLException {
        Fault fault = loaders.session().classify(failure);
        if (!fault.isInData() && !(fault == Fault.CONFLICT && transactions.survivesConflict())) {
            throw failure;
        }
        explained |= fault == Fault.CONFLICT;
        transactions.undo();
    }
}
