package io.dataxosgi.plugin.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.jdbc.CellSink;
import io.dataxosgi.kit.jdbc.Column;
import io.dataxosgi.kit.jdbc.Decoder;
import io.dataxosgi.kit.jdbc.Encoder;
import io.dataxosgi.kit.jdbc.Encoders;
import io.dataxosgi.kit.jdbc.ReadOptions;
import io.dataxosgi.kit.jdbc.ResultCursor;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.regex.Pattern;

/** SQLite types each value, not each column: a declared type is only a leaning, which it calls affinity. */
final class SqliteValues {
    private static final Pattern NUMBER = Pattern.compile("\\s*[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,8})?\\s*");
    /** A double keeps this many digits of any number. */
    private static final int SAFE_DIGITS = 15;

    private SqliteValues() {}

    /** Follows SQLite's rules for affinity, then tells apart the names that it counts as numeric. */
    static Kind kind(String type) {
        if (type.contains("int")) {
            return Kind.LONG;
        }
        if (isText(type) || type.isEmpty() || type.equals("any")) {
            return Kind.TEXT;
        }
        if (type.contains("blob")) {
            return Kind.BYTES;
        }
        if (type.contains("real") || type.contains("floa") || type.contains("doub")) {
            return Kind.DOUBLE;
        }
        return switch (type.replaceFirst("[\\s(].*", "")) {
            case "bool", "boolean" -> Kind.BOOLEAN;
            case "date" -> Kind.DATE;
            case "time" -> Kind.TIME;
            case "datetime", "timestamp" -> Kind.DATE_TIME;
            case "numeric", "decimal", "number" -> Kind.DECIMAL;
            default -> Kind.TEXT;
        };
    }

    /** Reads each value as it is stored. */
    static ResultCursor.Getter getter(ReadOptions options) {
        ResultCursor.Getter strictText =
                ResultCursor.Getter.raw(Decoder.text(options.encoding().orElse(UTF_8)));
        return (row, index, out) -> {
            Object value = row.getObject(index);
            // The driver puts U+FFFD in the place of bytes that are not UTF-8.
            if (value instanceof String text && (options.encoding().isPresent() || text.indexOf('\uFFFD') >= 0)) {
                strictText.add(row, index, out);
            } else {
                out.add(value);
            }
        };
    }

    static Encoder encoder(Column target) {
        String type = target.type();
        Kind declared = kind(type);
        if (declared == Kind.TEXT && isText(type)) {
            return (row, column, out) -> {
                if (row.kind(column) == Kind.BYTES) {
                    Encoders.bytes(row, column, out);
                } else {
                    Encoders.text(row, column, out);
                }
            };
        }
        boolean numeric = !(type.isEmpty() || type.equals("any") || declared == Kind.BYTES);
        boolean temporal = declared == Kind.DATE || declared == Kind.TIME || declared == Kind.DATE_TIME;
        return (row, column, out) -> {
            switch (row.kind(column)) {
                case BOOLEAN, LONG -> out.putNumber(row.asLong(column));
                case FLOAT, DOUBLE -> putDouble(Double.parseDouble(String.valueOf(row.value(column))), out);
                case BYTES -> Encoders.bytes(row, column, out);
                case DECIMAL, TEXT -> putText(row.asString(column), numeric, declared, out);
                default -> out.putText(temporal ? row.literal(column, declared) : row.text(column));
            }
        };
    }

    private static void putDouble(double value, CellSink out) {
        if (Double.isNaN(value)) {
            // As a number, SQLite would store NULL.
            out.putText("NaN");
        } else {
            out.putNumber(value);
        }
    }

    /** A numeric column turns text that looks like a number into a long or a double, whatever digits that costs. */
    private static void putText(String text, boolean numeric, Kind declared, CellSink out) {
        if (!numeric || text.length() <= SAFE_DIGITS || !NUMBER.matcher(text).matches()) {
            out.putText(text);
            return;
        }
        BigDecimal exact = new BigDecimal(text.strip()).stripTrailingZeros();
        double nearest = exact.doubleValue();
        if (declared == Kind.DOUBLE) {
            out.putNumber(nearest);
        } else if (exact.scale() <= 0
                && Math.abs(nearest) < 1e19
                && exact.toBigInteger().bitLength() < Long.SIZE) {
            out.putNumber(exact.longValue());
        } else if (Double.isFinite(nearest)
                && new BigDecimal(nearest)
                                .round(new MathContext(exact.precision()))
                                .compareTo(exact)
                        == 0) {
            out.putNumber(nearest);
        } else {
            throw new DataException(
                    "SQLite would drop digits of the number", "declare the column as TEXT to keep them");
        }
    }

    private static boolean isText(String type) {
        return type.contains("char") || type.contains("clob") || type.contains("text");
    }
}
