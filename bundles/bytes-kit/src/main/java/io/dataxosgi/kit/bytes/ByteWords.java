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

    static long at(byte[] bytes, int index) {
        return (long) LONGS.get(bytes, index);
    }

    /** A word of one byte. */
    public static long repeat(int value) {
        return (value & 0xff) * LOW_BITS;
    }

    /** Where a word has a {@linkplain #repeat repeated} byte. */
    static long hits(long word, long repeated) {
        long difference = word ^ repeated;
        return (difference - LOW_BITS) & ~difference & HIGH_BITS;
    }

    /** The place of the first hit in its word. */
    static int first(long hits) {
        return Long.numberOfTrailingZeros(hits) >>> 3;
    }
}
