package io.dataxosgi.format.parquet;

import io.dataxosgi.kit.file.keys.HiveKeys;
import io.dataxosgi.kit.format.columnar.ColumnarFile;
import io.dataxosgi.kit.format.columnar.TypedValue;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.file.InputFile;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/** A Parquet file. Flat columns are read straight from their pages, and only nested ones are assembled into records. */
final class ParquetInput implements ColumnarFile {
    private final ParquetCodecs codecs = new ParquetCodecs();
    private final ParquetFileReader reader;
    private final MessageType schema;
    private final ParquetTimes times;

    ParquetInput(InputFile file, Config config, Context context) throws IOException {
        var input = new org.apache.parquet.io.InputFile() {
            @Override
            public long getLength() {
                return file.size();
            }

            @Override
            public SeekableInputStream newStream() throws IOException {
                InputFile.Bytes in = file.open(0);
                return new DelegatingSeekableInputStream(in) {
                    @Override
                    public long getPos() {
                        return in.position();
                    }

                    @Override
                    public void seek(long position) {
                        in.seek(position);
                    }
                };
            }

            @Override
            public String toString() {
                return "the file";
            }
        };
        this.reader = ParquetFileReader.open(
                input,
                ParquetReadOptions.builder(new PlainParquetConfiguration())
                        .withCodecFactory(codecs)
                        .withAllocator(new BufferPool())
                        .withUseHadoopVectoredIo(false)
                        .usePageChecksumVerification(true)
                        .build());
        this.schema = reader.getFileMetaData().getSchema();
        this.times = ParquetTimes.of(
                reader.getFileMetaData(),
                config.get(HiveKeys.WALL_CLOCK),
                config.find(HiveKeys.CALENDAR),
                context.namedZone());
        Optional<String> obstacle = obstacle();
        if (obstacle.isPresent()) {
            reader.close();
            throw new JobException(file.label() + " " + obstacle.get());
        }
    }

    /** The library would fail on these only amid the rows, and as if the file were damaged. */
    private Optional<String> obstacle() {
        if (schema.getFields().stream().map(Type::getName).distinct().count() < schema.getFieldCount()) {
            return Optional.of("has two columns of the same name; have it written with distinct ones");
        }
        return reader.getRowGroups().stream()
                .flatMap(group -> group.getColumns().stream())
                .map(ColumnChunkMetaData::getCodec)
                .filter(codec -> codec == CompressionCodecName.BROTLI || codec == CompressionCodecName.LZO)
                .findFirst()
                .map(codec ->
                        "is compressed with " + codec + ", which cannot be read; have it written with Snappy or zstd");
    }

    @Override
    public List<Schema.Column> fields() {
        return schema.getFields().stream()
                .map(field -> isFlat(field)
                        ? new ParquetLeaf(field.asPrimitiveType(), times).described()
                        : new Schema.Column(field.getName(), Kind.TEXT, 0, -1, true, "json"))
                .toList();
    }

    @Override
    public List<Block> blocks() {
        return reader.getRowGroups().stream()
                .map(group -> new Block(group.getCompressedSize(), group.getRowCount()))
                .toList();
    }

    @Override
    public Cursor read(int firstBlock, int endBlock, @Nullable TypedValue[] values) {
        Map<Type, TypedValue> targets = new LinkedHashMap<>();
        for (int field = 0; field < values.length; field++) {
            if (values[field] != null) {
                targets.put(schema.getType(field), values[field]);
            }
        }
        reader.setRequestedSchema(new MessageType(schema.getName(), List.copyOf(targets.keySet())));
        return new Rows(targets, firstBlock, endBlock);
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }

    private static boolean isFlat(Type field) {
        return field.isPrimitive() && !field.isRepetition(Repetition.REPEATED);
    }

