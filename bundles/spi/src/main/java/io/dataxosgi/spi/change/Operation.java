package io.dataxosgi.spi.change;

/** What a row of a stream says of its table. */
public enum Operation {
    INSERT,
    /** A row as it was before the {@link #UPDATE} that follows at once. A source may leave it out if the key stays. */
    BEFORE_UPDATE,
    UPDATE,
    /** The row as it was, or at least its key. */
    DELETE,
    /** All rows are gone. It has no cells. */
    TRUNCATE,
    /** Every row has got the cells that are sent, as when a column with a default is added. */
    FILL
}
