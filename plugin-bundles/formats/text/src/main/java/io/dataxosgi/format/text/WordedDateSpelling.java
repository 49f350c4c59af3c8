package io.dataxosgi.format.text;

import static java.util.Objects.requireNonNull;

import java.time.DateTimeException;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A column read as dates with the English name of a month, or with a time in AM and PM. */
final class WordedDateSpelling implements ColumnGuess.Spelling {
    private static final List<String> DAYS =
            List.of("d MMM yyyy", "d-MMM-yyyy", "MMM d, yyyy", "d MMMM yyyy", "MMMM d, yyyy");
    private static final List<String> TIMES = List.of("", " H:mm", " H:mm:ss", " h:mm a", " h:mm:ss a");
    private static final Pattern WORDED = Pattern.compile("(?=.*\\b\\d{4}\\b).{0,24}[A-Za-z]{2}.{0,24}");

    /** Those that fit every value so far; null before the first. */
    private @Nullable Map<String, DateTimeFormatter> patterns;

    private ColumnGuess.@Nullable Value first;

    @Override
    public boolean fits(String text, ColumnGuess.Value value) {
        if (!WORDED.matcher(text).matches()) {
            return false;
        }
        if (patterns == null) {
            patterns = new LinkedHashMap<>();
            Stream<String> named = DAYS.stream().flatMap(day -> TIMES.stream().map(time -> day + time));
            for (String pattern : Stream.concat(
                            named,
                            Stream.of("M/d/yyyy h:mm a", "M/d/yyyy h:mm:ss a", "d/M/yyyy h:mm a", "d/M/yyyy h:mm:ss a"))
                    .toList()) {
                patterns.put(
                        pattern,
                        new DateTimeFormatterBuilder()
                                .parseCaseInsensitive()
                                .appendPattern(pattern.replace('y', 'u'))
                                .toFormatter(Locale.US)
                                .withResolverStyle(ResolverStyle.STRICT));
            }
        }
        first = first == null ? value : first;
        patterns.values().removeIf(pattern -> !parses(pattern, text));
        return !patterns.isEmpty();
    }

    private static boolean parses(DateTimeFormatter pattern, String text) {
        try {
            return pattern.parse(text).isSupported(ChronoField.EPOCH_DAY);
        } catch (DateTimeException e) {
            return false;
        }
    }

    @Override
    public Map<String, Object> describe(String name, Conventions conventions) {
        List<String> fitting = new ArrayList<>(requireNonNull(patterns).keySet());
        if (fitting.get(0).contains("/")) {
            Optional<Boolean> dayFirst = conventions.options().dayFirst();
            if (dayFirst.isEmpty() && fitting.size() > 1) {
                dayFirst = Optional.of(conventions
                        .dayFirst()
                        .orElseThrow(() -> requireNonNull(first).doubt(name, DateSpelling.WHICH_ORDER)));
            }
            dayFirst.ifPresent(startsWithDay -> fitting.removeIf(pattern -> pattern.startsWith("d") != startsWithDay));
        }
        if (fitting.isEmpty()) {
            return ColumnGuess.TEXT;
        }
        String pattern = fitting.get(0);

        return new TreeMap<>(Map.of("type", pattern.contains(":") ? "date" : "localDate", "format", pattern));
    }
}
