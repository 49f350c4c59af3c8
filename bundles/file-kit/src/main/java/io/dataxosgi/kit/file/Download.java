package io.dataxosgi.kit.file;

import io.dataxosgi.spi.file.BulkInputStream;
import io.dataxosgi.spi.file.ConnectionLostException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/** A file's bytes from a server. To a socket, a transfer that is cut looks like one that has ended. */
public abstract class Download extends BulkInputStream {
    private final InputStream in;
    private final String label;
    private long missing;
    private boolean complete;

    /** Takes the least number of bytes that must come. */
    protected Download(InputStream in, String label, long length) {
        this.in = in;
        this.label = label;
        this.missing = length;
    }

    /** Asks the server, after the last byte, whether that was all. */
    protected void confirm() throws IOException {}

    /** Frees the connection, which unless the transfer is complete still has bytes under way. */
    protected abstract void release(boolean whole) throws IOException;

    @Override
    public final int read(byte[] target, int offset, int length) throws IOException {
        if (complete) {
            return -1;
        }
        try {
            int count = in.read(target, offset, length);
            if (count >= 0) {
                missing -= count;
                return count;
            }
            if (missing > 0) {
                throw new EOFException(missing + " bytes are missing");
            }
            confirm();
            complete = true;
            return -1;
        } catch (IOException e) {
            throw new ConnectionLostException(
                    label + ": the transfer was cut (" + FileFaults.describe(e) + "); run the job again", e);
        }
    }

    @Override
    public final void close() throws IOException {
        release(complete);
    }
}
