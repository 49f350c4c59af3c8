package io.dataxosgi.plugin.rdbms;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.types.BitEncoder;
import io.dataxosgi.kit.jdbc.types.Capacity;
import io.dataxosgi.kit.jdbc.types.CellSink;
import io.dataxosgi.kit.jdbc.types.Encoder;
import io.dataxosgi.kit.jdbc.types.Encoders;
import io.dataxosgi.kit.jdbc.types.LongOrDouble;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZoneOffset;
import java.util.regex.Pattern;

/** Converts cells to the Java types of their columns: many databases convert nothing themselves. */
final class TypedEncoders {
    /** What a reader passes on as text since Java has no form for it. The database takes or refuses it. */
    private static final Pattern BEYOND_JAVA = Pattern.compile(
            "-?infinity|-?\\d{2,3}:\\d\\d:\\d\\d(\\.\\d+)?|\\d{4,}-\\d\\d-\\d\\d( \\d\\d:[-+:.\\d]+)?( BC)?");

    private static final Pattern DAY_BEYOND_JAVA =
            Pattern.compile("-?infinity|\\d{4,}-\\d\\d-\\d\\d( 00:00:00)?( BC)?");

    private static final int LONG_DIGITS = 18;

    private TypedEncoders() {}

    static Encoder of(Column target, Vendor vendor) {
        Kind kind = RdbmsTypes.kind(target);
        if (!vendor.hasTypedColumns()) {
            boolean numeric = RdbmsTypes.capacity(target, vendor) != Capacity.ANY;
            return (row, column, out) -> asItIs(row, column, out, numeric);
        }
        if (target.type().equals("bit")) {
            return bits(Math.max(1, target.size()), vendor);
        }
        if (vendor == Vendor.H2 && target.type().equals("json")) {
            // It parses bytes, and would make a JSON string of a text.
            return (row, column, out) -> out.putValue(row.asString(column).getBytes(UTF_8));
        }
        return switch (kind) {
            case BOOLEAN -> (row, column, out) -> out.putValue(row.asBoolean(column));
            case LONG -> TypedEncoders::integer;
            case FLOAT, DOUBLE ->
                (row, column, out) -> out.putValue(
                        row.value(column) instanceof Float exact && kind == Kind.FLOAT
                                ? storable(exact.doubleValue(), vendor)
                                : storable(row.asDouble(column), vendor));
            case DECIMAL -> (row, column, out) -> decimal(row, column, out, vendor);
            case BYTES -> Encoders::bytes;
            case DATE, TIME, DATE_TIME, INSTANT ->
                Encoders.orAsText(
                        vendor.takesDatesAsText() ? Encoders.literal(kind) : temporal(kind),
                        kind == Kind.DATE ? DAY_BEYOND_JAVA : BEYOND_JAVA);
            default -> Encoders::text;
        };
    }

    private static Encoder temporal(Kind kind) {
        return (row, column, out) -> out.putValue(
                switch (kind) {
                    case DATE -> row.asDate(column);
                    case TIME -> row.asTime(column);
                    case DATE_TIME -> row.asDateTime(column);
                    default -> row.asInstant(column).atOffset(ZoneOffset.UTC);
                });
    }

    /** An unsigned column takes more than a long holds. */
    private static void integer(Row row, int column, CellSink out) {
        if (row.kind(column) == Kind.DECIMAL || row.kind(column) == Kind.TEXT) {
            BigDecimal value = row.asDecimal(column);
            if (value.scale() == 0 && value.precision() > LONG_DIGITS) {
                out.putValue(value);
                return;
            }
        }
        out.putValue(row.asLong(column));
    }

    private static void decimal(Row row, int column, CellSink out, Vendor vendor) {
        if (row.kind(column) == Kind.DOUBLE && !Double.isFinite(row.asDouble(column))) {
            out.putValue(storable(row.asDouble(column), vendor));
        } else {
            out.putValue(row.asDecimal(column));
        }
    }

    /** MySQL's drivers put NaN into the SQL as a bare word, for which the server fails the whole statement. */
    private static double storable(double value, Vendor vendor) {
        if (vendor == Vendor.MYSQL && !Double.isFinite(value)) {
            throw new DataException("not a finite number", "MySQL cannot store " + value);
        }
        return value;
    }

    /** MySQL would store the bytes of a text's digits. */
    private static Encoder bits(int width, Vendor vendor) {
        return new BitEncoder(
                width,
                (digits, out) ->
                        out.putValue(vendor == Vendor.MYSQL ? new BigDecimal(new BigInteger(digits, 2)) : digits));
    }

    private static void asItIs(Row row, int column, CellSink out, boolean numeric) {
        switch (row.kind(column)) {
            case BOOLEAN, LONG -> out.putValue(row.asLong(column));
            // As a number, SQLite would store NULL for NaN.
            case FLOAT, DOUBLE ->
                out.putValue(Double.isNaN(row.asDouble(column)) ? "NaN" : (Object) row.asDouble(column));
            case BYTES -> Encoders.bytes(row, column, out);
            default -> {
                if (numeric) {
                    LongOrDouble.put(row.asString(column), out);
                } else {
                    Encoders.text(row, column, out);
                }
            }
        }
    }
}
