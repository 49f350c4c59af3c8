package io.dataxosgi.kit.jdbc.types;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowSender;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;

/** Values for a driver that takes and gives Java's own types, whatever the JVM's zone and the session's language. */
public final class TypedValues {
    private static final int LONG_DIGITS = 18;
    private static final DecimalPlaces WHOLE = new DecimalPlaces(0);

    private TypedValues() {}

    /** The kind of one of JDBC's standard types. */
    public static Kind kind(Column column) {
        return switch (column.jdbcType()) {
            case Types.BOOLEAN, Types.BIT -> Kind.BOOLEAN;
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> Kind.LONG;
            case Types.REAL -> Kind.FLOAT;
            case Types.FLOAT, Types.DOUBLE -> Kind.DOUBLE;
            case Types.NUMERIC, Types.DECIMAL -> Kind.DECIMAL;
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> Kind.BYTES;
            case Types.DATE -> Kind.DATE;
            case Types.TIME -> Kind.TIME;
            case Types.TIMESTAMP -> Kind.DATE_TIME;
            case Types.TIMESTAMP_WITH_TIMEZONE -> Kind.INSTANT;
            default -> Kind.TEXT;
        };
    }

    /** The bits of a signed integer that holds a column of one of JDBC's integer types; 0 for any other. */
    public static int bits(Column column) {
        return switch (column.jdbcType()) {
            case Types.TINYINT, Types.SMALLINT -> Short.SIZE;
            case Types.INTEGER -> Integer.SIZE;
            case Types.BIGINT -> Long.SIZE;
            default -> 0;
        };
    }

    public static Getter getter(Column column, Kind kind, ReadOptions options) {
        return switch (kind) {
            case BOOLEAN ->
                (row, index, out) -> {
                    boolean value = row.getBoolean(index);
                    out.add(row.wasNull() ? null : value);
                };
            case LONG ->
                bits(column) > 0 || column.size() <= LONG_DIGITS ? TypedValues::addLong : TypedValues::addWhole;
            case FLOAT -> as(Float.class);
            case DOUBLE -> as(Double.class);
            case DECIMAL -> (row, index, out) -> out.add(row.getBigDecimal(index));
            case BYTES -> (row, index, out) -> out.add(row.getBytes(index));
            case DATE -> as(LocalDate.class);
            case TIME -> as(LocalTime.class);
            case DATE_TIME -> as(LocalDateTime.class);
            case INSTANT -> as(OffsetDateTime.class);
            case TEXT, NULL ->
                options.encoding()
                        .filter(charset -> column.jdbcType() == Types.CHAR || column.jdbcType() == Types.VARCHAR)
                        .map(charset -> Getter.raw(Decoder.text(charset)))
                        .orElse((row, index, out) -> out.add(row.getString(index)));
        };
    }

    public static Encoder encoder(Column target, Kind kind, Context context) {
        return switch (kind) {
            case BOOLEAN -> (row, column, out) -> out.putValue(row.asBoolean(column));
            case LONG ->
                (row, column, out) -> out.putValue(
                        row.kind(column) == Kind.LONG
                                ? (Object) row.asLong(column)
                                : whole(row, column, target, Encoders.INTEGER_DIGITS, context));
            case FLOAT -> (row, column, out) -> out.putValue(single(row, column));
            case DOUBLE -> (row, column, out) -> out.putValue(row.asDouble(column));
            case DECIMAL -> (row, column, out) -> out.putValue(row.asDecimal(column));
            case BYTES -> Encoders::bytes;
            case DATE -> (row, column, out) -> out.putValue(row.asDate(column));
            case TIME -> (row, column, out) -> out.putValue(row.asTime(column));
            case DATE_TIME -> (row, column, out) -> out.putValue(row.asDateTime(column));
            case INSTANT ->
                (row, column, out) -> out.putValue(row.asInstant(column).atOffset(ZoneOffset.UTC));
            case TEXT, NULL -> Encoders::text;
        };
    }

    /** Gives a null one of JDBC's types, as many drivers need. */
    public static Binder binder(int nullType) {
        return (statement, index, value) -> {
            if (value == null) {
                statement.setNull(index, nullType);
            } else {
                statement.setObject(index, value);
            }
        };
    }

    /** A cell as a column of so many digits stores it. */
    public static BigDecimal decimal(Row row, int column, int digits, int scale) {
        BigDecimal value = row.asDecimal(column);
        if (value.signum() != 0 && value.precision() - value.scale() > digits - scale) {
            throw tooLarge(digits - scale);
        }
        BigDecimal rounded = value.setScale(scale, RoundingMode.HALF_UP);
        if (rounded.precision() > digits) {
            throw tooLarge(digits - scale);
        }
        return rounded;
    }

    /** A cell as a whole number. A fraction is rounded, if the job allows that. */
    public static BigDecimal whole(Row row, int column, Column target, int digits, Context context) {
        BigDecimal value = decimal(row, column, digits, 0);
        String loss = WHOLE.loss(row, column, row.kind(column));
        if (loss != null) {
            // The column may be a staging table's, whose name means nothing to the user.
            context.rounding(column, "").round(row, loss + ", as " + target.type() + " needs");
        }
        return value;
    }

    /** A cell as a float. A finite number stays finite. */
    public static float single(Row row, int column) {
        double value = row.asDouble(column);
        if (Double.isFinite(value) && Float.isInfinite((float) value)) {
            throw misfit("it is too large for a float");
        }
        return (float) value;
    }

    /** For a product that has neither NaN nor infinity. */
    public static double finite(double value, String product) {
        if (!Double.isFinite(value)) {
            throw new DataException("not a finite number", product + " cannot store " + value);
        }
        return value;
    }

    public static LocalDate within(LocalDate day, LocalDate first, LocalDate last) {
        if (day.isBefore(first) || day.isAfter(last)) {
            throw misfit("it takes " + first + " to " + last);
        }
        return day;
    }

    /** Why a row is dirty whose value its column cannot hold. */
    public static DataException misfit(String detail) {
        return new DataException("value does not fit its column", detail);
    }

    private static DataException tooLarge(int digits) {
        return misfit("it takes " + digits + " digits before the point");
    }

    private static Getter as(Class<?> type) {
        return (row, index, out) -> out.add(row.getObject(index, type));
    }

    private static void addLong(ResultSet row, int index, RowSender out) throws SQLException {
        long value = row.getLong(index);
        if (row.wasNull()) {
            out.addNull();
        } else {
            out.addLong(value);
        }
    }

    private static void addWhole(ResultSet row, int index, RowSender out) throws SQLException {
        BigDecimal value = row.getBigDecimal(index);
        out.add(value == null ? null : value.toBigInteger());
    }
}
