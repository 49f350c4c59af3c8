package io.dataxosgi.engine.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.dataxosgi.kit.bytes.Doubles;
import io.dataxosgi.spi.row.Kind;
import java.time.LocalDate;
import java.time.ZoneOffset;

/** Writes booleans, numbers and dates as text, into one reused array, from its end backwards. */
final class AsciiText {
    private static final byte[] TRUE = "true".getBytes(US_ASCII);
    private static final byte[] FALSE = "false".getBytes(US_ASCII);
    private static final int END = 48;
    private static final int EIGHT_DIGITS = 100_000_000;

    /** From here on, Java writes an exponent, and so no ".0" after a whole number. */
    private static final long LEAST_BARE_WHOLE = 10_000_000;

    /** The two digits of each number below 100. */
    private static final byte[] PAIRS = new byte[200];

    static {
        for (int i = 0; i < 100; i++) {
            PAIRS[2 * i] = (byte) ('0' + i / 10);
            PAIRS[2 * i + 1] = (byte) ('0' + i % 10);
        }
    }

    private final byte[] bytes = new byte[END + "+00:00:00".length()];
    private final Doubles doubles = new Doubles();

    Cell truth(Cell cell) {
        byte[] word = cell.bits() == 0 ? FALSE : TRUE;
        return cell.set(Kind.TEXT, word, 0, word.length);
    }

    Cell whole(Cell cell) {
        long value = cell.bits();
        if (value == Long.MIN_VALUE) {
            return cell.set(Kind.TEXT, Long.toString(value));
        }
        int start = digits(Math.abs(value), END);
        return finish(cell, value < 0 ? mark('-', start) : start);
    }

    /** Writes a {@code DOUBLE} with no exponent; or returns false, and leaves one that is not everyday as it is. */
    boolean shortest(Cell cell) {
        if (!doubles.shorten(cell.doubleValue())) {
            return false;
        }
        int scale = doubles.scale();
        int start;
        if (scale == 0) {
            start = digits(doubles.digits(), doubles.digits() < LEAST_BARE_WHOLE ? mark('.', mark('0', END)) : END);
        } else {
            int point = END - scale;
            start = digits(doubles.digits(), END);
            while (start >= point) {
                start = mark('0', start);
            }
            System.arraycopy(bytes, start, bytes, start - 1, point - start);
            mark('.', point);
            start--;
        }
        finish(cell, cell.bits() < 0 ? mark('-', start) : start);
        return true;
    }

    /** Writes a cell of a date kind; an instant in UTC. */
    Cell date(Cell cell) {
        long bits = cell.bits();
        if (cell.kind() == Kind.DATE) {
            return finish(cell, day(bits, END));
        }
        if (cell.kind() == Kind.TIME) {
            return finish(cell, time((int) (bits / Dates.NANOS_PER_SECOND), (int) (bits % Dates.NANOS_PER_SECOND)));
        }
        long day = Math.floorDiv(bits, Dates.SECONDS_PER_DAY);
        return finish(cell, day(day, mark(' ', time((int) (bits - day * Dates.SECONDS_PER_DAY), cell.nano()))));
    }

    /** Writes the seconds of a cell as a date and time, followed by the offset that they are in. */
    Cell withOffset(Cell cell, ZoneOffset offset) {
        String suffix = offset.getTotalSeconds() == 0 ? "+00:00" : offset.getId();
        for (int i = 0; i < suffix.length(); i++) {
            bytes[END + i] = (byte) suffix.charAt(i);
        }
        date(cell);
        return cell.set(Kind.TEXT, bytes, cell.offset(), cell.length() + suffix.length());
    }

    // Each of the following writes before an index, and returns the index of its first byte.

    private int day(long epochDay, int end) {
        if (!Days.isOrdinary(epochDay)) {
            byte[] text = LocalDate.ofEpochDay(epochDay).toString().getBytes(US_ASCII);
            System.arraycopy(text, 0, bytes, end - text.length, text.length);
            return end - text.length;
        }
        int date = Days.toDigits((int) epochDay);
        return four(date / 10_000, mark('-', two(date / 100 % 100, mark('-', two(date % 100, end)))));
    }

    private int time(int second, int nano) {
        int end = nano == 0 ? END : mark('.', fraction(nano));
        return two(second / 3600, mark(':', two(second / 60 % 60, mark(':', two(second % 60, end)))));
    }

    private int fraction(int nano) {
        int micro = nano / 1000;
        int end = nano % 1000 == 0 ? END : three(nano % 1000, END);
        return three(micro / 1000, nano % 1_000_000 == 0 ? end : three(micro % 1000, end));
    }

    private int digits(long value, int end) {
        int start = end;
        long high = value;
        for (; high >= EIGHT_DIGITS; high /= EIGHT_DIGITS) {
            int low = (int) (high % EIGHT_DIGITS);
            start = four(low / 10_000, four(low % 10_000, start));
        }
        int rest = (int) high;
        for (; rest >= 100; rest /= 100) {
            start = two(rest % 100, start);
        }
        return two(rest, start) + (rest < 10 ? 1 : 0);
    }

    private int four(int value, int end) {
        return two(value / 100, two(value % 100, end));
    }

    private int three(int value, int end) {
        return mark('0' + value / 100, two(value % 100, end));
    }

    private int two(int value, int end) {
        bytes[end - 2] = PAIRS[2 * value];
        bytes[end - 1] = PAIRS[2 * value + 1];
        return end - 2;
    }

    private int mark(int character, int end) {
        bytes[end - 1] = (byte) character;
        return end - 1;
    }

    private Cell finish(Cell cell, int start) {
        return cell.set(Kind.TEXT, bytes, start, END - start);
    }
}
