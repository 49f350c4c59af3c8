package io.dataxosgi.kit.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Looks at eight bytes at a time. A hit is the high bit of a byte; only the lowest hit in a word is sure. */
public final class ByteWords {
    static final long HIGH_BITS = 0x8080808080808080L;

    private static final long LOW_BITS = 0x0101010101010101L;
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private ByteWords() {}

    public static long at(byte[] bytes, int index) {
        return (long) LONGS.get(bytes, index);
    }

    public static void put(byte[] bytes, int index, long word) {
        LONGS.set(bytes, index, word);
    }

    /** The word at an index, with zeros for the bytes from a later index on. */
    public static long upTo(byte[] bytes, int index, int end) {
        if (index <= bytes.length - Long.BYTES) {
            return at(bytes, index) & -1L >>> (Long.SIZE - Byte.SIZE * Math.min(Long.BYTES, end - index));
        }
        long word = 0;
        for (int at = end - 1; at >= index; at--) {
            word = word << Byte.SIZE | (bytes[at] & 0xff);
        }
        return word;
    }

    /** A word of one byte. */
    public static long repeat(int value) {
        return (value & 0xff) * LOW_BITS;
    }

    /** Where a word has a {@linkplain #repeat repeated} byte. */
    public static long hits(long word, long repeated) {
        long difference = word ^ repeated;
        return (difference - LOW_BITS) & ~difference & HIGH_BITS;
    }

    /** Where a word has a byte below a {@linkplain #repeat repeated} one of ASCII. */
    public static long below(long word, long repeated) {
        return (word - repeated) & ~word & HIGH_BITS;
    }

    /** The place of the first hit in its word. */
    public static int first(long hits) {
        return Long.numberOfTrailingZeros(hits) >>> 3;
    }
}
