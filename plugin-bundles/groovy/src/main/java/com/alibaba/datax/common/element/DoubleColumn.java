package com.alibaba.datax.common.element;

import io.dataxosgi.plugin.groovy.rules.JobRules;
import io.dataxosgi.spi.row.Row;
import java.math.BigDecimal;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Any number. Its raw data is its decimal text. */
public final class DoubleColumn extends Column {
    private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "+Infinity", "-Infinity");

    private final @Nullable String text;

    DoubleColumn(@Nullable String text, @Nullable Number number) {
        super(Type.DOUBLE, number);
        this.text = text;
    }

    public DoubleColumn() {
        this(null, null);
    }

    public DoubleColumn(@Nullable String text) {
        this(
                text,
                text != null && NOT_FINITE.contains(text)
                        ? (Number) Double.valueOf(text)
                        : JobRules.convert(text, Row::asDecimal));
    }

    /** Only a {@code Double} or a {@code Float} stays a binary number. */
    public DoubleColumn(@Nullable Number number) {
        this(
                null,
                number == null || number instanceof Double || number instanceof Float
                        ? number
                        : new BigDecimal(number.toString()));
    }

    @Override
    public @Nullable String asString() {
        return text == null ? super.asString() : text;
    }

    @Override
    public @Nullable String getRawData() {
        return asString();
    }
}
