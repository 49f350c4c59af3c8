package io.dataxosgi.kit.jdbc.sql;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers, times and spans as databases and jobs write them. No other watermark gets into SQL. */
public final class ValueText {
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,80}(\\.\\d{1,80})?([eE][-+]?\\d{1,3})?");
    private static final Pattern TIME = Pattern.compile(
            "(\\d{4}-\\d\\d-\\d\\d)(?:([ T])(\\d\\d:\\d\\d(?::\\d\\d)?)(\\.\\d{1,9})?(Z|[-+]\\d\\d(?::\\d\\d){0,2})?)?");
    private static final Pattern SPAN = Pattern.compile("(\\d{1,12}(?:\\.\\d{1,9})?) ?([smhd]?)");
    private static final Map<String, Long> SECONDS = Map.of("", 1L, "s", 1L, "m", 60L, "h", 3600L, "d", 86_400L);

    private ValueText() {}

    public static boolean isNumber(String text) {
        return NUMBER.matcher(text).matches();
    }

    public static boolean isTime(String text) {
        Matcher time = TIME.matcher(text);
        try {
            return time.matches() && local(time).getYear() > 0;
        } catch (DateTimeException e) {
            return false;
        }
    }

    public static boolean isSpan(String text) {
        return SPAN.matcher(text).matches();
    }

    /** The date and time that a text shows, whatever its offset. */
    public static LocalDateTime local(String text) {
        return local(matched(TIME, text));
    }

    /** The point that a time stands for, in the given zone unless it has an offset. */
    public static Instant instant(String text, ZoneId zone) {
        return instant(text, local -> local.atZone(zone).toInstant());
    }

    /** The same, asking for the point only where the text has no offset. */
    public static Instant instant(String text, Function<LocalDateTime, Instant> withoutOffset) {
        Matcher time = matched(TIME, text);
        return time.group(5) == null
                ? withoutOffset.apply(local(time))
                : local(time).toInstant(ZoneOffset.of(time.group(5)));
    }

    /** A value in the same notation that is at least a span earlier. */
    public static String minus(String text, String span) {
        Matcher parts = matched(SPAN, span);
        BigDecimal amount = new BigDecimal(parts.group(1))
                .multiply(BigDecimal.valueOf(requireNonNull(SECONDS.get(parts.group(2)))));
        if (isNumber(text)) {
            return new BigDecimal(text).subtract(amount).toPlainString();
        }
        Matcher time = matched(TIME, text);
        LocalDateTime earlier = local(time)
                .minusSeconds(amount.setScale(0, RoundingMode.CEILING).longValue());
        if (earlier.getYear() < 1) {
            earlier = LocalDate.of(1, 1, 2).atStartOfDay();
        }
        String clock = earlier.format(DateTimeFormatter.ISO_LOCAL_TIME) + Objects.requireNonNullElse(time.group(5), "");
        return earlier.toLocalDate() + (time.group(2) == null ? "" : time.group(2) + clock);
    }

    private static LocalDateTime local(Matcher time) {
        LocalDate date = LocalDate.parse(time.group(1));
        return time.group(3) == null
                ? date.atStartOfDay()
                : date.atTime(LocalTime.parse(time.group(3) + Objects.requireNonNullElse(time.group(4), "")));
    }

    private static Matcher matched(Pattern pattern, String text) {
        Matcher matcher = pattern.matcher(text);
        if (!matcher.matches()) {
            throw new IllegalArgumentException(text + " was not checked");
        }
        return matcher;
    }
}
