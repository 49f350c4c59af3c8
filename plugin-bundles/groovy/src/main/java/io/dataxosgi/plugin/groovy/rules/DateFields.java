package io.dataxosgi.plugin.groovy.rules;

import java.util.Calendar;
import java.util.Date;

/** A date whose old getters go by a calendar's zone. */
@SuppressWarnings({"JavaUtilDate", "deprecation"}) // Scripts call them.
public final class DateFields extends Date {
    private final Calendar calendar;

    DateFields(Calendar calendar) {
        super(calendar.getTimeInMillis());
        this.calendar = calendar;
    }

    @Override
    public int getYear() {
        return calendar.get(Calendar.YEAR) - 1900;
    }

    @Override
    public int getMonth() {
        return calendar.get(Calendar.MONTH);
    }

    @Override
    public int getDate() {
        return calendar.get(Calendar.DAY_OF_MONTH);
    }

    @Override
    public int getDay() {
        return calendar.get(Calendar.DAY_OF_WEEK) - Calendar.SUNDAY;
    }

    @Override
    public int getHours() {
        return calendar.get(Calendar.HOUR_OF_DAY);
    }

    @Override
    public int getMinutes() {
        return calendar.get(Calendar.MINUTE);
    }
}
