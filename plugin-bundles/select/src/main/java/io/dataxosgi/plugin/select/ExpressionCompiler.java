package io.dataxosgi.plugin.select;

import static java.util.Objects.requireNonNullElse;

import io.dataxosgi.spi.row.Kind;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.sf.jsqlparser.expression.BinaryExpression;
import net.sf.jsqlparser.expression.BooleanValue;
import net.sf.jsqlparser.expression.CaseExpression;
import net.sf.jsqlparser.expression.CastExpression;
import net.sf.jsqlparser.expression.DateTimeLiteralExpression;
import net.sf.jsqlparser.expression.DateUnitExpression;
import net.sf.jsqlparser.expression.DoubleValue;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.ExtractExpression;
import net.sf.jsqlparser.expression.Function;
import net.sf.jsqlparser.expression.IntervalExpression;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.NotExpression;
import net.sf.jsqlparser.expression.NullValue;
import net.sf.jsqlparser.expression.SignedExpression;
import net.sf.jsqlparser.expression.StringValue;
import net.sf.jsqlparser.expression.TimeKeyExpression;
import net.sf.jsqlparser.expression.TrimFunction;
import net.sf.jsqlparser.expression.WhenClause;
import net.sf.jsqlparser.expression.operators.relational.Between;
import net.sf.jsqlparser.expression.operators.relational.ExpressionList;
import net.sf.jsqlparser.expression.operators.relational.InExpression;
import net.sf.jsqlparser.expression.operators.relational.IsBooleanExpression;
import net.sf.jsqlparser.expression.operators.relational.IsDistinctExpression;
import net.sf.jsqlparser.expression.operators.relational.IsNullExpression;
import net.sf.jsqlparser.expression.operators.relational.LikeExpression;
import net.sf.jsqlparser.schema.Column;

/** Makes a term of a parsed expression. What it does not know is a {@link MistakeException}. */
final class ExpressionCompiler {
    private static final Pattern INTERVAL = Pattern.compile("(?i)INTERVAL '?\\s*(-?\\d{1,9})\\s*'?\\s*([a-z]+)'?");

    private final Scope scope;
    private final Casts casts;
    private final Operators operators;

    ExpressionCompiler(Scope scope, Casts casts) {
        this.scope = scope;
        this.casts = casts;
        this.operators = new Operators(casts);
    }

    Term condition(Expression expression) {
        return operators.condition(compile(expression));
    }

    Term compile(Expression expression) {
        if (expression instanceof Column column && column.getTable() == null && column.getArrayConstructor() == null) {
            return scope.column(column.getColumnName());
        }
        // So the parser takes a column named day or year.
        if (expression instanceof DateUnitExpression unit) {
            return scope.column(unit.toString().toLowerCase(Locale.ROOT));
        }

        if (expression instanceof ExpressionList<?> list && list.size() == 1) {
            return compile(list.get(0));
        }
        if (expression instanceof SignedExpression signed && signed.getSign() != '~') {
            return signed.getSign() == '+'
                    ? casts.toNumber(compile(signed.getExpression()))
                    : signed.getExpression() instanceof LongValue number
                            ? number("-" + number)
                            : operators.arithmetic("*", number("-1"), compile(signed.getExpression()));
        }
        if (expression instanceof CastExpression cast
                && cast.getFormat() == null
                && (cast.keyword == null || cast.keyword.equalsIgnoreCase("cast"))) {
            String type = cast.getColDataType().toString().toLowerCase(Locale.ROOT);
            List<Integer> limits = Pattern.compile("\\b\\d{1,9}\\b")
                    .matcher(type)
                    .results()
                    .map(found -> Integer.valueOf(found.group()))
                    .toList();
            return casts.to(
                    type.replaceAll("\\s*\\([\\d, ]*\\)", "").strip(), limits, compile(cast.getLeftExpression()));
        }
        if (expression instanceof CaseExpression choice) {
            return choice(choice);
        }
        return constant(expression)
                .or(() -> test(expression))
                .or(() -> call(expression))
                .or(() -> binary(expression))
                .orElseThrow(() -> new MistakeException(
                        expression + " is not supported; a name that is a word of SQL needs double quotes"));
    }

    private List<Term> all(List<? extends Expression> expressions) {
        return expressions.stream().map(this::compile).toList();
    }

