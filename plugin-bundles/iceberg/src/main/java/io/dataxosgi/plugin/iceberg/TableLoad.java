package io.dataxosgi.plugin.iceberg;

import static java.util.Objects.requireNonNullElse;

import io.dataxosgi.kit.file.FileUri;
import io.dataxosgi.kit.file.keys.CatalogKeys;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.Schema.Column;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.ReplacePartitions;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.Table;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.expressions.Expressions;

/** The writer's part of a job. The commit also notes the load in the table, so that a repeat after a crash adds nothing. */
final class TableLoad implements Writer.Job {
    private static final Pattern TRANSFORM =
            Pattern.compile("(?i)(year|month|day|hour)s?\\((.+)\\)|(bucket|truncate)\\((\\d{1,9}), ?(.+)\\)");

    private final Config config;
    private final JobContext context;
    private final TableAccess access;
    private final String mode;
    private final boolean missing;
    private TableLayout layout;
    private boolean mayHaveCommitted;

    TableLoad(Config config, JobContext context) throws IOException {
        this.config = config;
        this.context = context;
        this.access = new TableAccess(config, context);
        this.mode = config.get(CatalogKeys.WRITE_MODE);
        try (access) {
            Optional<Table> table = access.find();
            missing = table.isEmpty();
            Schema schema = table.map(Table::schema).orElseGet(this::newSchema);
            layout = TableLayout.of(schema, table.map(Table::spec).orElseGet(() -> newSpec(schema)), config, context);
            table.ifPresent(found ->
                    CatalogKeys.checkStore(FileUri.ofLocation(found.location()).scheme(), config));
            // Files of an earlier way to partition would stay beside the new ones.
            if (mode.equals("replacePartitions")
                    && (layout.spec().isUnpartitioned()
                            || table.filter(this::hasOtherPartitions).isPresent())) {
                throw config.error(
                        CatalogKeys.WRITE_MODE,
                        "the table has no partitions, or has files that are partitioned in another way; use replace or append");
            }
        }
    }

    private boolean hasOtherPartitions(Table table) {
        return table.currentSnapshot() != null
                && access.call("read", () -> table.currentSnapshot().dataManifests(table.io())).stream()
                        .anyMatch(manifest ->
                                manifest.partitionSpecId() != table.spec().specId()
                                        && (manifest.hasAddedFiles() || manifest.hasExistingFiles()));
    }

    private Schema newSchema() {
        if (!config.get(IcebergWriter.CREATE_TABLE)) {
            throw config.error(
                    TableAccess.TABLE,
                    "the catalog has no table " + config.get(TableAccess.TABLE)
                            + "; check the name, or set \"createTable\": true");
        }
        List<Column> source = TableLayout.sourceColumns(config, context);
        List<String> listed = config.get(CatalogKeys.WRITTEN_COLUMNS);
        List<String> names = listed.size() == source.size() && !listed.contains("*")
                ? listed
                : source.stream().map(Column::name).toList();
        if (names.isEmpty() || names.contains("") || Set.copyOf(names).size() < names.size()) {
            throw config.error(
                    IcebergWriter.CREATE_TABLE,
                    "the source's columns are not known, or have no distinct names; list them in the reader, or create the table first");
        }
        return IcebergTypes.holding(names, source);
    }

    private PartitionSpec newSpec(Schema schema) {
        PartitionSpec.Builder spec = PartitionSpec.builderFor(schema).caseSensitive(false);
        for (String text : config.get(IcebergWriter.PARTITION_BY)) {
            Matcher call = TRANSFORM.matcher(text);
            try {
                switch (call.matches()
                        ? requireNonNullElse(call.group(1), call.group(3)).toLowerCase(Locale.ROOT)
                        : "") {
                    case "year" -> spec.year(call.group(2));
                    case "month" -> spec.month(call.group(2));
                    case "day" -> spec.day(call.group(2));
                    case "hour" -> spec.hour(call.group(2));
                    case "bucket" -> spec.bucket(call.group(5), Integer.parseInt(call.group(4)));
                    case "truncate" -> spec.truncate(call.group(5), Integer.parseInt(call.group(4)));
                    default -> spec.identity(text);
                }
                spec.build();
            } catch (IllegalArgumentException | ValidationException e) {
                throw config.error(
                        IcebergWriter.PARTITION_BY, "cannot partition by " + text + ": " + e.getMessage(), e);
            }
        }
        return spec.build();
    }

