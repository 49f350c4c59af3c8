package io.dataxosgi.plugin.sqlserver;

import static io.dataxosgi.kit.jdbc.types.ColumnMapping.typed;
import static io.dataxosgi.kit.jdbc.types.TypedValues.finite;
import static io.dataxosgi.kit.jdbc.types.TypedValues.within;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.sql.ValueText;
import io.dataxosgi.kit.jdbc.types.Binder;
import io.dataxosgi.kit.jdbc.types.CellSink;
import io.dataxosgi.kit.jdbc.types.ColumnMapping;
import io.dataxosgi.kit.jdbc.types.Encoder;
import io.dataxosgi.kit.jdbc.types.Encoders;
import io.dataxosgi.kit.jdbc.types.Getter;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.kit.jdbc.types.TypedValues;
import io.dataxosgi.kit.jdbc.vendor.CharacterRepertoire;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Schema;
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
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * SQL Server's types, and how cells go into them. Values are checked here, as a conversion that fails on the server
 * takes the whole transaction with it.
 */
final class SqlserverTypes extends TypeMappings {

    private static final int MOST_DIGITS = 38;
    private static final int USUAL_SCALE = 10;
    private static final int SECOND_DIGITS = 7;
    private static final int LONGEST_NVARCHAR = 4000;

    /** A clustered key has 900 bytes. */
    private static final int LONGEST_KEY = 450;

    /** The longest that a column can declare; the driver gives more for {@code max}. */
    static final int LONGEST = 8000;

    private static final Lengths VARBINARY =
            new Lengths("varbinary(?)", LONGEST, LONGEST_KEY, LONGEST_KEY, "varbinary(max)");
    private static final Lengths NVARCHAR =
            new Lengths("nvarchar(?)", LONGEST_NVARCHAR, LONGEST_KEY, LONGEST_KEY, "nvarchar(max)");
    private static final int LONG_DIGITS = 19;
    private static final Pattern GUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    /** With a T, these mean the same in every language of a session. */
    private static final DateTimeFormatter MILLISECONDS = pattern("uuuu-MM-dd'T'HH:mm:ss.SSS");

    private static final DateTimeFormatter DATE_TIME = pattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSS");
    private static final DateTimeFormatter WITH_OFFSET = pattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSSxxx");
    private static final DateTimeFormatter TIME = pattern("HH:mm:ss.SSSSSSS");
    private static final LocalDate FIRST_DAY = LocalDate.of(1, 1, 1);
    private static final LocalDate LAST_DAY = LocalDate.of(9999, 12, 31);

    static Kind kindOf(Column column) {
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

    @Override
    public ColumnMapping of(Column target) {
        Kind kind = kindOf(target);
        ColumnMapping mapping = typed(target, kind).boundBy(binder(sentAs(kind)));
        return switch (kind) {
            case BOOLEAN -> mapping;
            case LONG -> mapping.sized(TypedValues.bits(target)).encodedFor(context -> inRange(target, context));
            case FLOAT ->
                mapping.encodedBy((row, column, out) ->
                        out.putValue((float) finite(TypedValues.single(row, column), "SQL Server")));
            case DOUBLE ->
                mapping.encodedBy((row, column, out) -> out.putValue(finite(row.asDouble(column), "SQL Server")));
            case DECIMAL ->
                mapping.sized(target.size())
                        .encodedBy((row, column, out) ->
                                out.putValue(TypedValues.decimal(row, column, target.size(), target.scale())));
            case BYTES -> mapping.sized(length(target)).encodedBy(bytes(length(target)));
            case DATE ->
                mapping.encodedBy((row, column, out) -> out.putText(
                        within(row.asDate(column), FIRST_DAY, LAST_DAY).toString()));
            case TIME -> mapping.encodedBy((row, column, out) -> out.putText(TIME.format(row.asTime(column))));
            case DATE_TIME ->
                isCoarse(target)
                        ? mapping.encodedBy(dateTime(target))
                                .keeping(new CoarseTime(target.type().equals("smalldatetime")))
                        : mapping.encodedBy(dateTime(target));
            case INSTANT ->
                mapping.readBy((session, options) -> instants())
                        .encodedFor(context -> (row, column, out) -> out.putText(withOffset(
                                row.asInstant(column), context.namedZone().orElse(ZoneOffset.UTC))));
            case TEXT, NULL ->
                isGuid(target)
                        ? mapping.sized(36).named("uuid").encodedBy(SqlserverTypes::guid)
                        : mapping.sized(length(target))
                                .named(target.type().equals("char") ? "bpchar" : target.type())
                                .encodedBy(text(length(target)));
        };
    }

    @Override
    protected void complete(ColumnMapping mapping, Session session, String table) {
        CharacterRepertoire.addForSqlserver(mapping, session, table);
    }

    @Override
    public String declare(Schema.Column column, boolean key, Consumer<String> narrowing) {
        // The length counts units of UTF-16, of which a character takes up to two.
        int units =
                column.type().matches("n(var)?char") ? column.size() : 2 * Math.min(column.size(), LONGEST_NVARCHAR);
        return switch (column.kind()) {
            case BOOLEAN -> "bit";
            case LONG -> integer(column, "int", "decimal(20,0)");
            case FLOAT -> "real";
            case DOUBLE -> "float";
            case DECIMAL -> decimal(column, MOST_DIGITS, MOST_DIGITS, USUAL_SCALE, narrowing);
            case BYTES -> VARBINARY.declare(column.size(), key, narrowing);
            case DATE -> "date";
            case TIME -> "time" + secondDigits(column, SECOND_DIGITS, narrowing);
            case DATE_TIME -> "datetime2" + secondDigits(column, SECOND_DIGITS, narrowing);
            case INSTANT -> "datetimeoffset" + secondDigits(column, SECOND_DIGITS, narrowing);
            // Keys that differ in case or accents must stay apart.
            case TEXT, NULL ->
                column.type().equals("uuid")
                        ? "uniqueidentifier"
                        : NVARCHAR.declare(units, key, narrowing) + (key ? " COLLATE Latin1_General_100_BIN2" : "");
        };
    }

    /** The driver's objects pass through a calendar that is Julian before 1582, and its text does not. */
    private static Getter instants() {
        return Getter.spelled(
                text -> text.replace(" +", "+").replace(" -", "-"),
                (value, offset, length, out) -> out.addLiteral(Kind.INSTANT, value, offset, length));
    }

    private static Binder binder(int type) {
        Binder usual = TypedValues.binder(type);
        return (statement, index, value) -> {
            if (value instanceof String text) {
                statement.setNString(index, text);
            } else {
                usual.bind(statement, index, value);
            }
        };
    }

    /** The JDBC type in which a column's values are sent. Times go as text, which no zone can touch. */
    static int sentAs(Kind kind) {
        return switch (kind) {
            case BOOLEAN -> Types.BIT;
            case LONG -> Types.BIGINT;
            case FLOAT -> Types.REAL;
            case DOUBLE -> Types.DOUBLE;
            case DECIMAL -> Types.DECIMAL;
            case BYTES -> Types.VARBINARY;
            default -> Types.NVARCHAR;
        };
    }

    /** A time as a constant of a column's type. */
    static String constant(String text, Column type, Function<LocalDateTime, Instant> withoutOffset) {
        return switch (kindOf(type)) {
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

    private static Encoder inRange(Column target, Context context) {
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

    private static DateTimeFormatter pattern(String letters) {
        return DateTimeFormatter.ofPattern(letters, Locale.ROOT);
    }
}
