package io.dataxosgi.spi.file;

import java.util.function.Supplier;

/** Counts the first rows of a file, and keeps the last of them. */
public final class RowCount {
    private final long limit;
    private long rows;
    private Object last = "";

    public RowCount(long limit) {
        this.limit = limit;
    }

    public boolean wantsMore() {
        return rows < limit;
    }

    /** Takes the way to a copy of the row, which must tell by {@code equals} whether another is the same. */
    public void add(Supplier<?> row) {
        rows++;
        last = row.get();
    }

    public long rows() {
        return rows;
    }

    public boolean endsAs(RowCount other) {
        return rows == other.rows && last.equals(other.last);
    }
}
