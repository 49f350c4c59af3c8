package io.dataxosgi.plugin.postgresql.binary;

/** Numbers in the protocol's byte order. Until it is fully compiled, a byte buffer costs several times as much. */
public final class BigEndian {
    private BigEndian() {}

    public static int getShort(byte[] in, int at) {
        return in[at] << 8 | (in[at + 1] & 0xff);
    }

    public static int getInt(byte[] in, int at) {
        return in[at] << 24 | (in[at + 1] & 0xff) << 16 | (in[at + 2] & 0xff) << 8 | (in[at + 3] & 0xff);
    }

    static long getLong(byte[] in, int at) {
        return (long) getInt(in, at) << 32 | (getInt(in, at + 4) & 0xffffffffL);
    }

    // Each of these returns the index after the number.

    static int putShort(byte[] out, int at, int value) {
        out[at] = (byte) (value >> 8);
        out[at + 1] = (byte) value;
        return at + 2;
    }

    static int putInt(byte[] out, int at, int value) {
        out[at] = (byte) (value >> 24);
        out[at + 1] = (byte) (value >> 16);
        out[at + 2] = (byte) (value >> 8);
        out[at + 3] = (byte) value;
        return at + 4;
    }

    static int putLong(byte[] out, int at, long value) {
        return putInt(out, putInt(out, at, (int) (value >> 32)), (int) value);
    }
}
