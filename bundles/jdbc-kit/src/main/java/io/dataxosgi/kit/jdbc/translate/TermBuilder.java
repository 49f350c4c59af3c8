package io.dataxosgi.kit.jdbc.translate;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.jdbc.schema.SchemaDdl;
import io.dataxosgi.kit.jdbc.sql.SqlFamily;
import io.dataxosgi.spi.row.Kind;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The operations that mean the same in every dialect, or can be made to. Any other is untranslatable.
 *
 * @param ignoresCase whether the source compares a text without regard to case, and the target would not
 */
record TermBuilder(SchemaDdl ddl, SqlFamily source, Predicate<Term> ignoresCase) {
    private static final String DAY = "(?!0000)\\d{4}-(?!00)\\d\\d-(?!00)\\d\\d";
    private static final String TIME = "([01]\\d|2[0-3]):\\d\\d(:\\d\\d(\\.\\d{1,6})?)?";

    Term text(String value) {
        if (value.indexOf(0) >= 0) {
            throw UntranslatableException.of("a text with a zero byte");
        }
        return new Term(ddl.literal(value), Kind.TEXT, Optional.of(value));
    }

    Term call(String function, Kind kind, Term... arguments) {
        return new Term(
                ddl.call(function, Stream.of(arguments).map(Term::sql).toList())
                        .orElseThrow(() -> UntranslatableException.of(function)),
                kind);
    }

    /** The present moment, as a column of some kind takes it. SQLite's clock is in UTC. */
    Term now(Kind kind) {
        return switch (kind) {
            case DATE -> call("today", kind);
            case TIME -> call("time", kind);
            case DATE_TIME -> call(source == SqlFamily.SQLITE ? "utc" : "now", kind);
            case INSTANT -> call("instant", kind);
            case TEXT -> call(source == SqlFamily.SQLITE ? "utc as text" : "the time as text", kind);
            default -> throw UntranslatableException.of("the time as a number");
        };
    }

    /** A term where a value of some kind is wanted. */
    Term as(Term term, Kind kind) {
        if (term.kind() == kind
                || term.kind() == Kind.NULL
                || kind == Kind.NULL
                || (Term.isNumber(kind) && Term.isNumber(term.kind()))) {
            return term;
        }
        if (term.constant().isPresent()) {
            return constant(term.constant().get(), kind);
        }
        if (Term.isTemporal(term.kind()) && isNow(term)) {
            return now(kind);
        }
        if (kind == Kind.BOOLEAN && Term.isNumber(term.kind())) {
            return new Term("(" + term.sql() + " <> 0)", kind);
        }
        if (Term.isNumber(kind) && term.kind() == Kind.BOOLEAN) {
            return new Term("CASE WHEN " + term.sql() + " THEN 1 WHEN NOT " + term.sql() + " THEN 0 END", Kind.LONG);
        }
        if (kind == Kind.TEXT && term.kind() == Kind.LONG) {
            return call("text", kind, term);
        }
        throw UntranslatableException.of("the conversion of " + term.sql());
    }

    private boolean isNow(Term term) {
        return term.kind() != Kind.DATE && term.kind() != Kind.TIME && term.equals(now(term.kind()));
    }

    private Term constant(String value, Kind kind) {
        if (kind == Kind.BOOLEAN && value.matches("(?i)[01tf]|true|false")) {
            return Term.truth(value.matches("(?i)[1t].*"));
        }
        if (Term.isNumber(kind) && value.matches("-?\\d+(\\.\\d*)?([eE][-+]?\\d+)?")) {
            return Term.number(value);
        }
        String pattern = switch (kind) {
            case TEXT -> "(?s).*";
            case DATE -> DAY;
            case TIME -> TIME;
            case DATE_TIME -> DAY + "( " + TIME + ")?";
            default -> "(?!)";
        };
        if (!value.matches(pattern)) {
            throw UntranslatableException.of("the constant '" + value + "'");
        }
        // SQLite compares dates as texts.
        String whole = kind == Kind.DATE_TIME && value.matches(DAY) ? value + " 00:00:00" : value;
        return new Term(text(whole).sql(), kind, Optional.of(whole));
    }

    /** Terms that are compared, or stand for one another, in the kind of the first that is no constant. */
    List<Term> alike(List<Term> terms) {
        Kind kind = terms.stream()
                .filter(term -> term.kind() != Kind.NULL)
                .min(Comparator.comparing(term -> term.constant().isPresent()))
                .map(Term::kind)
                .orElse(Kind.NULL);
        return terms.stream().map(term -> as(term, kind)).toList();
    }