    private Optional<Term> constant(Expression expression) {
        if (expression instanceof StringValue text && text.getPrefix() == null) {
            return Optional.of(Term.constant(Kind.TEXT, text.getValue().replace("''", "'")));
        }
        if (expression instanceof DateTimeLiteralExpression moment) {
            return Optional.of(casts.to(
                    moment.getType().name().toLowerCase(Locale.ROOT),
                    List.of(),
                    Term.constant(Kind.TEXT, moment.getValue().replace("'", ""))));
        }
        if (expression instanceof BooleanValue truth) {
            return Optional.of(Term.constant(Kind.BOOLEAN, truth.getValue()));
        }
        return Optional.ofNullable(
                expression instanceof NullValue
                        ? Term.constant(Kind.NULL, null)
                        : expression instanceof LongValue || expression instanceof DoubleValue
                                ? number(expression.toString())
                                : null);
    }

    private Term number(String digits) {
        return digits.matches("-?\\d+") && new BigInteger(digits).bitLength() < Long.SIZE
                ? Term.constant(Kind.LONG, Long.valueOf(digits))
                : casts.to(Kind.DECIMAL, Term.constant(Kind.TEXT, digits));
    }

    private Term choice(CaseExpression choice) {
        Optional<Term> subject =
                Optional.ofNullable(choice.getSwitchExpression()).map(this::compile);
        List<Term> conditions = new ArrayList<>();
        List<Term> results = new ArrayList<>();
        for (WhenClause clause : choice.getWhenClauses()) {
            Term when = compile(clause.getWhenExpression());
            conditions.add(
                    subject.map(value -> operators.compare("=", value, when)).orElse(when));
            results.add(compile(clause.getThenExpression()));
        }
        results.add(compile(requireNonNullElse(choice.getElseExpression(), new NullValue())));
        return operators.choice(conditions, results);
    }

    private Optional<Term> test(Expression expression) {
        if (expression instanceof NotExpression not) {
            return negated(true, compile(not.getExpression()));
        }
        if (expression instanceof IsNullExpression test) {
            return negated(test.isNot() || test.isUseNotNull(), operators.isNull(compile(test.getLeftExpression())));
        }
        if (expression instanceof IsBooleanExpression test) {
            return negated(
                    test.isNot(),
                    operators.isSame(condition(test.getLeftExpression()), Term.constant(Kind.BOOLEAN, test.isTrue())));
        }
        if (expression instanceof IsDistinctExpression test) {
            return negated(
                    !test.isNot(),
                    operators.isSame(compile(test.getLeftExpression()), compile(test.getRightExpression())));
        }
        if (expression instanceof Between range && !range.isUsingSymmetric()) {
            Term value = compile(range.getLeftExpression());
            return negated(
                    range.isNot(),
                    operators.junction(
                            false,
                            List.of(
                                    operators.compare(">=", value, compile(range.getBetweenExpressionStart())),
                                    operators.compare("<=", value, compile(range.getBetweenExpressionEnd())))));
        }
        if (expression instanceof InExpression among && among.getRightExpression() instanceof ExpressionList<?> list) {
            Term value = compile(among.getLeftExpression());
            return negated(
                    among.isNot(),
                    operators.junction(
                            true,
                            all(list).stream()
                                    .map(choice -> operators.compare("=", value, choice))
                                    .toList()));
        }
        return expression instanceof LikeExpression like
                        && like.getLikeKeyWord().name().matches("I?LIKE")
                ? negated(like.isNot(), like(like))
                : Optional.empty();
    }

    private Optional<Term> negated(boolean not, Term term) {
        return Optional.of(not ? operators.not(term) : term);
    }

    private Term like(LikeExpression like) {
        int escape =
                like.getEscape() instanceof StringValue text && !text.getValue().isEmpty()
                        ? text.getValue().codePointAt(0)
                        : -2;
        IntUnaryOperator fold =
                like.getLikeKeyWord() == LikeExpression.KeyWord.ILIKE ? Character::toLowerCase : same -> same;
        List<Term> both = new Call("LIKE", all(List.of(like.getLeftExpression(), like.getRightExpression())), casts)
                .as(0, Kind.TEXT, Kind.TEXT);
        return Term.strict(
                Kind.BOOLEAN,
                both,
                values -> Operators.isLike(
                        values[0].toString().codePoints().map(fold).toArray(),
                        values[1].toString().codePoints().map(fold).toArray(),
                        fold.applyAsInt(escape)));
    }

