package io.dataxosgi.kit.format.columnar;

import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.GregorianCalendar;
import java.util.Optional;
import java.util.TimeZone;

/** How a file counts early days. Programs that use Java's old classes follow the Julian calendar before 1582-10-15. */
public enum FileCalendar {
    GREGORIAN,
    JULIAN,
    UNKNOWN;

    private static final long SECONDS_PER_DAY = 86_400;
    private static final long REFORM_DAY = LocalDate.of(1582, 10, 15).toEpochDay();

    /** Java's old classes know no zone's history before this. */
    private static final long YEAR_1900 = LocalDate.of(1900, 1, 1).toEpochDay() * SECONDS_PER_DAY;

    /** The job settles only what the file leaves open. */
    public FileCalendar or(Optional<String> stated) {
        return this != UNKNOWN
                ? this
                : stated.map(word -> word.equals("julian") ? JULIAN : GREGORIAN).orElse(UNKNOWN);
    }

    /**
     * Gives a date or a timestamp the day and time that its writer saw, or else a fault.
     *
     * @param zone in which the writer saw instants, if that is known
     */
    public void correct(TypedValue value, Optional<ZoneId> zone) {
        value.fault = null;
        if (this == GREGORIAN || value.number >= (value.kind == Kind.DATE ? REFORM_DAY : YEAR_1900)) {
            return;
        }
        try {
            if (value.kind == Kind.DATE) {
                value.number += shift(value.number);
            } else if (value.kind == Kind.DATE_TIME) {
                value.number = relabelled(value.number);
            } else {
                value.number = instant(value.number, zone);
            }
        } catch (DataException e) {
            value.fault = e;
        }
    }

    private long instant(long second, Optional<ZoneId> zone) {
        if (this == JULIAN && zone.isPresent()) {
            long local = second + TimeZone.getTimeZone(zone.get()).getOffset(second * 1000) / 1000;
            return LocalDateTime.ofEpochSecond(relabelled(local), 0, ZoneOffset.UTC)
                    .atZone(zone.get())
                    .toEpochSecond();
        }
        long day = Math.floorDiv(second, SECONDS_PER_DAY);
        if (shift(day - 1) != shift(day + 1)) {
            throw new DataException(
                    "uncertain date",
                    "the Julian day of this instant depends on its writer's zone; name that in common.column.timeZone");
        }
        return relabelled(second);
    }

    private long relabelled(long second) {
        return second + shift(Math.floorDiv(second, SECONDS_PER_DAY)) * SECONDS_PER_DAY;
    }

    /** The days from a stored day to the Gregorian one of the same name. */
    private long shift(long day) {
        if (day >= REFORM_DAY) {
            return 0;
        }
        if (this == UNKNOWN) {
            throw new DataException(
                    "uncertain date",
                    "the file does not tell its calendar before 1582-10-15; set \"calendar\": \"julian\" if Hive or"
                            + " Spark up to version 2 wrote it, or \"calendar\": \"gregorian\"");
        }
        GregorianCalendar old = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC));
        old.setTimeInMillis(day * SECONDS_PER_DAY * 1000);
        int year = old.get(GregorianCalendar.YEAR);
        try {
            return LocalDate.of(
                                    old.get(GregorianCalendar.ERA) == GregorianCalendar.AD ? year : 1 - year,
                                    old.get(GregorianCalendar.MONTH) + 1,
                                    old.get(GregorianCalendar.DAY_OF_MONTH))
                            .toEpochDay()
                    - day;
        } catch (DateTimeException e) {
            throw new DataException("no such date", "only the Julian calendar has 29 February " + year);
        }
    }
}
