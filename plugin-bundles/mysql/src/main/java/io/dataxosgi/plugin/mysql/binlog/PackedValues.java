package io.dataxosgi.plugin.mysql.binlog;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.bytes.WriteBuffer;
import java.util.List;
import java.util.stream.IntStream;

/** Spells decimals, dates and addresses, given in the server's stored forms, as the server does. */
final class PackedValues {
    /** A decimal is stored in groups of nine digits. These are the bytes of a group of so many. */
    private static final int[] GROUP_BYTES = {0, 1, 1, 2, 2, 3, 3, 4, 4, 4};

    private static final int GROUP = 9;
    private static final int[] TENS = {1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000};
    private static final int MICRO_DIGITS = 6;

    private PackedValues() {}

    static int decimalSize(int digits, int scale) {
        return sizeOf(digits - scale) + sizeOf(scale);
    }

    private static int sizeOf(int digits) {
        return digits / GROUP * 4 + GROUP_BYTES[digits % GROUP];
    }

    /** The highest bit is set unless it is negative, and then all bits are inverted. */
    static void spellDecimal(byte[] bytes, int start, int digits, int scale, WriteBuffer text) {
        boolean negative = bytes[start] >= 0;
        if (negative) {
            text.write('-');
        }
        boolean begun = false;
        int at = start;
        for (int left = digits; left > 0; ) {
            boolean whole = left > scale;
            int count = whole ? (left - scale - 1) % GROUP + 1 : Math.min(GROUP, left);
            int size = GROUP_BYTES[count];
            long group = Bytes.big(bytes, at, size)
                    ^ (at == start ? 0x80L << (8 * size - 8) : 0)
                    ^ (negative ? (1L << (8 * size)) - 1 : 0);
            if (left == scale) {
                text.write((begun ? "." : "0.").getBytes(US_ASCII));
                begun = true;
            }
            if (begun || group != 0) {
                digits(group, begun ? count : 1, text);
                begun = true;
            }
            at += size;
            left -= count;
        }
        if (!begun) {
            text.write('0');
        }
    }

    /** Writes a number with at least so many digits. */
    private static void digits(long number, int least, WriteBuffer text) {
        int count = least;
        while (count < TENS.length && number >= TENS[count]) {
            count++;
        }
        for (int place = count - 1; place >= 0; place--) {
            text.write((int) ('0' + number / TENS[place] % 10));
        }
    }

    /** A fraction of a second has a byte for each two digits. */
    static int micros(byte[] bytes, int start, int scale) {
        int size = (scale + 1) / 2;
        return (int) Bytes.big(bytes, start, size) * TENS[MICRO_DIGITS - 2 * size];
    }

    /** A stored time as one signed number, with the microseconds in its lowest 24 bits. It is stored with an offset. */
    static long time(byte[] bytes, int start, int scale) {
        int size = (scale + 1) / 2;
        long signed = Bytes.big(bytes, start, 3 + size) - (1L << (23 + 8 * size));
        long amount = Math.abs(signed);
        return Long.signum(signed)
                * (amount >> (8 * size) << 24 | (amount & ((1L << (8 * size)) - 1)) * TENS[MICRO_DIGITS - 2 * size]);
    }

    static void spellTime(long time, int scale, WriteBuffer text) {
        if (time < 0) {
            text.write('-');
        }
        spellClock(Math.abs(time) >> 24, (int) (Math.abs(time) & 0xff_ffff), scale, text);
    }

    static void spellDate(long year, long month, long day, WriteBuffer text) {
        digits(year, 4, text);
        text.write('-');
        digits(month, 2, text);
        text.write('-');
        digits(day, 2, text);
    }

    /** Takes the months since the year 0, in years of thirteen, before the day and the clock. */
    static void spellDay(long fields, WriteBuffer text) {
        spellDate((fields >> 22) / 13, (fields >> 22) % 13, fields >> 17 & 31, text);
    }

    static void spellDateTime(long fields, int micros, int scale, WriteBuffer text) {
        spellDay(fields, text);
        text.write(' ');
        spellClock(fields & 0x1_ffff, micros, scale, text);
    }

    private static void spellClock(long fields, int micros, int scale, WriteBuffer text) {
        digits(fields >> 12, 2, text);
        text.write(':');
        digits(fields >> 6 & 63, 2, text);
        text.write(':');
        digits(fields & 63, 2, text);
        if (scale > 0) {
            text.write('.');
            digits(micros / TENS[MICRO_DIGITS - scale], scale, text);
        }
    }

    /** MariaDB leaves out the first of the longest runs of zeros, however short, and spells an IPv4 address within as one. */
    static String address(byte[] bytes) {
        String last = IntStream.range(bytes.length - 4, bytes.length)
                .mapToObj(at -> String.valueOf(bytes[at] & 0xff))
                .collect(joining("."));
        if (bytes.length == 4) {
            return last;
        }
        List<String> groups = IntStream.range(0, 8)
                .mapToObj(group -> Long.toHexString(Bytes.big(bytes, 2 * group, 2)))
                .toList();
        int start = 0;
        int length = 0;
        for (int at = 0, run = 0; at < groups.size(); at++) {
            run = groups.get(at).equals("0") ? run + 1 : 0;
            if (run > length) {
                length = run;
                start = at - run + 1;
            }
        }
        if (start == 0 && (length == 6 || (length == 5 && groups.get(5).equals("ffff")))) {
            return (length == 6 ? "::" : "::ffff:") + last;
        }
        return length == 0
                ? String.join(":", groups)
                : String.join(":", groups.subList(0, start)) + "::"
                        + String.join(":", groups.subList(start + length, 8));
    }
}
