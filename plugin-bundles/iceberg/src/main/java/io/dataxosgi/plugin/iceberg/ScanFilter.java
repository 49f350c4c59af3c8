package io.dataxosgi.plugin.iceberg;

import io.dataxosgi.kit.file.filter.Condition;
import io.dataxosgi.kit.file.filter.Literal;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.row.Schema.Column;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.Optional;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types;

/** Turns {@code where} into an expression that keeps at least its rows, by which Iceberg skips partitions and files. */
record ScanFilter(Schema schema, Context context) {
    Expression of(Condition condition, boolean negated) {
        if (condition instanceof Condition.Not not) {
            return of(not.inner(), !negated);
        }
        if (condition instanceof Condition.Junction junction) {
            return junction.parts().stream()
                    .map(part -> of(part, negated))
                    .reduce(junction.needsAll() != negated ? Expressions::and : Expressions::or)
                    .orElseThrow();
        }
        Condition.Test test = (Condition.Test) condition;
        Types.NestedField field = IcebergReader.field(schema, test.column());
        String name = field.name();
        if (test.operator() == Condition.Operator.IS_NULL && field.type().isPrimitiveType()) {
            return negated ? Expressions.notNull(name) : Expressions.isNull(name);
        }
        Optional<Object> value = constant(field, test.literal());
        return value.isEmpty()
                ? Expressions.alwaysTrue()
                : switch (test.operator()) {
                    case EQUAL ->
                        negated ? Expressions.notEqual(name, value.get()) : Expressions.equal(name, value.get());
                    case LESS ->
                        negated
                                ? Expressions.greaterThanOrEqual(name, value.get())
                                : Expressions.lessThan(name, value.get());
                    case GREATER ->
                        negated
                                ? Expressions.lessThanOrEqual(name, value.get())
                                : Expressions.greaterThan(name, value.get());
                    case LIKE, IS_NULL -> Expressions.alwaysTrue();
                };
    }

    /** Empty unless the column's type holds the literal exactly, and orders it as the rows' test does. */
    private Optional<Object> constant(Types.NestedField field, Literal literal) {
        Column column = IcebergTypes.describe(field);
        try {
            Object value = literal.as(column.kind(), context);
            return Optional.ofNullable(
                    switch (field.type().typeId()) {
                        case BOOLEAN -> value;
                        case STRING -> literal.isQuoted() ? value : null;
                        case INTEGER, LONG -> ((BigDecimal) value).longValueExact();
                        case DECIMAL -> ((BigDecimal) value).setScale(column.scale(), RoundingMode.UNNECESSARY);
                        case DATE ->
                            value instanceof LocalDateTime day
                                            && day.toLocalTime().equals(LocalTime.MIDNIGHT)
                                    ? day.toLocalDate().toString()
                                    : null;
                        case TIMESTAMP ->
                            ((Temporal) value).get(ChronoField.NANO_OF_SECOND) % 1000 == 0 ? value.toString() : null;
                        default -> null;
                    });
        } catch (IllegalArgumentException | ArithmeticException e) {
            return Optional.empty();
        }
    }
}
