package io.dataxosgi.plugin.sqlserver;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.read.ResultCursor;
import io.dataxosgi.kit.jdbc.sql.ValueText;
import io.dataxosgi.kit.jdbc.types.Binder;
import io.dataxosgi.kit.jdbc.types.Capacity;
import io.dataxosgi.kit.jdbc.types.CellSink;
import io.dataxosgi.kit.jdbc.types.Encoder;
import io.dataxosgi.kit.jdbc.types.Encoders;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.kit.jdbc.types.TypedValues;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import java.math.BigDecimal;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * SQL Server's types, and how cells go into them. Values are checked here, as a conversion that fails on the server
 * takes the whole transaction with it.
 */
final class SqlserverTypes {
    /** The longest that a column can declare; the driver gives more for {@code max}. */
    static final int LONGEST = 8000;

    private static final int LONG_DIGITS = 19;
    private static final Pattern GUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    /** With a T, these mean the same in every language of a session. */
    private static final DateTimeFormatter MILLISECONDS = pattern("uuuu-MM-dd'T'HH:mm:ss.SSS");

    private static final DateTimeFormatter DATE_TIME = pattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSS");
    private static final DateTimeFormatter WITH_OFFSET = pattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSSxxx");
    private static final DateTimeFormatter TIME = pattern("HH:mm:ss.SSSSSSS");

    private static final LocalDate FIRST_DAY = LocalDate.of(1, 1, 1);
    private static final LocalDate LAST_DAY = LocalDate.of(9999, 12, 31);

    private SqlserverTypes() {}

    static Kind kind(Column column) {
        return switch (column.type()) {
            case "datetimeoffset" -> Kind.INSTANT;
            case "geometry", "geography" -> Kind.BYTES;
            case "uuid" -> Kind.TEXT;
            default -> TypedValues.kind(column);
        };
    }

    /** Whether it is one of the two older types, which count in 1/300 seconds or in minutes. */
    static boolean isCoarse(Column column) {
        return column.type().matches("(small)?datetime");
    }

    static boolean isGuid(Column column) {
        return column.type().matches("uniqueidentifier|uuid");
    }

    /** The declared length of a text or of bytes; 0 if there is none. */
    static int length(Column column) {
        return column.type().matches(".*(char|binary).*") && column.size() <= LONGEST ? column.size() : 0;
    }

    static ResultCursor.Getter getter(Column column, ReadOptions options) {
        if (kind(column) != Kind.INSTANT) {
            return TypedValues.getter(column, kind(column), options);
        }
        // The driver's objects pass through a calendar that is Julian before 1582, and its text does not.
        return (row, index, out) -> {
            String text = row.getString(index);
            if (text == null) {
                out.addNull();
            } else {
                byte[] iso = text.replace(" +", "+").replace(" -", "-").getBytes(US_ASCII);
                out.addLiteral(Kind.INSTANT, iso, 0, iso.length);
            }
        };
    }

    static Encoder encoder(Column target, Context context) {
        return switch (kind(target)) {
            case BOOLEAN -> (row, column, out) -> out.putValue(row.asBoolean(column));
            case LONG -> integer(target, context);
            case FLOAT -> (row, column, out) -> out.putValue((float) finite(TypedValues.single(row, column)));
            case DOUBLE -> (row, column, out) -> out.putValue(finite(row.asDouble(column)));
            case DECIMAL ->
                (row, column, out) -> out.putValue(TypedValues.decimal(row, column, target.size(), target.scale()));
            case BYTES -> bytes(length(target));
            case DATE ->
                (row, column, out) -> out.putText(
                        within(row.asDate(column), FIRST_DAY, LAST_DAY).toString());
            case TIME -> (row, column, out) -> out.putText(TIME.format(row.asTime(column)));
            case DATE_TIME -> dateTime(target);
            case INSTANT ->
                (row, column, out) -> out.putText(
                        withOffset(row.asInstant(column), context.namedZone().orElse(ZoneOffset.UTC)));
            case TEXT, NULL -> isGuid(target) ? SqlserverTypes::guid : text(length(target));
        };
    }

    static Capacity capacity(Column target) {
        return isCoarse(target)
                ? new CoarseTime(target.type().equals("smalldatetime"))
                : Capacity.of(SqlserverTableTypes.portable(target));
    }

    /** The JDBC type in which a column's values are sent. Times go as text, which no zone can touch. */
    static int sentAs(Column column) {
        return switch (kind(column)) {
            case BOOLEAN -> Types.BIT;
            case LONG -> Types.BIGINT;
            case FLOAT -> Types.REAL;
            case DOUBLE -> Types.DOUBLE;
            case DECIMAL -> Types.DECIMAL;
            case BYTES -> Types.VARBINARY;
            default -> Types.NVARCHAR;
        };
    }

