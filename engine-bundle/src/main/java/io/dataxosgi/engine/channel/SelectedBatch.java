package io.dataxosgi.engine.channel;

import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowBatch;
import java.util.Iterator;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Some rows or columns of a batch. */
final class SelectedBatch implements RowBatch {
    private final BatchView whole;
    private final int from;
    private final int size;
    private final int @Nullable [] columns;
    private final @Nullable SelectedRow view;

    /** With no columns, it has all. */
    SelectedBatch(BatchView whole, int from, int end, int @Nullable [] columns) {
        this.whole = whole;
        this.from = from;
        this.size = end - from;
        this.columns = columns;
        this.view = columns == null ? null : new SelectedRow(whole.view(), columns);
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Row row(int index) {
        Row row = whole.row(from + Objects.checkIndex(index, size));
        return view == null ? row : view;
    }

    @Override
    public long memorySize() {
        return whole.memorySize() * size / Math.max(1, whole.size());
    }

    @Override
    public RowBatch slice(int start, int end) {
        return new SelectedBatch(whole, from + Objects.checkFromToIndex(start, end, size), from + end, columns);
    }

    @Override
    public RowBatch select(int[] chosen) {
        int[] own = columns;
        return new SelectedBatch(
                whole,
                from,
                from + size,
                own == null ? chosen : IntStream.of(chosen).map(at -> own[at]).toArray());
    }

    @Override
    public Iterator<Row> iterator() {
        return BatchView.iteratorOf(this);
    }
}
