package io.dataxosgi.plugin.select;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Rounding;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;

/** Conversions between kinds. A column's cells go by the job's rules, and no conversion changes a value in silence. */
record Casts(Context context, Rounding rounding) {
    private static final List<Kind> NUMBERS = List.of(Kind.LONG, Kind.DECIMAL, Kind.FLOAT, Kind.DOUBLE);
    private static final List<Kind> MOMENTS = List.of(Kind.DATE, Kind.DATE_TIME, Kind.INSTANT);

    /** An exponent such as 1e999999999 would take all memory once the number is written out. */
    private static final int MOST_DIGITS = 2000;

    static boolean isNumber(Kind kind) {
        return NUMBERS.contains(kind);
    }

    static boolean isMoment(Kind kind) {
        return MOMENTS.contains(kind);
    }

    static String word(Kind kind) {
        return kind.name()
                .toLowerCase(Locale.ROOT)
                .replace("long", "bigint")
                .replace("date_time", "timestamp")
                .replace("instant", "timestamptz");
    }

    /** The cell of a column as some kind. */
    static Term.Evaluation cell(int column, Kind kind) {
        Term.Evaluation present = switch (kind) {
            case BOOLEAN -> row -> row.asBoolean(column);
            case LONG -> row -> row.asLong(column);
            case FLOAT, DOUBLE -> row -> row.asDouble(column);
            case DECIMAL -> row -> bounded(row.asDecimal(column));
            case BYTES -> row -> row.asBytes(column);
            case DATE -> row -> row.asDate(column);
            case TIME -> row -> row.asTime(column);
            case DATE_TIME -> row -> row.asDateTime(column);
            case INSTANT -> row -> row.asInstant(column);
            case TEXT, NULL -> row -> row.asString(column);
        };
        return row -> row.isNull(column) ? null : present.of(row);
    }

    /** The kind that holds the values of all terms. A text takes the kind of the others. */
    Kind common(List<Term> terms) {
        Kind kind = Kind.NULL;
        for (Kind next : terms.stream().map(Term::kind).toList()) {
            List<Kind> family = isNumber(next) ? NUMBERS : MOMENTS;
            if (kind == Kind.NULL || (kind == Kind.TEXT && next != Kind.NULL)) {
                kind = next;
            } else if (family.contains(kind) && family.contains(next)) {
                kind = family.get(Math.max(family.indexOf(kind), family.indexOf(next)));
            } else if (next != kind && next != Kind.NULL && next != Kind.TEXT) {
                throw new MistakeException(
                        "a " + word(kind) + " and a " + word(next) + " do not go together; cast one of them");
            }
        }
        return kind == Kind.FLOAT ? Kind.DOUBLE : kind;
    }

    List<Term> alike(List<Term> terms) {
        Kind kind = common(terms);
        return terms.stream().map(term -> to(kind, term)).toList();
    }

    /** A text is taken for a decimal. */
    Term toNumber(Term term) {
        return to(
                term.kind() == Kind.LONG
                        ? Kind.LONG
                        : term.kind() == Kind.FLOAT || term.kind() == Kind.DOUBLE ? Kind.DOUBLE : Kind.DECIMAL,
                term);
    }