    static Kind kindOf(List<Term> alike) {
        return alike.stream()
                .map(Term::kind)
                .filter(kind -> kind != Kind.NULL)
                .reduce((one, other) -> one == Kind.LONG ? other : one)
                .orElse(Kind.NULL);
    }

    private List<Term> comparable(List<Term> terms) {
        List<Term> all = alike(terms);

        return kindOf(all) == Kind.TEXT && all.stream().anyMatch(ignoresCase)
                ? all.stream()
                        .map(term -> term.constant()
                                .map(value -> text(value.toLowerCase(Locale.ROOT)))
                                .orElseGet(() -> term.kind() == Kind.NULL ? term : call("lower", Kind.TEXT, term)))
                        .toList()
                : all;
    }

    Term compare(Term left, String operator, Term right) {
        List<Term> both = comparable(List.of(left, right));
        return new Term(
                "(" + both.get(0).sql() + " " + operator + " " + both.get(1).sql() + ")", Kind.BOOLEAN);
    }

    Term logic(Term left, String operator, Term right) {
        return compare(as(left, Kind.BOOLEAN), operator, as(right, Kind.BOOLEAN));
    }

    Term not(Term term) {
        return new Term("(NOT " + as(term, Kind.BOOLEAN).sql() + ")", Kind.BOOLEAN);
    }

    Term among(Term term, List<Term> choices) {
        List<Term> all =
                comparable(Stream.concat(Stream.of(term), choices.stream()).toList());
        return new Term(
                all.stream()
                        .skip(1)
                        .map(Term::sql)
                        .collect(joining(", ", "(" + all.get(0).sql() + " IN (", "))")),
                Kind.BOOLEAN);
    }

    Term like(Term term, Term pattern, boolean heedsCase) {
        String text = pattern.constant()
                .filter(value -> !value.contains("\\"))
                .orElseThrow(() -> UntranslatableException.of("this pattern"));
        if (text.codePoints().noneMatch(Character::isLetter)) {
            return new Term("(" + as(term, Kind.TEXT).sql() + " LIKE " + pattern.sql() + ")", Kind.BOOLEAN);
        }
        return heedsCase
                ? call("like", Kind.BOOLEAN, as(term, Kind.TEXT), pattern)
                : new Term(
                        "(lower(" + as(term, Kind.TEXT).sql() + ") LIKE " + ddl.literal(text.toLowerCase(Locale.ROOT))
                                + ")",
                        Kind.BOOLEAN);
    }

    Term arithmetic(Term first, String operator, Term second) {
        Term left = as(first, Kind.DECIMAL);
        Term right = as(second, Kind.DECIMAL);
        Kind kind = kindOf(List.of(left, right));
        // There, the values decide whether a division cuts.
        if (source == SqlFamily.SQLITE
                && operator.equals("/")
                && kind != Kind.LONG
                && Stream.of(left, right)
                        .noneMatch(term -> term.kind() == Kind.DOUBLE
                                || term.constant().orElse("").contains("."))) {
            throw UntranslatableException.of("the division of numbers that may be whole");
        }

        if (operator.equals("/")) {
            return kind == Kind.LONG && source != SqlFamily.MYSQL
                    ? call("div", kind, left, right)
                    : call("/", Kind.DECIMAL, left, right);
        }
        if (operator.matches("div|%") && kind != Kind.LONG) {
            throw UntranslatableException.of(operator + " of fractions");
        }
        if (operator.equals("div")) {
            return call(operator, kind, left, right);
        }
        // Only PostgreSQL calculates within the operands' own type, and only MySQL's may be unsigned.
        Term wide = kind == Kind.LONG ? call("wide", kind, left) : left;
        Term other = kind == Kind.LONG && right.constant().isEmpty() ? call("wide", kind, right) : right;
        return new Term("(" + wide.sql() + " " + operator + " " + other.sql() + ")", kind);
    }

    Term concat(List<Term> terms) {
        return call(
                "concat",
                Kind.TEXT,
                terms.stream().map(term -> as(term, Kind.TEXT)).toArray(Term[]::new));
    }

