package io.dataxosgi.kit.format.columnar;

import io.dataxosgi.spi.file.InputFile;
import io.dataxosgi.spi.row.Schema;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open file whose values have types. Its blocks are the parts that can be read alone, such as stripes or row groups. */
public interface ColumnarFile extends Closeable {
    /** The top-level columns. */
    List<Schema.Column> fields();

    /** The same with their types, where only the values tell those. It is called in place of {@link #read}. */
    default List<Schema.Column> typedFields() throws IOException {
        return fields();
    }

    List<Block> blocks();

    /**
     * Starts reading. It is called once.
     *
     * @param values one for each field, to be filled with each row's; null for a field that is not wanted
     */
    Cursor read(int firstBlock, int endBlock, @Nullable TypedValue[] values) throws IOException;

    record Block(long bytes, long rows) {
        /** For a file that does not say how many rows it has. */
        public static final long UNCOUNTED = -1;
    }

    /** Opens the files of one format. */
    interface Opener {
        ColumnarFile open(InputFile file) throws IOException;
    }

    /** Moves through rows. */
    interface Cursor {
        /** Returns false after the last. */
        boolean next() throws IOException;

        /** How far it has come, from 0 to 1, if the rows are not counted. */
        default double progress() {
            return 0;
        }

        /** The number by which users know the current row, or -1. */
        default long line() {
            return -1;
        }
    }
}
