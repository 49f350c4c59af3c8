package io.dataxosgi.kit.file;

import java.io.Closeable;
import java.io.IOException;

/** A file that is being written. */
public interface Draft extends Closeable {
    void write(byte[] bytes, int offset, int length) throws IOException;

    /** Makes the bytes so far durable. Unless its folder {@linkplain Folder#reopens reopens} files, this ends the draft. */
    void seal() throws IOException;

    /** Frees what the draft holds. Bytes that were not sealed may be lost. */
    @Override
    void close() throws IOException;
}
