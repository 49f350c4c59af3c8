package io.dataxosgi.kit.jdbc.types;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import org.jspecify.annotations.Nullable;

/** A column that fills a shorter value with zero bytes, and gives them back as part of it. */
record FixedBytes(int size) implements Capacity {
    @Override
    public @Nullable String loss(String text) {
        return loss(text.getBytes(UTF_8).length);
    }

    @Override
    public @Nullable String loss(Row row, int column, Kind kind) {
        return loss(row.bytes(column).length());
    }

    private @Nullable String loss(int length) {
        return length < size ? length + " bytes would be filled up to " + size + " with zeros" : null;
    }
}
