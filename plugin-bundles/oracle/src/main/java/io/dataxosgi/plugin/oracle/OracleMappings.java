package io.dataxosgi.plugin.oracle;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.types.Binder;
import io.dataxosgi.kit.jdbc.types.Capacity;
import io.dataxosgi.kit.jdbc.types.DecimalPlaces;
import io.dataxosgi.kit.jdbc.types.Encoder;
import io.dataxosgi.kit.jdbc.types.Encoders;
import io.dataxosgi.kit.jdbc.types.LongOrDouble;
import io.dataxosgi.kit.jdbc.types.SecondDigits;
import io.dataxosgi.kit.jdbc.types.TypedValues;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Slice;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Set;
import oracle.jdbc.OracleTypes;
import org.jspecify.annotations.Nullable;

/** Oracle's types, and how cells go into them. */
final class OracleMappings {
    /** The scale that the driver gives a NUMBER that declares none, and a FLOAT. */
    private static final int FLOATING = -127;

    private static final int MOST_DIGITS = 40;
    private static final int LARGEST_EXPONENT = 126;
    private static final int SMALLEST_EXPONENT = -129;

    /** Past these lengths a value may not pass as a VARCHAR2 or a RAW, which a MERGE makes of it. */
    private static final int LONGEST_PLAIN_TEXT = 1000;

    private static final int LONGEST_PLAIN_BYTES = 2000;