    static Binder binder(Column column) {
        int type = sentAs(column);
        return (statement, index, value) -> {
            if (value == null) {
                statement.setNull(index, type);
            } else if (value instanceof String text) {
                statement.setNString(index, text);
            } else {
                statement.setObject(index, value);
            }
        };
    }

    /** A time as a constant of a column's type. */
    static String constant(String text, Column type, Function<LocalDateTime, Instant> withoutOffset) {
        return switch (kind(type)) {
            case INSTANT ->
                "CAST('" + withOffset(ValueText.instant(text, withoutOffset), ZoneOffset.UTC)
                        + "' AS datetimeoffset(7))";
            case DATE -> "'" + ValueText.local(text).toLocalDate() + "'";
            case DATE_TIME -> {
                String exact = "CAST('" + DATE_TIME.format(ValueText.local(text)) + "' AS datetime2(7))";
                // No datetime2 equals a third of a hundredth.
                yield isCoarse(type) ? "CAST(" + exact + " AS datetime)" : exact;
            }
            default -> "'" + text + "'";
        };
    }

    private static Encoder integer(Column target, Context context) {
        boolean tiny = target.jdbcType() == Types.TINYINT;
        long most = tiny ? 255 : Long.MAX_VALUE >> (Long.SIZE - TypedValues.bits(target));
        long least = tiny ? 0 : -most - 1;
        return (row, column, out) -> {
            BigDecimal value = TypedValues.whole(row, column, target, LONG_DIGITS, context);
            if (value.compareTo(BigDecimal.valueOf(least)) < 0 || value.compareTo(BigDecimal.valueOf(most)) > 0) {
                throw TypedValues.misfit("it takes " + least + " to " + most);
            }
            out.putValue(value.longValue());
        };
    }

    private static double finite(double value) {
        if (!Double.isFinite(value)) {
            throw new DataException("not a finite number", "SQL Server cannot store " + value);
        }
        return value;
    }

    private static Encoder bytes(int length) {
        return (row, column, out) -> {
            if (length > 0 && row.bytes(column).length() > length) {
                throw TypedValues.misfit("it takes " + length + " bytes");
            }
            Encoders.bytes(row, column, out);
        };
    }

    /** The server too drops blanks that do not fit at the end. */
    private static Encoder text(int length) {
        return (row, column, out) -> {
            String text = row.asString(column);
            if (length == 0 || text.length() <= length) {
                out.putText(text);
            } else if (text.chars().skip(length).allMatch(c -> c == ' ')) {
                out.putText(text.substring(0, length));
            } else {
                throw TypedValues.misfit("it takes " + length + " characters");
            }
        };
    }

    /** The server would take the start of a longer text. */
    private static void guid(Row row, int column, CellSink out) {
        String text = row.asString(column).replaceFirst("^\\{(.*)}$", "$1");
        if (!GUID.matcher(text).matches()) {
            throw new DataException("not a uniqueidentifier", "write it as 32 hexadecimal digits with four hyphens");
        }
        out.putText(text);
    }

    private static Encoder dateTime(Column target) {
        boolean small = target.type().equals("smalldatetime");
        boolean coarse = isCoarse(target);
        LocalDate first = coarse ? LocalDate.of(small ? 1900 : 1753, 1, 1) : FIRST_DAY;
        LocalDate last = small ? LocalDate.of(2079, 6, 6) : LAST_DAY;
        return (row, column, out) -> {
            LocalDateTime value = row.asDateTime(column);
            within(value.toLocalDate(), first, last);
            out.putText((coarse ? MILLISECONDS : DATE_TIME).format(value));
        };
    }

    private static String withOffset(Instant instant, ZoneId zone) {
        OffsetDateTime utc = instant.atOffset(ZoneOffset.UTC);
        within(utc.toLocalDate(), FIRST_DAY, LAST_DAY);
        OffsetDateTime local = instant.atZone(zone).toOffsetDateTime();
        // An offset has no seconds here, and the time that it shows must be in range too.
        boolean fits = local.getOffset().getTotalSeconds() % 60 == 0 && local.getYear() >= 1 && local.getYear() <= 9999;
        return WITH_OFFSET.format(fits ? local : utc);
    }

    private static LocalDate within(LocalDate day, LocalDate first, LocalDate last) {
        if (day.isBefore(first) || day.isAfter(last)) {
            throw TypedValues.misfit("it takes " + first + " to " + last);
        }
        return day;
    }

    private static DateTimeFormatter pattern(String letters) {
        return DateTimeFormatter.ofPattern(letters, Locale.ROOT);
    }
}
