package io.dataxosgi.kit.text;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** The part of a stream that is in memory. It grows only while one record does not fit. */
final class Window {
    private final InputStream in;
    private final int maxCapacity;

    /** It has a word to spare at its end, so that a search needs no separate loop for the last bytes. */
    private byte[] bytes;

    private long start;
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

    /** The bytes of the stream before the window. */
    long start() {
        return start;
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
    boolean has(int index, byte[] token) {
        int length = token.length;
        if (length == 1) {
            return index < limit && bytes[index] == token[0];
        }
        return length > 0 && index + length <= limit && Arrays.equals(bytes, index, index + length, token, 0, length);
    }

    /** The first index from a start that holds one of three {@linkplain Words#repeat repeated} bytes, or the limit. */
    int find(int from, long first, long second, long third) {
        for (int index = from; index < limit; index += Long.BYTES) {
            long word = Words.at(bytes, index);
            long hits = Words.hits(word, first) | Words.hits(word, second) | Words.hits(word, third);
            if (hits != 0) {
                return Math.min(limit, index + Words.first(hits));
            }
        }
        return limit;
    }

    /** Whether a run of bytes is well-formed UTF-8. The JDK can only tell by decoding it. */
    boolean isUtf8(int from, int end) {
        int index = from;
        while (index < end) {
            long hits = Words.at(bytes, index) & Words.HIGH_BITS;
            index += hits == 0 ? Long.BYTES : Words.first(hits);
            while (index < end && bytes[index] < 0) {
                int length = sequenceLength(index);
                index += length;
                if (length == 0 || index > end) {
                    return false;
                }
            }
        }
        return true;
    }

    /** 0 if the character is malformed, overlong, a surrogate or beyond Unicode. */
    private int sequenceLength(int index) {
        int lead = bytes[index] & 0xff;
        int second = bytes[index + 1] & 0xff;
        int least = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
        int most = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
        if (lead < 0xc2 || lead > 0xf4 || second < least || second > most) {
            return 0;
        }
        int length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
        boolean continued =
                (length < 3 || (bytes[index + 2] & 0xc0) == 0x80) && (length < 4 || (bytes[index + 3] & 0xc0) == 0x80);
        return continued ? length : 0;
    }
}
