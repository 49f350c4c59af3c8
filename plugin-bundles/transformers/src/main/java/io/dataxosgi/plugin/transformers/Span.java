package io.dataxosgi.plugin.transformers;

import io.dataxosgi.kit.bytes.WriteBuffer;
import io.dataxosgi.spi.row.DataException;

/** A run of UTF-16 units, which is how DataX counts positions. It is clipped at the end of the text. */
record Span(int start, int length) {
    /** Reads the first two settings. */
    static Span of(Settings settings) {
        return new Span(settings.integer(0, Integer.MAX_VALUE), settings.integer(1, Integer.MAX_VALUE));
    }

    /** Writes this part of a text in UTF-8. */
    void keep(byte[] text, int from, int end, WriteBuffer out) {
        int first = first(text, from, end);
        out.write(text, first, advance(text, first, end, start, length) - first);
    }

    /** Writes a text with another in place of this part. */
    void replace(byte[] text, int from, int end, byte[] replacement, WriteBuffer out) {
        int first = first(text, from, end);
        int after = advance(text, first, end, start, length);
        out.write(text, from, first - from);
        out.write(replacement);
        out.write(text, after, end - after);
    }

    static int units(byte[] text, int from, int end) {
        int units = 0;
        for (int at = from; at < end; at += bytesOf(text[at])) {
            units += unitsOf(text[at]);
        }
        return units;
    }

    private int first(byte[] text, int from, int end) {
        int first = advance(text, from, end, 0, start);
        if (first == end && units(text, from, end) < start) {
            throw new DataException(
                    "text too short",
                    "the start is " + start + ", but the text has " + units(text, from, end) + " characters");
        }
        return first;
    }

    /** The index so many units after another, which is at a position. Half of a surrogate pair has no encoding. */
    private static int advance(byte[] text, int from, int end, int position, int units) {
        int at = from;
        int left = units;
        for (; left > 0 && at < end; at += bytesOf(text[at])) {
            left -= unitsOf(text[at]);
        }
        if (left < 0) {
            throw new DataException(
                    "cut inside a character",
                    "position " + (position + units)
                            + " is in the middle of a character that counts as two, such as an emoji");
        }
        return at;
    }

    private static int bytesOf(byte lead) {
        return Math.max(1, Integer.numberOfLeadingZeros(~lead << 24));
    }

    private static int unitsOf(byte lead) {
        return (lead & 0xf8) == 0xf0 ? 2 : 1;
    }
}
