package io.dataxosgi.plugin.iceberg;

import io.dataxosgi.spi.row.RowSender;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.data.BaseDeleteLoader;
import org.apache.iceberg.data.DeleteFilter;
import org.apache.iceberg.data.DeleteLoader;
import org.apache.iceberg.data.GenericDeleteFilter;
import org.apache.iceberg.data.IdentityPartitionConverters;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.formats.FormatModelRegistry;
import org.apache.iceberg.formats.ReadBuilder;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.PartitionUtil;

/** Reads the part of a data file that a scan has planned, without the rows that its delete files remove. */
record DataFileReader(TableAccess access, Table table, Schema schema) {
    /** Sends the given columns of each row. */
    void read(FileScanTask task, List<Types.NestedField> columns, RowSender out) {
        String location = task.file().location();
        access.call("read " + location + " of", () -> {
            DeleteFilter<Record> deletes =
                    new GenericDeleteFilter(
                            access.files,
                            task,
                            schema,
                            new Schema(columns.stream().distinct().toList())) {
                        @Override
                        protected DeleteLoader newDeleteLoader() {
                            return new BaseDeleteLoader(access.files::newInputFile, access.ownThread);
                        }
                    };
            ReadBuilder<Record, ?> file = FormatModelRegistry.<Record, Object>readBuilder(
                            task.file().format(), Record.class, access.files.newInputFile(location))
                    .project(deletes.requiredSchema())
                    .idToConstant(PartitionUtil.constantsMap(task, IdentityPartitionConverters::convertConstant))
                    .split(task.start(), task.length());
            // Files that were taken over from Hive have names, and no ids.
            Optional.ofNullable(table.properties().get(TableProperties.DEFAULT_NAME_MAPPING))
                    .map(NameMappingParser::fromJson)
                    .ifPresent(file::withNameMapping);
            List<Integer> ids = deletes.requiredSchema().columns().stream()
                    .map(Types.NestedField::fieldId)
                    .toList();
            int[] fields = columns.stream()
                    .mapToInt(column -> ids.indexOf(column.fieldId()))
                    .toArray();
            RecordSender sender = new RecordSender(out);
            out.source(location);
            try (CloseableIterable<Record> records = deletes.filter(file.build())) {
                for (Record record : records) {
                    sender.send(record, fields);
                }
            }
            return location;
        });
    }

    /** The parts of the files of a scan, each of about a row group or more. */
    List<FileScanTask> plan(TableScan scan, long partSize) {
        return access.call("list the files of", () -> {
            List<FileScanTask> tasks = new ArrayList<>();
            try (CloseableIterable<FileScanTask> files =
                    scan.planWith(access.ownThread).planFiles()) {
                for (FileScanTask file : files) {
                    (file.length() > partSize ? file.split(partSize) : List.of(file)).forEach(tasks::add);
                }
            }
            return tasks;
        });
    }
}
