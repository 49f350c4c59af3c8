package io.dataxosgi.plugin.postgresql;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.types.BitEncoder;
import io.dataxosgi.kit.jdbc.types.CellSink;
import io.dataxosgi.kit.jdbc.types.Decoder;
import io.dataxosgi.kit.jdbc.types.Encoder;
import io.dataxosgi.kit.jdbc.types.Encoders;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Slice;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** PostgreSQL's types. Whatever has no kind of its own travels as the text that the server writes and reads. */
final class PostgresqlTypes {
    private static final Pattern BEYOND_JAVA =
            Pattern.compile("(?i)[-+]?infinity|\\d{4,}-\\d\\d-\\d\\d[-+:. \\d]* BC|\\d{5,}-\\d\\d-\\d\\d[-+:. \\d]*");

    private static final Pattern DAY_BEYOND_JAVA =
            Pattern.compile("(?i)[-+]?infinity|\\d{4,}-\\d\\d-\\d\\d( 00:00:00)? BC|\\d{5,}-\\d\\d-\\d\\d( 00:00:00)?");

    private static final Pattern END_OF_DAY = Pattern.compile("24:00:00(\\.0+)?");

    private static final Pattern WITH_OFFSET = Pattern.compile("\\d\\d?:[\\d:.]+ ?([-+][\\d:]+|[A-Za-z]{1,5})");

    private PostgresqlTypes() {}

    static Kind kind(Column column) {
        return switch (column.type()) {
            case "bool" -> Kind.BOOLEAN;
            case "bit" -> column.size() == 1 ? Kind.BOOLEAN : Kind.TEXT;
            case "int2", "int4", "int8", "smallserial", "serial", "bigserial", "oid" -> Kind.LONG;
            case "float4" -> Kind.FLOAT;
            case "float8" -> Kind.DOUBLE;
            case "numeric", "money" -> Kind.DECIMAL;
            case "bytea" -> Kind.BYTES;
            case "date" -> Kind.DATE;
            case "time" -> Kind.TIME;
            case "timestamp" -> Kind.DATE_TIME;
            case "timestamptz" -> Kind.INSTANT;
            default -> Kind.TEXT;
        };
    }

    /** Reads a value of a result, where the driver has already decoded {@code bytea}. */
    static Decoder decoder(Column column, ReadOptions options) {
        Kind kind = kind(column);
        if (kind == Kind.BOOLEAN) {
            return (value, offset, length, out) -> out.addBoolean(value[offset] == 't' || value[offset] == '1');
        }
        if (Money.is(column)) {
            return Money.decoder(column.scale());
        }
        return kind == Kind.TEXT && !isCharacter(column) ? Decoder.utf8() : Decoder.of(kind, options);
    }

    /** Reads a value of COPY. */
    static Decoder copyDecoder(Column column, ReadOptions options) {
        return kind(column) == Kind.BYTES ? PostgresqlTypes::decodeHex : decoder(column, options);
    }

    static Encoder encoder(Column target, Money money, Context context) {
        if (target.type().matches("(var)?bit")) {
            return new BitEncoder(
                    target.type().equals("bit") ? target.size() : 0, (digits, out) -> out.putText(digits));
        }
        if (Money.is(target)) {
            return money::encode;
        }
        if (target.type().equals("timetz")) {
            return (row, column, out) -> timeWithZone(row, column, out, context);
        }
        Kind kind = kind(target);
        return switch (kind) {
            case BOOLEAN ->
                (row, column, out) ->
                        out.putText(row.literal(column, row.kind(column) == Kind.TEXT ? Kind.TEXT : Kind.BOOLEAN));
            case LONG -> Encoders.integer(target, context);
            case FLOAT, DOUBLE, DECIMAL -> Encoders::number;
            case BYTES -> Encoders::bytes;
            case TIME -> Encoders.orAsText(Encoders.literal(kind), END_OF_DAY);
            case DATE -> Encoders.orAsText(new DateEncoder(kind), DAY_BEYOND_JAVA);
            case DATE_TIME, INSTANT -> Encoders.orAsText(new DateEncoder(kind), BEYOND_JAVA);
            default -> isCharacter(target) ? Encoders::text : PostgresqlTypes::other;
        };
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
    private static void other(Row row, int column, CellSink out) {
        out.putText(row.literal(column, row.kind(column) == Kind.BYTES ? Kind.TEXT : ownKind(row, column)));
    }

    private static Kind ownKind(Row row, int column) {
        return row.kind(column) == Kind.INSTANT ? Kind.DATE_TIME : row.kind(column);
    }

    private static boolean isCharacter(Column column) {
        return Set.of("text", "varchar", "bpchar", "name", "citext").contains(column.type());
    }

    private static void decodeHex(byte[] value, int offset, int length, RowSender out) {
        byte[] bytes = HexFormat.of().parseHex(new String(value, offset + 2, length - 2, US_ASCII));
        out.addBytes(bytes, 0, bytes.length);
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
            out.putText(String.format(
                    Locale.ROOT,
                    "%04d%s%s",
                    year < 1 ? 1 - year : year,
                    iso.substring(endOfYear),
                    year < 1 ? " BC" : ""));
        }
    }
}
