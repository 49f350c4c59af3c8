package io.dataxosgi.format.parquet;

import io.dataxosgi.kit.bytes.ByteWords;
import io.dataxosgi.kit.bytes.WriteBuffer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * Gathers one column's values, and encodes them a page at a time. The library packs and stores the pages; its own
 * encoders, which take value by value, need twice the time.
 */
final class ChunkWriter {
    private static final int MOST_PAGE_ROWS = 20_000;

    /** What the format's first version calls it, and so what every reader knows. */
    @SuppressWarnings("deprecation")
    private static final Encoding DICTIONARY = Encoding.PLAIN_DICTIONARY;

    private final ColumnDescriptor column;
    private final PrimitiveTypeName physical;
    private final PlainValues layout;
    private final int pageSize;
    private final boolean repeated;

    /** Whether its values of bytes sort by their starts: as unsigned, or for decimals of one width as signed. */
    private final boolean ranked;

    private final PackedInts repetitions = new PackedInts();
    private final PackedInts definitions = new PackedInts();
    private final WriteBuffer values = new WriteBuffer();
    private PageDictionary dictionary;
    private Statistics<?> statistics;
    private int rows;
    private long lowest = Long.MAX_VALUE;
    private long highest = Long.MIN_VALUE;

    /** What the columns of a file use in turn. */
    record Scratch(WriteBuffer page, PackedInts numbers) {}

    ChunkWriter(ColumnDescriptor column, int pageSize) {
        this.column = column;
        this.pageSize = pageSize;
        physical = column.getPrimitiveType().getPrimitiveTypeName();
        layout = PlainValues.of(column.getPrimitiveType());
        repeated = column.getMaxRepetitionLevel() > 0;
        ranked = (layout.width() > 0)
                == (column.getPrimitiveType().getLogicalTypeAnnotation() instanceof DecimalLogicalTypeAnnotation);
        dictionary = newDictionary();
        statistics = newStatistics();
    }

    ColumnDescriptor column() {
        return column;
    }

    private PageDictionary newDictionary() {
        boolean unfit = physical == PrimitiveTypeName.BOOLEAN
                || physical == PrimitiveTypeName.INT96
                || physical == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
        return new PageDictionary(layout, unfit ? 0 : pageSize);
    }

    /** INT96 has no order that readers trust. */
    private Statistics<?> newStatistics() {
        return physical == PrimitiveTypeName.INT96
                ? Statistics.noopStats(column.getPrimitiveType())
                : Statistics.createStats(column.getPrimitiveType());
    }

    /** Starts an entry. One that reaches the column's own definition level must then get its value. */
    void level(int repetition, int definition) {
        rows += repetition == 0 ? 1 : 0;
        definitions.add(definition);
        if (repeated) {
            repetitions.add(repetition);
        }
    }

    void addNull() {
        statistics.incrementNumNulls();
    }

    void add(boolean value) {
        statistics.updateStats(value);
        values.write(value ? 1 : 0);
    }

    void add(int value) {
        statistics.updateStats(value);
        values.writeLittleEndian(value, Integer.BYTES);
    }

    void add(long value) {
        statistics.updateStats(value);
        values.writeLittleEndian(value, Long.BYTES);
    }

    void add(float value) {
        statistics.updateStats(value);
        values.writeLittleEndian(Float.floatToIntBits(value), Float.BYTES);
    }

    void add(double value) {
        statistics.updateStats(value);
        values.writeLittleEndian(Double.doubleToLongBits(value), Double.BYTES);
    }

    void add(byte[] value, int offset, int length) {
        // Most values show by their first bytes that they are neither the least nor the greatest.
        long start = length == 0 ? 0 : Long.reverseBytes(ByteWords.upTo(value, offset, offset + length));
        long rank = layout.width() == 0 ? start ^ Long.MIN_VALUE : start;
        if (rank <= lowest || rank >= highest || !ranked) {
            lowest = Math.min(lowest, rank);
            highest = Math.max(highest, rank);
            statistics.updateStats(Binary.fromReusedByteArray(value, offset, length));
        }
        if (layout.width() == 0) {
            values.writeLittleEndian(length, Integer.BYTES);
        }
        values.write(value, offset, length);
    }

    /** What it holds besides the pages that are written. */
    long memorySize() {
        return values.length() + dictionary.memorySize();
    }

    boolean isPageFull() {
        return rows >= MOST_PAGE_ROWS || values.length() + (long) Integer.BYTES * definitions.count() >= pageSize;
    }

    /** Called between two rows. */
    void endPage(Scratch scratch, PageWriter out) throws IOException {
        if (rows == 0) {
            return;
        }
        WriteBuffer page = scratch.page();
        page.truncate(0);
        writeLevels(repetitions, column.getMaxRepetitionLevel(), page);
        writeLevels(definitions, column.getMaxDefinitionLevel(), page);
        boolean numbered = dictionary.encode(values, scratch.numbers(), page);
        if (physical == PrimitiveTypeName.BOOLEAN) {
            writeBits(scratch.numbers(), page);
        } else if (!numbered) {
            page.write(values.array(), 0, values.length());
        }
        out.writePage(
                BytesInput.from(page.array(), 0, page.length()),
                definitions.count(),
                rows,
                statistics,
                Encoding.RLE,
                Encoding.RLE,
                numbered ? DICTIONARY : Encoding.PLAIN);
        repetitions.clear();
        definitions.clear();
        values.truncate(0);
        statistics = newStatistics();
        rows = 0;
        lowest = Long.MAX_VALUE;
        highest = Long.MIN_VALUE;
    }

    /** Ends the column's part of a row group. */
    void endChunk(Scratch scratch, PageWriter out) throws IOException {
        endPage(scratch, out);
        Optional<DictionaryPage> entries = dictionary.page(DICTIONARY);
        if (entries.isPresent()) {
            out.writeDictionaryPage(entries.get());
        }
        dictionary = newDictionary();
    }

    private void writeBits(PackedInts bits, WriteBuffer page) {
        bits.clear();
        for (int at = 0; at < values.length(); at++) {
            bits.add(values.array()[at]);
        }
        bits.pack(0, bits.count(), 1, page);
    }

    private static void writeLevels(PackedInts levels, int highest, WriteBuffer page) {
        if (highest > 0) {
            int start = page.length();
            page.writeLittleEndian(0, Integer.BYTES);
            levels.write(PackedInts.width(highest), page);
            ByteBuffer.wrap(page.array())
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putInt(start, page.length() - start - Integer.BYTES);
        }
    }
}
