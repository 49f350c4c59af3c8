package io.dataxosgi.plugin.iceberg;

import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.row.Row;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.ContentFileParser;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.Table;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.util.JsonUtil;
import org.jspecify.annotations.Nullable;

/**
 * The files that a stream's changes of one table come to. A file of deleted keys hides only the rows of earlier snapshots, so
 * each begins another snapshot. All of them show with one commit.
 */
final class TableChanges {
    /** In the list of steps, besides files: all rows are removed. */
    private static final String EMPTYING = "empty";

    private static final long FILE_BYTES = 256 << 20;

    final TableAccess access;
    private final Table table;
    private final RecordMaker records;
    private final int[] key;
    private final Schema keySchema;
    private final GenericFileWriterFactory factory;
    private final OutputFileFactory names;
    private final Map<Object, Record> rows = new LinkedHashMap<>();
    private final Set<List<Object>> deleted = new LinkedHashSet<>();
    private final List<String> steps = new ArrayList<>();
    private @Nullable DataWriter<Record> file;

    /** Takes the names of the rows' cells, and those of the key, which is empty if rows are only added. */
    TableChanges(TableAccess access, Table table, List<String> columns, List<String> keyNames, WriteContext context) {
        Schema schema = table.schema();
        List<String> fields =
                schema.columns().stream().map(field -> field.name()).toList();
        this.access = access;
        this.table = table;
        this.records =
                new RecordMaker(schema, fields.stream().map(columns::indexOf).toList(), context);
        this.key = keyNames.stream().mapToInt(fields::indexOf).sorted().toArray();
        this.keySchema =
                new Schema(IntStream.of(key).mapToObj(schema.columns()::get).toList());
        GenericFileWriterFactory.Builder builder = new GenericFileWriterFactory.Builder(table)
                .dataSchema(schema)
                .writerProperties(Map.of("write.parquet.row-group-size-bytes", String.valueOf(16 << 20)));
        this.factory = (key.length == 0
                        ? builder
                        : builder.equalityDeleteRowSchema(keySchema)
                                .equalityFieldIds(keySchema.columns().stream()
                                        .mapToInt(field -> field.fieldId())
                                        .toArray()))
                .build();
        this.names = OutputFileFactory.builderFor(table, 0, context.attempt())
                .ioSupplier(() -> access.files)
                .build();
    }

    private List<Object> keyOf(Record record) {
        return IntStream.of(key).mapToObj(record::get).toList();
    }

    void add(Row row) {
        Record record = records.of(row).copy();
        rows.put(key.length == 0 ? new Object() : keyOf(record), record);
    }

    void remove(Row row) {
        List<Object> gone = keyOf(records.of(row, key));
        rows.remove(gone);
        deleted.add(gone);
    }

    void empty() throws IOException {
        rows.clear();
        deleted.clear();
        endFile();
        steps.add(EMPTYING);
    }

    boolean hasRows() {
        return !rows.isEmpty() || !deleted.isEmpty();
    }

    /** Writes what is in memory. The file of rows stays open for more. */
    void spill() throws IOException {
        if (!deleted.isEmpty()) {
            endFile();
            EqualityDeleteWriter<Record> keys =
                    factory.newEqualityDeleteWriter(names.newOutputFile(), table.spec(), null);
            try (keys) {
                Record record = GenericRecord.create(keySchema);
                for (List<Object> values : deleted) {
                    IntStream.range(0, key.length).forEach(at -> record.set(at, values.get(at)));
                    keys.write(record);
                }
            }
            steps.add(ContentFileParser.toJson(keys.toDeleteFile(), table.spec()));
            deleted.clear();
        }
        for (Record record : rows.values()) {
            file = file == null ? factory.newDataWriter(names.newOutputFile(), table.spec(), null) : file;
            file.write(record);
        }
        rows.clear();
        if (file != null && file.length() >= FILE_BYTES) {
            endFile();
        }
    }

    void endFile() throws IOException {
        DataWriter<Record> ended = file;
        file = null;
        if (ended != null) {
            ended.close();
            steps.add(ContentFileParser.toJson(ended.toDataFile(), table.spec()));
        }
    }

    /** One line for each step since the last call; empty if there was none. */
    String takeSteps() {
        String lines = String.join("\n", steps);
        steps.clear();
        return lines;
    }

    /** Commits such steps, unless the table shows by a property that it has them. */
    static void commit(TableAccess access, Table table, String lines, String property, String commit) {
        if (commit.equals(table.properties().get(property))) {
            return;
        }
        Transaction transaction = table.newTransaction();
        RowDelta delta = null;
        for (String line : lines.lines().toList()) {
            ContentFile<?> file = line.equals(EMPTYING)
                    ? null
                    : JsonUtil.parse(line, node -> ContentFileParser.fromJson(node, table.specs()));
            if (delta != null && (file == null || file.content() != FileContent.DATA)) {
                commit(delta, access);
                delta = null;
            }
            if (file == null) {
                commit(transaction.newDelete().deleteFromRowFilter(Expressions.alwaysTrue()), access);
            } else {
                delta = delta == null ? transaction.newRowDelta() : delta;
                delta = file.content() == FileContent.DATA
                        ? delta.addRows((DataFile) file)
                        : delta.addDeletes((DeleteFile) file);
            }
        }
        // The commit of an earlier run may still be on its way. A last snapshot names it, also if it only empties the
        // table.
        RowDelta last = delta == null ? transaction.newRowDelta() : delta;
        last.set(property, commit);
        last.validateWith(earlier -> StreamSupport.stream(earlier.spliterator(), false)
                .noneMatch(snapshot -> commit.equals(snapshot.summary().get(property))));
        commit(last, access);
        transaction.updateProperties().set(property, commit).commit();
        transaction.commitTransaction();
    }

    private static void commit(SnapshotUpdate<?> update, TableAccess access) {
        update.scanManifestsWith(access.ownThread);
        update.writeManifestsWith(access.ownThread, 1);
        update.commit();
    }
}
