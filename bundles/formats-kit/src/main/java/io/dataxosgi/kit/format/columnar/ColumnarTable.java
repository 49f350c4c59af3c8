package io.dataxosgi.kit.format.columnar;

import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.row.DataException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** The columns of the files to write. */
public interface ColumnarTable {
    /** The types to which cells are converted. */
    List<HiveType> columns();

    /** Throws {@link DataException} for a timestamp that the format cannot hold though its type allows it. */
    void checkTimestamp(HiveType type, TypedValue value);

    /**
     * Starts a file.
     *
     * @param codec a word of {@code compress}, in upper case
     * @param blockSize the bytes of a stripe or row group
     */
    FileFormat.RowWriter open(OutputStream out, String codec, long blockSize, WriteContext context) throws IOException;
}
