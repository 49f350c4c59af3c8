package io.dataxosgi.kit.bytes;

import java.io.OutputStream;
import java.util.Arrays;

/** Rows on their way out, as bytes. A row that turns out to be dirty is taken back by truncating the buffer. */
public class WriteBuffer extends OutputStream {
    protected byte[] buffer = new byte[1 << 12];
    protected int length;

    /** Valid up to {@link #length}, until more is written. */
    public final byte[] array() {
        return buffer;
    }

    public final int length() {
        return length;
    }

    public final void truncate(int kept) {
        length = kept;
    }

    @Override
    public final void write(int value) {
        reserve(1);
        buffer[length++] = (byte) value;
    }

    @Override
    public final void write(byte[] bytes) {
        if (bytes.length == 1) {
            write(bytes[0]);
        } else {
            write(bytes, 0, bytes.length);
        }
    }

    @Override
    public final void write(byte[] bytes, int offset, int count) {
        reserve(count);
        System.arraycopy(bytes, offset, buffer, length, count);
        length += count;
    }

    /** Writes the lowest bytes of a number, the least first. */
    public final void writeLittleEndian(long value, int bytes) {
        reserve(Long.BYTES);
        ByteWords.put(buffer, length, value);
        length += bytes;
    }

    /** Writes text, with an escape before each of some tokens in it. */
    public final void writeEscaped(byte[] text, int offset, int count, Tokens tokens, byte[] escape) {
        int end = offset + count;
        int copied = offset;
        for (int at = tokens.find(text, offset, end); at < end; at = tokens.find(text, at + 1, end)) {
            write(text, copied, at - copied);
            write(escape);
            copied = at;
        }
        write(text, copied, end - copied);
    }

    protected final void reserve(long more) {
        if (more > buffer.length - length) {
            grow(more);
        }
    }

    private void grow(long more) {
        buffer = Arrays.copyOf(buffer, Math.toIntExact(length + more + length / 2));
    }
}
