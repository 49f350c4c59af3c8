package io.dataxosgi.spi.row;

import org.osgi.annotation.versioning.ProviderType;

/** Copies of rows that a writer keeps, to retry or reject them later. They remember their place in the source. */
@ProviderType
public interface RowBuffer extends RowBatch {
    /** Appends a copy of a row that the engine gave. */
    void add(Row row);

    /** Forgets the rows, and keeps their memory for the next ones. */
    void clear();
}
