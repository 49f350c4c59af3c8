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
}
