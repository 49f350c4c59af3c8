package io.dataxosgi.kit.format.bytes;

import java.io.OutputStream;
import java.util.Arrays;

/** UTF-8 lines on their way out. A row that turns out to be dirty is taken back by cutting the buffer. */
public final class LineBuffer extends OutputStream {
    private byte[] bytes = new byte[1 << 12];
    private int size;

    public byte[] bytes() {
        return bytes;
    }

    public int size() {
        return size;
    }

    public void cut(int newSize) {
        size = newSize;
    }

    @Override
    public void write(int value) {
        reserve(1);
        bytes[size++] = (byte) value;
    }

    @Override
    public void write(byte[] values) {
        if (values.length == 1) {
            write(values[0]);
        } else {
            write(values, 0, values.length);
        }
    }

    @Override
    public void write(byte[] values, int offset, int length) {
        reserve(length);
        System.arraycopy(values, offset, bytes, size, length);
        size += length;
    }

    /** Writes text, with an escape before each of some tokens in it. */
    public void writeEscaped(byte[] text, int offset, int length, Tokens tokens, byte[] escape) {
        int end = offset + length;
        int copied = offset;
        for (int at = tokens.find(text, offset, end); at < end; at = tokens.find(text, at + 1, end)) {
            write(text, copied, at - copied);
            write(escape);
            copied = at;
        }
        write(text, copied, end - copied);
    }

    private void reserve(int length) {
        if (length > bytes.length - size) {
            grow(length);
        }
    }

    private void grow(int more) {
        bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, Math.addExact(size, more)));
    }
}