    private final class Rows implements Cursor {
        private final MessageType flat;
        private final MessageType nested;
        private final ParquetLeaf[] leaves;
        private final TypedValue[] flatValues;
        private final TypedValue[] nestedValues;
        private final ChunkReader[] columns;
        private final PlainChunkReader[] plain;
        private final ParquetJson json = new ParquetJson(times);
        private final int endBlock;
        private @Nullable RecordReader<Group> records;
        private @Nullable PageReadStore group;
        private int nextBlock;
        private long left;

        Rows(Map<Type, TypedValue> targets, int firstBlock, int endBlock) {
            Set<Type> wanted = targets.keySet();
            flat = new MessageType(
                    "flat", wanted.stream().filter(ParquetInput::isFlat).toList());
            nested = new MessageType(
                    "nested", wanted.stream().filter(field -> !isFlat(field)).toList());
            leaves = flat.getFields().stream()
                    .map(field -> new ParquetLeaf(field.asPrimitiveType(), times))
                    .toArray(ParquetLeaf[]::new);
            flatValues = flat.getFields().stream().map(targets::get).toArray(TypedValue[]::new);
            nestedValues = nested.getFields().stream().map(targets::get).toArray(TypedValue[]::new);
            columns = new ChunkReader[leaves.length];
            List<ColumnDescriptor> descriptors = flat.getColumns();
            plain = new PlainChunkReader[leaves.length];
            Arrays.setAll(
                    plain,
                    index -> new PlainChunkReader(descriptors.get(index), leaves[index], codecs.new PageMemory()));

            this.nextBlock = firstBlock;
            this.endBlock = endBlock;
        }

        @Override
        public boolean next() throws IOException {
            if (left == 0 && !startBlock()) {
                return false;
            }
            left--;
            int index = 0;
            try {
                for (; index < columns.length; index++) {
                    columns[index].next(flatValues[index]);
                }
            } catch (IndexOutOfBoundsException | BufferUnderflowException e) {
                throw damaged(index, e);
            }

            if (records != null) {
                Group record = records.read();
                for (int field = 0; field < nestedValues.length; field++) {
                    json.spell(record, field, nestedValues[field]);
                }
            }
            return true;
        }

        private IOException damaged(int column, RuntimeException cause) {
            return new IOException(
                    "a page of the column " + flat.getFieldName(column) + " in row group " + nextBlock + " is damaged",
                    cause);
        }

        private boolean startBlock() throws IOException {
            while (nextBlock < endBlock && reader.getRowGroups().get(nextBlock).getRowCount() == 0) {
                nextBlock++;
            }
            if (nextBlock == endBlock) {
                return false;
            }
            // The old pages may go before the new ones come.
            Arrays.fill(columns, null);
            records = null;
            if (group != null) {
                group.close();
            }
            Map<ColumnPath, ColumnChunkMetaData> chunks = reader.getRowGroups().get(nextBlock).getColumns().stream()
                    .collect(Collectors.toMap(ColumnChunkMetaData::getPath, chunk -> chunk));
            PageReadStore pages = reader.readRowGroup(nextBlock++);
            group = pages;
            left = pages.getRowCount();
            String writer = reader.getFileMetaData().getCreatedBy();
            ColumnReadStoreImpl store =
                    new ColumnReadStoreImpl(pages, new GroupRecordConverter(flat).getRootConverter(), flat, writer);
            List<ColumnDescriptor> descriptors = flat.getColumns();
            for (int index = 0; index < columns.length; index++) {
                ColumnDescriptor column = descriptors.get(index);
                ColumnChunkMetaData chunk = chunks.get(ColumnPath.get(column.getPath()));
                try {
                    columns[index] = chunk != null && PlainChunkReader.reads(chunk, column)
                            ? plain[index].start(pages.getPageReader(column))
                            : new ChunkReader.General(store.getColumnReader(column), leaves[index]);
                } catch (IndexOutOfBoundsException e) {
                    throw damaged(index, e);
                }
            }
            if (nestedValues.length > 0) {
                records = new ColumnIOFactory(writer)
                        .getColumnIO(nested, schema)
                        .getRecordReader(pages, new GroupRecordConverter(nested));
            }
            return true;
        }
    }
}
