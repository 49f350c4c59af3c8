package io.dataxosgi.spi.row;

import org.osgi.annotation.versioning.ProviderType;

/** Rows, packed. It belongs to one thread. */
@ProviderType
public interface RowBatch extends Iterable<Row> {
    int size();

    /** Moves the batch's one view to a row. So does its iterator: a view does not outlive the next move. */
    Row row(int index);

    /** The memory that the rows take. */
    long memorySize();

    /** A view of the rows from one index up to another. */
    RowBatch slice(int from, int end);

    /** A view with the listed columns alone. A row that is rejected or copied from it is the whole row. */
    RowBatch select(int[] columns);
}
