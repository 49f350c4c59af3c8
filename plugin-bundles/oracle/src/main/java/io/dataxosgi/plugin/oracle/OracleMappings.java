package io.dataxosgi.plugin.oracle;

import static io.dataxosgi.kit.jdbc.types.ColumnMapping.typed;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.types.Binder;
import io.dataxosgi.kit.jdbc.types.Capacity;
import io.dataxosgi.kit.jdbc.types.ColumnMapping;
import io.dataxosgi.kit.jdbc.types.DecimalPlaces;
import io.dataxosgi.kit.jdbc.types.Encoder;
import io.dataxosgi.kit.jdbc.types.LongOrDouble;
import io.dataxosgi.kit.jdbc.types.SecondDigits;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.kit.jdbc.types.TypedValues;
import io.dataxosgi.kit.jdbc.vendor.CharacterRepertoire;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Schema;
import io.dataxosgi.spi.row.Slice;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Set;
import java.util.function.Consumer;
import oracle.jdbc.OracleTypes;
import org.jspecify.annotations.Nullable;

/** Oracle's types, and how cells go into them. */
class OracleMappings extends TypeMappings {

    private static final int MOST_PRECISION = 38;
    private static final int LONG_DIGITS = 18;
    private static final int LONGEST_RAW = 2000;

    /** A VARCHAR2 has 4,000 bytes, and a character takes up to four. */
    private static final int LONGEST_VARCHAR = 1000;

    private static final int USUAL_KEY = 255;

    /** Marks a VARCHAR2 of Oracle's own, whose values are known to fit those bytes. */
    private static final String VARCHAR2 = "varchar2";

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

    @Override
    public ColumnMapping of(Column column) {
        checkSupported(column);
        ColumnMapping mapping = switch (column.jdbcType()) {
            case Types.NUMERIC, Types.DECIMAL ->
                isFixed(column) && column.scale() == 0 ? whole(column) : fraction(column);
            // Oracle's FLOAT is a NUMBER.
            case Types.FLOAT -> fraction(column);
            case OracleTypes.BINARY_FLOAT -> typed(column, Kind.FLOAT);
            case OracleTypes.BINARY_DOUBLE -> typed(column, Kind.DOUBLE);
            // A DATE has a time of day.
            case Types.DATE, Types.TIMESTAMP -> dateTime(column);
            case OracleTypes.TIMESTAMPTZ, OracleTypes.TIMESTAMPLTZ, Types.TIMESTAMP_WITH_TIMEZONE ->
                typed(column, Kind.INSTANT).encodedFor(OracleMappings::instant);
            case OracleTypes.INTERVALDS -> string(column, Kind.TEXT).keeping(new SecondDigits(column.scale()));
            default ->
                switch (TypedValues.kind(column)) {
                    case TEXT, BYTES -> string(column, TypedValues.kind(column));
                    default -> super.of(column);
                };
        };
        return mapping.boundBy(binder(column, mapping.kind()));
    }

    @Override
    protected void complete(ColumnMapping mapping, Session session, String table) {
        CharacterRepertoire.addForOracle(mapping, session);
    }

    @Override
    public String declare(Schema.Column column, boolean key, Consumer<String> narrowing) {
        int size = column.size();
        return switch (column.kind()) {
            case BOOLEAN -> "NUMBER(1)";
            case LONG -> "NUMBER(" + digits(size == 0 ? Long.SIZE : size) + ")";
            case FLOAT -> "BINARY_FLOAT";
            case DOUBLE -> "BINARY_DOUBLE";
            case DECIMAL -> declareNumber(column, narrowing);
            case BYTES ->
                new Lengths("RAW(?)", LONGEST_RAW, LONGEST_RAW, USUAL_KEY, "BLOB").declare(size, key, narrowing);
            case DATE -> "DATE";
            // Oracle has no time of day.
            case TIME -> "VARCHAR2(32)";
            case DATE_TIME -> column.scale() == 0 ? "DATE" : timestamp(column);
            // A key may not have a zone of its own.
            case INSTANT -> timestamp(column) + (key ? " WITH LOCAL TIME ZONE" : " WITH TIME ZONE");
            case TEXT, NULL -> declareText(column, key, narrowing);
        };
    }

    private static String timestamp(Schema.Column column) {
        return "TIMESTAMP(" + (column.scale() < 0 ? 9 : column.scale()) + ")";
    }

