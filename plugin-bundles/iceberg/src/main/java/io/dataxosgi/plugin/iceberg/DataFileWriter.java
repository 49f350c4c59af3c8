package io.dataxosgi.plugin.iceberg;

import io.dataxosgi.kit.file.keys.HiveKeys;
import io.dataxosgi.kit.file.keys.PartitionKeys;
import io.dataxosgi.kit.file.partition.RowGrouper;
import io.dataxosgi.spi.Checkpoint;
import io.dataxosgi.spi.Sealed;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowBatch;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.iceberg.ContentFileParser;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.util.JsonUtil;
import org.apache.iceberg.util.PropertyUtil;
import org.jspecify.annotations.Nullable;

/** One task's data files, one open at a time. No reader sees them until the job commits. */
final class DataFileWriter implements Writer.Task, RowGrouper.Groups {
    static final String FILES = "files";

    private static final int ROWS_BETWEEN_LOOKS = 1000;

    private final TableAccess access;
    private final WriteContext context;
    private final Table table;
    private final TableLayout layout;
    private final RecordMaker records;
    private final GenericFileWriterFactory factory;
    private final OutputFileFactory names;
    private final long maxFileSize;
    private final RowGrouper rows;
    private final int[] partitionSources;
    private final PartitionKey key;
    private final InternalRecordWrapper stored;
    private final Map<PartitionKey, Integer> groups = new HashMap<>();
    private final List<PartitionKey> partitions = new ArrayList<>();
    private final List<DataFile> done = new ArrayList<>();
    private @Nullable DataWriter<Record> file;
    private boolean sealed;

    DataFileWriter(Config config, State split, WriteContext context) throws IOException {
        this.access = new TableAccess(config, context);
        this.context = context;
        try (access) {
            this.table = access.load();
        }
        this.layout = TableLayout.in(split, table);
        Schema schema = layout.schema();
        this.records = new RecordMaker(schema, layout.places(), context);
        String block = Long.toString(HiveKeys.blockSize(config));
        this.factory = new GenericFileWriterFactory.Builder(table)
                .dataSchema(schema)
                .writerProperties(Map.of(
                        TableProperties.PARQUET_ROW_GROUP_SIZE_BYTES,
                        block,
                        TableProperties.ORC_STRIPE_SIZE_BYTES,
                        block))
                .build();
        this.names = OutputFileFactory.builderFor(table, context.taskId(), context.attempt())
                .ioSupplier(() -> access.files)
                .build();
        this.maxFileSize = config.has(PartitionKeys.MAX_FILE_SIZE)
                ? PartitionKeys.maxFileSize(config)
                : PropertyUtil.propertyAsLong(
                        table.properties(),
                        TableProperties.WRITE_TARGET_FILE_SIZE_BYTES,
                        TableProperties.WRITE_TARGET_FILE_SIZE_BYTES_DEFAULT);
        this.partitionSources = IntStream.range(0, schema.columns().size())
                .filter(field -> schema.columns().get(field).type().isNestedType()
                        || !layout.spec()
                                .getFieldsBySourceId(schema.columns().get(field).fieldId())
                                .isEmpty())
                .filter(field -> layout.spec().isPartitioned())
                .toArray();
        this.key = new PartitionKey(layout.spec(), schema);
        this.stored = new InternalRecordWrapper(schema.asStruct());
        this.rows = new RowGrouper(this, context);
    }

    static List<DataFile> filesIn(State receipt, Table table) {
        List<String> files = receipt.has(FILES) ? receipt.list(FILES, String.class) : List.of();
        return files.stream()
                .map(json -> JsonUtil.parse(json, node -> (DataFile) ContentFileParser.fromJson(node, table.specs())))
                .toList();
    }

    /** Only a task that has ended leaves files to go on with. */
    @Override
    public Optional<Sealed> resume(Optional<Sealed> journalled) {
        return journalled.filter(last -> last.receipt().has(FILES)
                && access.call(
                        "write to",
                        () -> filesIn(last.receipt(), table).stream()
                                .allMatch(kept -> access.files
                                        .newInputFile(kept.location())
                                        .exists())));
    }

    @Override
    public int of(Row row) {
        key.partition(stored.wrap(records.of(row, partitionSources)));
        Integer known = groups.get(key);
        if (known != null) {
            return known;
        }
        partitions.add(key.copy());
        groups.put(key.copy(), groups.size());
        return groups.size() - 1;
    }

    @Override
    public FileFormat.RowWriter open(int group) {
        PartitionKey partition = partitions.get(group);
        return new FileFormat.RowWriter() {
            private long written;

            @Override
            public void write(RowBatch batch) throws IOException {
                for (Row row : batch) {
                    try {
                        Record record = records.of(row);
                        fileOf(partition).write(record);
                    } catch (DataException e) {
                        context.reject(row, e);
                    }
                    if (++written % ROWS_BETWEEN_LOOKS == 0 && file != null && file.length() >= maxFileSize) {
                        endFile();
                    }
                }
            }

            @Override
            public void finish() throws IOException {
                endFile();
            }
        };
    }

    private DataWriter<Record> fileOf(PartitionKey partition) {
        if (file == null) {
            PartitionSpec spec = layout.spec();
            file = spec.isPartitioned()
                    ? factory.newDataWriter(names.newOutputFile(spec, partition), spec, partition)
                    : factory.newDataWriter(
                            names.newOutputFile(), spec, spec.fields().isEmpty() ? null : partition);
        }
        return file;
    }

    private void endFile() throws IOException {
        DataWriter<Record> ended = file;
        file = null;
        if (ended != null) {
            ended.close();
            done.add(ended.toDataFile());
        }
    }

    @Override
    public void write(RowBatch batch) {
        access.call("write to", () -> {
            rows.write(batch);
            return batch;
        });
    }

    @Override
    public State seal(Checkpoint checkpoint) {
        if (!checkpoint.isLast()) {
            return State.EMPTY;
        }
        return access.call("write to", () -> {
            rows.finish();
            sealed = true;
            done.forEach(made -> context.message(FILES, made.location()));
            return State.EMPTY.with(
                    FILES,
                    done.stream()
                            .map(made -> ContentFileParser.toJson(made, layout.spec()))
                            .toList());
        });
    }

    /** A store may be out of reach by now. What stays there is in no snapshot. */
    @Override
    public void close() throws IOException {
        try (access;
                rows) {
            if (!sealed) {
                endFile();
                done.forEach(made -> access.files.deleteFile(made.location()));
            }
        } catch (IOException | RuntimeException e) {
            context.logger().log(Level.INFO, "Files of an unfinished task stay in " + table.location(), e);
        }
    }
}
