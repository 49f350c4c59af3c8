package io.dataxosgi.plugin.groovy.rules;

import java.sql.Time;
import java.sql.Timestamp;
import java.text.DateFormat;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.TimeZone;

/** What a script calls in place of the JVM's default zone. */
@SuppressWarnings("JavaUtilDate") // Scripts expect it.
public final class JobZone {
    private JobZone() {}

    public static ZoneId id() {
        return JobRules.zone();
    }

    public static TimeZone timeZone() {
        return TimeZone.getTimeZone(id());
    }

    public static <T extends DateFormat> T adopt(T format) {
        format.setTimeZone(timeZone());
        return format;
    }

    public static <T extends Calendar> T adopt(T calendar) {
        calendar.setTimeZone(timeZone());
        return calendar;
    }

    public static Timestamp adopt(Timestamp local) {
        return Timestamp.from(local.toLocalDateTime().atZone(id()).toInstant());
    }

    public static java.sql.Date adopt(java.sql.Date local) {
        return new java.sql.Date(
                local.toLocalDate().atStartOfDay(id()).toInstant().toEpochMilli());
    }

    public static Time adopt(Time local) {
        return new Time(local.toLocalTime()
                .atDate(LocalDate.EPOCH)
                .atZone(id())
                .toInstant()
                .toEpochMilli());
    }
}
