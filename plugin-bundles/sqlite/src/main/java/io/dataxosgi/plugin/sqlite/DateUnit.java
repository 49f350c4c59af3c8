package io.dataxosgi.plugin.sqlite;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.row.DataException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** What a number counts in a column of dates. SQLite has no date type, and each program chooses its own. */
record DateUnit(String name) {
    static final Parameter<String> PARAMETER = Parameter.choice(
            "dateUnit",
            "What a number counts in a column that is declared as a date or time: a unit since 1970 in UTC, or Julian"
                    + " days. With none it is read as a number.",
            "seconds",
            "milliseconds",
            "microseconds",
            "nanoseconds",
            "julianDays",
            "none");
    private static final BigDecimal JULIAN_EPOCH = new BigDecimal("2440587.5");
    private static final BigDecimal SECONDS_PER_DAY = BigDecimal.valueOf(86_400);

    /** SQLite's own functions count a Julian day in milliseconds, as a double has no room for more. */
    private static final int JULIAN_DIGITS = 3;

    static DataException unknown(Column column, Number value) {
        return new DataException(
                "a number in place of a date",
                "column " + column.name() + " holds " + value + "; say what that counts by adding \"dateUnit\":"
                        + " \"seconds\" to the reader, or milliseconds, microseconds, nanoseconds or julianDays; none keeps it"
                        + " a number");
    }

    /** A count from 1970 is an instant. Where no zone could show it, it is the time in UTC, as in SQLite's functions. */
    Object read(Number value, boolean zoned) {
        if (name.equals("none")) {
            return value;
        }
        try {
            BigDecimal seconds = seconds(new BigDecimal(value.toString()));
            BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
            Instant instant = Instant.ofEpochSecond(
                    whole.longValueExact(),
                    seconds.subtract(whole).movePointRight(9).intValue());
            LocalDateTime utc = LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
            if (utc.getYear() < 0 || utc.getYear() > 9999) {
                throw outOfRange(value);
            }
            return zoned && !name.equals("julianDays") ? instant : utc;
        } catch (NumberFormatException | ArithmeticException | DateTimeException e) {
            throw outOfRange(value);
        }
    }

    private BigDecimal seconds(BigDecimal count) {
        return switch (name) {
            case "julianDays" ->
                count.subtract(JULIAN_EPOCH).multiply(SECONDS_PER_DAY).setScale(JULIAN_DIGITS, RoundingMode.HALF_UP);
            case "milliseconds" -> count.movePointLeft(3);
            case "microseconds" -> count.movePointLeft(6);
            case "nanoseconds" -> count.movePointLeft(9);
            default -> count;
        };
    }

    private DataException outOfRange(Number value) {
        return new DataException("not a date", value + " " + name + " is not in the years 0 to 9999; check dateUnit");
    }
}
