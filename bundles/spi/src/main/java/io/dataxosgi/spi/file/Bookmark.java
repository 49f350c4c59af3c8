package io.dataxosgi.spi.file;

import io.dataxosgi.spi.State;
import io.dataxosgi.spi.row.RowSender;

/**
 * Counts the rows of a file, to mark them and to go on after a mark. A resumed read scans the rows before that again,
 * and so works the same through any compression and encoding.
 */
public final class Bookmark {
    private static final String ROWS_READ = "rowsRead";

    private final State split;
    private final long skipped;
    private long rows;

    public Bookmark(State split) {
        this.split = split;
        this.skipped = split.has(ROWS_READ) ? split.number(ROWS_READ) : 0;
    }

    /** A split that passes over the first rows. */
    public static State after(long rows, State split) {
        return split.with(ROWS_READ, rows);
    }

    /** Whether a split passes over any. */
    public static boolean isIn(State split) {
        return split.has(ROWS_READ);
    }

    /** Called before each row. Returns false for one that an earlier attempt has dealt with. */
    public boolean admits(RowSender out) {
        long before = rows++;
        if (before > skipped && out.wantsMark()) {
            out.mark(split.with(ROWS_READ, before));
        }
        return before >= skipped;
    }
}
