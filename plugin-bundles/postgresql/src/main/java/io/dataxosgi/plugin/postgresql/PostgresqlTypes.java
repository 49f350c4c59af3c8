package io.dataxosgi.plugin.postgresql;

import static io.dataxosgi.kit.jdbc.types.ColumnMapping.textual;
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.types.BitEncoder;
import io.dataxosgi.kit.jdbc.types.Capacity;
import io.dataxosgi.kit.jdbc.types.CellSink;
import io.dataxosgi.kit.jdbc.types.ColumnMapping;
import io.dataxosgi.kit.jdbc.types.Decoder;
import io.dataxosgi.kit.jdbc.types.Encoder;
import io.dataxosgi.kit.jdbc.types.Encoders;
import io.dataxosgi.kit.jdbc.types.SecondDigits;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.plugin.postgresql.binary.BinaryType;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Schema;
import io.dataxosgi.spi.row.Slice;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** PostgreSQL's types. Whatever has no kind of its own travels as the text that the server writes and reads. */
final class PostgresqlTypes extends TypeMappings {

    private static final int LONGEST_VARCHAR = 10_485_760;
    private static final int MOST_DIGITS = 1000;

    /** Those that travel as text, and that a source with the same word for them means the same by. */
    private static final Pattern OWN = Pattern.compile(
            "uuid|jsonb?|inet|cidr|macaddr8?|interval|timetz|varbit|_(bool|int[248]|float[48]|numeric|text|varchar|uuid|date|timestamp(tz)?|jsonb?)");

    private static final Pattern BEYOND_JAVA =
            Pattern.compile("(?i)[-+]?infinity|\\d{4,}-\\d\\d-\\d\\d[-+:. \\d]* BC|\\d{5,}-\\d\\d-\\d\\d[-+:. \\d]*");
    private static final Pattern DAY_BEYOND_JAVA =
            Pattern.compile("(?i)[-+]?infinity|\\d{4,}-\\d\\d-\\d\\d( 00:00:00)? BC|\\d{5,}-\\d\\d-\\d\\d( 00:00:00)?");
    private static final Pattern END_OF_DAY = Pattern.compile("24:00:00(\\.0+)?");
    private static final Pattern WITH_OFFSET = Pattern.compile("\\d\\d?:[\\d:.]+ ?([-+][\\d:]+|[A-Za-z]{1,5})");

    @Override
    public ColumnMapping of(Column column) {
        int size = column.size();
        int scale = column.scale();
        return switch (column.type()) {
            case "bool" -> truth(column).encodedBy(PostgresqlTypes::putTruth);
            case "int2", "smallserial" -> textual(column, Kind.LONG).sized(Short.SIZE);
            case "int4", "serial" -> textual(column, Kind.LONG).sized(Integer.SIZE);
            case "int8", "bigserial", "oid" -> textual(column, Kind.LONG).sized(Long.SIZE);
            case "float4" -> textual(column, Kind.FLOAT);
            case "float8" -> textual(column, Kind.DOUBLE);
            case "numeric" ->
                textual(column, Kind.DECIMAL)
                        .sized(scale >= 0 && scale <= size ? size : 0)
                        .keeping(size == 0 ? Capacity.ANY : PostgresqlCapacities.places(scale));
            case "money" ->
                textual(column, Kind.DECIMAL).sized(size).decodedBy((session, options) -> Money.decoder(scale));
            case "varchar", "bpchar" ->
                textual(column, Kind.TEXT).sized(size).keeping(PostgresqlCapacities.characters(size));
            case "text", "name", "citext" -> textual(column, Kind.TEXT);
            case "bytea" -> textual(column, Kind.BYTES);
            case "date" ->
                textual(column, Kind.DATE).encodedBy(Encoders.orAsText(new DateEncoder(Kind.DATE), DAY_BEYOND_JAVA));
            case "time" ->
                textual(column, Kind.TIME)
                        .encodedBy(Encoders.orAsText(Encoders.literal(Kind.TIME), END_OF_DAY))
                        .keeping(new SecondDigits(scale));
            case "timestamp" -> moment(column, Kind.DATE_TIME);
            case "timestamptz" -> moment(column, Kind.INSTANT);
            case "timetz" ->
                other(column).encodedFor(context -> (row, cell, out) -> timeWithZone(row, cell, out, context));
            case "bit" ->
                (size == 1 ? truth(column) : other(column))
                        .named(size > 1 ? "bit(" + size + ")" : "bit")
                        .encodedBy(bits(size));
            case "varbit" -> other(column).encodedBy(bits(0));
            default -> other(column);
        };
    }

