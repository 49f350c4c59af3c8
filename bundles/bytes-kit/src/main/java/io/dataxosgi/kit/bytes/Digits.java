package io.dataxosgi.kit.bytes;

/** Runs of decimal digits. They are short, so plain loops beat reading them by words. */
public final class Digits {
    /** So many digits surely fit a long. */
    public static final int MOST = 18;

    /** So high that a year with it has five digits. */
    public static final int NO_PAIR = 10_000;

    private static final int[] TENS = {1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000};

    private Digits() {}

    /** The first index from a start that holds no digit, or the end. */
    public static int end(byte[] text, int from, int end) {
        int at = from;

        while (at < end && text[at] >= '0' && text[at] <= '9') {
            at++;
        }
        return Math.min(at, end);
    }

    /** For an exponent up to 8. */
    public static int tenTo(int exponent) {
        return TENS[exponent];
    }

    /** The two digits at an index, or else {@link #NO_PAIR}. */
    public static int pair(byte[] text, int at) {
        int tens = text[at] - '0';
        int ones = text[at + 1] - '0';
        return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? NO_PAIR : 10 * tens + ones;
    }

    /** The number that results from writing some digits after another. It must fit a long. */
    public static long append(long before, byte[] digits, int from, int end) {
        long value = before;
        for (int at = from; at < end; at++) {

            value = 10 * value + (digits[at] - '0');
        }
        return value;
    }
}
