package io.dataxosgi.kit.format.columnar;

import io.dataxosgi.spi.row.Schema;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open ORC or Parquet file. Its blocks are its stripes or row groups. */
public interface ColumnarFile extends Closeable {
    /** The top-level columns. */
    List<Schema.Column> fields();

    List<Block> blocks();

    /**
     * Starts reading. It is called once.
     *
     * @param values one for each field, to be filled with each row's; null for a field that is not wanted
     */
    Cursor read(int firstBlock, int endBlock, @Nullable TypedValue[] values) throws IOException;

    record Block(long bytes, long rows) {}

    /** Moves through rows. */
    interface Cursor {
        /** Returns false after the last. */
        boolean next() throws IOException;
    }
}