    Term to(Kind kind, Term term) {
        Kind from = term.kind();
        if (from == kind) {
            return term;
        }
        if (from == Kind.NULL) {
            return Term.constant(kind, null);
        }
        boolean possible = from == Kind.TEXT
                || kind == Kind.TEXT
                || ((isNumber(from) || from == Kind.BOOLEAN) && (isNumber(kind) || kind == Kind.BOOLEAN))
                || (isMoment(from) && (isMoment(kind) || (kind == Kind.TIME && from != Kind.DATE)));
        if (!possible || (from == Kind.BYTES && term.column() < 0)) {
            throw new MistakeException("a " + word(from) + " cannot become a " + word(kind));
        }
        if (from.needsZoneFor(kind)) {
            context.zone("select makes a " + word(kind) + " of a " + word(from));
        }
        if (term.column() >= 0 && (from == Kind.TEXT || kind == Kind.TEXT)) {
            return Term.of(kind, cell(term.column(), kind));
        }
        if (term.constant().isPresent() && from == Kind.TEXT && kind != Kind.LONG) {
            try {
                return Term.constant(kind, parse(term.constant().get().toString(), kind));
            } catch (DataException e) {
                throw new MistakeException(String.valueOf(e.getMessage()));
            }
        }
        return Term.of(kind, row -> {
            Object value = term.evaluation().of(row);
            return value == null ? null : convert(value, kind, row);
        });
    }

    private Object convert(Object value, Kind kind, Row row) {
        if (kind == Kind.TEXT) {
            return text(value);
        }
        if (value instanceof String text && kind != Kind.LONG) {
            return parse(text, kind);
        }
        Object plain = value instanceof Boolean truth ? (Object) (truth ? 1L : 0L) : value;
        return switch (kind) {
            case BOOLEAN -> ((Number) plain).doubleValue() != 0;
            case LONG -> whole(rounded(decimal(plain), 0, row));
            case DECIMAL -> decimal(plain);
            case FLOAT, DOUBLE -> ((Number) plain).doubleValue();
            case DATE -> local(value).toLocalDate();
            case TIME -> local(value).toLocalTime();
            case DATE_TIME -> local(value);
            default -> context.instantOf(local(value));
        };
    }

    static String text(Object value) {
        if (value instanceof LocalDateTime time) {
            return time.toLocalDate() + " " + text(time.toLocalTime());
        }
        if (value instanceof Instant instant) {
            return text(LocalDateTime.ofInstant(instant, ZoneOffset.UTC)) + "+00:00";
        }
        return value instanceof LocalTime time
                ? DateTimeFormatter.ISO_LOCAL_TIME.format(time)
                : value instanceof BigDecimal number ? number.toPlainString() : value.toString();
    }

    LocalDateTime local(Object moment) {
        return moment instanceof LocalDate day
                ? day.atStartOfDay()
                : moment instanceof Instant instant
                        ? LocalDateTime.ofInstant(instant, context.zone())
                        : (LocalDateTime) moment;
    }

    private Object parse(String given, Kind kind) {
        String text = given.strip();
        try {
            return switch (kind) {
                case BOOLEAN ->
                    Optional.of(text)
                            .filter(word -> word.matches("(?i)true|false|[01]"))
                            .map(word -> word.matches("(?i)true|1"))
                            .orElseThrow(NumberFormatException::new);
                case DECIMAL -> decimal(text);
                case FLOAT, DOUBLE ->
                    text.matches("NaN|-?Infinity")
                            ? Double.parseDouble(text)
                            : decimal(text).doubleValue();
                case BYTES -> given.getBytes(UTF_8);
                case DATE -> LocalDate.parse(text);
                case TIME -> LocalTime.parse(text);
                case DATE_TIME -> LocalDateTime.parse(text.contains(":") ? text.replace(' ', 'T') : text + "T00:00");
                default ->
                    text.matches(".*:.*(Z|[-+]\\d\\d(:\\d\\d)?)")
                            ? OffsetDateTime.parse(text.replace(' ', 'T').replaceFirst("([-+]\\d\\d)$", "$1:00"))
                                    .toInstant()
                            : context.instantOf((LocalDateTime) parse(text, Kind.DATE_TIME));
            };
        } catch (NumberFormatException | DateTimeException e) {
            throw new DataException("not a " + word(kind), '"' + given + '"');
        }
    }

    private static BigDecimal decimal(Object number) {
        try {
            return number instanceof Long whole
                    ? BigDecimal.valueOf(whole)
                    : number instanceof BigDecimal exact
                            ? exact
                            : bounded(new BigDecimal(number.toString().strip()));
        } catch (NumberFormatException e) {
            throw new DataException("not a number", '"' + number.toString() + '"');
        }
    }

