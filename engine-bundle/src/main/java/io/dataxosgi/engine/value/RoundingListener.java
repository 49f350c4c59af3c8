package io.dataxosgi.engine.value;

import io.dataxosgi.spi.row.DataException;

/** Decides about the values that a conversion cannot keep whole. */
@FunctionalInterface
public interface RoundingListener {
    /** For a row that is never converted again. */
    long UNNUMBERED = 0;

    /** A row that knows its number. */
    interface Numbered {
        long number();
    }

    /**
     * Lets a value be cut.
     *
     * @param row counts the rows of a task from 1, or is {@link #UNNUMBERED}
     * @throws DataException if the job does not allow it
     */
    void cut(int column, long row, String change);
}
