package io.dataxosgi.kit.jdbc.translate;

import io.dataxosgi.kit.jdbc.schema.ObjectName;
import io.dataxosgi.kit.jdbc.sql.SqlFamily;
import io.dataxosgi.kit.jdbc.sql.SqlToken;
import io.dataxosgi.kit.jdbc.sql.SqlTokens;
import io.dataxosgi.kit.jdbc.sql.TableNames;
import io.dataxosgi.spi.row.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Translates the expression of a default, a check, a generated column or an index while it reads it. */
final class ExpressionParser {
    private static final int DEEPEST = 200;

    private final SqlTokens sql;
    private final TermBuilder terms;
    private final Names names;
    private int depth;

    /** What the names in an expression stand for in the target. */
    interface Names {
        Optional<Term> column(String name);

        /** The quoted name of a sequence that is carried. */
        Optional<String> sequence(ObjectName name);
    }

    private ExpressionParser(String expression, TermBuilder terms, Names names) {
        this.sql = new SqlTokens(expression, terms.source());
        this.terms = terms;
        this.names = names;
    }

    /** Throws {@link UntranslatableException} unless it is sure to mean the same. */
    static Term translate(String expression, TermBuilder terms, Names names) {
        ExpressionParser parser = new ExpressionParser(expression, terms, names);
        Term term = parser.disjunction();
        if (parser.sql.hasNext()) {
            throw parser.unknown();
        }
        return term;
    }

    private UntranslatableException unknown() {
        return UntranslatableException.of(sql.hasNext() ? sql.peek().value() : "it");
    }

    private void expect(String... run) {
        if (!sql.accept(run)) {
            throw unknown();
        }
    }

    private Term disjunction() {
        if (++depth > DEEPEST) {
            throw new UntranslatableException("it is nested too deeply");
        }
        Term term = conjunction();
        while (sql.accept("OR")) {
            term = terms.logic(term, "OR", conjunction());
        }
        depth--;
        return term;
    }

    private Term conjunction() {
        Term term = negation();
        while (sql.accept("AND")) {
            term = terms.logic(term, "AND", negation());
        }
        return term;
    }

    private Term negation() {
        return sql.accept("NOT") ? terms.not(negation()) : comparison();
    }

    private Term comparison() {
        Term left = sum();
        if (sql.peek().is("=", "==", "<>", "!=", "<", "<=", ">", ">=")) {
            String operator = sql.next().value().replace("==", "=").replace("!=", "<>");
            if (sql.accept(operator.equals("=") ? "ANY" : "ALL", "(") && operator.matches("=|<>")) {
                Term among = terms.among(left, array());
                expect(")");
                return operator.equals("=") ? among : terms.not(among);
            }
            if (sql.peek(-1).is("(")) {
                throw UntranslatableException.of(operator + " ALL");
            }
            return terms.compare(left, operator, sum());
        }
        if (sql.accept("IS")) {
            String test = sql.accept("NOT") ? " IS NOT " : " IS ";
            if (!sql.peek().is("NULL", "TRUE", "FALSE")) {
                throw unknown();
            }
            Term tested = sql.peek().is("NULL") ? left : terms.as(left, Kind.BOOLEAN);
            return new Term(
                    "(" + tested.sql() + test + sql.next().value().toUpperCase(Locale.ROOT) + ")", Kind.BOOLEAN);
        }
        if (sql.peek().is("~~", "~~*", "!~~", "!~~*")) {
            String operator = sql.next().value();
            Term like = terms.like(left, sum(), !operator.endsWith("*"));
            return operator.startsWith("!") ? terms.not(like) : like;
        }
        return sql.accept("NOT")
                ? terms.not(membership(left).orElseThrow(this::unknown))
                : membership(left).orElse(left);
    }

    private Optional<Term> membership(Term left) {
        if (sql.accept("IN", "(")) {
            return Optional.of(terms.among(left, list(")")));
        }
        if (sql.accept("BETWEEN")) {
            Term least = terms.compare(left, ">=", sum());
            expect("AND");
            return Optional.of(terms.logic(least, "AND", terms.compare(left, "<=", sum())));
        }
        return sql.accept("LIKE")
                ? Optional.of(terms.like(
                        left,
                        sum(),
                        terms.source() != SqlFamily.SQLITE
                                && !terms.ignoresCase().test(left)))
                : Optional.empty();
    }

    /** PostgreSQL prints a list as an array, with casts around it. */
    private List<Term> array() {
        List<Term> elements;
        if (sql.accept("(")) {
            elements = array();
            expect(")");
        } else {
            expect("ARRAY", "[");
            elements = list("]");
        }
        while (sql.accept("::")) {
            type();
        }
        return elements;
    }

    private List<Term> list(String end) {
        List<Term> items = new ArrayList<>();
        while (!sql.accept(end)) {
            if (!items.isEmpty() && !sql.accept("FROM") && !sql.accept("FOR")) {
                expect(",");
            }
            items.add(disjunction());
        }
        return items;
    }

    private Term sum() {
        Term term = product();
        while (sql.peek().is("+", "-")) {
            term = terms.arithmetic(term, sql.next().value(), product());
        }
        return term;
    }

    private Term product() {
        Term term = concatenation();
        while (sql.peek().is("*", "/", "%", "DIV", "MOD")) {
            term = terms.arithmetic(
                    term, sql.next().value().toLowerCase(Locale.ROOT).replace("mod", "%"), concatenation());
        }
        return term;
    }