    private static BigDecimal bounded(BigDecimal number) {
        if (Math.abs((long) number.scale()) > MOST_DIGITS) {
            throw new DataException("out of range", "a number has more than " + MOST_DIGITS + " digits");
        }
        return number;
    }

    private static long whole(BigDecimal number) {
        if (number.toBigInteger().bitLength() >= Long.SIZE) {
            throw new DataException("out of range", number.toPlainString() + " is no bigint");
        }
        return number.longValue();
    }

    private BigDecimal rounded(BigDecimal number, int scale, Row row) {
        BigDecimal kept = number.setScale(scale, RoundingMode.HALF_UP);
        if (kept.compareTo(number) != 0) {
            rounding.round(
                    row,
                    "the cast would make " + kept.toPlainString() + " of " + number.toPlainString()
                            + ", which round() does as well");
        }
        return kept;
    }

    /** A cast to a type in SQL's words, with the numbers in its parentheses. */
    Term to(String type, List<Integer> limits, Term term) {
        return switch (type) {
            case "text", "string", "varchar", "char", "character", "character varying" ->
                limits.isEmpty()
                        ? to(Kind.TEXT, term).limitedTo(0, -1)
                        : checked(
                                        to(Kind.TEXT, term),
                                        value -> ((String) value).codePoints().count() <= limits.get(0),
                                        type + "(" + limits.get(0) + ")")
                                .limitedTo(limits.get(0), -1);
            case "bigint", "long", "signed" -> to(Kind.LONG, term).limitedTo(Long.SIZE, -1);
            case "int", "integer" ->
                checked(to(Kind.LONG, term), value -> (Long) value == ((Long) value).intValue(), type)
                        .limitedTo(Integer.SIZE, -1);
            case "smallint" ->
                checked(to(Kind.LONG, term), value -> (Long) value == ((Long) value).shortValue(), type)
                        .limitedTo(Short.SIZE, -1);
            case "decimal", "numeric" ->
                limits.isEmpty()
                        ? to(Kind.DECIMAL, term).limitedTo(0, -1)
                        : toDecimal(limits.get(0), limits.size() > 1 ? limits.get(1) : 0, to(Kind.DECIMAL, term));
            case "double", "double precision", "float", "real" -> to(Kind.DOUBLE, term);
            case "boolean", "bool" -> to(Kind.BOOLEAN, term);
            case "date" -> to(Kind.DATE, term);
            case "time" -> to(Kind.TIME, term);
            case "timestamp", "datetime" -> to(Kind.DATE_TIME, term);
            case "timestamptz", "timestamp with time zone" -> to(Kind.INSTANT, term);
            case "bytea", "binary", "blob" -> to(Kind.BYTES, term);
            default ->
                throw new MistakeException(
                        "there is no type " + type
                                + "; use text, bigint, int, decimal(p,s), double, boolean, date, time, timestamp, timestamptz or bytea");
        };
    }

    private Term toDecimal(int size, int scale, Term number) {
        if (size > MOST_DIGITS || scale > size) {
            throw new MistakeException("there is no decimal(" + size + "," + scale + ")");
        }
        Term scaled = Term.of(
                Kind.DECIMAL,
                row -> number.evaluation().of(row) instanceof BigDecimal value ? rounded(value, scale, row) : null);
        return checked(scaled, value -> ((BigDecimal) value).precision() <= size, "decimal(" + size + "," + scale + ")")
                .limitedTo(size, scale);
    }

    private static Term checked(Term term, Predicate<Object> fits, String type) {
        return term.map(term.kind(), value -> {
            if (!fits.test(value)) {
                throw new DataException("out of range", text(value) + " is no " + type);
            }
            return value;
        });
    }
}
