package io.dataxosgi.engine.value;

import io.dataxosgi.kit.bytes.Digits;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A short cut for a pattern of nothing but numbers and punctuation, such as {@code dd/MM/yyyy HH:mm:ss}. A formatter takes
 * longer for one value than all else does for its row. Whatever is unusual is left to it.
 */
final class NumericPattern {
    /** In the order of {@link LocalDateTime#of}. */
    private static final String LETTERS = "yMdHmsS";

    private static final int YEAR = 0;
    private static final int FRACTION = 6;
    private static final int NANO_DIGITS = 9;

    /**
     * A number, or with a field of -1 some text.
     *
     * @param printed its fewest digits when it is written
     */
    private record Part(int field, int fewest, int most, int printed, String literal) {}

    private final Part[] parts;

    private NumericPattern(List<Part> parts) {
        this.parts = parts.toArray(Part[]::new);
    }

    /** Null if the pattern is not that simple. */
    static @Nullable NumericPattern of(List<PatternLetters.Token> tokens) {
        List<Part> parts = new ArrayList<>();
        BitSet seen = new BitSet();
        for (int i = 0; i < tokens.size(); i++) {
            PatternLetters.Token token = tokens.get(i);
            int count = token.count();
            int field = LETTERS.indexOf(token.letter());
            boolean abuts = (i > 0 && tokens.get(i - 1).count() > 0)
                    || (i + 1 < tokens.size() && tokens.get(i + 1).count() > 0);
            if (count == 0 && token.literal().chars().noneMatch(Character::isDigit)) {
                parts.add(new Part(-1, 0, 0, 0, token.literal()));
            } else if (field >= 0 && !seen.get(field) && isUsual(field, count, abuts)) {
                seen.set(field);
                boolean fixed = abuts || field == YEAR;
                parts.add(new Part(
                        field, fixed ? count : 1, fixed ? count : field == FRACTION ? NANO_DIGITS : 2, count, ""));
            } else {
                return null;
            }
        }
        return new NumericPattern(parts);
    }

    private static boolean isUsual(int field, int count, boolean abuts) {
        return switch (field) {
            case YEAR -> count == 4;
            case FRACTION -> count >= 3 && count <= NANO_DIGITS;
            default -> count == 2 || (count == 1 && !abuts);
        };
    }

    /** Null unless the text is a real date in the usual form. */
    @Nullable
    LocalDateTime parse(String text) {
        int[] fields = {1970, 1, 1, 0, 0, 0, 0};
        int at = 0;
        for (Part part : parts) {
            if (!text.startsWith(part.literal, at)) {
                return null;
            }
            int start = at + part.literal.length();
            int limit = Math.min(text.length(), start + part.most);
            int value = 0;
            for (at = start; at < limit && text.charAt(at) >= '0' && text.charAt(at) <= '9'; at++) {
                value = 10 * value + text.charAt(at) - '0';
            }
            if (at - start < part.fewest) {
                return null;
            }
            if (part.field >= 0) {
                fields[part.field] = part.field == FRACTION ? value * Digits.tenTo(NANO_DIGITS - (at - start)) : value;
            }
        }
        try {
            return at < text.length()
                    ? null
                    : LocalDateTime.of(fields[0], fields[1], fields[2], fields[3], fields[4], fields[5], fields[6]);
        } catch (DateTimeException e) {
            return null;
        }
    }

    /** Null for a year that has not four digits. */
    @Nullable
    String format(LocalDateTime time) {
        int[] fields = {
            time.getYear(),
            time.getMonthValue(),
            time.getDayOfMonth(),
            time.getHour(),
            time.getMinute(),
            time.getSecond(),
            time.getNano()
        };
        if (fields[YEAR] < 0 || fields[YEAR] > 9999) {
            return null;
        }
        StringBuilder text = new StringBuilder(32);
        for (Part part : parts) {
            if (part.field < 0) {
                text.append(part.literal);
                continue;
            }
            int value = fields[part.field] / (part.field == FRACTION ? Digits.tenTo(NANO_DIGITS - part.printed) : 1);
            for (int zeros = part.printed - 1; zeros > 0 && value < Digits.tenTo(zeros); zeros--) {
                text.append('0');
            }
            text.append(value);
        }
        return text.toString();
    }
}
