package io.dataxosgi.kit.jdbc.types;

import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Row;

/** Puts a cell that is not null in the form that its target column takes. It may throw {@link DataException}. */
@FunctionalInterface
public interface Encoder {
    void encode(Row row, int column, CellSink out);
}
