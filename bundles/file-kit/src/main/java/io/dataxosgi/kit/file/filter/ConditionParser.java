package io.dataxosgi.kit.file.filter;

import io.dataxosgi.kit.file.filter.Condition.Junction;
import io.dataxosgi.kit.file.filter.Condition.Not;
import io.dataxosgi.kit.file.filter.Condition.Operator;
import io.dataxosgi.kit.file.filter.Condition.Test;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the part of SQL that compares columns with constants. */
final class ConditionParser {
    private static final Pattern TOKEN = Pattern.compile(
            "'(?:[^']++|'')*+'|\"(?:[^\"]++|\"\")++\"|`[^`]++`|[-+]?\\d++(?:\\.\\d++)?(?:[eE][-+]?\\d{1,3})?(?![\\p{L}_])"
                    + "|[\\p{L}\\p{N}_]++|<=|>=|<>|!=|\\S");
    private static final int DEEPEST = 100;

    private final Deque<String> tokens = new ArrayDeque<>();
    private int depth;

    ConditionParser(String text) {
        TOKEN.matcher(text).results().forEach(token -> tokens.add(token.group()));
    }

    Condition parse() {
        Condition condition = junction(false);
        if (!tokens.isEmpty()) {
            throw unexpected("AND, OR or the end");
        }
        return condition;
    }

    private Condition junction(boolean needsAll) {
        List<Condition> parts = new ArrayList<>();
        do {
            parts.add(needsAll ? factor() : junction(true));
        } while (take(needsAll ? "AND" : "OR"));
        return parts.size() == 1 ? parts.get(0) : new Junction(needsAll, parts);
    }

    private Condition factor() {
        if (++depth > DEEPEST) {
            throw new IllegalArgumentException("it is nested more than " + DEEPEST + " deep");
        }
        Condition condition;
        if (take("NOT")) {
            condition = new Not(factor());
        } else if (take("(")) {
            condition = junction(false);
            expect(")");
        } else {
            condition = test(name());
        }
        depth--;
        return condition;
    }

    private Condition test(String column) {
        if (take("IS")) {
            boolean negated = take("NOT");
            expect("NULL");
            return negatedIf(negated, new Test(column, Operator.IS_NULL, new Literal("", true)));
        }
        for (String sign : List.of("=", "<>", "!=", "<", ">=", ">", "<=")) {
            if (take(sign)) {
                Operator operator =
                        sign.matches("<|>=") ? Operator.LESS : sign.matches(">|<=") ? Operator.GREATER : Operator.EQUAL;
                return negatedIf(sign.length() == 2, new Test(column, operator, literal()));
            }
        }
        if (tokens.isEmpty() || tokens.element().matches("(?i)AND|OR|\\)")) {
            return new Test(column, Operator.EQUAL, new Literal("true", false));
        }
        return negatedIf(take("NOT"), range(column));
    }

    private Condition range(String column) {
        if (take("LIKE")) {
            return new Test(column, Operator.LIKE, literal());
        }
        if (take("BETWEEN")) {
            Condition below = new Test(column, Operator.LESS, literal());
            expect("AND");
            return new Not(new Junction(false, List.of(below, new Test(column, Operator.GREATER, literal()))));
        }
        if (!take("IN")) {
            throw unexpected("a comparison, IN, BETWEEN, LIKE or IS NULL");
        }
        List<Condition> choices = new ArrayList<>();
        expect("(");
        do {
            choices.add(new Test(column, Operator.EQUAL, literal()));
        } while (take(","));
        expect(")");
        return new Junction(false, choices);
    }

    private static Condition negatedIf(boolean negated, Condition condition) {
        return negated ? new Not(condition) : condition;
    }

    private String name() {
        if (nextIs("(?s)[\"`].+")) {
            return unquoted(tokens.remove());
        }
        if (!nextIs("[\\p{L}_].*")) {
            throw unexpected("the name of a column");
        }
        return tokens.remove();
    }

    private Literal literal() {
        if (nextIs("(?i)DATE|TIMESTAMP|TIME")) {
            tokens.remove();
        }
        if (nextIs("(?s)'.+")) {
            return new Literal(unquoted(tokens.remove()), true);
        }
        if (!nextIs("(?i)true|false|[-+]?\\d[-+.\\deE]*")) {
            throw unexpected("a number, true, false or a text in single quotes");
        }
        return new Literal(tokens.remove(), false);
    }

    private static String unquoted(String token) {
        String quote = token.substring(0, 1);
        return token.substring(1, token.length() - 1).replace(quote + quote, quote);
    }

    private boolean nextIs(String regex) {
        return !tokens.isEmpty() && tokens.element().matches(regex);
    }

    private boolean take(String word) {
        boolean there = word.equalsIgnoreCase(tokens.peek());
        if (there) {
            tokens.remove();
        }
        return there;
    }

    private void expect(String word) {
        if (!take(word)) {
            throw unexpected(word);
        }
    }

    private IllegalArgumentException unexpected(String wanted) {
        return new IllegalArgumentException(
                "expected " + wanted + (tokens.isEmpty() ? " at its end" : " in place of " + tokens.element())
                        + "; it compares columns with constants, as in day >= '2026-01-05' AND region IN (1, 2)");
    }
}
