package io.dataxosgi.engine.channel;

import io.dataxosgi.engine.value.Cell;
import io.dataxosgi.engine.value.RoundingListener;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Place;
import io.dataxosgi.spi.row.RowCodec;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Rows in parallel arrays: a kind and eight bytes for each cell, with text in one shared heap. Cells point into the
 * heap relative to their row's start, so a row is copied without rewriting them. The row after the last complete one
 * is open: cells are appended to it until it is ended or discarded.
 */
@SuppressWarnings("EnumOrdinal") // The tags never leave this class.
public final class PackedRows {
    private static final Kind[] KINDS = Kind.values();
    /** By kind, what a value counts for in {@link #dataSize}, or -1 if that is its length. */
    private static final int[] SIZES =
            Arrays.stream(KINDS).mapToInt(PackedRows::sizeOf).toArray();

    private static final int BYTES_PER_CELL = 1 + Long.BYTES + Integer.BYTES;
    private static final int BYTES_PER_ROW = 2 * Integer.BYTES + Long.BYTES + 8;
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
    private long[] numbers = new long[16];
    private String[] sources = new String[16];

    /** Set for a row that has no cells, but is encoded in its part of the heap. */
    private @Nullable RowCodec[] codecs = new RowCodec[16];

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

    /** The index of a row's first cell, for the methods that take a cell. */
    int firstCell(int row) {
        return firstCell[row];
    }

    Kind kind(int cell) {
        return KINDS[kinds[cell]];
    }

    long bits(int cell) {
        return bits[cell];
    }

    int nano(int cell) {
        return nanos[cell];
    }

    /** For a cell that is a run of bytes. */
    Cell getBytes(int row, int cell, Kind as, Cell into) {
        long value = bits[cell];
        return into.set(as, heap, firstByte[row] + (int) (value >>> 32), (int) value);
    }

    Cell get(int row, int cell, Cell into) {
        return SIZES[kinds[cell]] < 0
                ? getBytes(row, cell, kind(cell), into)
                : into.set(kind(cell), bits[cell], nanos[cell]);
    }

    /** The size of a row's values, as speed limits and reports count it. */
    public long dataSize(int row) {
        long size = codec(row) == null ? 0 : firstByte[row + 1] - firstByte[row];
        for (int cell = firstCell[row], end = cell + width(row); cell < end; cell++) {
            int fixed = SIZES[kinds[cell]];
            size += fixed < 0 ? (int) bits[cell] : fixed;
        }
        return size;
    }

    private static int sizeOf(Kind kind) {
        return switch (kind) {
            case NULL -> 0;
            case BOOLEAN -> 1;
            default -> Cell.isVariable(kind) ? -1 : Long.BYTES;
        };
    }

    /** Adds a cell to the open row. */
    public void append(Cell value) {
        reserveCells(1);
        store(cells++, value);
    }

    /** Adds a cell that is not a run of bytes. */
    void append(Kind kind, long value, int nano) {
        reserveCells(1);
        store(cells++, kind, value, nano);
    }

