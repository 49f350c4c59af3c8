package io.dataxosgi.format.json;

import java.util.Locale;

/** Tells whether one key may be meant by another. */
final class KeySpelling {
    private static final int SHORTEST_WITH_A_TYPO = 4;

    private KeySpelling() {}

    static boolean isSame(String wanted, String found) {
        return wanted.equalsIgnoreCase(found.strip());
    }

    /** Whether they differ in case, punctuation and at most one slip. Keys with other numbers are other keys. */
    static boolean isNear(String wanted, String found) {
        String one = bare(wanted);
        String other = bare(found);
        if (one.equals(other)) {
            return !one.isEmpty();
        }
        if (Math.max(one.length(), other.length()) < SHORTEST_WITH_A_TYPO
                || !one.replaceAll("\\D", "").equals(other.replaceAll("\\D", ""))) {
            return false;
        }
        int start = 0;
        int end = one.length();
        int otherEnd = other.length();
        while (start < end && start < otherEnd && one.charAt(start) == other.charAt(start)) {
            start++;
        }
        while (start < end && start < otherEnd && one.charAt(end - 1) == other.charAt(otherEnd - 1)) {
            end--;
            otherEnd--;
        }
        boolean swapped = end == start + 2
                && otherEnd == end
                && one.charAt(start) == other.charAt(start + 1)
                && one.charAt(start + 1) == other.charAt(start);
        return swapped || Math.max(end, otherEnd) - start == 1;
    }

    private static String bare(String key) {
        return key.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
    }
}
