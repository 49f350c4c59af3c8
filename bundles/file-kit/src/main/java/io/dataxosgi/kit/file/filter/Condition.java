package io.dataxosgi.kit.file.filter;

import io.dataxosgi.kit.file.keys.PartitionKeys;
import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.config.Config;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A condition on a row, with the three truth values of SQL. */
public sealed interface Condition {
    /** A set of truth values has a bit for each. It holds several while a column's value is not known. */
    int TRUE = 1;

    int FALSE = 2;
    int NULL = 4;
    int ANY = TRUE | FALSE | NULL;

    /** A reader's {@code where}; empty if every row is read. */
    static Optional<Condition> in(Config config) {
        try {
            return Settings.filled(config, PartitionKeys.WHERE).map(text -> new ConditionParser(text).parse());
        } catch (IllegalArgumentException e) {
            throw config.error(PartitionKeys.WHERE, String.valueOf(e.getMessage()), e);
        }
    }

    /** The truth values that it may have, given those of its tests. */
    int evaluate(ToIntFunction<Test> tests);

    Stream<Test> tests();

    /** The names of the columns that it reads, as they were written. */
    default List<String> columns() {
        return tests().map(Test::column).distinct().toList();
    }

    /** What a test asks of a value. */
    enum Operator {
        EQUAL,
        LESS,
        GREATER,
        LIKE,
        IS_NULL
    }

    /** A test of one column. For {@code IS_NULL}, the literal means nothing. */
    record Test(String column, Operator operator, Literal literal) implements Condition {
        @Override
        public int evaluate(ToIntFunction<Test> tests) {
            return tests.applyAsInt(this);
        }

        @Override
        public Stream<Test> tests() {
            return Stream.of(this);
        }

        /**
         * Tests what {@link Row#value} gives.
         *
         * @throws IllegalArgumentException if the value and the literal cannot be compared
         */
        public int on(@Nullable Object value, Context context) {
            if (value == null) {
                return operator == Operator.IS_NULL ? TRUE : NULL;
            }
            boolean holds = switch (operator) {
                case EQUAL -> literal.compare(value, context) == 0;
                case LESS -> literal.compare(value, context) < 0;
                case GREATER -> literal.compare(value, context) > 0;
                case LIKE -> literal.isLike(value);
                case IS_NULL -> false;
            };
            return holds ? TRUE : FALSE;
        }
    }

    record Not(Condition inner) implements Condition {
        @Override
        public int evaluate(ToIntFunction<Test> tests) {
            int values = inner.evaluate(tests);
            return (values & NULL) | (values & TRUE) << 1 | (values & FALSE) >> 1;
        }

        @Override
        public Stream<Test> tests() {
            return inner.tests();
        }
    }

    /** AND if it needs all, or else OR. */
    record Junction(boolean needsAll, List<Condition> parts) implements Condition {
        @Override
        public int evaluate(ToIntFunction<Test> tests) {
            int deciding = needsAll ? FALSE : TRUE;
            int neutral = needsAll ? TRUE : FALSE;
            int result = neutral;
            for (int index = 0; index < parts.size() && result != deciding; index++) {
                int next = parts.get(index).evaluate(tests);
                boolean unknown = ((result | next) & NULL) != 0 && next != deciding;
                result = ((result | next) & deciding) | (result & next & neutral) | (unknown ? NULL : 0);
            }
            return result;
        }

        @Override
        public Stream<Test> tests() {
            return parts.stream().flatMap(Condition::tests);
        }
    }
}
