package io.dataxosgi.plugin.select;

import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Schema;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A compiled expression. It belongs to one task.
 *
 * @param type what its values are; the kind is {@code NULL} if it has none but null
 * @param column the cell that it is, unchanged; else -1
 */
record Term(Schema.Column type, int column, Evaluation evaluation) {
    /** Gives null, or a value as {@link Row#value} does, of the term's kind. */
    interface Evaluation {
        @Nullable
        Object of(Row row);
    }

    /** Makes a value of others, none of which is null. */
    interface Operation {
        @Nullable
        Object apply(Object[] values);
    }

    static Term of(Kind kind, Evaluation evaluation) {
        return new Term(
                new Schema.Column("", kind, 0, -1, true, kind == Kind.DATE_TIME ? "datetime" : ""), -1, evaluation);
    }

    static Term constant(Kind kind, @Nullable Object value) {
        return of(kind, new Constant(value));
    }

    private record Constant(@Nullable Object value) implements Evaluation {
        @Override
        public @Nullable Object of(Row row) {
            return value;
        }
    }

    /** One that is null if any of its operands is. */
    static Term strict(Kind kind, List<Term> operands, Operation operation) {
        Evaluation[] parts = operands.stream().map(Term::evaluation).toArray(Evaluation[]::new);
        Object[] values = new Object[parts.length];
        return of(kind, row -> {
            for (int index = 0; index < parts.length; index++) {
                Object value = parts[index].of(row);
                if (value == null) {
                    return null;
                }
                values[index] = value;
            }
            return operation.apply(values);
        });
    }

    Term map(Kind kind, Function<Object, @Nullable Object> function) {
        return of(kind, row -> {
            Object value = evaluation.of(row);
            return value == null ? null : function.apply(value);
        });
    }

    Term limitedTo(int size, int scale) {
        return new Term(new Schema.Column("", kind(), size, scale, true, type.type()), -1, evaluation);
    }

    Kind kind() {
        return type.kind();
    }

    /** Its value, if it is a constant other than null. */
    Optional<Object> constant() {
        return evaluation instanceof Constant fixed ? Optional.ofNullable(fixed.value) : Optional.empty();
    }
}
