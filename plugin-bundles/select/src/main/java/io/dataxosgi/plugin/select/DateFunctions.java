package io.dataxosgi.plugin.select;

import io.dataxosgi.spi.row.Kind;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The functions of dates and times. An instant's fields are those in the job's zone. */
final class DateFunctions {
    static final String NAMES =
            "year quarter month week day hour minute second isodow doy epoch date_trunc date_add date_diff format_date parse_date";

    private static final Map<String, TemporalField> FIELDS = Map.of(
            "year",
            ChronoField.YEAR,
            "quarter",
            IsoFields.QUARTER_OF_YEAR,
            "month",
            ChronoField.MONTH_OF_YEAR,
            "week",
            IsoFields.WEEK_OF_WEEK_BASED_YEAR,
            "day",
            ChronoField.DAY_OF_MONTH,
            "hour",
            ChronoField.HOUR_OF_DAY,
            "minute",
            ChronoField.MINUTE_OF_HOUR,
            "second",
            ChronoField.SECOND_OF_MINUTE,
            "isodow",
            ChronoField.DAY_OF_WEEK,
            "doy",
            ChronoField.DAY_OF_YEAR);

    private DateFunctions() {}

    static Optional<Term> of(Call call) {
        Casts casts = call.casts();
        TemporalField field = FIELDS.get(call.name());
        if (field != null) {
            Term moment = call.count(1, 1).get(0);
            return Optional.of(
                    (moment.kind() == Kind.TIME && field.isTimeBased() ? moment : casts.to(Kind.DATE_TIME, moment))
                            .map(Kind.LONG, value -> ((Temporal) value).getLong(field)));
        }
        return Optional.ofNullable(
                switch (call.name()) {
                    case "epoch" ->
                        Term.strict(
                                Kind.LONG, call.as(0, Kind.INSTANT), values -> ((Instant) values[0]).getEpochSecond());
                    case "date_trunc" ->
                        truncated(unit(call, 2), moment(call.arguments().get(1), casts), casts);
                    case "date_add" ->
                        added(
                                unit(call, 3),
                                call.arguments().get(1),
                                call.arguments().get(2),
                                casts);
                    case "date_diff" -> difference(unit(call, 3), call);
                    case "format_date", "parse_date" -> patterned(call);
                    default -> null;
                });
    }

    private static TemporalUnit unit(Call call, int arguments) {
        call.count(arguments, arguments);
        return unit(call.constantText(0));
    }

    static TemporalUnit unit(String word) {
        String plural = word.toUpperCase(Locale.ROOT).replaceFirst("S?$", "S");
        if (!plural.matches("(YEAR|QUARTER|MONTH|WEEK|DAY|HOUR|MINUTE|SECOND)S")) {
            throw new MistakeException(
                    "there is no unit " + word + "; use year, quarter, month, week, day, hour, minute or second");
        }
        return plural.equals("QUARTERS") ? IsoFields.QUARTER_YEARS : ChronoUnit.valueOf(plural);
    }

    private static Term moment(Term term, Casts casts) {
        return Casts.isMoment(term.kind()) ? term : casts.to(Kind.DATE_TIME, term);
    }

    private static Term truncated(TemporalUnit unit, Term moment, Casts casts) {
        Term local = casts.to(Kind.DATE_TIME, moment).map(Kind.DATE_TIME, value -> {
            LocalDateTime time = (LocalDateTime) value;
            TemporalField within = unit.equals(ChronoUnit.YEARS)
                    ? ChronoField.DAY_OF_YEAR
                    : unit.equals(IsoFields.QUARTER_YEARS)
                            ? IsoFields.DAY_OF_QUARTER
                            : unit.equals(ChronoUnit.MONTHS) ? ChronoField.DAY_OF_MONTH : ChronoField.DAY_OF_WEEK;
            return unit.getDuration().toDays() <= 1
                    ? time.truncatedTo(unit)
                    : time.with(within, 1).truncatedTo(ChronoUnit.DAYS);
        });
        return casts.to(moment.kind(), local);
    }

    /** Hours and less are added to an instant itself, and days and more to its date in the job's zone. */
    static Term added(TemporalUnit unit, Term count, Term given, Casts casts) {
        Term moment = moment(given, casts);
        Kind kind = moment.kind() == Kind.DATE && unit.isTimeBased() ? Kind.DATE_TIME : moment.kind();
        Kind working = kind == Kind.INSTANT && !unit.isTimeBased() ? Kind.DATE_TIME : kind;
        return casts.to(
                kind,
                Term.strict(
                        working,
                        List.of(casts.to(working, moment), casts.to(Kind.LONG, count)),
                        values -> ((Temporal) values[0]).plus((Long) values[1], unit)));
    }

    /** The whole units from the second argument to the third. */
    private static Term difference(TemporalUnit unit, Call call) {
        Kind kind = unit.isTimeBased() && call.arguments().stream().anyMatch(term -> term.kind() == Kind.INSTANT)
                ? Kind.INSTANT
                : Kind.DATE_TIME;
        return Term.strict(
                Kind.LONG,
                call.as(0, Kind.TEXT, kind, kind),
                values -> unit.between((Temporal) values[1], (Temporal) values[2]));
    }

    private static Term patterned(Call call) {
        boolean parses = call.name().equals("parse_date");
        List<Term> arguments = call.as(0, parses ? Kind.TEXT : Kind.DATE_TIME, Kind.TEXT);
        DateTimeFormatter format;
        try {
            format = new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(call.constantText(1))
                    .parseDefaulting(ChronoField.ERA, 1)
                    .toFormatter(Locale.ENGLISH)
                    .withResolverStyle(ResolverStyle.STRICT);
            // This fails for a zone.
            format.formatTo(LocalDateTime.MIN.withYear(2000), new StringBuilder());
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new MistakeException("the pattern of " + call.name() + " is wrong (" + e.getMessage()
                    + "); write it as in 'yyyy-MM-dd HH:mm:ss'");
        }
        String letters = call.constantText(1).replaceAll("'[^']*'", "");
        if (letters.contains("Y")
                || (letters.contains("D") && letters.contains("M"))
                || (letters.contains("h") && !letters.contains("a"))) {
            throw new MistakeException(
                    "in a pattern, Y is the year of the week, D the day of the year, and h the hour of a half day; write it as in 'yyyy-MM-dd HH:mm:ss'");
        }
        if (!parses) {
            return Term.strict(Kind.TEXT, arguments, values -> format.format((LocalDateTime) values[0]));
        }
        boolean timed = letters.matches(".*[HhkK].*");
        return Term.strict(
                timed ? Kind.DATE_TIME : Kind.DATE,
                arguments,
                values -> timed
                        ? LocalDateTime.parse(values[0].toString(), format)
                        : LocalDate.parse(values[0].toString(), format));
    }
}
