package io.dataxosgi.plugin.elasticsearch;

import io.dataxosgi.spi.row.DataException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The {@code format} of a date field. As on the server, its first choice that fits decides, and no zone means UTC. */
final class MappingDateFormat {
    static final String DEFAULT = "strict_date_optional_time||epoch_millis";

    /** Each of these names reads a part of what an ISO date with an optional time does. */
    private static final Pattern ISO_NAME = Pattern.compile(
            "date|date_time(_no_millis)?|date_optional_time(_nanos)?|date_hour(_minute(_second(_millis|_fraction)?)?)?"
                    + "|year(_month(_day)?)?|iso8601|rfc3339_lenient");

    private static final Map<String, String> PATTERNS = Map.of(
            "basic_date", "uuuuMMdd",
            "basic_date_time", "uuuuMMdd'T'HHmmss.SSS[XXX][X]",
            "basic_date_time_no_millis", "uuuuMMdd'T'HHmmss[XXX][X]",
            "basic_ordinal_date", "uuuuDDD",
            "ordinal_date", "uuuu-DDD");
    private static final Pattern EPOCH = Pattern.compile("-?\\d{1,19}(\\.\\d{1,9})?([eE]\\d\\d?)?");

    private final String spelling;
    private final List<Function<String, Instant>> choices;

    /** Throws {@link IllegalArgumentException} for a format whose meaning is not sure. */
    MappingDateFormat(String spelling) {
        this.spelling = spelling;
        choices = Stream.of(spelling.replaceFirst("^8", "").split("\\|\\|"))
                .map(MappingDateFormat::choice)
                .toList();
    }

    MappingDateFormat orIso() {
        return new MappingDateFormat(spelling + "||strict_date_time");
    }

    Instant parse(String text) {
        for (Function<String, Instant> choice : choices) {
            try {
                return choice.apply(text);
            } catch (DateTimeException | ArithmeticException e) {
                // The next may fit.
            }
        }
        throw new DataException("not a date", "it does not have the format " + spelling + "; give the column a format");
    }

    private static Function<String, Instant> choice(String name) {
        String bare = name.replaceFirst("^strict_", "");
        if (name.equals("epoch_millis") || name.equals("epoch_second")) {
            int nanoDigits = name.equals("epoch_second") ? 9 : 6;
            return text -> sinceEpoch(text, nanoDigits);
        }
        DateTimeFormatter formatter = (ISO_NAME.matcher(bare).matches()
                        ? iso(bare, !name.equals(bare))
                        : pattern(PATTERNS.getOrDefault(bare, name)))
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT);
        return text -> instant(formatter.parse(text));
    }

    private static DateTimeFormatterBuilder iso(String name, boolean strict) {
        DateTimeFormatterBuilder iso = new DateTimeFormatterBuilder()
                .appendValue(ChronoField.YEAR, strict ? 4 : 1, 9, strict ? SignStyle.EXCEEDS_PAD : SignStyle.NORMAL);
        // Where bare digits are no year, they are left to a later choice.
        if (name.contains("optional") || name.equals("year") || name.equals("iso8601") || name.contains("lenient")) {
            iso.optionalStart();
        }
        return iso.appendPattern("-M[-d['T'H[:m[:s]]]]")
                .optionalStart()
                .appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, true)
                .optionalEnd()
                .appendPattern("[XXX][X][VV]");
    }

    /** Versions of the server differ on weeks and their years, and a name that is not known has an underscore. */
    private static DateTimeFormatterBuilder pattern(String pattern) {
        if (pattern.replaceAll("'[^']*'", "").matches("(?s).*([YwWecQqF]|[a-z]_[a-z]{3}).*|time|hour")) {
            throw new IllegalArgumentException(pattern);
        }
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().appendPattern(pattern);
        return pattern.contains("y") ? builder.parseDefaulting(ChronoField.ERA, 1) : builder;
    }

    private static Instant instant(TemporalAccessor parsed) {
        LocalDate day = parsed.query(TemporalQueries.localDate());
        if (day == null) {
            day = LocalDate.of(
                    parsed.get(ChronoField.YEAR),
                    parsed.isSupported(ChronoField.MONTH_OF_YEAR) ? parsed.get(ChronoField.MONTH_OF_YEAR) : 1,
                    1);
        }
        LocalTime time = parsed.query(TemporalQueries.localTime());
        if (time == null && parsed.isSupported(ChronoField.HOUR_OF_AMPM)) {
            throw new DateTimeException("the hour has no AM or PM");
        }
        ZoneId zone = Objects.requireNonNullElse(parsed.query(TemporalQueries.zone()), ZoneOffset.UTC);
        return day.atTime(Objects.requireNonNullElse(time, LocalTime.MIDNIGHT))
                .atZone(zone)
                .toInstant();
    }

    private static Instant sinceEpoch(String text, int nanoDigits) {
        if (!EPOCH.matcher(text).matches()) {
            throw new DateTimeException("not a number");
        }
        BigInteger[] parts = new BigDecimal(text)
                .movePointRight(nanoDigits)
                .toBigIntegerExact()
                .divideAndRemainder(BigInteger.valueOf(1_000_000_000));
        return Instant.ofEpochSecond(parts[0].longValueExact(), parts[1].longValue());
    }
}
