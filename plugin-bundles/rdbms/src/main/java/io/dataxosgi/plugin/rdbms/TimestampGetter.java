package io.dataxosgi.plugin.rdbms;

import io.dataxosgi.kit.jdbc.types.Getter;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.RowSender;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import org.jspecify.annotations.Nullable;

/** Reads one column of timestamps. One that Java has no form for, such as a zero date, travels as its text. */
final class TimestampGetter implements Getter {
    private final Kind kind;
    private @Nullable UtcCalendar calendar;

    TimestampGetter(Kind kind) {
        this.kind = kind;
    }

    @Override
    public void add(ResultSet row, int index, RowSender out) throws SQLException {
        out.add(calendar == null ? read(row, index) : calendar.get(row, index));
    }

    private @Nullable Object read(ResultSet row, int index) throws SQLException {
        try {
            Temporal value = kind == Kind.INSTANT
                    ? row.getObject(index, OffsetDateTime.class)
                    : row.getObject(index, LocalDateTime.class);
            // Drivers give infinity as the last year that Java has.
            return value == null || Math.abs(value.get(ChronoField.YEAR)) < Year.MAX_VALUE
                    ? value
                    : row.getString(index);
        } catch (SQLException | DateTimeException e) {
            String text = row.getString(index);
            if (text == null || !isOrdinary(text)) {
                return text;
            }
            // The value is sound, so it is java.time that the driver lacks.
            calendar = new UtcCalendar();
            return calendar.get(row, index);
        }
    }

    static boolean isOrdinary(String timestamp) {
        try {
            return LocalDateTime.parse(timestamp.replace(' ', 'T')).getYear() > 0;
        } catch (DateTimeException e) {
            return false;
        }
    }
}
