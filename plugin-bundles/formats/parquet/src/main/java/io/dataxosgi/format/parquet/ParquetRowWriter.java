package io.dataxosgi.format.parquet;

import io.dataxosgi.kit.bytes.WriteBuffer;
import io.dataxosgi.kit.format.columnar.CellConverter;
import io.dataxosgi.kit.format.columnar.TypedValue;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowBatch;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;

/** Writes one Parquet file. Values go straight to the columns' writers, with no record in between. */
final class ParquetRowWriter implements FileFormat.RowWriter {

    private final ParquetTable table;
    private final CompressionCodecFactory.BytesInputCompressor compressor;
    private final long groupSize;
    private final WriteContext context;
    private final CellConverter converter;
    private final TypedValue[] values;
    private final List<ChunkWriter> chunks;
    private final ParquetColumn[] columns;
    private final ChunkWriter.Scratch scratch = new ChunkWriter.Scratch(new WriteBuffer(), new PackedInts());
    private final ParquetProperties properties;
    private final ParquetFileWriter file;
    private ColumnChunkPageWriteStore pages;
    private long rows;

    ParquetRowWriter(
            ParquetTable table, CompressionCodecName codec, long groupSize, OutputStream out, WriteContext context)
            throws IOException {
        this.table = table;
        this.properties = ParquetProperties.builder()
                .withAllocator(table.buffers())
                .withSizeStatisticsEnabled(false)
                .build();
        this.compressor = new ParquetCodecs().getCompressor(codec);
        this.groupSize = groupSize;
        this.context = context;
        this.converter = new CellConverter(table, context);
        this.values = converter.newRow();
        // Each column holds a page and a dictionary besides the row group, so a wide table gets smaller ones.
        int pageSize = (int) Math.max(
                1 << 14,
                Math.min(1 << 20, groupSize / 4 / table.stored().getColumns().size()));
        this.chunks = table.stored().getColumns().stream()
                .map(column -> new ChunkWriter(column, pageSize))
                .toList();
        this.columns = ParquetColumn.of(table, chunks);

        this.file = new ParquetFileWriter(
                new Target(out), table.stored(), ParquetFileWriter.Mode.CREATE, groupSize, 0, null, properties);
        file.start();
        this.pages = newRowGroup();
    }

    @Override
    public void write(RowBatch batch) throws IOException {
        for (Row row : batch) {
            if (converter.fit(row, values, context)) {
                add();
            }
        }
        long size = 0;
        for (ChunkWriter chunk : chunks) {
            PageWriter written = pages.getPageWriter(chunk.column());
            if (chunk.isPageFull()) {
                chunk.endPage(scratch, written);
            }
            size += written.getMemSize() + chunk.memorySize();
        }
        if (size >= groupSize) {
            endRowGroup();
            pages = newRowGroup();
        }
    }

    private void add() {
        for (int column = 0; column < columns.length; column++) {
            columns[column].write(values[column], 0);
        }
        rows++;
    }

    @Override
    public void finish() throws IOException {
        endRowGroup();
        file.end(Map.of(ParquetTimes.PROLEPTIC, "true"));
    }

    private ColumnChunkPageWriteStore newRowGroup() {
        return ColumnChunkPageWriteStore.builder()
                .withCompressorProvider(column -> compressor)
                .withSchema(table.stored())
                .withAllocator(properties.getAllocator())
                .withColumnIndexTruncateLength(properties.getColumnIndexTruncateLength())
                .withPageWriteChecksumEnabled(true)
                .build();
    }

    private void endRowGroup() throws IOException {
        if (rows > 0) {
            file.startBlock(rows);
            for (ChunkWriter chunk : chunks) {
                chunk.endChunk(scratch, pages.getPageWriter(chunk.column()));
            }
            pages.flushToFileWriter(file);
            file.endBlock();
        }
        pages.close();
        rows = 0;
    }

    private record Target(OutputStream out) implements OutputFile {
        @Override
        public PositionOutputStream create(long blockSizeHint) {
            return new PositionOutputStream() {
                private long position;

                @Override
                public long getPos() {
                    return position;
                }

                @Override
                public void write(int value) throws IOException {
                    out.write(value);
                    position++;
                }

                @Override
                public void write(byte[] bytes, int offset, int length) throws IOException {
                    out.write(bytes, offset, length);
                    position += length;
                }
            };
        }

        @Override
        public PositionOutputStream createOrOverwrite(long blockSizeHint) {
            return create(blockSizeHint);
        }

        @Override
        public boolean supportsBlockSize() {
            return false;
        }

        @Override
        public long defaultBlockSize() {
            return 0;
        }
    }
}
