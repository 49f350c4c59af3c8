package io.dataxosgi.plugin.groovy.rules;

import java.sql.Timestamp;
import java.text.ParseException;
import java.text.SimpleDateFormat;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Calendar;
import java.util.Date;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** The methods that DataX's Groovy adds to dates. Those of today's groovy-dateutil would use the host's zone. */
@SuppressWarnings("JavaUtilDate") // Scripts expect it.
public final class DateMethods {
    private DateMethods() {}

    /** The static ones. */
    public static final class Statics {
        private Statics() {}

        public static Date parse(@Nullable Date type, String pattern, String text) throws ParseException {
            return JobZone.adopt(new SimpleDateFormat(pattern)).parse(text);
        }
    }

    public static String format(Date date, String pattern) {
        return format(date, pattern, JobZone.timeZone());
    }

    public static String format(Date date, String pattern, TimeZone zone) {
        SimpleDateFormat format = new SimpleDateFormat(pattern);
        format.setTimeZone(zone);
        return format.format(date);
    }

    public static String format(Calendar calendar, String pattern) {
        return format(calendar.getTime(), pattern, calendar.getTimeZone());
    }

    public static Calendar toCalendar(Date date) {
        Calendar calendar = Calendar.getInstance(JobZone.timeZone());
        calendar.setTime(date);
        return calendar;
    }

    public static int getAt(Date date, int field) {
        return toCalendar(date).get(field);
    }

    public static Timestamp toTimestamp(Date date) {
        return new Timestamp(date.getTime());
    }

    public static Date plus(Date date, int days) {
        Calendar calendar = toCalendar(date);
        calendar.add(Calendar.DATE, days);
        return calendar.getTime();
    }

    public static Date minus(Date date, int days) {
        return plus(date, -days);
    }

    /** The days between two dates. */
    public static int minus(Date date, Date earlier) {
        return Math.toIntExact(ChronoUnit.DAYS.between(dayOf(earlier), dayOf(date)));
    }

    public static Date clearTime(Date date) {
        date.setTime(dayOf(date).atStartOfDay(JobZone.id()).toInstant().toEpochMilli());
        return date;
    }

    private static LocalDate dayOf(Date date) {
        return LocalDate.ofInstant(Instant.ofEpochMilli(date.getTime()), JobZone.id());
    }
}
