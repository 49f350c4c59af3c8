package io.dataxosgi.plugin.rdbms;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.types.Binder;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.Temporal;
import org.jspecify.annotations.Nullable;

/** Binds one column's values with the setters that every driver has. */
final class TypedBinder implements Binder {
    private final int nullType;
    private final boolean national;
    private @Nullable UtcCalendar calendar;

    TypedBinder(Column column, Vendor vendor) {
        // PostgreSQL's driver reports several types as one, and a null of that one does not fit the others.
        nullType = vendor == Vendor.POSTGRESQL ? Types.OTHER : column.jdbcType();
        national = RdbmsTypes.isNational(column);
    }

    @Override
    public void bind(PreparedStatement statement, int index, @Nullable Object value) throws SQLException {
        if (value == null) {
            statement.setNull(index, nullType);
        } else if (value instanceof String text && national) {
            statement.setNString(index, text);
        } else if (value instanceof BigDecimal decimal) {
            statement.setBigDecimal(index, decimal);
        } else if (value instanceof Temporal time) {
            bindTime(statement, index, time);
        } else {
            statement.setObject(index, value);
        }
    }

    private void bindTime(PreparedStatement statement, int index, Temporal value) throws SQLException {
        if (calendar == null) {
            try {
                statement.setObject(index, value);
                return;
            } catch (SQLException e) {
                if (takesOrdinary(statement, index, value)) {
                    throw e;
                }
                calendar = new UtcCalendar();
            }
        }
        if (value instanceof LocalDateTime local) {
            // Such a driver may copy a batch's values through the JVM's calendar, as Derby does.
            if (ZoneId.systemDefault().getRules().getValidOffsets(local).isEmpty()) {
                throw new SQLDataException(
                        "the driver may move " + local + ", which the JVM's zone skips; run with TZ=UTC", "22007");
            }
            calendar.set(statement, index, local);
        } else {
            statement.setString(
                    index,
                    value instanceof LocalTime time ? DateTimeFormatter.ISO_LOCAL_TIME.format(time) : value.toString());
        }
    }

    /** Tells a value that is out of range from a driver that lacks {@code java.time}. */
    private static boolean takesOrdinary(PreparedStatement statement, int index, Temporal value) {
        try {
            statement.setObject(
                    index, value instanceof LocalTime ? LocalTime.NOON : value.with(LocalDate.EPOCH.withYear(2000)));
            return true;
        } catch (SQLException e) {
            return false;
        }
    }
}
