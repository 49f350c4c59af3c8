package io.dataxosgi.kit.format.stream;

import io.dataxosgi.kit.bytes.WriteBuffer;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowBatch;
import java.io.IOException;

/** Writes one file of lines: buffers them, takes back a row that turns out to be dirty, and ends each part. */
public abstract class LineWriter implements FileFormat.RowWriter {
    private static final int FLUSH_SIZE = 1 << 16;

    protected final WriteBuffer lines = new WriteBuffer();
    protected final WriteContext context;
    protected LineEncoder encoder;

    private final Parts parts;

    /** Starts each part of a file. */
    public interface Parts {
        LineEncoder next() throws IOException;
    }

    protected LineWriter(Parts parts, WriteContext context) throws IOException {
        this.parts = parts;
        this.context = context;
        this.encoder = parts.next();
    }

    /** Adds a row to the lines, or throws {@link DataException} if the format or the encoding cannot hold it. */
    protected abstract void add(Row row) throws IOException;

    /** Adds what comes after the last row. */
    protected abstract void endFile();

    @Override
    public final void write(RowBatch batch) throws IOException {
        for (Row row : batch) {
            int start = lines.length();
            try {
                add(row);
            } catch (DataException e) {
                lines.truncate(start);
                context.reject(row, e);
            }
            if (lines.length() >= FLUSH_SIZE) {
                flush();
            }
        }
    }

    @Override
    public final void endPart() throws IOException {
        flush();
        encoder.close();
    }

    @Override
    public final void startPart() throws IOException {
        encoder = parts.next();
    }

    @Override
    public final void finish() throws IOException {
        endFile();
        endPart();
    }

    private void flush() throws IOException {
        encoder.write(lines);
        lines.truncate(0);
    }
}
