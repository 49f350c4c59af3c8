package io.dataxosgi.plugin.postgresql.binary;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.dataxosgi.kit.bytes.Tokens;
import io.dataxosgi.kit.bytes.WriteBuffer;
import io.dataxosgi.spi.row.RowSender;

/**
 * Spells a binary array as the server would. That is a count of dimensions, a flag and a type, then the length and the
 * first index of each dimension, and then the elements, each behind its length.
 */
final class BinaryArray {
    private static final int HEADER = 12;
    private static final int DIMENSION = 8;
    private static final Tokens NEED_QUOTES =
            new Tokens("{", "}", ",", "\"", "\\", " ", "\t", "\n", "\r", "\f", "\013");
    private static final Tokens NEED_ESCAPES = new Tokens("\"", "\\");
    private static final byte[] BACKSLASH = {'\\'};
    private static final String NULL = "NULL";

    private final WriteBuffer text = new WriteBuffer();

    void decode(BinaryType element, byte[] in, int start, RowSender out) {
        text.truncate(0);
        int elements = start + HEADER + DIMENSION * BigEndian.getInt(in, start);
        if (elements == start + HEADER) {
            write("{}");
        } else {
            writeBounds(in, start + HEADER, elements);
            writeDimension(element, in, start + HEADER, elements, elements);
        }
        out.addText(text.array(), 0, text.length());
    }

    /** They are left out if every dimension starts at 1. */
    private void writeBounds(byte[] in, int from, int end) {
        boolean usual = true;
        for (int at = from; at < end; at += DIMENSION) {
            usual &= BigEndian.getInt(in, at + Integer.BYTES) == 1;
        }
        for (int at = from; at < end && !usual; at += DIMENSION) {
            int first = BigEndian.getInt(in, at + Integer.BYTES);
            write("[" + first + ":" + (first + BigEndian.getInt(in, at) - 1) + (at + DIMENSION < end ? "]" : "]="));
        }
    }

    /** Returns the index after its last element. */
    private int writeDimension(BinaryType element, byte[] in, int dimension, int afterDimensions, int first) {
        int at = first;
        for (int i = 0; i < BigEndian.getInt(in, dimension); i++) {
            text.write(i == 0 ? '{' : ',');
            at = dimension + DIMENSION < afterDimensions
                    ? writeDimension(element, in, dimension + DIMENSION, afterDimensions, at)
                    : writeElement(element, in, at + Integer.BYTES, BigEndian.getInt(in, at));
        }
        text.write('}');
        return at;
    }

    private int writeElement(BinaryType element, byte[] in, int at, int length) {
        if (length < 0) {
            write(NULL);
            return at;
        }
        switch (element) {
            case BOOL -> text.write(in[at] == 0 ? 'f' : 't');
            case UUID -> write(BinaryCodec.uuid(in, at));
            case TEXT -> writeText(in, at, length);
            default -> write(Long.toString(BinaryCodec.whole(in, at, length)));
        }
        return at + length;
    }

    private void writeText(byte[] in, int at, int length) {
        if (length == 0
                || NEED_QUOTES.occurIn(in, at, length)
                || (length == NULL.length() && new String(in, at, length, US_ASCII).equalsIgnoreCase(NULL))) {
            text.write('"');
            text.writeEscaped(in, at, length, NEED_ESCAPES, BACKSLASH);
            text.write('"');
        } else {
            text.write(in, at, length);
        }
    }

    private void write(String ascii) {
        text.write(ascii.getBytes(US_ASCII));
    }
}
