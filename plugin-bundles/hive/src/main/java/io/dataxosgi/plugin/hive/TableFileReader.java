package io.dataxosgi.plugin.hive;

import static java.util.Objects.requireNonNullElse;

import io.dataxosgi.kit.file.AbstractFileReader;
import io.dataxosgi.kit.file.FileFinder;
import io.dataxosgi.kit.file.FileUri;
import io.dataxosgi.kit.file.HiveFileFinder;
import io.dataxosgi.kit.file.filter.Condition;
import io.dataxosgi.kit.file.keys.CatalogKeys;
import io.dataxosgi.kit.file.keys.Names;
import io.dataxosgi.kit.file.keys.PartitionKeys;
import io.dataxosgi.kit.file.partition.PartitionColumn;
import io.dataxosgi.kit.file.partition.PartitionPath;
import io.dataxosgi.kit.file.partition.RowShape;
import io.dataxosgi.kit.metastore.Metastore;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.file.FileStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.jspecify.annotations.Nullable;

/** Reads the files of one table, with parameters that are made from its description. */
final class TableFileReader extends AbstractFileReader {
    private static final Pattern SIZES = Pattern.compile("\\((\\d+)(?:, ?(\\d+))?\\)");

    private final HiveTable table;

    /** By the path of a partition's folder, which need not tell them, its values. */
    private final Map<String, Map<String, @Nullable String>> partitions = new LinkedHashMap<>();

    TableFileReader(HiveTable table) {
        super(LOCAL_PATH, FileUri.FILE_FORMAT);
        this.table = table;
    }

    /** For a task, whose split has its file and its partition. */
    Config keys() {
        Config config = table.config();
        TableStorage storage = new TableStorage(table, table.stored().getSd());
        List<Object> entries = new ArrayList<>();
        for (FieldSchema column : table.columns()) {
            entries.add(entry(column, entries.size(), storage.isText()));
        }
        entries.addAll(HiveTable.namesOf(table.partitionKeys()));
        List<String> names = entries.stream().map(Names::of).toList();
        List<Object> chosen = new ArrayList<>(RowShape.readsAll(config) ? entries : List.of());
        for (String name : RowShape.readsAll(config) ? List.<String>of() : config.get(CatalogKeys.READ_COLUMNS)) {
            chosen.add(entries.get(find(name, names)));
        }
        Condition.in(config).ifPresent(where -> where.columns().forEach(name -> find(name, names)));
        Map<String, Object> keys = storage.forReader();
        keys.putAll(Map.of(
                "column",
                chosen,
                PartitionKeys.WHERE_COLUMN.name(),
                entries,
                "path",
                List.of(table.location().path())));
        return config.with(keys);
    }

    private int find(String name, List<String> names) {
        int index = Names.indexOf(name, names);
        if (index < 0) {
            throw table.refusal("has no column " + name + ", only " + String.join(", ", names));
        }
        return index;
    }

    private static Map<String, Object> entry(FieldSchema column, int index, boolean fromText) {
        String type = switch (HiveTable.kindOf(column)) {
            case LONG -> "long";
            case FLOAT, DOUBLE -> fromText ? "real" : "double";
            case DECIMAL -> "double";
            case BOOLEAN -> "boolean";
            case BYTES -> "bytes";
            case DATE -> "localDate";
            case DATE_TIME, INSTANT -> "date";
            default -> HiveTable.isNested(column) ? "json" : "string";
        };
        Map<String, Object> entry = new HashMap<>(Map.of("name", column.getName(), "index", index, "type", type));
        Matcher sizes = SIZES.matcher(column.getType());
        if (!HiveTable.isNested(column) && sizes.find()) {
            entry.putAll(Map.of("size", sizes.group(1), "scale", requireNonNullElse(sizes.group(2), "0")));
        }
        return entry;
    }

    /** For the job: also the folders of the partitions that {@code where} leaves. */
    Config keysWithFolders(Context context) {
        Config keys = keys();
        if (table.partitionKeys().isEmpty()) {
            return keys;
        }
        Optional<Condition> where = Condition.in(keys);
        Map<String, Object> storage = new TableStorage(table, table.stored().getSd()).forReader();
        try (Metastore metastore = HiveTable.metastore(keys, context)) {
            List<String> all = table.partitionNames(metastore);
            List<String> wanted = all.stream()
                    .filter(name -> where.isEmpty() || PartitionColumn.mayMeet(where.get(), valuesOf(name), context))
                    .toList();
            // Where all are excluded, one still tells the columns.
            for (Partition partition :
                    table.partitions(wanted.isEmpty() ? all.stream().limit(1).toList() : wanted, metastore)) {
                FileUri place = FileUri.ofLocation(partition.getSd().getLocation());
                boolean elsewhere = !place.scheme().equals(scheme(keys))
                        || !place.authority().equals(authority(keys));
                if (elsewhere
                        || !new TableStorage(table, partition.getSd())
                                .forReader()
                                .equals(storage)
                        || partitions.put(place.path(), valuesOf(table.foldersOf(partition))) != null) {
                    throw table.refusal(
                            "has the partition " + table.foldersOf(partition)
                                    + " in another store or format than its own, or in the folder of another; leave it out with where, and read it with filereader");
                }
            }
        }
        return keys.with(Map.of("path", List.copyOf(partitions.keySet())));
    }

    private static Map<String, @Nullable String> valuesOf(String folders) {
        return PartitionPath.valuesAbove(folders + "/file");
    }

    @Override
    public PluginSpec spec() {
        return new HiveReader().spec();
    }

    @Override
    protected String scheme(Config config) {
        return table.location().scheme();
    }

    @Override
    protected String authority(Config config) {
        return table.location().authority();
    }

    /** As in Hive, a folder that is missing has no rows. */
    @Override
    protected String pathInStore(String path, Config config, Context context) {
        return path + "/*";
    }

    @Override
    protected FileFinder finder(FileStore.Client store, Config config, Context context) {
        return new HiveFileFinder(store, context);
    }

    @Override
    protected boolean mayFindNothing(Config config) {
        return true;
    }

    @Override
    protected Optional<Condition> condition(Config config) {
        return Condition.in(config);
    }

    @Override
    protected Map<String, @Nullable String> partitionOf(String label, Config config) {
        String path = FileUri.of(label).path();
        while (path.contains("/") && !partitions.containsKey(path)) {
            path = path.substring(0, path.lastIndexOf('/'));
        }
        return partitions.getOrDefault(path, Map.of());
    }

    @Override
    protected List<PartitionColumn> partitionColumns(List<Map<String, @Nullable String>> values, Config config) {
        return table.partitionKeys().stream()
                .map(key -> new PartitionColumn(key.getName(), HiveTable.kindOf(key)))
                .toList();
    }
}
