package io.dataxosgi.plugin.hive;

import static java.util.Objects.requireNonNullElse;

import io.dataxosgi.kit.file.AbstractFileWriter;
import io.dataxosgi.kit.file.Destination;
import io.dataxosgi.kit.file.FileUri;
import io.dataxosgi.kit.file.NameStyle;
import io.dataxosgi.kit.file.keys.CatalogKeys;
import io.dataxosgi.kit.file.keys.HiveKeys;
import io.dataxosgi.kit.file.keys.Names;
import io.dataxosgi.kit.file.keys.PartitionKeys;
import io.dataxosgi.kit.file.partition.PartitionColumn;
import io.dataxosgi.kit.file.partition.PartitionPath;
import io.dataxosgi.kit.file.partition.Partitioning;
import io.dataxosgi.kit.metastore.Metastore;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.metastore.api.AddPartitionsRequest;
import org.apache.hadoop.hive.metastore.api.EnvironmentContext;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;

/** Writes the files of one table, with parameters that are made from its description, and registers their partitions. */
final class TableFileWriter extends AbstractFileWriter {
    private final HiveTable table;
    final Config keys;

    TableFileWriter(HiveTable table) {
        super(HiveTable.TABLE, FileUri.FILE_FORMAT);
        this.table = table;
        this.keys = table.config().with(new TableStorage(table, table.stored().getSd()).forWriter());
        if (table.partitionKeys().isEmpty() && keys.get(CatalogKeys.WRITE_MODE).equals("replacePartitions")) {
            throw table.refusal("has no partitions; to replace all of its rows, use replace");
        }
    }

    @Override
    public PluginSpec spec() {
        return new HiveWriter().spec();
    }

    @Override
    protected String scheme(Config config) {
        return table.location().scheme();
    }

    @Override
    protected String authority(Config config) {
        return table.location().authority();
    }

    @Override
    protected String folderPath(Config config, Context context) {
        return table.location().path();
    }

    /** Hive tells the compression of text by the extension, and takes only {@code .avro} for Avro. */
    @Override
    protected Destination destination(Config config) {
        String format = formatName(config);
        String suffix = format.equals("hivetext")
                ? Map.of("gzip", ".gz", "bzip2", ".bz2").getOrDefault(HiveKeys.codec(config), "")
                : "." + format;
        return new Destination(
                HiveTable.TABLE,
                "part",
                "unique",
                NameStyle.ending(suffix, false),
                HiveTable.namesOf(table.partitionKeys()),
                PartitionKeys.maxFileSize(config));
    }

    @Override
    protected Optional<Partitioning> partitioning(Config config, List<String> sourceNames) {
        Map<String, String> fixed = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        ((Map<?, ?>) config.find(HiveWriter.PARTITION).orElse(Map.of()))
                .forEach((name, value) -> fixed.put(name.toString(), String.valueOf(value)));
        List<String> keyNames = HiveTable.namesOf(table.partitionKeys());
        if (fixed.keySet().stream().anyMatch(name -> Names.indexOf(name, keyNames) < 0)) {
            throw config.error(
                    HiveWriter.PARTITION,
                    "the table is partitioned by " + (keyNames.isEmpty() ? "nothing" : String.join(", ", keyNames)));
        }
        List<String> names = new ArrayList<>(HiveTable.namesOf(table.columns()));
        keyNames.stream().filter(name -> !fixed.containsKey(name)).forEach(names::add);
        List<Integer> places = CatalogKeys.placesInRows(names, sourceNames, table.config());
        List<Partitioning.Level> levels = new ArrayList<>();
        for (FieldSchema key : table.partitionKeys()) {
            String value = fixed.get(key.getName());
            int cell = value == null ? places.get(names.indexOf(key.getName())) : -1;
            if (cell < 0
                    && (value == null || !new PartitionColumn(key.getName(), HiveTable.kindOf(key)).holds(value))) {
                throw config.error(
                        HiveWriter.PARTITION,
                        "give " + key.getName() + " a value of the type " + key.getType()
                                + " here, or list it in column");
            }
            levels.add(
                    new Partitioning.Level(key.getName(), cell, HiveTable.kindOf(key), requireNonNullElse(value, "")));
        }
        return Optional.of(
                new Partitioning(levels, places.subList(0, table.columns().size()), Collections.max(places) + 1));
    }

