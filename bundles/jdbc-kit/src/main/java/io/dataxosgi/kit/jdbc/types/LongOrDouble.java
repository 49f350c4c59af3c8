package io.dataxosgi.kit.jdbc.types;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.dataxosgi.kit.bytes.Doubles;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A numeric column of SQLite. It turns a text that looks like a number into a long or a double, whatever that costs. */
public final class LongOrDouble implements Capacity {
    private static final Pattern NUMBER = Pattern.compile("\\s*[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,8})?\\s*");

    /** A double keeps this many digits of any number. */
    private static final int SAFE_DIGITS = 15;

    /** A column that makes a double of every number. */
    public static final Capacity REAL = new FloatRange(Kind.DOUBLE);

    public static boolean isNumber(String text) {
        return NUMBER.matcher(text).matches();
    }

    /** The long or double that reads back as the number that a text spells, if there is one. */
    public static Optional<Number> exact(String number) {
        Number plain = everyday(number);
        if (plain != null) {
            return Optional.of(plain);
        }
        if (isShort(number)) {
            return Optional.of(narrowed(Double.parseDouble(number)));
        }

        BigDecimal exact = new BigDecimal(number.strip()).stripTrailingZeros();
        double nearest = exact.doubleValue();
        if (exact.scale() <= 0
                && Math.abs(nearest) < 1e19
                && exact.toBigInteger().bitLength() < Long.SIZE) {
            return Optional.of(exact.longValue());
        }
        return isDouble(exact) ? Optional.of(nearest) : Optional.empty();
    }

    /** A short cut for plain digits that a double keeps; null for all else. */
    private static @Nullable Number everyday(String text) {
        byte[] ascii = text.getBytes(ISO_8859_1);
        double value = Doubles.parse(ascii, 0, ascii.length);
        boolean kept = !Double.isNaN(value) && (ascii.length <= SAFE_DIGITS || new Doubles().isShortest(value, ascii));
        return kept ? narrowed(value) : null;
    }

    private static Number narrowed(double value) {
        return value == Math.rint(value) ? (Number) (long) value : (Number) value;
    }

    /** Whether the nearest double reads back as the same number. */
    public static boolean isDouble(BigDecimal number) {
        double nearest = number.doubleValue();
        // Java does not always print the fewest digits.
        return Double.isFinite(nearest)
                && ((number.stripTrailingZeros().precision() <= SAFE_DIGITS && Math.abs(nearest) >= Double.MIN_NORMAL)
                        || BigDecimal.valueOf(nearest).compareTo(number) == 0);
    }

    /** Spares a long number SQLite's own parsing, which takes every text with a point through a double. */
    public static void put(String text, CellSink out) {
        if (isShort(text)) {
            out.putText(text);
            return;
        }
        Number plain = everyday(text);
        if (plain != null) {
            out.putNumber(plain);
        } else if (!isNumber(text)) {
            out.putText(text);
        } else {
            out.putNumber(exact(text).orElseGet(() -> Double.valueOf(text)));
        }
    }

    @Override
    public @Nullable String loss(Row row, int column, Kind kind) {
        return kind == Kind.DECIMAL || kind == Kind.TEXT ? loss(row.asString(column)) : null;
    }

    @Override
    public @Nullable String loss(String text) {
        return isShort(text)
                        || everyday(text) != null
                        || !isNumber(text)
                        || exact(text).isPresent()
                ? null
                : "SQLite would drop digits of " + Capacity.quoted(text) + ", which a TEXT column would keep";
    }

    private static boolean isShort(String text) {
        return text.length() <= SAFE_DIGITS && text.indexOf('e') < 0 && text.indexOf('E') < 0;
    }
}