    @Override
    public Writer.Delivery delivery() {
        return Writer.Delivery.STAGED;
    }

    @Override
    public boolean prefersFewTasks() {
        return true;
    }

    @Override
    public boolean clearsTarget() {
        return mode.equals("replace");
    }

    @Override
    public boolean holdsAtLeast(String name, long rows) throws IOException {
        try (access) {
            Optional<Snapshot> current = access.find().map(Table::currentSnapshot);
            return Long.parseLong(current.map(snapshot -> snapshot.summary().getOrDefault("total-records", "" + rows))
                            .orElse("0"))
                    >= rows;
        }
    }

    @Override
    public void prepare() throws IOException {
        try (access) {
            if (missing) {
                Table table = access.create(layout.schema(), layout.spec());
                layout = TableLayout.of(table.schema(), table.spec(), config, context);
            }
        }
    }

    @Override
    public List<Split> split(List<Split> sources) {
        return layout.splits(sources.size());
    }

    @Override
    public void commit(List<State> receipts) throws IOException {
        String key = "datax.load." + context.jobId();
        try (access) {
            Table table = access.load();
            List<DataFile> files = receipts.stream()
                    .flatMap(receipt -> DataFileWriter.filesIn(receipt, table).stream())
                    .toList();
            if (context.loadId().equals(table.properties().get(key)) || (files.isEmpty() && !clearsTarget())) {
                return;
            }
            if (context.isResumed()) {
                files.forEach(file -> access.call(
                        "commit to",
                        () -> access.files.newInputFile(file.location()).getLength()));
            }
            mayHaveCommitted = true;
            access.call("commit to", () -> {
                Transaction transaction = table.newTransaction();
                SnapshotUpdate<?> update = update(transaction, files);
                update.set(key, context.loadId());
                update.scanManifestsWith(access.ownThread);
                update.writeManifestsWith(access.ownThread, 1);
                // The commit of a run that was killed may still be on its way, and this one is tried again after it.
                update.validateWith(earlier -> StreamSupport.stream(earlier.spliterator(), false)
                        .noneMatch(snapshot ->
                                context.loadId().equals(snapshot.summary().get(key))));
                update.commit();
                transaction.updateProperties().set(key, context.loadId()).commit();
                transaction.commitTransaction();
                return table;
            });
            context.note("Rows are in " + files.size() + (files.size() == 1 ? " new file of " : " new files of ")
                    + config.get(TableAccess.TABLE));
        }
    }

    private SnapshotUpdate<?> update(Transaction transaction, List<DataFile> files) {
        if (mode.equals("append")) {
            AppendFiles append = transaction.newAppend();
            files.forEach(append::appendFile);
            return append;
        }
        if (mode.equals("replacePartitions")) {
            ReplacePartitions replacement = transaction.newReplacePartitions();
            files.forEach(replacement::addFile);
            return replacement;
        }
        OverwriteFiles overwrite = transaction.newOverwrite().overwriteByRowFilter(Expressions.alwaysTrue());
        files.forEach(overwrite::addFile);
        return overwrite;
    }

    /** A resumed load may have committed in an earlier run, so only a first one removes its files. */
    @Override
    public void abort() throws IOException {
        if (mayHaveCommitted) {
            throw config.error(
                    TableAccess.TABLE, "the catalog may have taken the commit; run the job again to finish it");
        }
        try (access) {
            for (String location : context.isResumed()
                    ? List.<String>of()
                    : context.messages().getOrDefault(DataFileWriter.FILES, List.of())) {
                access.files.deleteFile(location);
            }
        }
    }
}