    /** A function by the source's name for it. */
    Term function(String name, List<Term> arguments) {
        Term first = arguments.isEmpty() ? Term.NULL : arguments.get(0);
        boolean ofNow = first.constant().equals(Optional.of("now"));
        return switch (name + "/" + arguments.size()) {
            case "now/0",
                    "current_timestamp/0",
                    "current_timestamp/1",
                    "localtimestamp/0",
                    "localtimestamp/1",
                    "localtime/0",
                    "sysdate/0",
                    "systimestamp/0",
                    "getdate/0",
                    "sysdatetime/0",
                    "now/1",
                    "transaction_timestamp/0",
                    "statement_timestamp/0",
                    "clock_timestamp/0" -> now(Kind.DATE_TIME);
            case "utc_timestamp/0", "utc_timestamp/1", "getutcdate/0" -> call("utc", Kind.DATE_TIME);
            case "timezone/2" ->
                first.constant().orElse("").equalsIgnoreCase("utc")
                                && arguments.get(1).equals(now(Kind.DATE_TIME))
                        ? call("utc", Kind.DATE_TIME)
                        : unknown(name);
            case "current_date/0", "curdate/0" -> now(Kind.DATE);
            case "current_time/0", "curtime/0" -> now(Kind.TIME);
            case "datetime/1", "date/1" ->
                ofNow ? now(name.equals("date") ? Kind.DATE : Kind.DATE_TIME) : unknown(name);
            case "uuid/0", "gen_random_uuid/0", "uuid_generate_v4/0", "newid/0" -> call("uuid", Kind.TEXT);
            case "lower/1", "upper/1", "trim/1", "ltrim/1", "rtrim/1" -> call(name, Kind.TEXT, as(first, Kind.TEXT));
            case "lcase/1", "ucase/1" -> function(name.equals("lcase") ? "lower" : "upper", arguments);
            case "btrim/1" -> function("trim", arguments);
            case "char_length/1", "character_length/1" -> call("length", Kind.LONG, as(first, Kind.TEXT));
            case "length/1", "octet_length/1" ->
                call(
                        name.equals("length") && source != SqlFamily.MYSQL && first.kind() != Kind.BYTES
                                ? name
                                : "octet_length",
                        Kind.LONG,
                        first.kind() == Kind.BYTES ? first : as(first, Kind.TEXT));
            case "abs/1" -> call(name, as(first, Kind.DECIMAL).kind(), as(first, Kind.DECIMAL));
            // Databases round half of a double in different ways.
            case "round/1", "round/2" ->
                first.kind() == Kind.DECIMAL ? call(name, Kind.DECIMAL, arguments.toArray(Term[]::new)) : unknown(name);
            case "replace/3" ->
                call(
                        name,
                        Kind.TEXT,
                        arguments.stream().map(term -> as(term, Kind.TEXT)).toArray(Term[]::new));
            case "left/2" -> function("substr", List.of(first, Term.number("1"), arguments.get(1)));
            case "substr/2", "substr/3", "substring/2", "substring/3" ->
                first.kind() == Kind.TEXT
                                && arguments.stream()
                                        .skip(1)
                                        .allMatch(term -> term.sql().matches("[1-9]\\d*"))
                        ? call("substr", Kind.TEXT, arguments.toArray(Term[]::new))
                        : unknown(name);
            case "json_valid/1" -> call(name, Kind.BOOLEAN, first);
            case "if/3", "iif/3" -> choice(List.of(first), arguments.subList(1, 3));
            default -> ofAnyLength(name, arguments);
        };
    }

    private Term ofAnyLength(String name, List<Term> arguments) {
        return switch (name) {
            case "coalesce", "ifnull", "nullif" ->
                call(
                        name.equals("nullif") ? name : "coalesce",
                        kindOf(alike(arguments)),
                        alike(arguments).toArray(Term[]::new));
            case "concat" ->
                concat(
                        source == SqlFamily.MYSQL
                                ? arguments
                                : arguments.stream()
                                        .map(term -> call("coalesce", Kind.TEXT, as(term, Kind.TEXT), text("")))
                                        .toList());
            default -> unknown(name);
        };
    }

    /** Takes one result more than conditions. */
    Term choice(List<Term> conditions, List<Term> results) {
        List<Term> values = alike(results);
        StringBuilder sql = new StringBuilder("CASE");
        for (int index = 0; index < conditions.size(); index++) {
            sql.append(" WHEN " + as(conditions.get(index), Kind.BOOLEAN).sql() + " THEN "
                    + values.get(index).sql());
        }
        return new Term(sql + " ELSE " + values.get(conditions.size()).sql() + " END", kindOf(values));
    }

    private static Term unknown(String function) {
        throw UntranslatableException.of(function + "()");
    }
}
