package io.dataxosgi.format.excel;

import io.dataxosgi.kit.format.columnar.TypedValue;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a cell's format makes of its number. Excel has no dates, only numbers that are shown as such.
 *
 * @param zeros the digits to which a code such as 00501 is padded
 */
record NumberFormat(Shape shape, int zeros) {
    static final NumberFormat GENERAL = new NumberFormat(Shape.NUMBER, 0);
    static final long MILLIS_PER_DAY = 86_400_000;

    /** The days from Excel's day 0 to 1970, for all but the first 60: it takes 1900 for a leap year. */
    static final int EPOCH = 25_569;

    static final int FALSE_LEAP_DAY = 60;

    private static final int DAYS_TO_1904 = 1462;
    private static final int YEAR_10000 = 2_958_466;
    private static final double EXACT_WHOLES = 1e15;

    enum Shape {
        NUMBER,
        DATE,
        TIME,
        DATE_TIME,
        DURATION
    }

    /** Takes a format's number and, unless it is one of Excel's own, its code. */
    static NumberFormat of(int id, @Nullable String code) {
        if (code == null) {
            return new NumberFormat(builtIn(id), 0);
        }
        String letters = code.replaceAll("\"[^\"]*\"|[\\\\_*].|(?i:\\[(?![hms]+])[^]]*]|general|[ap]m?/pm?|e[-+])", "")
                .split(";", -1)[0]
                .toLowerCase(Locale.ROOT);
        if (letters.contains("[")) {
            return new NumberFormat(Shape.DURATION, 0);
        }
        boolean time = letters.matches(".*[hs].*");
        boolean date = letters.matches(".*([yde]|mmm).*") || (letters.contains("m") && !time);
        Shape shape = date && time ? Shape.DATE_TIME : date ? Shape.DATE : time ? Shape.TIME : Shape.NUMBER;
        return new NumberFormat(shape, code.matches("0{2,30}") ? code.length() : 0);
    }

    /** Those from 27 to 36 and from 50 to 58 are East Asian. */
    private static Shape builtIn(int id) {
        if (id == 22 || id == 46) {
            return id == 22 ? Shape.DATE_TIME : Shape.DURATION;
        }
        if ((id >= 18 && id <= 21) || id == 32 || id == 33 || id == 45 || id == 47) {
            return Shape.TIME;
        }
        return (id >= 14 && id <= 17) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) ? Shape.DATE : Shape.NUMBER;
    }

    /** Fills a cell with what a stored number means. Times are rounded to milliseconds, as Excel does. */
    void fill(double number, boolean from1904, TypedValue cell) {
        if (shape == Shape.NUMBER) {
            fillNumber(number, cell);
            return;
        }
        long millis = Math.round(number * MILLIS_PER_DAY);
        if (shape == Shape.DURATION || (shape == Shape.TIME && millis < 0)) {
            String clock = DateTimeFormatter.ISO_LOCAL_TIME.format(
                    LocalTime.ofNanoOfDay(Math.abs(millis % 3_600_000) * 1_000_000));
            cell.setText(String.format(
                    Locale.ROOT, "%s%02d%s", millis < 0 ? "-" : "", Math.abs(millis / 3_600_000), clock.substring(2)));
        } else if (shape != Shape.DATE
                && millis >= 0
                && millis < MILLIS_PER_DAY
                && (shape == Shape.TIME || !from1904)) {
            cell.setNumber(Kind.TIME, millis * 1_000_000);
        } else {
            fillDate(
                    Math.floorDiv(millis, MILLIS_PER_DAY) + (from1904 ? DAYS_TO_1904 : 0),
                    Math.floorMod(millis, MILLIS_PER_DAY),
                    cell);
        }
    }

    private void fillNumber(double number, TypedValue cell) {
        if (number != Math.rint(number) || Math.abs(number) >= EXACT_WHOLES) {
            cell.setReal(Kind.DOUBLE, number);
        } else if (zeros > 0 && number >= 0) {
            cell.setText(String.format(Locale.ROOT, "%0" + zeros + "d", (long) number));
        } else {
            cell.setNumber(Kind.LONG, (long) number);
        }
    }

    /** A time that the format hides is kept. */
    private void fillDate(long serial, long millis, TypedValue cell) {
        long day = serial - EPOCH + (serial < FALSE_LEAP_DAY ? 1 : 0);
        if (serial < 1 || serial == FALSE_LEAP_DAY || serial >= YEAR_10000) {
            cell.setText(Long.toString(serial));
            cell.fault = new DataException(
                    "no such date", "the cell is formatted as a date, but Excel's day " + serial + " is none");
        } else if (shape == Shape.DATE && millis == 0) {
            cell.setNumber(Kind.DATE, day);
        } else {
            cell.setTime(
                    Kind.DATE_TIME, day * (MILLIS_PER_DAY / 1000) + millis / 1000, (int) (millis % 1000 * 1_000_000));
        }
    }
}
