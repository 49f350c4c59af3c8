package io.dataxosgi.format.text;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.dataxosgi.kit.bytes.Digits;
import io.dataxosgi.kit.format.column.NumberStyle;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A column read as numbers, both with a decimal point and with a decimal comma. */
final class NumberSpelling implements ColumnGuess.Spelling {
    private static final int LONG_DIGITS = 18;
    private static final int MOST_DIGITS = 35;
    private static final int MOST_SCALE = 30;

    /** The digits of the shortest IPv4 address that looks like a number with points between its thousands. */
    private static final int ADDRESS_DIGITS = 10;

    private static final Pattern WITH_POINT = pattern("\\.", ",");
    private static final Pattern WITH_COMMA = pattern(",", ".");

    private final Reading point = new Reading(".", WITH_POINT);
    private final Reading comma = new Reading(",", WITH_COMMA);

    /** A value that the two readings take differently. */
    private ColumnGuess.@Nullable Value separated;

    /** Whether some value has a sign or digits that are not plain, and whether some has none. */
    private boolean unusual;

    private boolean usual;
    private boolean plus;
    private boolean minus;

    private static Pattern pattern(String decimal, String other) {
        return Pattern.compile(
                "(?!-0(?:" + decimal + "0+)?\\z)-?(?<whole>0|[1-9]\\d{0,34}|[1-9]\\d{0,2}(?<group>[" + other
                        + " \u00a0\u202f'\u2019])\\d{3}(?:\\k<group>\\d{3}){0,9})(?:" + decimal
                        + "(?<fraction>\\d{1,30}))?(?:[eE](?<exponent>[-+]?\\d{1,2}))?");
    }

    private static final class Reading {
        private final String decimal;
        private final Matcher number;
        private boolean fits = true;
        private String grouping = "";
        private boolean fraction;
        private boolean scientific;
        private int digits;
        private int scale;

        Reading(String decimal, Pattern pattern) {
            this.decimal = decimal;
            this.number = pattern.matcher("");
        }

        boolean take(String text) {
            if (!number.reset(text).matches()) {
                return false;
            }
            String group = number.group("group");
            String after = requireNonNullElse(number.group("fraction"), "");
            String exponent = number.group("exponent");
            // 12E3 is more often a code than a number.
            if (exponent != null && (group != null || (after.isEmpty() && Character.isDigit(exponent.charAt(0))))) {
                return false;
            }
            if (group != null && !grouping.isEmpty() && !grouping.equals(group)) {
                return false;
            }
            int length = number.end("whole") - number.start("whole");
            int shift = exponent == null ? 0 : Integer.parseInt(exponent);
            grouping = requireNonNullElse(group, grouping);
            fraction |= !after.isEmpty();
            scientific |= exponent != null;
            digits = Math.max(digits, Math.max(1, length - (group == null ? 0 : length / 4) + shift));
            scale = Math.max(scale, after.length() - shift);
            return digits <= MOST_DIGITS && scale <= MOST_SCALE;
        }

        Map<String, Object> describe() {
            boolean whole = !fraction && !scientific && digits <= LONG_DIGITS;
            Map<String, Object> members = new LinkedHashMap<>();
            members.put("type", whole ? "long" : "double");
            if (!whole) {
                members.put("size", digits + scale);
                members.put("scale", scale);
            }
            if (decimal.equals(",") && (fraction || grouping.equals("."))) {
                members.put("decimalSeparator", decimal);
            }
            if (!grouping.isEmpty()) {
                members.put("groupingSeparator", grouping);
            }
            return members;
        }
    }

    @Override
    public boolean fits(String written, ColumnGuess.Value value) {
        String signed = NumberStyle.withPlainSign(written);
        String text = signed.startsWith("+") && !signed.startsWith("+-") ? signed.substring(1) : signed;
        unusual |= !signed.equals(written);
        usual |= !written.startsWith("(") && !written.endsWith("-");
        plus |= text.length() < signed.length();
        minus |= text.startsWith("-");
        point.fits = point.fits && point.take(text);
        comma.fits = comma.fits && comma.take(text);
        if (separated == null && (point.fraction || comma.fraction)) {
            separated = value;
        }
        return point.fits || comma.fits;
    }

    /** Plain digits, with no more of them on either side of the separator than an earlier value had. */
    @Override
    public boolean knows(byte[] text, int from, int end) {
        int start = text[from] == '-' ? from + 1 : from;
        int separator = Digits.end(text, start, end);
        int digits = separator - start;
        boolean mayBeZero = start > from && text[end - 1] == '0';
        if (digits == 0 || !usual || (start > from && !minus) || (text[start] == '0' && (digits > 1 || mayBeZero))) {
            return false;
        }
        if (separator == end) {
            return (!point.fits || digits <= point.digits) && (!comma.fits || digits <= comma.digits);
        }
        Reading reading = point.fits ? point : comma;
        return point.fits != comma.fits
                && reading.fraction
                && text[separator] == reading.decimal.charAt(0)
                && digits <= reading.digits
                && end - separator > 1
                && end - separator - 1 <= reading.scale
                && Digits.end(text, separator + 1, end) == end;
    }

    @Override
    public void tell(Conventions conventions) {
        if (point.fits != comma.fits && (point.fits ? point : comma).fraction) {
            conventions.sawDecimal(point.fits);
        }
    }

    @Override
    public Map<String, Object> describe(String name, Conventions conventions) {
        Optional<Reading> named = conventions.options().decimalPoint().map(isPoint -> isPoint ? point : comma);
        Reading reading = named.orElseGet(() -> choose(name, conventions));
        // Phone numbers, addresses and versions have such groups too.
        boolean doubtful = !reading.fraction
                && switch (reading.grouping) {
                    case " " -> named.isEmpty();
                    case "." ->
                        reading.digits >= ADDRESS_DIGITS
                                || (named.isEmpty()
                                        && conventions.decimalPoint(true).orElse(true));
                    default -> false;
                };
        // So have they a plus, and a footnote its brackets.
        if (!reading.fits || doubtful || (!reading.fraction && (!usual || (plus && !minus)))) {
            return ColumnGuess.TEXT;
        }
        Map<String, Object> members = reading.describe();
        if (unusual) {
            // A reader takes such signs in a column that has separators of its own.
            members.put("decimalSeparator", reading.decimal);
        }
        return members;
    }

    private Reading choose(String name, Conventions conventions) {
        if (point.fits != comma.fits || separated == null) {
            return point.fits ? point : comma;
        }
        ColumnGuess.Value value = separated;
        String text = requireNonNull(value.text());
        boolean isPoint = conventions
                .decimalPoint(point.fraction)
                .orElseThrow(() -> value.doubt(
                        name,
                        "may be " + text.replace(',', '.').replaceFirst("\\.?0*$", "") + " or "
                                + text.replaceAll("[.,]", "")
                                + ". Say what stands before the fraction, with --decimal '.' or --decimal ','"));
        return isPoint ? point : comma;
    }
}
