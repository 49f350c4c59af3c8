package io.dataxosgi.kit.jdbc.write;

import io.dataxosgi.kit.jdbc.types.CellSink;
import java.util.Arrays;

/** Rows as the bytes of a bulk stream. */
public abstract class EncodedRows implements CellSink {
    protected byte[] buffer = new byte[1 << 16];
    protected int length;

    /** Valid up to {@link #length}, until the next row is added. */
    public final byte[] array() {
        return buffer;
    }

    public final int length() {
        return length;
    }

    public final void clear() {
        length = 0;
    }

    protected final void reserve(long more) {
        if (length + more > buffer.length) {
            buffer = Arrays.copyOf(buffer, Math.toIntExact(length + more + length / 2));
        }
    }
}
