package io.dataxosgi.engine.channel;

import io.dataxosgi.engine.value.Cell;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Place;
import java.util.Arrays;

/**
 * Rows in parallel arrays: a kind and eight bytes for each cell, with text in one shared heap. Cells point into the
 * heap relative to their row's start, so a row is copied without rewriting them. The row after the last complete one
 * is open: cells are appended to it until it is ended or discarded.
 */
@SuppressWarnings("EnumOrdinal") // The tags never leave this class.
public final class PackedRows {
    private static final Kind[] KINDS = Kind.values();
    private static final int BYTES_PER_CELL = 1 + Long.BYTES + Integer.BYTES;
    private static final int BYTES_PER_ROW = 2 * Integer.BYTES + Long.BYTES + 4;
    private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 16;

    private byte[] kinds = new byte[64];
    private long[] bits = new long[64];
    private int[] nanos = new int[64];
    private int cells;

    private byte[] heap = new byte[256];
    private int heapSize;

    private int[] firstCell = new int[16];
    private int[] firstByte = new int[16];
    private long[] positions = new long[16];
    private String[] sources = new String[16];
    private int rows;

    /** The number of complete rows, which is also the index of the open one. */
    public int size() {
        return rows;
    }

    public long memorySize() {
        return (long) cells * BYTES_PER_CELL + (long) rows * BYTES_PER_ROW + heapSize;
    }

    public void clear() {
        rows = 0;
        cells = 0;
        heapSize = 0;
    }

    public int width(int row) {
        return (row == rows ? cells : firstCell[row + 1]) - firstCell[row];
    }

    Kind kind(int row, int column) {
        return column < 0 || column >= width(row) ? Kind.NULL : KINDS[kinds[firstCell[row] + column]];
    }

    Cell get(int row, int column, Cell into) {
        Kind kind = kind(row, column);
        if (kind == Kind.NULL) {
            return into.set(kind, 0);
        }
        int cell = firstCell[row] + column;
        long value = bits[cell];
        return Cell.isVariable(kind)
                ? into.set(kind, heap, firstByte[row] + (int) (value >>> 32), (int) value)
                : into.set(kind, value, nanos[cell]);
    }

    /** The size of a row's values, as speed limits and reports count it. */
    public long dataSize(int row) {
        long size = 0;
        for (int cell = firstCell[row], end = cell + width(row); cell < end; cell++) {
            size += switch (KINDS[kinds[cell]]) {
                case NULL -> 0;
                case BOOLEAN -> 1;
                case TEXT, DECIMAL, BYTES -> (int) bits[cell];
                default -> Long.BYTES;
            };
        }
        return size;
    }

    /** Adds a cell to the open row. */
    public void append(Cell value) {
        reserveCells(1);
        store(cells++, value);
    }

    /** Replaces a cell of the open row. */
    void set(int column, Cell value) {
        store(firstCell[rows] + column, value);
    }

    /** Cuts the open row, or pads it with nulls. */
    void resize(int width) {
        int missing = width - width(rows);
        if (missing > 0) {
            reserveCells(missing);
            Arrays.fill(kinds, cells, cells + missing, (byte) Kind.NULL.ordinal());
        }
        cells += missing;
    }

    /** Copies the open row's cells. Text that they point to stays in the heap when they are replaced. */
    void saveOpenRow(PackedRows into) {
        into.cells = 0;
        into.appendCells(this, firstCell[rows], width(rows));
    }

    /** Undoes the changes to the open row since it was saved. */
    void restoreOpenRow(PackedRows saved) {
        cells = firstCell[rows];
        appendCells(saved, 0, saved.cells);
    }

    public void discardOpenRow() {
        cells = firstCell[rows];
        heapSize = firstByte[rows];
    }

    /** Completes the open row, with its place in the source as {@link Place} encodes it. */
    public void endRow(String source, long position) {
        sources[rows] = source;
        positions[rows] = position;
        if (++rows == firstCell.length) {
            int capacity = grown(rows, rows + 1L);
            firstCell = Arrays.copyOf(firstCell, capacity);
            firstByte = Arrays.copyOf(firstByte, capacity);
            positions = Arrays.copyOf(positions, capacity);
            sources = Arrays.copyOf(sources, capacity);
        }
        firstCell[rows] = cells;
        firstByte[rows] = heapSize;
    }

    Place place(int row) {
        return new Place(sources[row], positions[row]);
    }

    /** Appends a complete row of other rows. */
    void copy(PackedRows from, int row) {
        appendCells(from, from.firstCell[row], from.width(row));
        appendBytes(from.heap, from.firstByte[row], from.firstByte[row + 1] - from.firstByte[row]);
        endRow(from.sources[row], from.positions[row]);
    }

    private void appendCells(PackedRows from, int cell, int count) {
        reserveCells(count);
        System.arraycopy(from.kinds, cell, kinds, cells, count);
        System.arraycopy(from.bits, cell, bits, cells, count);
        System.arraycopy(from.nanos, cell, nanos, cells, count);
        cells += count;
    }

    private void store(int cell, Cell value) {
        kinds[cell] = (byte) value.kind().ordinal();
        if (Cell.isVariable(value.kind())) {
            bits[cell] = (long) (heapSize - firstByte[rows]) << 32 | value.length();
            appendBytes(value.array(), value.offset(), value.length());
        } else {
            bits[cell] = value.bits();
            nanos[cell] = value.nano();
        }
    }

    private void appendBytes(byte[] bytes, int offset, int length) {
        if (length > heap.length - heapSize) {
            heap = Arrays.copyOf(heap, grown(heap.length, (long) heapSize + length));
        }
        System.arraycopy(bytes, offset, heap, heapSize, length);
        heapSize += length;
    }

    private void reserveCells(int count) {
        if (count > kinds.length - cells) {
            int capacity = grown(kinds.length, (long) cells + count);
            kinds = Arrays.copyOf(kinds, capacity);
            bits = Arrays.copyOf(bits, capacity);
            nanos = Arrays.copyOf(nanos, capacity);
        }
    }

    private static int grown(int capacity, long needed) {
        if (needed > LARGEST_ARRAY) {
            throw new OutOfMemoryError("more than 2 GB of rows in one batch");
        }
        return (int) Math.min(LARGEST_ARRAY, Math.max(needed, capacity * 3L / 2));
    }
}
