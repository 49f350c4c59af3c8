package io.dataxosgi.format.parquet;

import io.dataxosgi.kit.format.columnar.CellConverter;
import io.dataxosgi.kit.format.columnar.TypedValue;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowBatch;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Writes one Parquet file. Values go straight to the columns' writers, with no record in between. */
final class ParquetRowWriter implements FileFormat.RowWriter {

    private final ParquetTable table;
    private final CompressionCodecFactory.BytesInputCompressor compressor;
    private final long groupSize;
    private final WriteContext context;
    private final CellConverter converter;
    private final TypedValue[] values;
    private final ParquetProperties properties;
    private final ParquetFileWriter file;
    private RowGroup group;

    ParquetRowWriter(
            ParquetTable table, CompressionCodecName codec, long groupSize, OutputStream out, WriteContext context)
            throws IOException {
        this.table = table;
        this.compressor = new ParquetCodecs().getCompressor(codec);
        this.groupSize = groupSize;
        this.context = context;
        this.converter = new CellConverter(table, context);
        this.values = converter.newRow();
        // Each column holds a page and a dictionary besides the row group, so a wide table gets smaller ones.
        int pageSize = (int) Math.max(
                1 << 14,
                Math.min(1 << 20, groupSize / 4 / table.stored().getColumns().size()));
        ParquetProperties.Builder settings = ParquetProperties.builder()
                .withPageSize(pageSize)
                .withDictionaryPageSize(pageSize)
                .withMinRowCountForPageSizeCheck(10)
                .withSizeStatisticsEnabled(false);
        for (ColumnDescriptor column : table.stored().getColumns()) {
            // INT96 has no order that readers trust, and measurements and times seldom repeat.
            PrimitiveTypeName type = column.getPrimitiveType().getPrimitiveTypeName();
            String path = String.join(".", column.getPath());
            settings.withStatisticsEnabled(path, type != PrimitiveTypeName.INT96)
                    .withDictionaryEncoding(path, type != PrimitiveTypeName.INT96 && type != PrimitiveTypeName.DOUBLE);
        }
        this.properties = settings.build();

        this.file = new ParquetFileWriter(
                new Target(out), table.stored(), ParquetFileWriter.Mode.CREATE, groupSize, 0, null, properties);
        file.start();
        this.group = new RowGroup();
    }

    @Override
    public void write(RowBatch batch) throws IOException {
        for (Row row : batch) {
            if (converter.fit(row, values, context)) {
                group.add();
            }
        }
        if (group.store.getBufferedSize() >= groupSize) {
            group.flush();
            group = new RowGroup();
        }
    }

    @Override
    public void finish() throws IOException {
        group.flush();
        file.end(Map.of(ParquetTimes.PROLEPTIC, "true"));
    }

    private final class RowGroup {
        private final ColumnChunkPageWriteStore pages = ColumnChunkPageWriteStore.builder()
                .withCompressorProvider(column -> compressor)
                .withSchema(table.stored())
                .withAllocator(properties.getAllocator())
                .withColumnIndexTruncateLength(properties.getColumnIndexTruncateLength())
                .withPageWriteChecksumEnabled(true)
                .build();
        private final ColumnWriteStore store = properties.newColumnWriteStore(table.stored(), pages);
        private final ParquetColumn[] columns = ParquetColumn.of(table, store);
        private long rows;

        void add() {
            for (int column = 0; column < columns.length; column++) {
                columns[column].write(values[column], 0);
            }
            store.endRecord();
            rows++;
        }

        void flush() throws IOException {
            if (rows > 0) {
                file.startBlock(rows);
                store.flush();
                pages.flushToFileWriter(file);
                file.endBlock();
            }
            store.close();
            pages.close();
        }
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
