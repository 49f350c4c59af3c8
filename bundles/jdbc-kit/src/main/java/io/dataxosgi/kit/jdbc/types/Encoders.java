package io.dataxosgi.kit.jdbc.types;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Slice;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.regex.Pattern;

/** The encoders that databases with typed columns share. */
public final class Encoders {
    static final int INTEGER_DIGITS = 20;

    private Encoders() {}

    /** For a database that reads each value from its text. */
    static Encoder of(Column target, Kind kind, Context context) {
        return switch (kind) {
            case LONG -> integer(target, context);
            case FLOAT, DOUBLE, DECIMAL -> Encoders::number;
            case BYTES -> Encoders::bytes;
            case TEXT, NULL -> Encoders::text;
            default -> literal(kind);
        };
    }

    /** For a character column. Dates take the job's patterns. */
    public static void text(Row row, int column, CellSink out) {
        out.putText(row.text(column));
    }

    public static void bytes(Row row, int column, CellSink out) {
        Slice bytes = row.bytes(column);
        out.putBytes(bytes.array(), bytes.offset(), bytes.length());
    }

    /** The cell's own digits, which the database judges. */
    public static void number(Row row, int column, CellSink out) {
        switch (row.kind(column)) {
            case BOOLEAN -> out.putText(row.literal(column, Kind.LONG));
            case LONG, FLOAT, DOUBLE, DECIMAL, TEXT -> out.putText(row.literal(column, row.kind(column)));
            default ->
                throw new DataException("not a number", "it is a date or bytes; convert it in the reader's column");
        }
    }

    /** As {@link #number}, but {@code 3.00} is 3. A true fraction is rounded, if the job allows that. */
    public static Encoder integer(Column target, Context context) {
        return (row, column, out) -> {
            Kind kind = row.kind(column);
            if (kind == Kind.DECIMAL
                    || kind == Kind.DOUBLE
                    || kind == Kind.FLOAT
                    || (kind == Kind.TEXT && mayHaveFraction(row.text(column)))) {
                out.putText(TypedValues.whole(row, column, target, INTEGER_DIGITS, context)
                        .toPlainString());
            } else {
                number(row, column, out);
            }
        };
    }

    private static boolean mayHaveFraction(Slice text) {
        for (int at = text.offset(); at < text.offset() + text.length(); at++) {
            byte next = text.array()[at];
            if (next == '.' || next == 'e' || next == 'E') {
                return true;
            }
        }
        return false;
    }

    /**
     * Lets some text through that an encoder refuses, such as a date that Java does not have. All other text is read by
     * the job's rules, never by the database's guesses.
     */
    public static Encoder orAsText(Encoder ordinary, Pattern extra) {
        return (row, column, out) -> {
            try {
                ordinary.encode(row, column, out);
            } catch (DataException e) {
                // Any other fault is of a value that was understood, which the database must not get to cut.
                if (row.kind(column) != Kind.TEXT
                        || !e.reason().startsWith("not a ")
                        || !extra.matcher(row.asString(column)).matches()) {
                    throw e;
                }
                text(row, column, out);
            }
        };
    }

    /** The cell, converted to a kind, in the notation of {@link Row#literal}. */
    public static Encoder literal(Kind kind) {
        return (row, column, out) -> out.putText(row.literal(column, kind));
    }

    /** The value for a column of bits. Text is binary if it has one digit for each bit, or decimal if it cannot be binary. */
    public static BigInteger bits(Row row, int column, int width) {
        BigInteger value;
        if (row.kind(column) == Kind.BYTES && row.bytes(column).length() > 0) {
            value = new BigInteger(1, row.asBytes(column));
        } else if (row.kind(column) == Kind.TEXT && isBinary(row.asString(column), width)) {
            value = new BigInteger(row.asString(column), 2);
        } else if (row.kind(column) == Kind.TEXT && row.asString(column).matches("0*1[01]+")) {
            throw new DataException(
                    "binary or decimal",
                    Capacity.quoted(row.asString(column)) + " may be either; give all " + width
                            + " bits, or read it as a long");
        } else if (row.kind(column) == Kind.TEXT && row.asString(column).matches("(?i)true|false")) {
            value = row.asBoolean(column) ? BigInteger.ONE : BigInteger.ZERO;
        } else {
            BigDecimal number = row.asDecimal(column).stripTrailingZeros();
            if (number.signum() < 0 || number.scale() > 0 || number.scale() < -width) {
                throw notBits(width);
            }
            value = number.toBigInteger();
        }
        if (value.bitLength() > width) {
            throw notBits(width);
        }
        return value;
    }

    private static boolean isBinary(String text, int width) {
        return text.length() == width && text.chars().allMatch(c -> c == '0' || c == '1');
    }

    static DataException notBits(int width) {
        return TypedValues.misfit("it has " + width + " bits");
    }

    /** The same as {@link Row#literal}, as a string. */
    public static String literalText(Row row, int column, Kind kind) {
        Slice text = row.literal(column, kind);
        return new String(text.array(), text.offset(), text.length(), UTF_8);
    }

    /** For a column that holds either. */
    public static void textOrBytes(Row row, int column, CellSink out) {
        if (row.kind(column) == Kind.BYTES) {
            bytes(row, column, out);
        } else {
            text(row, column, out);
        }
    }
}
