package io.dataxosgi.engine.jobfile;

import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.engine.value.Conversions;
import io.dataxosgi.spi.JobException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The values of {@code env:}, {@code file:} and {@code date:} variables.
 *
 * @param now one moment for the whole job, whose dates must agree also at midnight
 * @param conversions the job's zone and locale
 */
record VariableSources(JobRequest request, Map<String, String> environment, Instant now, Conversions conversions) {
    private static final String TODAY = "today";
    private static final Map<String, String> NAMED_DAYS = Map.of(TODAY, "+0d", "yesterday", "-1d", "tomorrow", "+1d");
    private static final Pattern OFFSET = Pattern.compile("([-+]\\d{1,5})([hdwMy])");
    private static final Map<String, ChronoUnit> UNITS = Map.of(
            "h", ChronoUnit.HOURS,
            "d", ChronoUnit.DAYS,
            "w", ChronoUnit.WEEKS,
            "M", ChronoUnit.MONTHS,
            "y", ChronoUnit.YEARS);

    /** The variable is well-formed, but this machine has no value for it. */
    static final class NoValueException extends Exception {
        NoValueException(String cause) {
            super(cause);
        }
    }

    /** Throws {@link IllegalArgumentException} for a malformed argument. */
    String value(String source, String argument) throws NoValueException {
        return switch (source) {
            case "env" -> environmentValue(argument);
            case "file" -> fileValue(request.workingDirectory().resolve(argument));
            default -> date(argument);
        };
    }

    private String environmentValue(String name) throws NoValueException {
        String value = environment.get(name);
        if (value == null) {
            throw new NoValueException("is not set; export " + name + " to the process that runs the job");
        }
        return value;
    }

    private static String fileValue(Path file) throws NoValueException {
        if (!Files.isReadable(file) || Files.isDirectory(file)) {
            throw new NoValueException("is not set, as " + file + " is no file that this user can read");
        }
        String text;
        try {
            text = JobSource.read(file);
        } catch (JobException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
        if (text.indexOf(JobSource.INVALID) >= 0) {
            throw new IllegalArgumentException(JobSource.NOT_UTF_8);
        }
        // Editors and echo add what is no part of the value.
        return text.replaceAll("\\A\uFEFF|\r?\n\\z", "");
    }

    private String date(String argument) {
        String[] parts = argument.split(":", 2);
        Matcher offset = OFFSET.matcher(NAMED_DAYS.getOrDefault(parts[0], parts[0]));
        if (!offset.matches()) {
            throw new IllegalArgumentException("start with today, yesterday, tomorrow or an offset in h, d, w, M or y,"
                    + " as in ${date:yesterday} and ${date:-7d:yyyyMMdd}");
        }
        long amount = Long.parseLong(offset.group(1));
        ChronoUnit unit = UNITS.get(offset.group(2));
        try {
            Temporal moment = start().plus(amount, unit);
            return conversions
                    .datePattern(parts.length == 1 ? "yyyy-MM-dd" : parts[1])
                    .format(moment instanceof ZonedDateTime zoned ? zoned.toInstant() : moment);
        } catch (JobException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    /** A night that failed can be run again on a later day, and counting from a given day needs no zone. */
    private Temporal start() {
        String day = request.variables().get(TODAY);
        if (day == null) {
            return now.atZone(conversions.zone("today's date depends on the zone"));
        }
        try {
            LocalDateTime midnight = LocalDate.parse(day).atStartOfDay();
            return conversions.namedZone().<Temporal>map(midnight::atZone).orElse(midnight);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException("-Dtoday is no date; write it like -Dtoday=2025-07-01", e);
        }
    }
}
