package io.dataxosgi.kit.jdbc.types;

import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Slice;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A column of floats or doubles. It is approximate by declaration, but neither zero nor infinity approximates another number. */
record FloatRange(Kind type) implements Capacity {
    private static final Pattern NOT_ZERO = Pattern.compile("[^eE]*[1-9].*");

    /** Without an exponent, no shorter text is too small for a float. */
    private static final int SHORTEST_TINY = 40;

    @Override
    public @Nullable String loss(Row row, int column, Kind kind) {
        if (kind == Kind.DOUBLE && type == Kind.FLOAT) {
            double value = row.asDouble(column);
            return value != 0 && (float) value == 0 ? loss(Double.toString(value)) : null;
        }
        return (kind == Kind.DECIMAL || kind == Kind.TEXT) && mayBeExtreme(row.text(column))
                ? loss(row.asString(column))
                : null;
    }

    @Override
    public @Nullable String loss(String text) {
        try {
            double value = Double.parseDouble(text);
            if (Double.isInfinite(value) && !text.contains("Infinity")) {
                return Capacity.quoted(text) + " is beyond the largest double";
            }
            return (type == Kind.FLOAT ? (float) value : value) == 0
                            && NOT_ZERO.matcher(text.strip()).matches()
                    ? Capacity.quoted(text) + " would become 0"
                    : null;
        } catch (NumberFormatException e) {
            return null;
        }
    }

    private static boolean mayBeExtreme(Slice text) {
        for (int at = text.offset() + 1; at < text.offset() + text.length(); at++) {
            if ((text.array()[at] | ' ') == 'e') {
                return true;
            }
        }
        return text.length() >= SHORTEST_TINY;
    }
}
