package io.dataxosgi.engine.value;

import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.DatePattern;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A date pattern in the letters of {@code SimpleDateFormat}, run on {@code java.time} to be exact and strict. */
final class LetterPattern implements DatePattern {
    private static final int MOST_QUOTED_CHARACTERS = 120;

    /** Regions with different offsets use each of these. */
    private static final Set<String> SHARED_NAMES = Set.of("AST", "BST", "CDT", "CST", "GST", "IST", "SST");

    private final String pattern;
    private final DateTimeFormatter zoneName;
    private final Optional<ZoneId> namedZone;
    private final boolean showsZone;
    private final DateTimeFormatter parser;
    private final DateTimeFormatter printer;
    private final @Nullable NumericPattern numeric;

    LetterPattern(String pattern, Optional<ZoneId> namedZone, Locale locale) {
        this.pattern = pattern;
        this.namedZone = namedZone;
        PatternLetters letters = new PatternLetters(pattern);
        this.showsZone = letters.hasZone();
        this.parser = letters.parser(locale, namedZone.map(Set::of).orElse(Set.of()));
        this.zoneName = DateTimeFormatter.ofPattern(pattern.contains("zzzz") ? "zzzz" : "z", locale);
        this.printer = letters.printer(locale);
        this.numeric = NumericPattern.of(letters.tokens());
    }

    @Override
    public Temporal parse(String text) {
        LocalDateTime usual = numeric == null ? null : numeric.parse(text);
        return usual == null ? parseAny(text) : usual;
    }

    private Temporal parseAny(String text) {
        try {
            TemporalAccessor fields = parser.parse(text);
            LocalDateTime local = LocalDateTime.from(fields);
            ZoneId given = fields.query(TemporalQueries.zone());
            if (given == null) {
                return local;
            }
            if (fields.isSupported(ChronoField.OFFSET_SECONDS)) {
                return local.toInstant(ZoneOffset.from(fields));
            }
            checkZoneName(text, local.atZone(given));
            Conversions.doubtAbout(local, given).ifPresent(doubt -> {
                throw new DataException("not one instant", doubt);
            });
            return local.atZone(given).toInstant();
        } catch (DateTimeException e) {
            String start = text.length() > MOST_QUOTED_CHARACTERS ? text.substring(0, MOST_QUOTED_CHARACTERS) : text;
            String names =
                    pattern.matches(".*(MMM|E|a).*") ? ", with names in the language of common.column.locale" : "";
            throw new DataException("not a date", '"' + start + "\" is no real date of the format " + pattern + names);
        }
    }

    /** A name is read as some region that uses it, whose clocks may then have gone by another, as for EST in July. */
    private void checkZoneName(String text, ZonedDateTime read) {
        ZoneId zone = read.getZone();
        if (zone.getRules().isFixedOffset() || text.contains(zone.getId())) {
            return;
        }
        String name = zoneName.format(read);
        boolean shared = SHARED_NAMES.contains(name) && !namedZone.equals(Optional.of(zone));
        if (shared || !text.toLowerCase(Locale.ROOT).contains(name.toLowerCase(Locale.ROOT))) {
            throw new DataException(
                    "not one instant",
                    "the zone's name in \"" + text + "\" does not tell its offset; name the region that uses it"
                            + " in common.column.timeZone, or put the name into the format, in single quotes");
        }
    }

    @Override
    public String format(Temporal value) {
        if (value instanceof Instant instant) {
            return showsZone
                    ? printer.format(instant.atZone(namedZone.orElse(ZoneOffset.UTC)))
                    : print(LocalDateTime.ofInstant(instant, zone("an instant", "no")));
        }
        LocalDateTime local;
        if (value instanceof LocalDate date) {
            local = date.atStartOfDay();
        } else if (value instanceof LocalTime time) {
            local = time.atDate(LocalDate.EPOCH);
        } else {
            local = LocalDateTime.from(value);
        }
        if (!showsZone) {
            return print(local);
        }
        ZoneId zone = zone("a date or time without a zone", "an");
        // A time that the zone skips must print as it is, so it takes a bare offset.
        ZonedDateTime zoned = local.atZone(zone);
        return printer.format(
                zoned.toLocalDateTime().equals(local)
                        ? zoned
                        : local.atZone(zone.getRules().getOffset(local)));
    }

    private String print(LocalDateTime local) {
        String usual = numeric == null ? null : numeric.format(local);
        return usual == null ? printer.format(local) : usual;
    }

    private ZoneId zone(String value, String offset) {
        return namedZone.orElseThrow(() -> Conversions.noZone(
                value + " has to be written in the format " + pattern + ", which has " + offset + " offset"));
    }
}
