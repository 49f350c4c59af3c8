package io.dataxosgi.kit.bytes;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** The part of a stream that is in memory. It grows only while one record does not fit. */
public final class ReadBuffer {
    private final InputStream in;
    private final int maxCapacity;

    /** It has a word to spare at its end, so that a search needs no separate loop for the last bytes. */
    private byte[] bytes;

    private long start;
    private int limit;
    private boolean ended;

    public ReadBuffer(InputStream in, int capacity, int maxCapacity) {
        this.in = in;
        this.maxCapacity = maxCapacity;
        this.bytes = new byte[Math.min(capacity, maxCapacity) + Long.BYTES];
    }

    public byte[] bytes() {
        return bytes;
    }

    /** The bytes of the stream before the buffer. */
    public long start() {
        return start;
    }

    public int limit() {
        return limit;
    }

    /** Whether the stream has nothing beyond the limit. */
    public boolean ended() {
        return ended;
    }

    /** Moves the bytes from an index on to the front, and reads more. Returns false if there is no room for more. */
    public boolean advance(int keepFrom) throws IOException {
        int capacity = bytes.length - Long.BYTES;
        start += keepFrom;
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
    public boolean has(int index, byte[] token) {
        int length = token.length;
        if (length == 1) {
            return index < limit && bytes[index] == token[0];
        }
        return length > 0 && index + length <= limit && Arrays.equals(bytes, index, index + length, token, 0, length);
    }

    /** The first index from a start that holds one of three {@linkplain ByteWords#repeat repeated} bytes, or the limit. */
    public int find(int from, long first, long second, long third) {
        for (int index = from; index < limit; index += Long.BYTES) {
            long word = ByteWords.at(bytes, index);
            long hits = ByteWords.hits(word, first) | ByteWords.hits(word, second) | ByteWords.hits(word, third);
            if (hits != 0) {
                return Math.min(limit, index + ByteWords.first(hits));
            }
        }
        return limit;
    }
}
