package io.dataxosgi.plugin.select;

import io.dataxosgi.spi.row.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;

/** The functions of numbers. */
final class NumberFunctions {
    static final String NAMES = "abs sign round trunc floor ceil mod power sqrt exp ln log10";

    private static final int MOST_PLACES = 1000;

    private NumberFunctions() {}

    static Optional<Term> of(Call call) {
        Casts casts = call.casts();
        return Optional.ofNullable(
                switch (call.name()) {
                    case "abs" -> absolute(casts.toNumber(call.count(1, 1).get(0)));
                    case "sign" ->
                        Term.strict(Kind.LONG, call.as(0, Kind.DECIMAL), values ->
                                (long) ((BigDecimal) values[0]).signum());
                    case "round" -> rounded(call, RoundingMode.HALF_UP, 2);
                    case "trunc" -> rounded(call, RoundingMode.DOWN, 2);
                    case "floor" -> rounded(call, RoundingMode.FLOOR, 1);
                    case "ceil", "ceiling" -> rounded(call, RoundingMode.CEILING, 1);
                    case "mod" ->
                        new Operators(casts)
                                .arithmetic(
                                        "%",
                                        call.count(2, 2).get(0),
                                        call.arguments().get(1));
                    case "power", "pow" ->
                        Term.strict(
                                Kind.DOUBLE,
                                call.as(0, Kind.DOUBLE, Kind.DOUBLE),
                                values -> finite(Math.pow((Double) values[0], (Double) values[1])));
                    case "sqrt" -> real(call, Math::sqrt);
                    case "exp" -> real(call, StrictMath::exp);
                    case "ln" -> real(call, StrictMath::log);
                    case "log10" -> real(call, StrictMath::log10);
                    default -> null;
                });
    }

    private static Term absolute(Term number) {
        return number.map(
                number.kind(),
                value -> value instanceof Long whole
                        ? (Object) Math.absExact(whole)
                        : value instanceof Double real ? (Object) Math.abs(real) : ((BigDecimal) value).abs());
    }

    private static Term real(Call call, DoubleUnaryOperator function) {
        return Term.strict(
                Kind.DOUBLE, call.as(0, Kind.DOUBLE), values -> finite(function.applyAsDouble((Double) values[0])));
    }

    private static double finite(double result) {
        if (!Double.isFinite(result)) {
            throw new ArithmeticException("the result is " + result);
        }
        return result;
    }

    /** A double is rounded as it is printed, so 2.675 gives 2.68. */
    private static Term rounded(Call call, RoundingMode mode, int mostArguments) {
        Term number = call.casts().toNumber(call.count(1, mostArguments).get(0));
        long places = call.arguments().size() < 2
                ? 0
                : call.arguments()
                        .get(1)
                        .constant()
                        .filter(Long.class::isInstance)
                        .map(Long.class::cast)
                        .orElse(Long.MAX_VALUE);
        if (places > MOST_PLACES || places < -MOST_PLACES) {
            throw new MistakeException("the second argument of " + call.name() + " must be a small whole number");
        }
        UnaryOperator<BigDecimal> round =
                value -> value.setScale((int) places, mode).setScale((int) Math.max(0, places), mode);
        return switch (number.kind()) {
            case LONG ->
                number.map(
                        Kind.LONG,
                        value -> round.apply(BigDecimal.valueOf((Long) value)).longValueExact());
            case DOUBLE ->
                number.map(
                        Kind.DOUBLE,
                        value -> Double.isFinite((Double) value)
                                ? (Object) round.apply(BigDecimal.valueOf((Double) value))
                                        .doubleValue()
                                : value);
            default ->
                number.map(Kind.DECIMAL, value -> round.apply((BigDecimal) value))
                        .limitedTo(places <= 30 ? 38 : 0, places <= 30 ? (int) Math.max(0, places) : -1);
        };
    }
}
