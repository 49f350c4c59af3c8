package io.dataxosgi.kit.bytes;

import java.util.stream.LongStream;

/**
 * Converts doubles of everyday size from and to decimal digits, exactly and without allocating. Java 17 takes several
 * times as long as the rest of a row for each. All other values are left to it.
 *
 * <p>A double is {@code m / 2^k}, and a decimal is {@code digits / (5^scale * 2^scale)}. While {@code 5^scale} has at
 * most 52 bits, the distance between the two is a whole number that fits a long.
 */
public final class Doubles {
    private static final int MOST_SCALE = 22;
    private static final int FRACTION_BITS = 52;
    private static final long LEAST_MANTISSA = 1L << FRACTION_BITS;
    private static final int BIAS = Double.MAX_EXPONENT + FRACTION_BITS;

    private static final long[] FIVES =
            LongStream.iterate(1, power -> 5 * power).limit(MOST_SCALE + 1).toArray();

    private long digits;
    private int scale;

    /** The nearest double to digits with an optional minus and point; NaN if they are not that, or not everyday. */
    public static double parse(byte[] text, int from, int end) {
        boolean negative = from < end && text[from] == '-';
        int start = negative ? from + 1 : from;
        int point = Digits.end(text, start, end);
        int fraction = point < end && text[point] == '.' ? point + 1 : point;
        int scale = end - fraction;
        if (point - start + scale == 0 || scale > MOST_SCALE || Digits.end(text, fraction, end) < end) {
            return Double.NaN;
        }
        int zeros = 0;
        for (int at = start; point - start + scale - zeros > Digits.MOST; at++) {
            if (text[at] > '0') {
                return Double.NaN;
            }
            zeros += at == point ? 0 : 1;
        }
        long digits = Digits.append(Digits.append(0, text, start, point), text, fraction, end);

        double value = nearest(digits, scale);
        return negative ? -value : value;
    }

    private static double nearest(long digits, int scale) {
        long five = FIVES[scale];
        double guess = (double) digits / five / (1 << scale);
        if (digits <= 2 * LEAST_MANTISSA) {
            return guess;
        }
        // The digits were rounded too, so the guess may be off by two steps.
        long bits = Double.doubleToRawLongBits(guess);
        long mantissa = mantissa(bits);
        int shift = halvings(bits) - scale;
        if (shift < 0 || mantissa < LEAST_MANTISSA + 4 || mantissa > 2 * LEAST_MANTISSA - 4) {
            return Double.NaN;
        }
        // Both products overflow, but their difference is small. As five is odd, there are no ties.
        long error = (digits << shift) - mantissa * five;
        for (; 2 * error > five; error -= five) {
            bits++;
        }
        for (; 2 * error < -five; error += five) {
            bits--;
        }
        return Double.longBitsToDouble(bits);
    }

    /**
     * Finds the fewest digits that read back as a value's magnitude, and among those the nearest.
     *
     * @return false if the value is not everyday
     */
    public boolean shorten(double value) {
        long bits = Double.doubleToRawLongBits(Math.abs(value));
        int halvings = halvings(bits);
        // The least scale at which neighbouring doubles are a unit or more apart: ceil(halvings * log10(2)).
        scale = ((halvings * 78_913) >> 18) + 1;
        if (halvings < 2 || scale > MOST_SCALE) {
            return false;
        }
        long mantissa = mantissa(bits);
        long five = FIVES[scale];
        int shift = halvings - scale;
        long unit = 1L << shift;
        long low = mantissa * five;
        long floor = Math.multiplyHigh(mantissa, five) << (Long.SIZE - shift) | low >>> shift;
        long rest = low & (unit - 1);

        // Neighbours are less than ten units apart, so at most one multiple of ten reads back as this double.
        long last = floor % 10;
        long down = last * unit + rest;
        if (mantissa == LEAST_MANTISSA && down != 0) {
            // Below a power of two the neighbour is nearer.
            return false;
        } else if (2 * down < five) {
            digits = floor - last;
        } else if (2 * (10 * unit - down) < five) {
            digits = floor - last + 10;
        } else {
            digits = floor + (2 * rest + (floor & 1) > unit ? 1 : 0);
        }
        dropZeros();
        return true;
    }

    /** Whether a text that {@linkplain #parse parses} as a value has exactly its {@linkplain #shorten fewest digits}. */
    public boolean isShortest(double value, byte[] text) {
        if (!shorten(value)) {
            return false;
        }
        int start = text[0] == '-' ? 1 : 0;
        int point = Digits.end(text, start, text.length);
        int end = text.length;
        while (end > point + 1 && text[end - 1] == '0') {
            end--;
        }
        return scale == Math.max(0, end - point - 1)
                && digits == Digits.append(Digits.append(0, text, start, point), text, point + 1, end);
    }

    private void dropZeros() {
        for (; scale >= 4 && digits % 10_000 == 0; scale -= 4) {
            digits /= 10_000;
        }
        for (; scale > 0 && digits % 10 == 0; scale--) {
            digits /= 10;
        }
    }

    public long digits() {
        return digits;
    }

    /** How many of the {@link #digits} follow the point. */
    public int scale() {
        return scale;
    }

    private static long mantissa(long bits) {
        return (bits & (LEAST_MANTISSA - 1)) | LEAST_MANTISSA;
    }

    private static int halvings(long bits) {
        return BIAS - (int) (bits >>> FRACTION_BITS);
    }
}
