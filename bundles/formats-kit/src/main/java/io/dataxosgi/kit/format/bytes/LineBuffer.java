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
        add((byte) value);
    }

    @Override
    public void write(byte[] values, int offset, int length) {
        add(values, offset, length);
    }

    public void add(byte value) {
        reserve(1);
        bytes[size++] = value;
    }

    public void add(byte[] values) {
        if (values.length == 1) {
            add(values[0]);
        } else {
            add(values, 0, values.length);
        }
    }

    public void add(byte[] values, int offset, int length) {
        reserve(length);
        System.arraycopy(values, offset, bytes, size, length);
        size += length;
    }

    /** Adds text, with an escape before each of some tokens in it. */
    public void addEscaped(byte[] text, int offset, int length, Tokens tokens, byte[] escape) {
        int end = offset + length;
        int copied = offset;
        for (int at = tokens.find(text, offset, end); at < end; at = tokens.find(text, at + 1, end)) {
            add(text, copied, at - copied);
            add(escape);
            copied = at;
        }
        add(text, copied, end - copied);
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