    void append(Kind kind, byte[] bytes, int offset, int length) {
        reserveCells(1);
        store(cells++, kind, bytes, offset, length);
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

    /** Rearranges the open row, by way of the room behind it. */
    void keep(int[] columns) {
        int first = firstCell[rows];
        reserveCells(columns.length);
        for (int place = 0; place < columns.length; place++) {
            int cell = first + Objects.checkIndex(columns[place], cells - first);
            kinds[cells + place] = kinds[cell];
            bits[cells + place] = bits[cell];
            nanos[cells + place] = nanos[cell];
        }
        System.arraycopy(kinds, cells, kinds, first, columns.length);
        System.arraycopy(bits, cells, bits, first, columns.length);
        System.arraycopy(nanos, cells, nanos, first, columns.length);
        cells = first + columns.length;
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

    /** Gives the open row a place before it is ended. */
    public void placeOpenRow(String source, long position) {
        sources[rows] = source;
        positions[rows] = position;
    }

    /** Makes the last complete row the open one. No other may be open. */
    public void reopenLastRow() {
        rows--;
    }

    public void discardOpenRow() {
        cells = firstCell[rows];
        heapSize = firstByte[rows];
    }

    /** Completes the open row, with its place in the source as {@link Place} encodes it. */
    public void endRow(String source, long position) {
        endRow(source, position, null);
    }

    /** Adds a complete row that is encoded. No row may be open. */
    public void addEncoded(RowCodec codec, byte[] row, int offset, int length, String source, long position) {
        appendBytes(row, offset, length);
        endRow(source, position, codec);
    }

    /** Null for a row of cells. */
    @Nullable
    RowCodec codec(int row) {
        return row < rows ? codecs[row] : null;
    }

    Cell getEncoded(int row, Cell into) {
        return into.set(Kind.BYTES, heap, firstByte[row], firstByte[row + 1] - firstByte[row]);
    }

    private void endRow(String source, long position, @Nullable RowCodec codec) {
        codecs[rows] = codec;
        sources[rows] = source;
        positions[rows] = position;
        if (++rows == firstCell.length) {
            int capacity = grown(rows, rows + 1L);
            firstCell = Arrays.copyOf(firstCell, capacity);
            firstByte = Arrays.copyOf(firstByte, capacity);
            positions = Arrays.copyOf(positions, capacity);
            numbers = Arrays.copyOf(numbers, capacity);
            sources = Arrays.copyOf(sources, capacity);
            codecs = Arrays.copyOf(codecs, capacity);
        }
        firstCell[rows] = cells;
        firstByte[rows] = heapSize;
    }

    /** Numbers the rows, so that one is known when a writer tries it again. */
    public void numberAfter(long earlier) {
        for (int row = 0; row < rows; row++) {
            numbers[row] = earlier + row + 1;
        }
    }

    /** As {@link RoundingListener} takes it. */
    long number(int row) {
        return row < rows ? numbers[row] : RoundingListener.UNNUMBERED;
    }

    Place place(int row) {
        return new Place(sources[row], positions[row]);
    }

    /** What {@link #write} takes at most. */
    int writtenSize(int row) {
        return BYTES_PER_ROW + Long.BYTES + width(row) * BYTES_PER_CELL + firstByte[row + 1] - firstByte[row];
    }

    /** Lays a complete row out for {@link #read}. Its source and its codec go by their numbers. */
    void write(int row, ToIntFunction<Object> numbering, ByteBuffer out) {
        RowCodec codec = codecs[row];
        int length = firstByte[row + 1] - firstByte[row];
        out.putInt(width(row)).putInt(length).put(kinds, firstCell[row], width(row));
        for (int cell = firstCell[row]; cell < firstCell[row + 1]; cell++) {
            out.putLong(bits[cell]);
            if (hasNanos(cell)) {
                out.putInt(nanos[cell]);
            }
        }
        out.put(heap, firstByte[row], length)
                .putInt(numbering.applyAsInt(sources[row]))
                .putLong(positions[row]);
        out.putInt(codec == null ? -1 : numbering.applyAsInt(codec)).putLong(numbers[row]);
    }

    /** Appends the next row of a buffer on the heap. */
    void read(ByteBuffer in, List<Object> numbered) {
        int width = in.getInt();
        int length = in.getInt();
        reserveCells(width);
        in.get(kinds, cells, width);
        for (int end = cells + width; cells < end; cells++) {
            bits[cells] = in.getLong();
            nanos[cells] = hasNanos(cells) ? in.getInt() : 0;
        }
        appendBytes(in.array(), in.arrayOffset() + in.position(), length);
        String source =
                (String) numbered.get(in.position(in.position() + length).getInt());
        long position = in.getLong();
        int codec = in.getInt();
        endRow(source, position, codec < 0 ? null : (RowCodec) numbered.get(codec));
        numbers[rows - 1] = in.getLong();
    }

    private boolean hasNanos(int cell) {
        return kind(cell) == Kind.DATE_TIME || kind(cell) == Kind.INSTANT;
    }

    /** Appends a row of other rows. The open one may have no place yet. */
    void copy(PackedRows from, int row) {
        boolean open = row == from.rows;
        appendCells(from, from.firstCell[row], from.width(row));
        appendBytes(
                from.heap, from.firstByte[row], (open ? from.heapSize : from.firstByte[row + 1]) - from.firstByte[row]);
        endRow(open ? "" : from.sources[row], open ? 0 : from.positions[row], from.codec(row));
        numbers[rows - 1] = from.number(row);
    }

    private void appendCells(PackedRows from, int cell, int count) {
        reserveCells(count);
        System.arraycopy(from.kinds, cell, kinds, cells, count);
        System.arraycopy(from.bits, cell, bits, cells, count);
        System.arraycopy(from.nanos, cell, nanos, cells, count);
        cells += count;
    }

    private void store(int cell, Cell value) {
        if (Cell.isVariable(value.kind())) {
            store(cell, value.kind(), value.array(), value.offset(), value.length());
        } else {
            store(cell, value.kind(), value.bits(), value.nano());
        }
    }

    private void store(int cell, Kind kind, long value, int nano) {
        kinds[cell] = (byte) kind.ordinal();
        bits[cell] = value;
        nanos[cell] = nano;
    }

    private void store(int cell, Kind kind, byte[] bytes, int offset, int length) {
        kinds[cell] = (byte) kind.ordinal();
        bits[cell] = (long) (heapSize - firstByte[rows]) << 32 | length;
        appendBytes(bytes, offset, length);
    }

    private void appendBytes(byte[] bytes, int offset, int length) {
        if (length > heap.length - heapSize) {
            growHeap(length);
        }
        System.arraycopy(bytes, offset, heap, heapSize, length);
        heapSize += length;
    }

    private void reserveCells(int count) {
        if (count > kinds.length - cells) {
            growCells(count);
        }
    }

    private void growHeap(int more) {
        heap = Arrays.copyOf(heap, grown(heap.length, (long) heapSize + more));
    }

    private void growCells(int more) {
        int capacity = grown(kinds.length, (long) cells + more);
        kinds = Arrays.copyOf(kinds, capacity);
        bits = Arrays.copyOf(bits, capacity);
        nanos = Arrays.copyOf(nanos, capacity);
    }

    private static int grown(int capacity, long needed) {
        if (needed > LARGEST_ARRAY) {
            throw new OutOfMemoryError("more than 2 GB of rows in one batch");
        }
        return (int) Math.min(LARGEST_ARRAY, Math.max(needed, capacity * 3L / 2));
    }
}
