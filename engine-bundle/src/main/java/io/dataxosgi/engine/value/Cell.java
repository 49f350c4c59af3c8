package io.dataxosgi.engine.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Slice;

/** One value of any kind, in primitives. It is reused, so that moving a value allocates nothing. */
public final class Cell implements Slice {
    private static final byte[] NO_BYTES = {};
    private static final int MOST_QUOTED_BYTES = 120;

    private Kind kind = Kind.NULL;
    private long bits;
    private int nano;
    private byte[] array = NO_BYTES;
    private int offset;
    private int length;

    /** Whether values of a kind are runs of bytes, not {@link #bits}. */
    public static boolean isVariable(Kind kind) {
        return kind == Kind.TEXT || kind == Kind.DECIMAL || kind == Kind.BYTES;
    }

    public Cell set(Kind kind, long bits) {
        return set(kind, bits, 0);
    }

    public Cell set(Kind kind, long bits, int nano) {
        this.kind = kind;
        this.bits = bits;
        this.nano = nano;
        return this;
    }

    public Cell set(Kind kind, byte[] array, int offset, int length) {
        this.kind = kind;
        this.array = array;
        this.offset = offset;
        this.length = length;
        return this;
    }

    Cell set(Kind kind, String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        return set(kind, utf8, 0, utf8.length);
    }

    public Cell setDouble(double value) {
        return set(Kind.DOUBLE, Double.doubleToRawLongBits(value));
    }

    public Cell setFloat(float value) {
        return set(Kind.FLOAT, Float.floatToRawIntBits(value));
    }

    /** Gives the same bytes or bits another meaning. */
    Cell retag(Kind other) {
        kind = other;
        return this;
    }

    public Kind kind() {
        return kind;
    }

    /** 0 or 1, a long, IEEE 754 bits, an epoch day, a nanosecond of the day, or seconds since 1970. */
    public long bits() {
        return bits;
    }

    /** The fraction of a {@code DATE_TIME} or {@code INSTANT}. */
    public int nano() {
        return nano;
    }

    public double doubleValue() {
        return Double.longBitsToDouble(bits);
    }

    float floatValue() {
        return Float.intBitsToFloat((int) bits);
    }

    @Override
    public byte[] array() {
        return array;
    }

    @Override
    public int offset() {
        return offset;
    }

    @Override
    public int length() {
        return length;
    }

    /** The bytes, as text. */
    public String string() {
        return new String(array, offset, length, UTF_8);
    }

    /** The start of the text in quotes, for a message. */
    String quoted() {
        String start = new String(array, offset, Math.min(length, MOST_QUOTED_BYTES), UTF_8);
        return '"' + start + (length > MOST_QUOTED_BYTES ? "...\"" : "\"");
    }

    /** Whether the text is the given lower-case ASCII word, in any case. */
    boolean spells(String word) {
        if (length != word.length()) {
            return false;
        }
        for (int i = 0; i < length; i++) {
            int letter = array[offset + i];
            if ((letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter) != word.charAt(i)) {
                return false;
            }
        }
        return true;
    }
}
