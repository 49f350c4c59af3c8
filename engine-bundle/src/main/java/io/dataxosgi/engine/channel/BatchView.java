package io.dataxosgi.engine.channel;

import io.dataxosgi.engine.value.Converter;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowBatch;
import io.dataxosgi.spi.row.RowBuffer;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;

/** Packed rows as a writer sees them. */
public final class BatchView implements RowBuffer {
    private final RowView view;
    private PackedRows rows = new PackedRows();

    /** Starts with empty rows of its own. */
    public BatchView(Converter converter) {
        this.view = new RowView(converter);
    }

    /** Shows other rows. */
    public BatchView showing(PackedRows other) {
        rows = other;
        return this;
    }

    @Override
    public int size() {
        return rows.size();
    }

    @Override
    public Row row(int index) {
        return view.moveTo(rows, Objects.checkIndex(index, rows.size()));
    }

    @Override
    public long memorySize() {
        return rows.memorySize();
    }

    @Override
    public void add(Row row) {
        SelectedRow.wholeOf(row).copyTo(rows);
    }

    @Override
    public void clear() {
        rows.clear();
    }

    RowView view() {
        return view;
    }

    @Override
    public RowBatch slice(int from, int end) {
        return new SelectedBatch(this, Objects.checkFromToIndex(from, end, size()), end, null);
    }

    @Override
    public RowBatch select(int[] columns) {
        return new SelectedBatch(this, 0, size(), columns);
    }

    @Override
    public Iterator<Row> iterator() {
        return iteratorOf(this);
    }

    static Iterator<Row> iteratorOf(RowBatch batch) {
        return new Iterator<>() {

            private int next;

            @Override
            public boolean hasNext() {
                return next < batch.size();
            }

            @Override
            public Row next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return batch.row(next++);
            }
        };
    }
}