    private static final LocalDate LAST_JULIAN_DAY = LocalDate.of(1582, 10, 4);
    private static final LocalDate FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15);

    private static final Set<Integer> WITHOUT_TEXT = Set.of(
            Types.STRUCT,
            Types.ARRAY,
            Types.REF,
            Types.SQLXML,
            OracleTypes.OPAQUE,
            OracleTypes.BFILE,
            OracleTypes.CURSOR);

    private OracleMappings() {}

    static Kind kind(Column column) {
        return switch (column.jdbcType()) {
            case Types.NUMERIC, Types.DECIMAL -> isFixed(column) && column.scale() == 0 ? Kind.LONG : Kind.DECIMAL;
            // Oracle's FLOAT is a NUMBER.
            case Types.FLOAT -> Kind.DECIMAL;
            case OracleTypes.BINARY_FLOAT -> Kind.FLOAT;
            case OracleTypes.BINARY_DOUBLE -> Kind.DOUBLE;
            case OracleTypes.TIMESTAMPTZ, OracleTypes.TIMESTAMPLTZ -> Kind.INSTANT;
            // A DATE has a time of day.
            case Types.DATE -> Kind.DATE_TIME;
            default -> TypedValues.kind(column);
        };
    }

    /** Whether a NUMBER declares its digits. */
    static boolean isFixed(Column column) {
        return column.size() > 0 && column.scale() != FLOATING && !column.type().equals("float");
    }

    static boolean isDate(Column column) {
        return column.type().equals("date");
    }

    static boolean isLob(Column column) {
        return Set.of(Types.CLOB, Types.NCLOB, Types.BLOB, Types.LONGVARCHAR, Types.LONGVARBINARY)
                .contains(column.jdbcType());
    }

    /** The driver gives no text for these types, or null in its place. */
    static Column supported(Column column) {
        if (WITHOUT_TEXT.contains(column.jdbcType())) {
            throw new JobException("column " + column.name() + " has the Oracle type " + column.type()
                    + ", which cannot be moved as it is; leave it out, or read it as a text, such as XMLSERIALIZE(CONTENT "
                    + column.name() + " AS CLOB)");
        }
        return column;
    }

    static Encoder encoder(Column target, Context context) {
        return switch (kind(supported(target))) {
            case BOOLEAN -> (row, column, out) -> out.putValue(row.asBoolean(column));
            case LONG ->
                (row, column, out) -> out.putValue(TypedValues.whole(row, column, target, target.size(), context));
            case DECIMAL ->
                (row, column, out) -> out.putValue(
                        isFixed(target)
                                ? TypedValues.decimal(row, column, target.size(), target.scale())
                                : number(row, column));
            case FLOAT -> (row, column, out) -> out.putValue(TypedValues.single(row, column));
            case DOUBLE -> (row, column, out) -> out.putValue(row.asDouble(column));
            case BYTES ->
                (row, column, out) -> {
                    if (row.bytes(column).length() == 0) {
                        out.putNull();
                    } else {
                        Encoders.bytes(row, column, out);
                    }
                };
            case DATE_TIME ->
                (row, column, out) -> {
                    LocalDateTime value = inCalendar(row.asDateTime(column));
                    out.putValue(isDate(target) ? value.truncatedTo(ChronoUnit.SECONDS) : value);
                };
            case INSTANT ->
                (row, column, out) -> {
                    OffsetDateTime value = row.asInstant(column)
                            .atZone(context.namedZone().orElse(ZoneOffset.UTC))
                            .toOffsetDateTime();
                    // It is stored in UTC, and the server does not check what the driver sends.
                    inCalendar(LocalDateTime.ofInstant(value.toInstant(), ZoneOffset.UTC));
                    // Oracle keeps no seconds of an offset, which zones had before about 1900.
                    OffsetDateTime stored = value.getOffset().getTotalSeconds() % 60 == 0
                            ? value
                            : value.withOffsetSameInstant(ZoneOffset.UTC);
                    out.putValue(inCalendar(stored.toLocalDateTime()).atOffset(stored.getOffset()));
                };
            default ->
                (row, column, out) -> {
                    Slice text = row.text(column);
                    if (text.length() == 0) {
                        out.putNull();
                    } else {
                        out.putText(text);
                    }
                };
        };
    }

    static Capacity capacity(Column target) {
        if (target.jdbcType() == OracleTypes.INTERVALDS) {
            return new SecondDigits(target.scale());
        }
        if (kind(target) != Kind.DECIMAL) {
            return Capacity.of(OracleTableTypes.portable(target));
        }
        // A FLOAT has a size, and is approximate by declaration.
        return isFixed(target)
                ? new DecimalPlaces(target.scale())
                : target.size() > 0 ? Capacity.ANY : OracleMappings::lossOfDigits;
    }

    /** A NUMBER has twenty pairs of digits, counted from the point. */
    private static @Nullable String lossOfDigits(String text) {
        if (text.length() < MOST_DIGITS || !LongOrDouble.isNumber(text)) {
            return null;
        }
        BigDecimal value = new BigDecimal(text.strip()).stripTrailingZeros();
        return value.precision() + (value.scale() & 1) <= MOST_DIGITS
                ? null
                : Capacity.quoted(text) + " has more digits than a NUMBER";
    }

    /** Nulls keep the type of the other values, since a change of type ends an array of rows. */
    static Binder binder(Column column) {
        boolean national = column.type().matches("nchar|nvarchar2|nclob");
        int type = switch (kind(column)) {
            case TEXT ->
                column.type().equals("char") ? OracleTypes.FIXED_CHAR : national ? Types.NVARCHAR : Types.VARCHAR;
            case BYTES -> Types.VARBINARY;
            default -> column.jdbcType();
        };
        boolean lob = column.type().matches("n?clob|blob");
        return (statement, index, value) -> {
            if (value == null) {
                statement.setNull(index, type == OracleTypes.FIXED_CHAR ? Types.CHAR : type);
            } else if (lob && value instanceof String text && text.length() > LONGEST_PLAIN_TEXT) {
                if (national) {
                    statement.setNClob(index, new StringReader(text), text.length());
                } else {
                    statement.setClob(index, new StringReader(text), text.length());
                }
            } else if (lob && value instanceof byte[] bytes && bytes.length > LONGEST_PLAIN_BYTES) {
                statement.setBlob(index, new ByteArrayInputStream(bytes), bytes.length);
            } else if (national) {
                statement.setNString(index, padded((String) value, column));
            } else if (type == OracleTypes.FIXED_CHAR
                    || type == OracleTypes.BINARY_FLOAT
                    || type == OracleTypes.BINARY_DOUBLE) {
                // Left alone, a CHAR key would not match its padded self, and a double would pass as a NUMBER.
                statement.setObject(index, value, type);
            } else {
                statement.setObject(index, value);
            }
        };
    }

    /** A bound text is of varying length, so against an NCHAR key its blanks count. */
    static String padded(String text, Column column) {
        return column.type().equals("nchar") ? text + " ".repeat(Math.max(0, column.size() - text.length())) : text;
    }

    /** The driver fails the whole batch for a number beyond these. */
    private static BigDecimal number(Row row, int column) {
        BigDecimal value = row.asDecimal(column);
        int exponent = value.precision() - value.scale();
        if (value.signum() != 0 && (exponent > LARGEST_EXPONENT || exponent < SMALLEST_EXPONENT)) {
            throw TypedValues.misfit("a NUMBER lies between 1e-130 and 1e126; use BINARY_DOUBLE");
        }
        return value;
    }

    private static LocalDateTime inCalendar(LocalDateTime value) {
        LocalDate day = value.toLocalDate();
        if (day.getYear() < 1
                || day.getYear() > 9999
                || (day.isAfter(LAST_JULIAN_DAY) && day.isBefore(FIRST_GREGORIAN_DAY))) {
            throw TypedValues.misfit("it takes the years 1 to 9999, without 5 to 14 October 1582");
        }
        return value;
    }
}
