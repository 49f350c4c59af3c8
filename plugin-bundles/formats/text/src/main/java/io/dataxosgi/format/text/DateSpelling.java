package io.dataxosgi.format.text;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.dataxosgi.kit.bytes.Digits;
import java.time.Month;
import java.time.Year;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A column read as dates of one form, with or without a time. */
final class DateSpelling implements ColumnGuess.Spelling {
    static final String WHICH_ORDER =
            "is ambiguous: either the day or the month comes first. Add --date-order dmy or --date-order mdy";

    private static final Pattern YEAR_FIRST = Pattern.compile(
            "(?!0000)(\\d{4})(?=[-.]\\d\\d.\\d\\d|/)([-./])(\\d{1,2})\\2(\\d{1,2})"
                    + "([ T](?:[01]?\\d|2[0-3]):[0-5]\\d(?::[0-5]\\d(?:\\.\\d{1,6})?)?(Z|[-+](?:0\\d|1[0-5])(?::?[0-5]\\d)?)?)?");
    private static final Pattern YEAR_LAST =
            Pattern.compile("(\\d{1,2})([-./])(\\d{1,2})\\2([12]\\d{3})( (?:[01]?\\d|2[0-3]):[0-5]\\d(:[0-5]\\d)?)?");

    /**
     * What all values of the column must share.
     *
     * @param separator empty if the year comes first, which needs no pattern
     * @param time the pattern of the time, after a year that comes last
     */
    private record Form(String type, String separator, String time) {}

    private final Matcher yearFirst = YEAR_FIRST.matcher("");
    private final Matcher yearLast = YEAR_LAST.matcher("");
    private @Nullable Form form;
    private boolean dayFirst = true;
    private boolean monthFirst = true;

    /** A value that is another date in each order. */
    private ColumnGuess.@Nullable Value differing;

    /** What the last value with the year first had after its seconds and their fraction. */
    private byte[] offset = {};

    @Override
    public boolean fits(String text, ColumnGuess.Value value) {
        Form found;
        if (yearFirst.reset(text).matches()) {
            String timed = yearFirst.group(6) == null ? "date" : "instant";
            found = new Form(yearFirst.group(5) == null ? "localDate" : timed, "", "");
            dayFirst &= exists(yearFirst, 1, 3, 4);
            monthFirst = dayFirst;
            offset = requireNonNullElse(yearFirst.group(6), "").getBytes(US_ASCII);
        } else if (yearLast.reset(text).matches()) {
            String time = yearLast.group(6) == null ? " H:mm" : " H:mm:ss";
            found = yearLast.group(5) == null
                    ? new Form("localDate", yearLast.group(2), "")
                    : new Form("date", yearLast.group(2), time);
            dayFirst &= exists(yearLast, 4, 3, 1);
            monthFirst &= exists(yearLast, 4, 1, 3);
            if (differing == null && Integer.parseInt(yearLast.group(1)) != Integer.parseInt(yearLast.group(3))) {
                differing = value;
            }
        } else {
            return false;
        }
        form = form == null ? found : form;
        return form.equals(found) && (dayFirst || monthFirst);
    }

    /** Fields of full width, on a day that every year has. */
    @Override
    public boolean knows(byte[] text, int from, int end) {
        Form known = requireNonNull(form);
        int time = from + "2024-03-10".length();
        if (end < time
                || !(known.separator.isEmpty() ? knowsYearFirst(text, from) : knowsYearLast(text, from, known))) {
            return false;
        }
        if (known.type.equals("localDate") || end == time) {
            return known.type.equals("localDate") && end == time;
        }
        int seconds = time + " 05:09".length();
        int fraction = seconds + ":41".length();
        if (end < seconds
                || !(text[time] == ' ' || (text[time] == 'T' && known.separator.isEmpty()))
                || Digits.pair(text, time + 1) > 23
                || text[time + 3] != ':'
                || Digits.pair(text, time + 4) > 59) {
            return false;
        }
        boolean hasSeconds = end >= fraction && text[seconds] == ':' && Digits.pair(text, seconds + 1) <= 59;
        if (!known.separator.isEmpty()) {
            return known.time.endsWith("s") ? hasSeconds && end == fraction : end == seconds;
        }
        int rest = end > fraction && text[fraction] == '.' ? Digits.end(text, fraction + 1, end) : fraction;
        return hasSeconds
                && rest != fraction + 1
                && rest <= fraction + ".604817".length()
                && Arrays.equals(text, rest, end, offset, 0, offset.length);
    }

    private static boolean knowsYearFirst(byte[] text, int from) {
        int century = Digits.pair(text, from);
        byte separator = text[from + 4];
        return century > 0
                && century < Digits.NO_PAIR
                && Digits.pair(text, from + 2) < Digits.NO_PAIR
                && separator >= '-'
                && separator <= '/'
                && text[from + 7] == separator
                && isInEveryYear(Digits.pair(text, from + 5), Digits.pair(text, from + 8));
    }

    private boolean knowsYearLast(byte[] text, int from, Form known) {
        int first = Digits.pair(text, from);
        int second = Digits.pair(text, from + 3);
        int century = Digits.pair(text, from + 6);
        return differing != null
                && text[from + 2] == known.separator.charAt(0)
                && text[from + 5] == text[from + 2]
                && century >= 10
                && century < 30
                && Digits.pair(text, from + 8) < Digits.NO_PAIR
                && (!dayFirst || isInEveryYear(second, first))
                && (!monthFirst || isInEveryYear(first, second));
    }

    private static boolean isInEveryYear(int month, int day) {
        return month >= 1 && month <= 12 && day >= 1 && day <= Month.of(month).minLength();
    }

    private static boolean exists(Matcher date, int yearGroup, int monthGroup, int dayGroup) {
        int month = Integer.parseInt(date.group(monthGroup));
        int day = Integer.parseInt(date.group(dayGroup));
        return month >= 1
                && month <= 12
                && day >= 1
                && day <= Month.of(month).length(Year.isLeap(Integer.parseInt(date.group(yearGroup))));
    }

    @Override
    public void tell(Conventions conventions) {
        if (dayFirst != monthFirst
                && !(dayFirst && requireNonNull(form).separator.equals("."))) {
            conventions.sawDate(dayFirst);
        }
    }

    @Override
    public Map<String, Object> describe(String name, Conventions conventions) {
        Form found = requireNonNull(form);
        Map<String, Object> members = new LinkedHashMap<>(Map.of("type", found.type));
        if (found.separator.isEmpty()) {
            return members;
        }
        boolean startsWithDay = conventions.options().dayFirst().orElseGet(() -> choose(name, found, conventions));
        members.put(
                "format",
                String.join(found.separator, startsWithDay ? "d" : "M", startsWithDay ? "M" : "d", "yyyy")
                        + found.time);
        return (startsWithDay ? dayFirst : monthFirst) ? members : ColumnGuess.TEXT;
    }

    /** Where dates are written with points, the day comes first. */
    private boolean choose(String name, Form found, Conventions conventions) {
        ColumnGuess.Value value = differing;
        if (dayFirst != monthFirst || value == null) {
            return dayFirst;
        }
        return conventions
                .dayFirst()
                .or(() -> Optional.of(true).filter(usual -> found.separator.equals(".")))
                .orElseThrow(() -> value.doubt(name, WHICH_ORDER));
    }
}