    private static String declareNumber(Schema.Column column, Consumer<String> narrowing) {
        if (column.size() > 0 && column.size() <= MOST_PRECISION) {
            return "NUMBER(" + column.size() + "," + column.scale() + ")";
        }
        if (!column.type().equals("number")) {
            narrowing.accept("values with more than 38 digits may be dirty");
        }
        return "NUMBER";
    }

    private static String declareText(Schema.Column column, boolean key, Consumer<String> narrowing) {
        int size = column.type().equals("uuid") ? 36 : column.size();
        int longest = column.type().equals(VARCHAR2) ? 4 * LONGEST_VARCHAR : LONGEST_VARCHAR;
        return new Lengths("VARCHAR2(? CHAR)", longest, longest, USUAL_KEY, "CLOB").declare(size, key, narrowing);
    }

    private static ColumnMapping whole(Column target) {
        int digits = target.size();
        ColumnMapping mapping = typed(target, Kind.LONG)
                .encodedFor(context ->
                        (row, column, out) -> out.putValue(TypedValues.whole(row, column, target, digits, context)));
        return digits > LONG_DIGITS
                ? mapping.describedAs(Kind.DECIMAL, digits, 0, target.type())
                : mapping.sized(BigInteger.TEN.pow(digits).bitLength() + 1);
    }

    private static ColumnMapping fraction(Column target) {
        int scale = target.scale();
        if (isFixed(target)) {
            // The scale may be negative, or greater than the precision.
            return typed(target, Kind.DECIMAL)
                    .sized(Math.max(target.size() - Math.min(0, scale), scale), Math.max(0, scale))
                    .encodedBy(
                            (row, column, out) -> out.putValue(TypedValues.decimal(row, column, target.size(), scale)))
                    .keeping(new DecimalPlaces(scale));
        }
        // A FLOAT has a size, and is approximate by declaration.
        return typed(target, Kind.DECIMAL)
                .sized(0, -1)
                .encodedBy((row, column, out) -> out.putValue(number(row, column)))
                .keeping(target.size() > 0 ? Capacity.ANY : OracleMappings::lossOfDigits);
    }

    private static ColumnMapping dateTime(Column target) {
        boolean date = isDate(target);
        return typed(target, Kind.DATE_TIME).sized(0, date ? 0 : target.scale()).encodedBy((row, column, out) -> {
            LocalDateTime value = inCalendar(row.asDateTime(column));
            out.putValue(date ? value.truncatedTo(ChronoUnit.SECONDS) : value);
        });
    }

    private static Encoder instant(Context context) {
        return (row, column, out) -> {
            OffsetDateTime value = row.asInstant(column)
                    .atZone(context.namedZone().orElse(ZoneOffset.UTC))
                    .toOffsetDateTime();
            // It is stored in UTC, and the server does not check what the driver sends.
            inCalendar(LocalDateTime.ofInstant(value.toInstant(), ZoneOffset.UTC));
            // Oracle keeps no seconds of an offset, which zones had before about 1900.
            OffsetDateTime stored =
                    value.getOffset().getTotalSeconds() % 60 == 0 ? value : value.withOffsetSameInstant(ZoneOffset.UTC);
            out.putValue(inCalendar(stored.toLocalDateTime()).atOffset(stored.getOffset()));
        };
    }

    /** Text or bytes, of which an empty value is NULL. */
    private static ColumnMapping string(Column target, Kind kind) {
        return typed(target, kind)
                .sized(isLob(target) || !target.type().matches(".*(char|raw|binary).*") ? 0 : target.size())
                .named(target.type().equals("char") ? "bpchar" : target.type())
                .encodedBy((row, column, out) -> {
                    Slice value = kind == Kind.BYTES ? row.bytes(column) : row.text(column);
                    if (value.length() == 0) {
                        out.putNull();
                    } else if (kind == Kind.BYTES) {
                        out.putBytes(value.array(), value.offset(), value.length());
                    } else {
                        out.putText(value);
                    }
                });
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
    private static void checkSupported(Column column) {
        if (WITHOUT_TEXT.contains(column.jdbcType())) {
            throw new JobException("column " + column.name() + " has the Oracle type " + column.type()
                    + ", which cannot be moved as it is; leave it out, or read it as a text, such as XMLSERIALIZE(CONTENT "
                    + column.name() + " AS CLOB)");
        }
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
    private static Binder binder(Column column, Kind kind) {
        boolean national = column.type().matches("nchar|nvarchar2|nclob");
        int type = switch (kind) {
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
