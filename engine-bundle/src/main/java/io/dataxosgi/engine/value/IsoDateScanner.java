package io.dataxosgi.engine.value;

import io.dataxosgi.kit.bytes.Digits;
import io.dataxosgi.spi.row.Kind;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/**
 * Reads year-first dates, times, or both with an optional offset, straight from bytes. Every date of a CSV file and of
 * a database's text protocol comes through here, where {@code DateTimeFormatter} would cost more than the rest of the
 * row.
 */
final class IsoDateScanner {
    private static final int FAILED = Integer.MIN_VALUE;
    private static final int DATE_LENGTH = "2024-03-10".length();
    private static final int SECONDS_LENGTH = "2024-03-10 05:09:41".length();
    private static final int[] USUAL_DAYS = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};

    private byte[] bytes = {};
    private int at;
    private int end;
    private int nano;

    /** Turns the text into a {@code DATE_TIME} or {@code INSTANT}; or returns false, and leaves it as it is. */
    boolean scan(Cell text) {
        return scanUsual(text) || scanAny(text);
    }

    /** A short cut for {@code 2024-03-10} and {@code 2024-03-10 05:09:41.604817}, whose fields have fixed places. */
    private static boolean scanUsual(Cell text) {
        byte[] in = text.array();
        int from = text.offset();
        int length = text.length();
        if (length < DATE_LENGTH || in[from + 4] != '-' || in[from + 7] != '-') {
            return false;
        }
        int year = 100 * Digits.pair(in, from) + Digits.pair(in, from + 2);
        int month = Digits.pair(in, from + 5);
        int day = Digits.pair(in, from + 8);
        if (year < 1 || year >= Digits.NO_PAIR || month < 1 || month > 12 || day < 1 || day > USUAL_DAYS[month - 1]) {
            return false;
        }
        int second = length == DATE_LENGTH ? 0 : usualSecond(in, from + DATE_LENGTH, from + length);
        int fraction = length <= SECONDS_LENGTH ? 0 : usualNano(in, from + SECONDS_LENGTH, from + length);
        if (second < 0 || fraction < 0) {
            return false;
        }
        text.set(Kind.DATE_TIME, (long) Days.toEpochDay(year, month, day) * Dates.SECONDS_PER_DAY + second, fraction);
        return true;
    }

    private static int usualSecond(byte[] in, int from, int to) {
        if (to - from < SECONDS_LENGTH - DATE_LENGTH || in[from] != ' ' || in[from + 3] != ':' || in[from + 6] != ':') {
            return -1;
        }
        int hour = Digits.pair(in, from + 1);
        int minute = Digits.pair(in, from + 4);
        int second = Digits.pair(in, from + 7);
        return ((23 - hour) | (59 - minute) | (59 - second)) < 0 ? -1 : 3600 * hour + 60 * minute + second;
    }

    private static int usualNano(byte[] in, int point, int to) {
        if (in[point] != '.' || to - point == 1 || to - point > 10) {
            return -1;
        }
        return Digits.end(in, point + 1, to) < to
                ? -1
                : (int) Digits.append(0, in, point + 1, to) * Digits.tenTo(point + 10 - to);
    }

    private boolean scanAny(Cell text) {
        bytes = text.array();
        at = text.offset();
        end = at + text.length();
        nano = 0;
        boolean timeOnly = text.length() > 2 && (bytes[at + 1] == ':' || bytes[at + 2] == ':');
        long day = timeOnly ? 0 : epochDay();
        if (day == FAILED) {
            return false;
        }
        int second = 0;
        int offset = 0;
        boolean zoned = false;
        if (timeOnly || skip(' ') || skip('T')) {
            second = secondOfDay();
            zoned = !timeOnly && at < end;
            offset = zoned ? offset() : 0;
        }
        if (second == FAILED || offset == FAILED || at < end) {
            return false;
        }
        text.set(zoned ? Kind.INSTANT : Kind.DATE_TIME, day * Dates.SECONDS_PER_DAY + second - offset, nano);
        return true;
    }

    private long epochDay() {
        boolean negative = skip('-');
        if (!negative) {
            skip('+');
        }
        int year = number(4, 6, Integer.MAX_VALUE);
        byte separator = at < end ? bytes[at++] : 0;
        if (year == FAILED || (separator != '-' && separator != '/' && separator != '.')) {
            return FAILED;
        }
        year = negative ? -year : year;
        int month = number(1, 2, 12);
        int day = skip(separator) ? number(1, 2, 31) : FAILED;
        if (month < 1 || day < 1 || (day > 28 && day > Month.of(month).length(Year.isLeap(year)))) {
            return FAILED;
        }
        return LocalDate.of(year, month, day).toEpochDay();
    }

    private int secondOfDay() {
        int hour = number(1, 2, 23);
        int minute = skip(':') ? number(1, 2, 59) : FAILED;
        int second = 0;
        if (skip(':')) {
            second = number(1, 2, 59);
            if ((skip('.') || skip(',')) && !fraction()) {
                return FAILED;
            }
        }
        return hour == FAILED || minute == FAILED || second == FAILED ? FAILED : hour * 3600 + minute * 60 + second;
    }

    private boolean fraction() {
        int start = at;
        nano = number(1, 9, Integer.MAX_VALUE);
        if (nano == FAILED) {
            return false;
        }
        for (int digits = at - start; digits < 9; digits++) {
            nano *= 10;
        }
        return true;
    }

    private int offset() {
        skip(' ');
        if (skip('Z')) {
            return 0;
        }
        boolean negative = skip('-');
        int hours = negative || skip('+') ? number(2, 2, 18) : FAILED;
        int minutes = offsetPart();
        int seconds = offsetPart();
        if (hours == FAILED || minutes == FAILED || seconds == FAILED) {
            return FAILED;
        }
        int total = hours * 3600 + minutes * 60 + seconds;
        return negative ? -total : total;
    }

    private int offsetPart() {
        if (at == end) {
            return 0;
        }
        skip(':');
        return number(2, 2, 59);
    }

    private int number(int fewestDigits, int mostDigits, int max) {
        int start = at;
        int limit = Math.min(end, start + mostDigits);
        int value = 0;
        while (at < limit && bytes[at] >= '0' && bytes[at] <= '9') {
            value = value * 10 + (bytes[at++] - '0');
        }
        return at - start < fewestDigits || value > max ? FAILED : value;
    }

    private boolean skip(int expected) {
        if (at < end && bytes[at] == expected) {
            at++;
            return true;
        }
        return false;
    }
}
