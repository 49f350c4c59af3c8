package io.dataxosgi.kit.file;

import io.dataxosgi.spi.row.RowBatch;
import java.io.IOException;

/** One file of rows on its way out. */
public interface RowOutput {
    /** Writes each row, or rejects it if the format cannot hold it. */
    void write(RowBatch batch) throws IOException;

    /** Writes out every row so far. Only for a format that {@linkplain OutputFormat#hasParts has parts}. */
    default void endPart() throws IOException {
        throw new UnsupportedOperationException("the format has no parts");
    }

    /** Follows {@link #endPart}, once the file is sealed. */
    default void startPart() throws IOException {}

    /** Writes the rest of the file. */
    void finish() throws IOException;
}
