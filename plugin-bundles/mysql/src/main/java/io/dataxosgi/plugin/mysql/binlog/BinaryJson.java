package io.dataxosgi.plugin.mysql.binlog;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.dataxosgi.kit.bytes.WriteBuffer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Objects;
import java.util.stream.IntStream;

/** Spells a value in MySQL's binary JSON as the server does. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and read in place.
record BinaryJson(byte[] bytes, WriteBuffer text) {
    private static final int SMALL_OBJECT = 0;
    private static final int LARGE_ARRAY = 3;
    private static final int LITERAL = 4;
    private static final int INT16 = 5;
    private static final int UINT16 = 6;
    private static final int INT32 = 7;
    private static final int UINT32 = 8;
    private static final int INT64 = 9;
    private static final int UINT64 = 10;
    private static final int DOUBLE = 11;
    private static final int STRING = 12;
    private static final int OPAQUE = 15;
    private static final int PLAIN_DIGITS = 15;

    /** An empty value is what a column gets that takes no null, and is given none. */
    void spell(int start, int length) {
        if (length == 0) {
            write("null");
        } else {
            value(bytes[start], start + 1);
        }
    }

    private void write(String ascii) {
        text.write(ascii.getBytes(US_ASCII));
    }

    private void value(int type, int at) {
        switch (type) {
            case LITERAL -> write(bytes[at] == 0 ? "null" : String.valueOf(bytes[at] == 1));
            case INT16 -> write(String.valueOf((short) Bytes.little(bytes, at, 2)));
            case UINT16 -> write(String.valueOf(Bytes.little(bytes, at, 2)));
            case INT32 -> write(String.valueOf((int) Bytes.little(bytes, at, 4)));
            case UINT32 -> write(String.valueOf(Bytes.little(bytes, at, 4)));
            case INT64 -> write(String.valueOf(Bytes.little(bytes, at, 8)));
            case UINT64 -> write(Long.toUnsignedString(Bytes.little(bytes, at, 8)));
            case DOUBLE -> write(spelling(Double.longBitsToDouble(Bytes.little(bytes, at, 8))));
            case STRING -> string(sized(at));
            case OPAQUE -> opaque(bytes[at] & 0xff, sized(at + 1));
            default -> container(Objects.checkIndex(type, LARGE_ARRAY + 1), at);
        }
    }

    /** It has a count, a size, an entry for each key and one for each value. A short value stands in its entry. */
    private void container(int type, int start) {
        boolean object = type <= SMALL_OBJECT + 1;
        int width = type % 2 == 0 ? 2 : 4;
        int count = (int) Bytes.little(bytes, start, width);
        int keys = start + 2 * width;
        int values = keys + (object ? count * (width + 2) : 0);
        text.write(object ? '{' : '[');
        for (int member = 0; member < count; member++) {
            write(member == 0 ? "" : ", ");
            if (object) {
                int entry = keys + member * (width + 2);
                int key = start + (int) Bytes.little(bytes, entry, width);
                string(new Bytes(bytes, key, key + (int) Bytes.little(bytes, entry + width, 2)));
                write(": ");
            }
            int entry = values + member * (width + 1);
            int kind = bytes[entry];
            boolean inline = kind >= LITERAL && kind <= (width == 2 ? UINT16 : UINT32);
            value(kind, inline ? entry + 1 : start + (int) Bytes.little(bytes, entry + 1, width));
        }
        text.write(object ? '}' : ']');
    }

    /** The bytes behind a length that has seven bits in each of its own. */
    private Bytes sized(int start) {
        int at = start;
        int length = 0;
        do {
            length |= (bytes[at] & 0x7f) << (7 * (at - start));
        } while (bytes[at++] < 0);
        return new Bytes(bytes, at, at + length);
    }

    private void string(Bytes utf8) {
        text.write('"');
        while (utf8.hasMore()) {
            int next = utf8.next();
            int escaped = "\"\\\b\f\n\r\t".indexOf(next);
            if (escaped >= 0) {
                write("\\" + "\"\\bfnrt".charAt(escaped));
            } else if (next < ' ') {
                write("\\u00" + HexFormat.of().toHexDigits((byte) next));
            } else {
                text.write(next);
            }
        }
        text.write('"');
    }

    /** A value of one of the server's own types, by that type's number. */
    private void opaque(int type, Bytes value) {
        if (type == 246) {
            int digits = value.next();
            int scale = value.next();
            PackedValues.spellDecimal(bytes, value.at, digits, scale, text);
            return;
        }
        text.write('"');
        switch (type) {
            case 10 -> PackedValues.spellDay(value.number(8) >> 24, text);
            case 11 -> PackedValues.spellTime(value.number(8), 6, text);
            case 7, 12 -> {
                long packed = value.number(8);
                PackedValues.spellDateTime(packed >> 24, (int) (packed & 0xff_ffff), 6, text);
            }
            default ->
                write("base64:type" + type + ":"
                        + Base64.getMimeEncoder(76, "\n".getBytes(US_ASCII)).encodeToString(value.rest()));
        }
        text.write('"');
    }

    /** The fewest digits that give the number back. Java's own text has more for some. */
    private static String spelling(double number) {
        if (number == 0) {
            return String.valueOf(number);
        }
        BigDecimal exact = new BigDecimal(number);
        BigDecimal shortest = IntStream.rangeClosed(PLAIN_DIGITS, 17)
                .mapToObj(digits -> exact.round(new MathContext(digits)))
                .filter(rounded -> rounded.doubleValue() == number)
                .findFirst()
                .orElse(exact)
                .stripTrailingZeros();
        int exponent = shortest.precision() - shortest.scale() - 1;
        if (exponent >= -PLAIN_DIGITS && (exponent < PLAIN_DIGITS || shortest.scale() > 0)) {
            return shortest.toPlainString() + (shortest.scale() > 0 ? "" : ".0");
        }
        return shortest.movePointLeft(exponent).stripTrailingZeros().toPlainString() + "e" + exponent;
    }
}
