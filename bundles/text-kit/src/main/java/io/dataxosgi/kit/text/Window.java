package io.dataxosgi.kit.text;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** The part of a stream that is in memory. It grows only while one record does not fit. */
final class Window {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long LOW_BITS = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private final InputStream in;
    private final int maxCapacity;

    /** It has a word to spare at its end, so that a search needs no separate loop for the last bytes. */
    private byte[] bytes;

    private int limit;
    private boolean ended;

    Window(InputStream in, int capacity, int maxCapacity) {
        this.in = in;
        this.maxCapacity = maxCapacity;
        this.bytes = new byte[Math.min(capacity, maxCapacity) + Long.BYTES];
    }

    byte[] bytes() {
        return bytes;
    }

    int limit() {
        return limit;
    }

    /** Whether the stream has nothing beyond the limit. */
    boolean ended() {
        return ended;
    }

    /** Moves the bytes from an index on to the front, and reads more. Returns false if there is no room for more. */
    boolean advance(int keepFrom) throws IOException {
        int capacity = bytes.length - Long.BYTES;
        limit -= keepFrom;
        if (limit == maxCapacity) {
            return false;
        }
        if (limit == capacity) {
            capacity = 4L * capacity > maxCapacity ? maxCapacity : 2 * capacity;
            bytes = Arrays.copyOf(bytes, capacity + Long.BYTES);
        } else {
            System.arraycopy(bytes, keepFrom, bytes, 0, limit);
        }
        limit += in.readNBytes(bytes, limit, capacity - limit);
        ended = limit < capacity;
        return true;
    }

    /** Whether a token stands at an index. An empty one never does. */
    boolean has(int index, byte[] token) {
        int length = token.length;
        if (length == 1) {
            return index < limit && bytes[index] == token[0];
        }
        return length > 0 && index + length <= limit && Arrays.equals(bytes, index, index + length, token, 0, length);
    }

    /** The first index from a start that holds one of three {@linkplain #repeat repeated} bytes, or the limit. */
    int find(int from, long first, long second, long third) {
        for (int index = from; index < limit; index += Long.BYTES) {
            long word = (long) WORDS.get(bytes, index);
            long hits = zeroBytes(word ^ first) | zeroBytes(word ^ second) | zeroBytes(word ^ third);
            if (hits != 0) {
                return Math.min(limit, index + (Long.numberOfTrailingZeros(hits) >>> 3));
            }
        }
        return limit;
    }

    /** A byte in the form in which {@link #find} compares it with eight at a time. */
    static long repeat(int value) {
        return (value & 0xff) * LOW_BITS;
    }

    /** Sets the high bit of the lowest byte that is zero, and of no byte below it. */
    private static long zeroBytes(long word) {
        return (word - LOW_BITS) & ~word & HIGH_BITS;
    }
}
