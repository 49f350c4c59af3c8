package io.dataxosgi.engine.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.spi.row.DatePattern;
import io.dataxosgi.spi.row.Kind;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A job's rules for converting values: its {@code common.column} settings. Immutable, and shared by its tasks.
 *
 * @param patterns the configured patterns for {@code DATE_TIME}, {@code DATE} and {@code TIME}, in that order
 * @param extraPatterns further patterns, for parsing only
 * @param charset relates text to bytes
 */
public record Conversions(
        ZoneId zone, Locale locale, Charset charset, Map<Kind, DatePattern> patterns, List<DatePattern> extraPatterns) {

    /** DataX's defaults. */
    public static final Conversions DEFAULT =
            new Conversions(ZoneId.of("GMT+8"), Locale.SIMPLIFIED_CHINESE, UTF_8, Map.of(), List.of());

    /** Compiles a pattern in this job's zone and locale. */
    public DatePattern datePattern(String pattern) {
        return new LetterPattern(pattern, zone, locale);
    }
}