    /** The driver describes a domain as its base type, and tells all of the limits of the types that have a binary form here. */
    @Override
    protected void complete(ColumnMapping mapping, Session session, String table) throws SQLException {
        if (Money.is(mapping.column())) {
            Money money = Money.of(session);
            mapping.encodedBy(money::encode).keeping(money.capacity());
        } else if (BinaryType.of(List.of(mapping.column())).isEmpty()) {
            mapping.keeping(new PostgresqlCapacities(session).of(table, mapping.column()));
        }
    }

    @Override
    public String declare(Schema.Column column, boolean key, Consumer<String> narrowing) {
        int size = column.size();
        if (bits(column) > 0) {
            return column.type();
        }
        if (column.type().equals("mysql time")) {
            // It may be negative, or longer than a day.
            return "interval";
        }
        if (isPadded(column) && size <= LONGEST_VARCHAR) {
            return "char(" + size + ")";
        }
        return switch (column.kind()) {
            case DECIMAL ->
                size == 0 || size > MOST_DIGITS ? "numeric" : "numeric(" + size + "," + column.scale() + ")";
            case BYTES -> "bytea";
            case INSTANT -> "timestamptz" + secondDigits(column, MICRO_DIGITS, narrowing);
            case TEXT, NULL ->
                OWN.matcher(column.type()).matches()
                        ? column.type()
                        : size == 0 || size > LONGEST_VARCHAR ? "text" : "varchar(" + size + ")";
            default -> super.declare(column, key, narrowing);
        };
    }

    private static ColumnMapping truth(Column column) {
        return textual(column, Kind.BOOLEAN)
                .decodedBy((session, options) ->
                        (value, offset, length, out) -> out.addBoolean(value[offset] == 't' || value[offset] == '1'));
    }

    private static ColumnMapping moment(Column column, Kind kind) {
        return textual(column, kind)
                .encodedBy(Encoders.orAsText(new DateEncoder(kind), BEYOND_JAVA))
                .keeping(new SecondDigits(column.scale()));
    }

    /** Its text is the server's own, and so in UTF-8 whatever the job says of the characters in columns. */
    private static ColumnMapping other(Column column) {
        return textual(column, Kind.TEXT)
                .decodedBy((session, options) -> Decoder.utf8())
                .encodedBy(PostgresqlTypes::putOther);
    }

    private static Encoder bits(int width) {
        return new BitEncoder(width, (digits, out) -> out.putText(digits));
    }

    private static void putTruth(Row row, int column, CellSink out) {
        out.putText(row.literal(column, row.kind(column) == Kind.TEXT ? Kind.TEXT : Kind.BOOLEAN));
    }

    /** The server gives a time without an offset that of the session, and drops a date. */
    private static void timeWithZone(Row row, int column, CellSink out, Context context) {
        if (row.kind(column) == Kind.TEXT
                && WITH_OFFSET.matcher(row.asString(column)).matches()) {
            Encoders.text(row, column, out);
        } else {
            Encoders.literal(Kind.TIME).encode(row, column, out);
            context.zone("a time of day without an offset has to become a timetz");
        }
    }

    /** For a type such as {@code interval}, whose input the job's patterns must not shape. */
    private static void putOther(Row row, int column, CellSink out) {
        Kind kind = row.kind(column);
        out.putText(row.literal(column, kind == Kind.BYTES ? Kind.TEXT : kind == Kind.INSTANT ? Kind.DATE_TIME : kind));
    }

    /** Adds the offset to an instant, and spells years outside 1 to 9999 as PostgreSQL does. */
    private static final class DateEncoder implements Encoder {
        private final Kind kind;
        private final byte[] suffix;
        private final byte[] text = new byte[64];

        DateEncoder(Kind kind) {
            this.kind = kind;
            suffix = (kind == Kind.INSTANT ? "+00" : "").getBytes(US_ASCII);
        }

        @Override
        public void encode(Row row, int column, CellSink out) {
            Slice literal = row.literal(column, kind);
            System.arraycopy(literal.array(), literal.offset(), text, 0, literal.length());
            System.arraycopy(suffix, 0, text, literal.length(), suffix.length);
            int length = literal.length() + suffix.length;
            if (text[0] > '0') {
                out.putText(text, 0, length);
                return;
            }
            String iso = new String(text, 0, length, US_ASCII);
            int endOfYear = iso.indexOf('-', 1);
            int year = Integer.parseInt(iso.substring(0, endOfYear));
            String digits = String.format(Locale.ROOT, "%04d", year < 1 ? 1 - year : year);
            out.putText(digits + iso.substring(endOfYear) + (year < 1 ? " BC" : ""));
        }
    }
}
