package io.dataxosgi.plugin.iceberg;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.file.ChangeLogSink;
import io.dataxosgi.kit.file.keys.CatalogKeys;
import io.dataxosgi.spi.change.ChangeBatch;
import io.dataxosgi.spi.change.ChangeContext;
import io.dataxosgi.spi.change.ChangeSink;
import io.dataxosgi.spi.change.Progress;
import io.dataxosgi.spi.change.SourceTable;
import io.dataxosgi.spi.change.Survey;
import io.dataxosgi.spi.change.TakenOverException;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableUtil;
import org.apache.iceberg.UpdateProperties;
import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * Applies a stream to Iceberg tables. A catalog commits one table at a time, so a commit is first stored, with its files and the
 * position, in the properties of an empty table of the job's own. The tables get it after that, if need be from the next run.
 */
final class IcebergSink implements ChangeSink {
    private static final String FORMAT = "1";
    private static final String OWN = "datax.stream.";
    private static final String STEPS = OWN + "steps.";
    private static final long MOST_BYTES =
            Math.min(16 << 20, Runtime.getRuntime().maxMemory() / 32);

    private final Config config;
    private final ChangeContext context;
    private final TableAccess ledger;
    private final Map<String, TableChanges> tables = new HashMap<>();
    private Map<String, String> stored = Map.of();
    private @Nullable TableChanges writing;
    private boolean keyed;
    private long bytes;
    private long commits;

    IcebergSink(Config config, ChangeContext context) {
        this.config = config;
        this.context = context;
        String template = config.get(TableAccess.TABLE);
        String namespace = template.substring(0, template.lastIndexOf('.') + 1);
        if (namespace.contains("{")
                || !config.get(CatalogKeys.WRITE_MODE).equals("append")
                || !config.get(CatalogKeys.WRITTEN_COLUMNS).isEmpty()
                || !config.get(IcebergWriter.PARTITION_BY).isEmpty()) {
            throw config.error(
                    TableAccess.TABLE,
                    "a stream writes unpartitioned tables of one namespace; write a name such as lake.{schema}_{table} and \"writeMode\": \"append\", and leave out column and partitionBy");
        }
        this.ledger = accessTo(namespace + "datax_stream_" + context.jobId());
    }

    private TableAccess accessTo(String table) {
        return new TableAccess(config.with(Map.of(TableAccess.TABLE.name(), table)), context);
    }

    @Override
    public Form form() {
        return Form.WHOLE_ROWS;
    }

    @Override
    public Duration commitInterval() {
        return Duration.ofSeconds(config.get(ChangeLogSink.COMMIT_SECONDS));
    }

    private static Map<String, String> ownOf(Table table) {
        Map<String, String> own = new HashMap<>(table.properties());
        own.keySet().removeIf(key -> !key.startsWith(OWN));
        return own;
    }

    @Override
    public Optional<Progress> resume() throws IOException {
        try (ledger) {
            stored = ledger.find().map(IcebergSink::ownOf).orElse(Map.of());
        }
        if (stored.isEmpty()) {
            return Optional.empty();
        }
        if (!FORMAT.equals(stored.get(OWN + "format"))) {
            throw config.error(
                    TableAccess.TABLE,
                    "the stream's position is of a later format than " + FORMAT + "; deploy the version that wrote it");
        }
        if (!context.isDryRun()) {
            commitTables(true);
        }
        return Optional.of(
                new Progress(requireNonNull(stored.get(OWN + "point")), requireNonNull(stored.get(OWN + "tables"))));
    }

    /** The property by which a table is this stream's. It names the last commit that the table has. */
    private String mark() {
        return OWN + context.jobId();
    }

    private boolean isOwn(Table table) {
        return table.properties().containsKey(mark());
    }

    /** A table that was dropped or replaced since the last run is left to {@link #check}, so that it can be copied afresh. */
    private void commitTables(boolean ofEarlierRun) throws IOException {
        for (Map.Entry<String, String> steps : stored.entrySet()) {
            if (steps.getKey().startsWith(STEPS)) {
                String name = steps.getKey().substring(STEPS.length());
                try (TableAccess access = accessTo(name)) {
                    Optional<Table> table = access.find().filter(this::isOwn);
                    if (table.isPresent()) {
                        access.call("commit to", () -> {
                            TableChanges.commit(
                                    access,
                                    table.get(),
                                    steps.getValue(),
                                    mark(),
                                    requireNonNull(stored.get(OWN + "commit")));
                            return access;
                        });
                    } else if (!ofEarlierRun) {
                        throw config.error(
                                TableAccess.TABLE,
                                name + " was dropped or replaced under the stream; copy it afresh with --recopy");
                    }
                }
            }
        }
    }

