package io.dataxosgi.kit.jdbc.write;

import java.sql.SQLException;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.ObjIntConsumer;

/** Finds the rows of a batch that a database refuses, where it names the first such row of each statement. */
final class BadRowFinder {
    private static final int SMALLEST_TRIAL = 64;

    /** Writes a run of the batch's rows, and undoes that. */
    interface Trial {
        Optional<RowLoader.Refusal> run(int from, int to) throws SQLException;
    }

    private BadRowFinder() {}

    /**
     * Each trial starts after the row that stopped the one before.
     *
     * @param first what stopped the whole batch
     * @param convicted gets each row that a single insert would surely fail on, with that failure
     */
    static BitSet suspects(int rows, RowLoader.Refusal first, Trial trial, ObjIntConsumer<SQLException> convicted)
            throws SQLException {
        BitSet suspects = new BitSet();
        int start = suspect(0, first, suspects, convicted);
        int length = SMALLEST_TRIAL;
        while (start < rows) {
            int end = Math.min(rows, start + length);
            Optional<RowLoader.Refusal> refusal = trial.run(start, end);
            start = refusal.isEmpty() ? end : suspect(start, refusal.get(), suspects, convicted);
            // Twice the usual gap, so that most trials meet a bad row and few send much beyond it.
            length = refusal.isEmpty() ? 2 * length : Math.max(SMALLEST_TRIAL, 2 * start / suspects.cardinality());
        }
        return suspects;
    }

    /** Returns the row after the refused one. */
    private static int suspect(
            int start, RowLoader.Refusal refusal, BitSet suspects, ObjIntConsumer<SQLException> convicted) {
        int row = start + refusal.row();
        suspects.set(row);
        refusal.verdict().ifPresent(verdict -> convicted.accept(verdict, row));
        return row + 1;
    }
}
