package com.alibaba.datax.common.element;

import org.jspecify.annotations.Nullable;

/** Bytes. */
public final class BytesColumn extends Column {
    public BytesColumn() {
        this(null);
    }

    public BytesColumn(byte @Nullable [] bytes) {
        super(Type.BYTES, bytes == null ? null : bytes.clone());
    }
}