    /** It binds as in SQLite. The others print parentheses. */
    private Term concatenation() {
        List<Term> parts = new ArrayList<>(List.of(signed()));
        while (sql.accept("||")) {
            parts.add(signed());
        }
        return parts.size() == 1 ? parts.get(0) : terms.concat(parts);
    }

    private Term signed() {
        if (sql.accept("-")) {
            Term term = terms.as(signed(), Kind.DECIMAL);
            return term.sql().matches("[\\d.]+")
                    ? Term.number("-" + term.sql())
                    : new Term("(-" + term.sql() + ")", term.kind());
        }
        if (sql.accept("!")) {
            return terms.not(signed());
        }
        sql.accept("+");
        Term term = primary();
        while (sql.accept("::")) {
            term = cast(term, type());
        }

        return sql.accept("AT", "TIME", "ZONE") ? terms.function("timezone", List.of(signed(), term)) : term;
    }

    private String type() {
        int start = sql.position();
        sql.name();
        while (sql.peek().is("varying", "precision", "with", "without", "time", "zone", "(", "[")) {
            sql.skip();
        }
        return sql.since(start);
    }

    /** Only those that the server adds by itself, which change no value. */
    private Term cast(Term term, String type) {
        Kind kind = switch (type) {
            case "smallint", "integer", "bigint" -> Kind.LONG;
            case "numeric" -> Kind.DECIMAL;
            case "real", "double precision" -> Kind.DOUBLE;
            case "text", "character varying", "bpchar" -> Kind.TEXT;
            case "boolean" -> Kind.BOOLEAN;
            case "date" -> Kind.DATE;
            case "time without time zone" -> Kind.TIME;
            case "timestamp without time zone" -> Kind.DATE_TIME;
            case "timestamp with time zone" -> Kind.INSTANT;
            default -> Kind.NULL;
        };
        if (term.kind() == Kind.NULL
                || (kind == Kind.NULL
                        && term.kind() == Kind.TEXT
                        && term.constant().isPresent()
                        && !type.matches("bytea|interval|money|.*bit.*|.*\\(.*"))) {
            return term;
        }
        if (kind == Kind.NULL || (kind == Kind.LONG && Term.isNumber(term.kind()) && term.kind() != Kind.LONG)) {
            throw UntranslatableException.of("the cast to " + type);
        }
        if (Term.isTemporal(kind) && term.constant().equals(Optional.of("now"))) {
            return terms.now(kind);
        }
        Term converted = terms.as(term, kind);
        return new Term(converted.sql(), kind, converted.constant());
    }

    private Term primary() {
        SqlToken token = sql.next();
        if (token.is("(")) {
            Term inner = disjunction();
            expect(")");
            return inner;
        }
        if (token.type() == SqlToken.Type.WORD && sql.peek().type() == SqlToken.Type.TEXT) {
            return prefixed(token.value(), sql.next().value());
        }
        return switch (token.type()) {
            case NUMBER -> Term.number(token.value());
            case TEXT -> terms.text(token.value());
            case WORD, NAME -> named(token);
            default -> throw UntranslatableException.of(token.value());
        };
    }

    private Term prefixed(String prefix, String text) {
        if (prefix.matches("(?i)n|_utf8.*|_latin1|_ascii|date|timestamp")) {
            return terms.text(text);
        }
        if (prefix.equalsIgnoreCase("b") && text.matches("[01]{1,63}")) {
            return Term.number(Long.toString(Long.parseLong(text, 2)));
        }
        throw UntranslatableException.of("the constant " + prefix + "'" + text + "'");
    }

    private Term named(SqlToken token) {
        if (token.is("NULL", "TRUE", "FALSE")) {
            return token.is("NULL") ? Term.NULL : Term.truth(token.is("TRUE"));
        }
        if (token.is("CASE")) {
            return choice();
        }
        String word = token.value().toLowerCase(Locale.ROOT);
        if (word.equals("nextval") && sql.accept("(")) {
            ObjectName sequence = ObjectName.of(
                    sql.peek().type() == SqlToken.Type.TEXT
                            ? TableNames.parts(sql.next().value())
                            : sql.name());
            sql.accept("::", "regclass");
            expect(")");
            String name =
                    names.sequence(sequence).orElseThrow(() -> UntranslatableException.of("the sequence " + sequence));
            return terms.call("nextval", Kind.LONG, new Term(name, Kind.NULL));
        }
        if (sql.accept(".", "uuid_generate_v4", "(", ")")) {
            return terms.function("uuid", List.of());
        }
        if (sql.accept("(")) {
            sql.accept("BOTH", "FROM");
            return terms.function(word, list(")"));
        }
        return names.column(token.value()).orElseGet(() -> {
            // SQLite takes a name in quotes for a text if no column has it.
            boolean text = terms.source() == SqlFamily.SQLITE && token.type() == SqlToken.Type.NAME;
            if (sql.peek().is(".")) {
                throw UntranslatableException.of(
                        token.value() + "." + sql.peek(1).value());
            }
            return text ? terms.text(token.value()) : terms.function(word, List.of());
        });
    }

    private Term choice() {
        Optional<Term> subject = sql.peek().is("WHEN") ? Optional.empty() : Optional.of(disjunction());
        List<Term> conditions = new ArrayList<>();
        List<Term> results = new ArrayList<>();
        while (sql.accept("WHEN")) {
            Term when = disjunction();
            conditions.add(subject.map(value -> terms.compare(value, "=", when)).orElse(when));
            expect("THEN");
            results.add(disjunction());
        }
        results.add(sql.accept("ELSE") ? disjunction() : Term.NULL);
        expect("END");
        return terms.choice(conditions, results);
    }
}
