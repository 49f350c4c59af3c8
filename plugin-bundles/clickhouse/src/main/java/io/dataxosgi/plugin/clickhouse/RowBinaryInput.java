package io.dataxosgi.plugin.clickhouse;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.util.Arrays;

/** Reads the little-endian numbers and counted strings of RowBinary. */
final class RowBinaryInput {
    /** How much of what was read last is kept, to find an error's text in it. */
    private static final int KEPT = 1 << 14;

    private static final int LONGEST = 1 << 30;

    private final InputStream in;
    private byte[] buffer = new byte[1 << 17];
    private int position;
    private int limit;

    RowBinaryInput(InputStream in) {
        this.in = in;
    }

    boolean hasMore() throws IOException {
        return position < limit || fill(1);
    }

    /** Valid until the next read. */
    byte[] array() {
        return buffer;
    }

    /** Passes over so many bytes, and returns where they start in the {@link #array}, which it may replace. */
    int take(int count) throws IOException {
        if (limit - position < count && !fill(count)) {
            throw new EOFException("the rows end in the middle of one");
        }
        position += count;
        return position - count;
    }

    /** An integer of up to eight bytes, with its sign. */
    long signed(int size) throws IOException {
        int start = take(size);
        long value = buffer[start + size - 1];
        for (int i = size - 2; i >= 0; i--) {
            value = (value << Byte.SIZE) | (buffer[start + i] & 0xff);
        }
        return value;
    }

    BigInteger wide(int size, boolean signed) throws IOException {
        int start = take(size);
        byte[] digits = new byte[size];
        for (int i = 0; i < size; i++) {
            digits[i] = buffer[start + size - 1 - i];
        }
        return signed ? new BigInteger(digits) : new BigInteger(1, digits);
    }

    byte[] bytes(int count) throws IOException {
        int start = take(count);
        return Arrays.copyOfRange(buffer, start, start + count);
    }

    /** A length, in groups of seven bits. */
    int count() throws IOException {
        long value = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += 7) {
            long next = signed(1);
            value |= (next & 0x7f) << shift;
            if (next >= 0 && value <= LONGEST) {
                return (int) value;
            }
        }
        throw new IOException("a value is longer than 1 GB");
    }

    /** The bytes around the present one, as text. */
    String surroundings() {
        try {
            fill(KEPT);
        } catch (IOException e) {
            // A server that has reported an error may hang up.
        }
        int start = Math.max(0, position - KEPT);
        return new String(buffer, start, limit - start, UTF_8);
    }

    private boolean fill(int wanted) throws IOException {
        if (buffer.length - position < wanted + KEPT) {
            int start = Math.max(0, position - KEPT);
            byte[] next = buffer.length < wanted + 2 * KEPT ? new byte[wanted + 2 * KEPT] : buffer;
            System.arraycopy(buffer, start, next, 0, limit - start);
            buffer = next;
            position -= start;
            limit -= start;
        }
        while (limit - position < wanted) {
            int count = in.read(buffer, limit, buffer.length - limit);
            if (count < 0) {
                return false;
            }
            limit += count;
        }
        return true;
    }
}
