package io.dataxosgi.plugin.select;

import static java.util.Objects.requireNonNullElse;

import io.dataxosgi.spi.row.Kind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntPredicate;
import java.util.function.LongBinaryOperator;

/** SQL's operators, with its three truth values. */
record Operators(Casts casts) {
    Term arithmetic(String operator, Term first, Term second) {
        List<Term> both = casts.alike(List.of(casts.toNumber(first), casts.toNumber(second)));
        Kind kind = both.get(0).kind();
        if (kind == Kind.DOUBLE) {
            DoubleBinaryOperator real = switch (operator) {
                case "+" -> Double::sum;
                case "-" -> (left, right) -> left - right;
                case "*" -> (left, right) -> left * right;
                case "/" -> (left, right) -> left / divisor(right);
                default -> (left, right) -> left % divisor(right);
            };
            return Term.strict(kind, both, values -> real.applyAsDouble((Double) values[0], (Double) values[1]));
        }
        if (kind == Kind.LONG && !operator.equals("/")) {
            LongBinaryOperator whole = switch (operator) {
                case "+" -> Math::addExact;
                case "-" -> Math::subtractExact;
                case "*" -> Math::multiplyExact;
                default -> (left, right) -> left % right;
            };
            return Term.strict(kind, both, values -> whole.applyAsLong((Long) values[0], (Long) values[1]));
        }
        BinaryOperator<BigDecimal> exact = switch (operator) {
            case "+" -> BigDecimal::add;
            case "-" -> BigDecimal::subtract;
            case "*" -> BigDecimal::multiply;
            case "/" -> (left, right) -> left.divide(right, MathContext.DECIMAL128);
            default -> BigDecimal::remainder;
        };
        return Term.strict(
                Kind.DECIMAL,
                both.stream().map(term -> casts.to(Kind.DECIMAL, term)).toList(),
                values -> exact.apply((BigDecimal) values[0], (BigDecimal) values[1]));
    }

    private static double divisor(double value) {
        if (value == 0) {
            throw new ArithmeticException("division by zero");
        }
        return value;
    }

    /** Of two values of one kind. Texts go by their code points. */
    @SuppressWarnings("unchecked")
    static int order(Object left, Object right) {
        if (left instanceof String text) {
            return text.equals(right)
                    ? 0
                    : Arrays.compare(
                            text.codePoints().toArray(),
                            ((String) right).codePoints().toArray());
        }
        if (left instanceof Double real) {
            return Double.compare(real + 0.0, (Double) right + 0.0);
        }
        return left instanceof byte[] bytes
                ? Arrays.compareUnsigned(bytes, (byte[]) right)
                : ((Comparable<Object>) left).compareTo(right);
    }

    /** A text that meets a whole number need not be one. */
    List<Term> comparable(List<Term> terms) {
        boolean mixed = terms.stream().anyMatch(term -> term.kind() == Kind.TEXT) && casts.common(terms) == Kind.LONG;
        return mixed ? terms.stream().map(term -> casts.to(Kind.DECIMAL, term)).toList() : casts.alike(terms);
    }

    Term compare(String operator, Term left, Term right) {
        List<Term> both = comparable(List.of(left, right));
        IntPredicate test = switch (operator) {
            case "=" -> sign -> sign == 0;
            case "<>", "!=" -> sign -> sign != 0;
            case "<" -> sign -> sign < 0;
            case "<=" -> sign -> sign <= 0;
            case ">" -> sign -> sign > 0;
            default -> sign -> sign >= 0;
        };
        if (both.get(0).kind() == Kind.TEXT && operator.matches("=|<>|!=")) {
            return Term.strict(Kind.BOOLEAN, both, values -> test.test(values[0].equals(values[1]) ? 0 : 1));
        }
        return Term.strict(Kind.BOOLEAN, both, values -> test.test(order(values[0], values[1])));
    }

    Term condition(Term term) {
        if (term.kind() != Kind.BOOLEAN && term.kind() != Kind.NULL && term.kind() != Kind.TEXT) {
            throw new MistakeException("a " + Casts.word(term.kind()) + " is no condition; compare it with something");
        }
        return casts.to(Kind.BOOLEAN, term);
    }

    Term not(Term term) {
        return condition(term).map(Kind.BOOLEAN, value -> !(Boolean) value);
    }

    /** The first term with the deciding value ends it: true for {@code OR}, and false for {@code AND}. */
    Term junction(boolean deciding, List<Term> terms) {
        Term.Evaluation[] parts =
                terms.stream().map(term -> condition(term).evaluation()).toArray(Term.Evaluation[]::new);
        return Term.of(Kind.BOOLEAN, row -> {
            boolean unknown = false;
            for (Term.Evaluation part : parts) {
                Object value = part.of(row);
                if (value != null && (Boolean) value == deciding) {
                    return deciding;
                }
                unknown |= value == null;
            }
            return unknown ? null : !deciding;
        });
    }

    Term isNull(Term term) {
        return Term.of(
                Kind.BOOLEAN,
                term.column() >= 0
                        ? row -> row.isNull(term.column())
                        : row -> term.evaluation().of(row) == null);
    }

    Term isSame(Term left, Term right) {
        Term equal = compare("=", left, right);
        Term bothNull = junction(false, List.of(isNull(left), isNull(right)));
        return Term.of(
                Kind.BOOLEAN,
                row -> requireNonNullElse(
                        equal.evaluation().of(row), bothNull.evaluation().of(row)));
    }

    /** Takes one result more than conditions. Only the chosen one is evaluated. */
    Term choice(List<Term> conditions, List<Term> results) {
        List<Term> tests = conditions.stream().map(this::condition).toList();
        List<Term> values = casts.alike(results);
        return Term.of(values.get(0).kind(), row -> {
            int chosen = 0;
            while (chosen < tests.size()
                    && !Objects.equals(tests.get(chosen).evaluation().of(row), true)) {
                chosen++;
            }
            return values.get(chosen).evaluation().of(row);
        });
    }

    Term coalesce(List<Term> terms) {
        List<Term> values = casts.alike(terms);
        return Term.of(values.get(0).kind(), row -> {
            Object value = null;
            for (int index = 0; value == null && index < values.size(); index++) {
                value = values.get(index).evaluation().of(row);
            }
            return value;
        });
    }

    /** It goes back only to the last {@code %}, so no pattern takes longer than its length times the text's. */
    static boolean isLike(int[] text, int[] pattern, int escape) {
        int at = 0;
        int next = 0;
        int wildcard = -1;
        int resume = 0;
        while (at < text.length) {
            boolean escaped = next + 1 < pattern.length && pattern[next] == escape;
            int wanted = next < pattern.length ? pattern[escaped ? next + 1 : next] : -1;
            if (wanted == '%' && !escaped) {
                wildcard = ++next;
                resume = at;
            } else if (wanted == text[at] || (wanted == '_' && !escaped)) {
                next += escaped ? 2 : 1;
                at++;
            } else if (wildcard < 0) {
                return false;
            } else {
                next = wildcard;
                at = ++resume;
            }
        }
        return Arrays.stream(pattern, next, pattern.length).allMatch(rest -> rest == '%');
    }
}
