package io.dataxosgi.plugin.iceberg;

import io.dataxosgi.kit.file.filter.Condition;
import io.dataxosgi.kit.file.keys.CatalogKeys;
import io.dataxosgi.kit.file.keys.Names;
import io.dataxosgi.kit.file.keys.PartitionKeys;
import io.dataxosgi.kit.file.partition.RowShape;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.row.Schema.Column;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.ScanTaskParser;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.SnapshotUtil;
import org.osgi.service.component.annotations.Component;

/** Reads one snapshot of an Iceberg table. Its splits name the files, so a resumed load reads the same rows. */
@Component(service = Reader.class)
@DataxPlugin("icebergreader")
public final class IcebergReader implements Reader {
    private static final Parameter<Long> SNAPSHOT = Parameter.longInteger(
                    "snapshotId", "The snapshot to read. By default the current one.", Long.MIN_VALUE, Long.MAX_VALUE)
            .selection();
    private static final String PARTS = "parts";
    private static final String SCHEMA = "schemaId";
    private static final long PART_SIZE = 32 << 20;

    @Override
    public PluginSpec spec() {
        return PluginSpec.of("Reads an Iceberg table, through a REST catalog or Hive's metastore.")
                .with(TableAccess.PARAMETERS)
                .with(List.of(CatalogKeys.READ_COLUMNS, PartitionKeys.WHERE, SNAPSHOT));
    }

    @Override
    public List<Parameter<?>> uses(Config config, Context context) {
        return CatalogKeys.ofStore(config, context);
    }

    @Override
    public void validate(Config config, Validation validation) {
        TableAccess.validate(config, validation);
        Condition.in(config);
    }

    static Types.NestedField field(Schema schema, String name) {
        List<String> names =
                schema.columns().stream().map(Types.NestedField::name).toList();
        int index = Names.indexOf(name, names);
        if (index < 0) {
            throw new JobException("the table has no column " + name + ", only " + String.join(", ", names)
                    + "; correct it in column or where");
        }
        return schema.columns().get(index);
    }

    /** The columns to read, with those that only {@code where} needs at the end. */
    private record Selection(RowShape shape, List<Types.NestedField> fields) {
        static Selection of(Schema schema, Config config) {
            RowShape shape = new RowShape(config, List.of(), Condition.in(config));
            return new Selection(
                    shape,
                    RowShape.readsAll(config)
                            ? schema.columns()
                            : Names.entries(shape.forFormat(), CatalogKeys.READ_COLUMNS.name()).stream()
                                    .map(entry -> field(schema, Names.of(entry)))
                                    .toList());
        }

        List<io.dataxosgi.spi.row.Schema> read() {
            return List.of(new io.dataxosgi.spi.row.Schema(
                    "", fields.stream().map(IcebergTypes::describe).toList(), List.of()));
        }
    }

    @Override
    public Job job(Config config, JobContext context) throws IOException {
        try (TableAccess access = new TableAccess(config, context)) {
            Table table = access.load();
            TableScan snapshot = access.call(
                    "read",
                    () -> config.has(SNAPSHOT) ? table.newScan().useSnapshot(config.get(SNAPSHOT)) : table.newScan());
            Schema schema = config.has(SNAPSHOT) ? SnapshotUtil.schemaFor(table, config.get(SNAPSHOT)) : table.schema();
            Selection selection = Selection.of(schema, config);
            TableScan scan = Condition.in(config)
                    .map(where -> snapshot.filter(new ScanFilter(schema, context).of(where, false)))
                    .orElse(snapshot);
            List<FileScanTask> parts =
                    new DataFileReader(access, table, schema).plan(scan.ignoreResiduals(), PART_SIZE);
            List<Column> columns =
                    selection.shape.schemas(selection.read()).get(0).columns();
            return new Job() {
                @Override
                public List<io.dataxosgi.spi.row.Schema> schemas() {
                    return List.of(new io.dataxosgi.spi.row.Schema(
                            "", config.get(TableAccess.TABLE).replaceFirst(".*\\.", ""), columns, List.of()));
                }

                @Override
                public List<Split> split(int advice) {
                    return divide(
                            parts,
                            context.writerNeedsWholeSources() ? 1 : advice,
                            State.EMPTY.with(SCHEMA, schema.schemaId()));
                }
            };
        }
    }

    /** Runs of files with about as many bytes each. */
    private static List<Split> divide(List<FileScanTask> parts, int count, State shared) {
        long share = parts.stream().mapToLong(FileScanTask::length).sum() / count + 1;
        List<Split> splits = new ArrayList<>();
        List<String> run = new ArrayList<>();
        long bytes = 0;
        for (FileScanTask part : parts) {
            if (bytes > 0 && bytes + part.length() / 2 > share) {
                splits.add(Split.of(shared.with(PARTS, run)).weighing(bytes));
                run.clear();
                bytes = 0;
            }
            run.add(ScanTaskParser.toJson(part));
            bytes += part.length();
        }
        splits.add(Split.of(shared.with(PARTS, run)).weighing(bytes));
        return splits;
    }

    @Override
    public Task task(Config config, State split, TaskContext context) {
        return out -> {
            try (TableAccess access = new TableAccess(config, context)) {
                Table table = access.load();
                Schema schema = table.schemas().get((int) split.number(SCHEMA));
                if (schema == null) {
                    throw config.error(
                            TableAccess.TABLE,
                            "the table was made anew since the load began; run the job with --restart");
                }
                Selection selection = Selection.of(schema, config);
                if (Condition.in(config).isPresent()) {
                    out.edit(selection.shape.edit(selection.shape.state(selection.read()), Map.of(), context));
                }
                List<String> parts = split.list(PARTS, String.class);
                for (int index = 0; index < parts.size(); index++) {
                    if (index > 0 && out.wantsMark()) {
                        out.mark(split.with(PARTS, parts.subList(index, parts.size())));
                    }
                    new DataFileReader(access, table, schema)
                            .read(ScanTaskParser.fromJson(parts.get(index), true), selection.fields, out);
                    out.progress((index + 1.0) / parts.size());
                }
            }
        };
    }
}