    /** Hive would not look for the files of a partition that is kept elsewhere or otherwise. */
    @Override
    protected void beforePublishing(Set<String> folders, Config config, JobContext context) {
        Map<String, Object> storage = new TableStorage(table, table.stored().getSd()).forReader();
        try (Metastore metastore = HiveTable.metastore(config, context)) {
            for (Partition partition : table.partitions(namesOf(folders), metastore)) {
                if (!FileUri.ofLocation(partition.getSd().getLocation())
                                .equals(FileUri.ofLocation(locationOf(table.foldersOf(partition))))
                        || !new TableStorage(table, partition.getSd())
                                .forReader()
                                .equals(storage)) {
                    throw table.refusal("has the partition " + table.foldersOf(partition)
                            + " in a folder or a format of its own; drop it in Hive, and run the job again");
                }
            }
        }
    }

    private static List<String> namesOf(Set<String> folders) {
        return folders.stream()
                .filter(name -> !name.isEmpty())
                .map(name -> name.substring(0, name.length() - 1))
                .sorted()
                .toList();
    }

    private String locationOf(String name) {
        return table.stored().getSd().getLocation().replaceFirst("/*$", "/") + name;
    }

    @Override
    protected void afterPublishing(Set<String> folders, Config config, JobContext context) {
        List<String> written = namesOf(folders);
        try (Metastore metastore = HiveTable.metastore(config, context)) {
            List<Partition> existing = table.partitions(written, metastore);
            Set<String> known = existing.stream().map(table::foldersOf).collect(Collectors.toSet());
            for (List<Partition> added : HiveTable.inParts(written.stream()
                    .filter(name -> !known.contains(name))
                    .map(this::newPartition)
                    .toList())) {
                AddPartitionsRequest request = new AddPartitionsRequest(table.database(), table.name(), added, true);
                request.setNeedResult(false);
                metastore.call("register the new partitions", client -> client.add_partitions_req(request));
            }
            forgetStatistics(existing, metastore);
            if (config.get(CatalogKeys.WRITE_MODE).equals("replace")
                    && !table.partitionKeys().isEmpty()) {
                for (String name : table.partitionNames(metastore).stream()
                        .filter(old -> !folders.contains(old + "/"))
                        .toList()) {
                    metastore.call(
                            "drop the partition " + name,
                            client -> client.drop_partition_by_name(table.database(), table.name(), name, false));
                }
            }
        }
    }

    private Partition newPartition(String name) {
        Partition partition = new Partition();
        partition.setDbName(table.database());
        partition.setTableName(table.name());
        partition.setValues(PartitionPath.valuesAbove(name + "/file").values().stream()
                .map(value -> requireNonNullElse(value, PartitionPath.NULL))
                .toList());
        partition.setSd(table.stored().getSd().deepCopy());
        partition.getSd().setLocation(locationOf(name));
        partition.setParameters(new HashMap<>());
        return partition;
    }

    /** Hive would answer {@code count(*)} from them. */
    private void forgetStatistics(List<Partition> partitions, Metastore metastore) {
        Table current =
                metastore.call("look up the table", client -> Metastore.table(client, table.database(), table.name()));
        EnvironmentContext unasked = new EnvironmentContext(Map.of("DO_NOT_UPDATE_STATS", "true"));
        boolean changed = forgetStatistics(current.getParameters());
        metastore.call("mark the statistics as old", client -> {
            if (changed) {
                client.alter_table_with_environment_context(table.database(), table.name(), current, unasked);
            }
            for (List<Partition> some : HiveTable.inParts(partitions.stream()
                    .filter(partition -> forgetStatistics(partition.getParameters()))
                    .toList())) {
                client.alter_partitions_with_environment_context(table.database(), table.name(), some, unasked);
            }
            return changed;
        });
    }

    private static boolean forgetStatistics(Map<String, String> properties) {
        return properties
                .keySet()
                .removeIf(name ->
                        name.matches("COLUMN_STATS_ACCURATE|numRows|rawDataSize|spark\\.sql\\.statistics\\..*"));
    }
}
