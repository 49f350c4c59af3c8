package com.alibaba.datax.common.exception;

import org.jspecify.annotations.Nullable;

/** A value has no such form, or the script refuses the row. Unless the script catches it, the row is dirty. */
public final class DataXException extends RuntimeException {
    public DataXException(@Nullable String message) {
        super(message);
    }

    public static DataXException asDataXException(String message) {
        return new DataXException(message);
    }
}
