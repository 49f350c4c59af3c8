package io.dataxosgi.engine.value;

/** The Gregorian calendar in plain arithmetic, with years that start in March so that a leap day comes last. */
final class Days {
    private static final int DAYS_PER_ERA = 146_097;

    /** From 1 March of the year 0 to 1970. */
    private static final int DAYS_BEFORE_EPOCH = 719_468;

    private static final int FIRST = -719_162;
    private static final int LAST = 2_932_896;

    private Days() {}

    /** For a real date in the year 1 or later. */
    static int toEpochDay(int year, int month, int day) {
        int years = month > 2 ? year : year - 1;
        int months = month > 2 ? month - 3 : month + 9;
        return 365 * years
                + years / 4
                - years / 100
                + years / 400
                + (153 * months + 2) / 5
                + day
                - 1
                - DAYS_BEFORE_EPOCH;
    }

    /** Whether a day is in the years 1 to 9999. */
    static boolean isOrdinary(long epochDay) {
        return epochDay >= FIRST && epochDay <= LAST;
    }

    /** An ordinary day as the number yyyyMMdd. */
    static int toDigits(int epochDay) {
        int quarters = 4 * (epochDay + DAYS_BEFORE_EPOCH) + 3;
        int inCentury = quarters % DAYS_PER_ERA | 3;
        int year = 100 * (quarters / DAYS_PER_ERA) + inCentury / 1461;
        int inYear = inCentury % 1461 / 4;
        int months = (5 * inYear + 2) / 153;
        int day = inYear - (153 * months + 2) / 5 + 1;
        return (months < 10 ? 10_000 * year + 100 * (months + 3) : 10_000 * (year + 1) + 100 * (months - 9)) + day;
    }
}