    @Override
    public void prepare(Survey survey, Progress progress) throws IOException {
        if (survey.flow() == Survey.Flow.UPSERTS) {
            throw config.error(
                    TableAccess.TABLE,
                    "Debezium's envelope names no key to replace rows by; write it to a database, or to a change log");
        }
        keyed = survey.flow() == Survey.Flow.CHANGES;
        // Hive's metastore takes names that differ only in case for the same.
        boolean folds = config.get(TableAccess.URI).startsWith("thrift:");
        Map<String, String> names = SourceTable.named(
                survey.tables(),
                config.get(TableAccess.TABLE),
                name -> (folds ? name.toLowerCase(Locale.ROOT) : name).replace('.', '_'));
        for (SourceTable source : survey.tables()) {
            try (TableAccess access =
                    accessTo(requireNonNull(names.get(source.schema().table())))) {
                check(source, access);
            }
        }
        if (context.isDryRun()) {
            return;
        }
        commit(progress);
        for (SourceTable source : survey.tables()) {
            try (TableAccess access =
                    accessTo(requireNonNull(names.get(source.schema().table())))) {
                List<String> columns = source.schema().columns().stream()
                        .map(column -> column.name())
                        .toList();
                Schema wanted = IcebergTypes.holding(columns, source.schema().columns());
                Table table = access.find().orElseGet(() -> access.create(wanted, PartitionSpec.unpartitioned()));
                access.call("alter", () -> {
                    if (!isOwn(table)) {
                        table.updateProperties().set(mark(), "none").commit();
                    }
                    return reshape(table, wanted, source.start());
                });
                tables.put(
                        source.schema().table(),
                        new TableChanges(access, table, columns, source.schema().key(), context));
            }
        }
    }

    private void check(SourceTable source, TableAccess access) {
        Optional<Table> table = access.find();
        String name = access.config.get(TableAccess.TABLE);
        String problem = keyed ? problemOfKey(source) : "";
        if (problem.isEmpty()) {
            problem = table.isPresent() ? problemOf(table.get(), name, source) : problemOfMissing(name, source);
        }
        if (!problem.isEmpty()) {
            throw config.error(TableAccess.TABLE, problem);
        }
    }

    private static String problemOfKey(SourceTable source) {
        List<String> key = source.schema().key();
        if (key.isEmpty()) {
            return source.schema().name()
                    + " has no key, by which Iceberg could delete one of its rows; give it one, or leave it out";
        }
        return source.schema().columns().stream()
                .filter(column ->
                        key.contains(column.name()) && (column.kind() == Kind.FLOAT || column.kind() == Kind.DOUBLE))
                .findFirst()
                .map(column -> source.schema().name() + " has the floating-point column " + column.name()
                        + " in its key, by which Iceberg deletes no rows; give it another key, or leave it out")
                .orElse("");
    }

    /** Whether the table must have the rows of earlier commits. */
    private boolean goesOn(SourceTable source) {
        return keyed && (source.start() == SourceTable.Start.GOES_ON || source.start() == SourceTable.Start.EXTENDED);
    }

    private static String recopying(SourceTable source) {
        return "; copy it afresh with --recopy " + source.schema().name();
    }

    private String problemOfMissing(String name, SourceTable source) {
        if (goesOn(source)) {
            return name + " is gone" + recopying(source);
        }
        return config.get(IcebergWriter.CREATE_TABLE)
                ? ""
                : "the catalog has no table " + name + "; check the name, or set \"createTable\": true";
    }

    private String problemOf(Table table, String name, SourceTable source) {
        if (!table.spec().fields().isEmpty() || (keyed && TableUtil.formatVersion(table) < 2)) {
            return name + " is partitioned, or of format version 1; let the stream create a table of its own";
        }
        if (keyed && table.currentSnapshot() != null && (source.start() == SourceTable.Start.NEW || !isOwn(table))) {
            return name + " has rows that are not this mirror's; drop it, or choose another name";
        }
        if (keyed && !isOwn(table) && !ownOf(table).isEmpty()) {
            return name + " belongs to another mirror; drop it, or choose another name";
        }
        if (!goesOn(source)) {
            return "";
        }
        if (!isOwn(table)) {
            return name + " is another table than this mirror wrote" + recopying(source);
        }
        return source.schema().columns().stream()
                .filter(column -> source.start() == SourceTable.Start.GOES_ON
                        && table.schema().asStruct().field(column.name()) == null)
                .findFirst()
                .map(column -> name + " has lost the column " + column.name() + recopying(source))
                .orElse("");
    }