    private Optional<Term> binary(Expression expression) {
        if (!(expression instanceof BinaryExpression binary)) {
            return Optional.empty();
        }
        String operator = binary.getStringExpression().toUpperCase(Locale.ROOT);
        Term left = compile(binary.getLeftExpression());
        Matcher interval =
                INTERVAL.matcher(binary.getRightExpression() instanceof IntervalExpression span ? span.toString() : "");
        if (interval.matches() && operator.matches("[-+]")) {
            long count = Long.parseLong(interval.group(1));
            return Optional.of(DateFunctions.added(
                    DateFunctions.unit(interval.group(2)),
                    Term.constant(Kind.LONG, operator.equals("-") ? -count : count),
                    left,
                    casts));
        }
        Term right = compile(binary.getRightExpression());
        if (operator.matches("[-+]") && Casts.isMoment(left.kind())) {
            throw new MistakeException(
                    "write " + binary.getLeftExpression() + " + INTERVAL '1' DAY, or use date_add or date_diff");
        }
        return Optional.ofNullable(
                switch (operator) {
                    case "+", "-", "*", "/", "%" -> operators.arithmetic(operator, left, right);
                    case "=", "<>", "!=", "<", "<=", ">", ">=" -> operators.compare(operator, left, right);
                    case "AND", "OR" -> operators.junction(operator.equals("OR"), List.of(left, right));
                    case "||" ->
                        Term.strict(
                                Kind.TEXT,
                                List.of(casts.to(Kind.TEXT, left), casts.to(Kind.TEXT, right)),
                                values -> values[0].toString().concat(values[1].toString()));
                    default -> null;
                });
    }

    private Optional<Term> call(Expression expression) {
        if (expression instanceof ExtractExpression extract) {
            return Optional.of(function(extract.getName(), List.of(compile(extract.getExpression()))));
        }
        if (expression instanceof TimeKeyExpression clock) {
            return Optional.of(function(clock.getStringValue().replace("()", ""), List.of()));
        }
        if (expression instanceof TrimFunction trim) {
            String side = trim.getTrimSpecification() == null
                    ? ""
                    : trim.getTrimSpecification().name();
            Stream<Expression> parts = trim.isUsingFromKeyword()
                    ? Stream.of(trim.getFromExpression(), trim.getExpression())
                    : Stream.of(trim.getExpression(), trim.getFromExpression());
            return Optional.of(function(
                    side.equals("LEADING") ? "ltrim" : side.equals("TRAILING") ? "rtrim" : "trim",
                    all(parts.filter(Objects::nonNull).toList())));
        }
        if (!(expression instanceof Function call) || call.isDistinct() || call.getAttribute() != null) {
            return Optional.empty();
        }
        ExpressionList<?> given = call.getNamedParameters() == null ? call.getParameters() : call.getNamedParameters();
        List<Term> arguments = given == null ? List.of() : all(given);
        return Optional.of(
                call.getName().equalsIgnoreCase("position") && arguments.size() == 2
                        ? function("strpos", List.of(arguments.get(1), arguments.get(0)))
                        : function(call.getName(), arguments));
    }

    private Term function(String name, List<Term> arguments) {
        Call call = new Call(name.toLowerCase(Locale.ROOT), arguments, casts);
        return switch (call.name()) {
            case "coalesce", "ifnull", "nvl" -> operators.coalesce(call.count(2, Integer.MAX_VALUE));
            case "nullif" ->
                operators.choice(
                        List.of(operators.compare("=", call.count(2, 2).get(0), arguments.get(1))),
                        List.of(Term.constant(Kind.NULL, null), arguments.get(0)));
            case "if" -> operators.choice(call.count(3, 3).subList(0, 1), arguments.subList(1, 3));
            case "greatest", "least" -> {
                List<Term> values = operators.comparable(call.count(2, Integer.MAX_VALUE));
                Comparator<Object> order = Operators::order;
                yield Term.strict(
                        values.get(0).kind(),
                        values,
                        all -> Collections.max(
                                Arrays.asList(all), call.name().equals("least") ? order.reversed() : order));
            }
            case "source_name" -> scope.sourceName(call);
            case "load_time", "now", "current_timestamp" -> scope.loadTime(call);
            case "current_date" -> casts.to(Kind.DATE, scope.loadTime(call));
            default ->
                TextFunctions.of(call)
                        .or(() -> NumberFunctions.of(call))
                        .or(() -> DateFunctions.of(call))
                        .or(() -> HashFunctions.of(call, scope.key()))
                        .orElseThrow(() -> new MistakeException("there is no function " + name + ", only "
                                + String.join(
                                                " ",
                                                "coalesce nullif if greatest least source_name load_time",
                                                TextFunctions.NAMES,
                                                NumberFunctions.NAMES,
                                                DateFunctions.NAMES,
                                                HashFunctions.NAMES)
                                        .replace(" ", ", ")));
        };
    }
}
