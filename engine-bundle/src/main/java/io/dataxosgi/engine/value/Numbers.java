package io.dataxosgi.engine.value;

import io.dataxosgi.kit.bytes.Digits;
import io.dataxosgi.kit.bytes.Doubles;
import io.dataxosgi.spi.Rounding;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.function.Consumer;

/** Conversions to the numeric kinds. */
record Numbers(AsciiText ascii, Consumer<String> cut) {
    // Both keep the arithmetic on one hostile value short. PostgreSQL's widest numeric has 147,455 digits.
    private static final int MOST_CHARACTERS = 150_000;
    private static final int MOST_EXPONENT_DIGITS = 4;

    /** To a {@code LONG}, or past 64 bits to a whole {@code DECIMAL}. */
    Cell toWhole(Cell cell) {
        if (cell.kind() == Kind.BOOLEAN) {
            return cell.retag(Kind.LONG);
        }
        if ((cell.kind() == Kind.TEXT || cell.kind() == Kind.DECIMAL) && parseShortWhole(cell)) {
            return cell;
        }
        Kind given = cell.kind();
        if (toDecimal(cell, Kind.LONG).kind() != Kind.DECIMAL) {
            throw new DataException("not a finite number", plain(cell).quoted());
        }
        BigDecimal exact = new BigDecimal(cell.string());
        BigInteger whole = exact.toBigInteger();
        if (exact.compareTo(new BigDecimal(whole)) != 0) {
            BigDecimal nearest = exact.setScale(0, RoundingMode.HALF_EVEN);
            if (!Rounding.changes(given, exact, nearest)) {
                return Boxing.unbox(nearest.toBigInteger(), cell);
            }
            cut.accept(cell.quoted() + " is no whole number, and would become " + whole);
        }
        return Boxing.unbox(whole, cell);
    }

    /** To a {@code DECIMAL}, or if not finite to a {@code DOUBLE}. */
    Cell toDecimal(Cell cell) {
        return toDecimal(cell, Kind.DECIMAL);
    }

    private Cell toDecimal(Cell cell, Kind wanted) {
        return switch (cell.kind()) {
            case DECIMAL -> cell;
            case BOOLEAN, LONG -> ascii.whole(cell).retag(Kind.DECIMAL);
            case FLOAT, DOUBLE -> parse(plain(cell));
            case TEXT -> parse(cell);
            default -> throw Converter.impossible(cell, wanted);
        };
    }

    Cell toDouble(Cell cell) {
        if (cell.kind() == Kind.DECIMAL || cell.kind() == Kind.TEXT) {
            double value = Doubles.parse(cell.array(), cell.offset(), cell.offset() + cell.length());
            if (!Double.isNaN(value)) {
                return cell.setDouble(value);
            }
        }
        if (toDecimal(cell, Kind.DOUBLE).kind() == Kind.DOUBLE) {
            return cell;
        }
        return cell.setDouble(inRange(Double.parseDouble(cell.string()), cell));
    }

    Cell toFloat(Cell cell) {
        if (toDecimal(cell, Kind.FLOAT).kind() == Kind.DOUBLE) {
            return cell.setFloat((float) cell.doubleValue());
        }
        return cell.setFloat((float) inRange(Float.parseFloat(cell.string()), cell));
    }

    /** Writes a {@code FLOAT} or {@code DOUBLE} as text with no exponent. */
    Cell plain(Cell cell) {
        if (cell.kind() == Kind.DOUBLE && ascii.shortest(cell)) {
            return cell;
        }
        String text =
                cell.kind() == Kind.FLOAT ? Float.toString(cell.floatValue()) : Double.toString(cell.doubleValue());
        boolean exponent = text.indexOf('E') >= 0;
        return cell.set(
                Kind.TEXT, exponent ? new BigDecimal(text).stripTrailingZeros().toPlainString() : text);
    }

    private static double inRange(double rounded, Cell decimal) {
        if (Double.isInfinite(rounded) || (rounded == 0 && new BigDecimal(decimal.string()).signum() != 0)) {
            throw new DataException("number out of range", decimal.quoted());
        }
        return rounded;
    }

    /** Reads text as a {@code DECIMAL}, or if not finite as a {@code DOUBLE}. */
    static Cell parse(Cell text) {
        if (isDecimal(text)) {
            return text.retag(Kind.DECIMAL);
        }
        if (text.spells("nan")) {
            return text.setDouble(Double.NaN);
        }
        if (text.spells("infinity") || text.spells("+infinity")) {
            return text.setDouble(Double.POSITIVE_INFINITY);
        }
        if (text.spells("-infinity")) {
            return text.setDouble(Double.NEGATIVE_INFINITY);
        }
        throw new DataException("not a number", text.quoted());
    }

    /** Makes a {@code LONG} of plain digits that surely fit one, or returns false. */
    static boolean parseShortWhole(Cell text) {
        byte[] bytes = text.array();
        int end = text.offset() + text.length();
        int start = skipSign(bytes, text.offset(), end);
        if (start == end || end - start > Digits.MOST) {
            return false;
        }
        long value = 0;
        for (int at = start; at < end; at++) {
            int digit = bytes[at] - '0';
            if (digit < 0 || digit > 9) {
                return false;
            }
            value = 10 * value + digit;
        }

        text.set(Kind.LONG, bytes[text.offset()] == '-' ? -value : value);
        return true;
    }

    private static boolean isDecimal(Cell text) {
        byte[] bytes = text.array();
        int end = text.offset() + text.length();
        int start = skipSign(bytes, text.offset(), end);
        int at = Digits.end(bytes, start, end);
        int digits = at - start;
        if (at < end && bytes[at] == '.') {
            start = at + 1;
            at = Digits.end(bytes, start, end);
            digits += at - start;
        }
        int exponentDigits = 0;
        if (at < end && (bytes[at] == 'e' || bytes[at] == 'E')) {
            start = skipSign(bytes, at + 1, end);
            at = Digits.end(bytes, start, end);
            exponentDigits = at - start;
            if (exponentDigits == 0) {
                return false;
            }
        }
        if (digits == 0 || at < end) {
            return false;
        }
        if (text.length() > MOST_CHARACTERS || exponentDigits > MOST_EXPONENT_DIGITS) {
            throw new DataException("number out of range", text.quoted());
        }
        return true;
    }

    private static int skipSign(byte[] bytes, int at, int end) {
        return at < end && (bytes[at] == '-' || bytes[at] == '+') ? at + 1 : at;
    }
}
