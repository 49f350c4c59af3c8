package com.alibaba.datax.common.element;

import org.jspecify.annotations.Nullable;

/** A text. */
public final class StringColumn extends Column {
    public StringColumn() {
        this(null);
    }

    public StringColumn(@Nullable String text) {
        super(Type.STRING, text);
    }
}