    /** A column whose type Iceberg cannot widen is made anew, if its rows come again anyway. */
    private static Table reshape(Table table, Schema wanted, SourceTable.Start start) {
        boolean copied = start == SourceTable.Start.REBUILT || start == SourceTable.Start.REFILLED;
        UpdateSchema update = table.updateSchema();
        for (Types.NestedField field : wanted.columns()) {
            Types.NestedField old = table.schema().asStruct().field(field.name());
            if (old == null) {
                update.addColumn(null, field.name(), field.type());
            } else if (start != SourceTable.Start.GOES_ON && !old.type().equals(field.type())) {
                if (TypeUtil.isPromotionAllowed(old.type(), field.type().asPrimitiveType())) {
                    update.updateColumn(field.name(), field.type().asPrimitiveType());
                } else if (copied) {
                    update.deleteColumn(field.name()).addColumn(null, field.name(), field.type());
                }
            }
        }
        table.schema().columns().stream()
                .filter(old ->
                        start == SourceTable.Start.REBUILT && wanted.asStruct().field(old.name()) == null)
                .forEach(old -> update.deleteColumn(old.name()));
        if (!update.apply().sameSchema(table.schema())) {
            update.commit();
        }
        return table;
    }

    @Override
    public void write(ChangeBatch batch) {
        for (int at = 0; at < batch.rows().size(); at++) {
            TableChanges table = requireNonNull(tables.get(batch.change(at).table()));
            Row row = batch.rows().row(at);
            try {
                switch (batch.change(at).operation()) {
                    case BEFORE_UPDATE, DELETE -> table.remove(row);
                    case TRUNCATE ->
                        table.access.call("write to", () -> {
                            table.empty();
                            return table;
                        });
                    default -> table.add(row);
                }
            } catch (DataException e) {
                context.reject(row, e);
            }
        }
        bytes += batch.rows().memorySize();
        if (bytes >= MOST_BYTES) {
            spill();
        }
    }

    /** Only one file is open at a time, as each has buffers of its own. */
    private void spill() {
        for (TableChanges table : tables.values()) {
            if (table.hasRows()) {
                if (!table.equals(writing)) {
                    endFile();
                }
                writing = table;
                table.access.call("write to", () -> {
                    table.spill();
                    return table;
                });
            }
        }
        bytes = 0;
    }

    private void endFile() {
        TableChanges table = writing;
        writing = null;
        if (table != null) {
            table.access.call("write to", () -> {
                try (TableAccess closed = table.access) {
                    table.endFile();
                }
                return table;
            });
        }
    }

    @Override
    public void flush() {
        spill();
        endFile();
    }

    @Override
    public void commit(Progress progress) throws IOException {
        Map<String, String> next = new HashMap<>(Map.of(
                OWN + "format",
                FORMAT,
                OWN + "commit",
                context.runId() + "/" + context.attempt() + "/" + ++commits,
                OWN + "point",
                progress.point(),
                OWN + "tables",
                progress.tables()));
        tables.values()
                .forEach(table -> next.put(STEPS + table.access.config.get(TableAccess.TABLE), table.takeSteps()));
        next.values().removeIf(String::isEmpty);
        try (ledger) {
            Table table = ledger.find()
                    .orElseGet(() -> ledger.create(
                            new Schema(Types.NestedField.optional(1, "nothing", Types.BooleanType.get())),
                            PartitionSpec.unpartitioned()));
            if (!ownOf(table).equals(stored)) {
                throw new TakenOverException(table.name());
            }
            UpdateProperties update = table.updateProperties()
                    .set("write.metadata.delete-after-commit.enabled", "true")
                    .set("write.metadata.previous-versions-max", "1");
            stored.keySet().stream().filter(key -> !next.containsKey(key)).forEach(update::remove);
            next.forEach(update::set);
            ledger.call("commit to", () -> {
                update.commit();
                return table;
            });
        }
        stored = next;
        commitTables(false);
    }

    /** Not every catalog lets a table be dropped. */
    @Override
    public void drop() throws IOException {
        if (resume().isPresent()) {
            try (ledger) {
                UpdateProperties update = ledger.load().updateProperties();
                stored.keySet().forEach(update::remove);
                ledger.call("commit to", () -> {
                    update.commit();
                    return update;
                });
            }
            context.note(
                    "The table " + ledger.config.get(TableAccess.TABLE) + " is of no more use, and can be dropped");
        }
    }

    /** Files that no commit names are in no snapshot. */
    @Override
    public void close() {
        endFile();
    }
}
