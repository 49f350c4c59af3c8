package io.dataxosgi.kit.jdbc.types;

import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Slice;
import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/**
 * A column of numbers with a fixed point.
 *
 * @param scale the digits after the point; if negative, the zeros before it
 */
public record DecimalPlaces(int scale) implements Capacity {
    /** What a double has beyond these is noise. */
    private static final MathContext DOUBLE_DIGITS = new MathContext(15);

    /** Each is exactly a double. */
    private static final double[] POWERS = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12};

    /** Keeps the arithmetic on one value short. */
    private static final int LONGEST_PARSED = 10_000;

    @Override
    public @Nullable String loss(Row row, int column, Kind kind) {
        return switch (kind) {
            case BOOLEAN, LONG -> scale >= 0 ? null : loss(Long.toString(row.asLong(column)));
            case DOUBLE -> loss(row.asDouble(column));
            case DECIMAL, TEXT, FLOAT -> surelyFits(row.text(column)) ? null : loss(row.asString(column));
            default -> null;
        };
    }

    @Override
    public @Nullable String loss(String text) {
        try {
            // PostgreSQL lets underscores group the digits.
            return text.length() <= LONGEST_PARSED
                            && fits(new BigDecimal(text.strip().replace("_", "")))
                    ? null
                    : change(text);
        } catch (NumberFormatException e) {
            return null;
        }
    }

    private @Nullable String loss(double value) {
        if (!Double.isFinite(value)
                || (scale >= 0 && scale < POWERS.length && Math.rint(value * POWERS[scale]) / POWERS[scale] == value)) {
            return null;
        }
        BigDecimal digits = BigDecimal.valueOf(value);
        return fits(digits.round(DOUBLE_DIGITS)) ? null : change(digits.toString());
    }

    private boolean fits(BigDecimal value) {
        return value.signum() == 0 || value.stripTrailingZeros().scale() <= scale;
    }

    private boolean surelyFits(Slice text) {
        byte[] bytes = text.array();
        int end = text.offset() + text.length();
        int lastKept = end;
        for (int at = text.offset(); at < end; at++) {
            byte next = bytes[at];
            if (next == '.') {
                lastKept = at + scale;
            } else if (next > '9' || (at > lastKept && next != '0')) {
                return false;
            }
        }
        return scale >= 0;
    }

    private String change(String text) {
        String places = scale + (scale == 1 ? " digit" : " digits") + " after the point";
        String kept = scale < 0 ? "a multiple of 1e" + -scale : places;
        return Capacity.quoted(text) + (scale == 0 ? " is no whole number" : " would be rounded to " + kept);
    }
}
