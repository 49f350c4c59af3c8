package com.alibaba.datax.core.transport.record;

import com.alibaba.datax.common.element.Column;
import com.alibaba.datax.common.element.Record;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A record in a list. */
public final class DefaultRecord implements Record {
    private final List<@Nullable Column> columns = new ArrayList<>();
    private @Nullable Map<String, String> meta;

    @Override
    public void addColumn(@Nullable Column column) {
        columns.add(column);
    }

    @Override
    public void setColumn(int index, @Nullable Column column) {
        while (columns.size() <= index) {
            columns.add(null);
        }
        columns.set(index, column);
    }

    @Override
    public @Nullable Column getColumn(int index) {
        return index < 0 || index >= columns.size() ? null : columns.get(index);
    }

    @Override
    public int getColumnNumber() {
        return columns.size();
    }

    @Override
    public int getByteSize() {
        return columns.stream()
                .filter(Objects::nonNull)
                .mapToInt(Column::getByteSize)
                .sum();
    }

    @Override
    public @Nullable Map<String, String> getMeta() {
        return meta;
    }

    @Override
    public void setMeta(@Nullable Map<String, String> meta) {
        this.meta = meta;
    }

    @Override
    public String toString() {
        return columns.toString();
    }
}
