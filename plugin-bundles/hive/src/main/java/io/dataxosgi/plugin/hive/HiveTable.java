package io.dataxosgi.plugin.hive;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.file.FileUri;
import io.dataxosgi.kit.file.keys.CatalogKeys;
import io.dataxosgi.kit.file.partition.PartitionPath;
import io.dataxosgi.kit.metastore.Metastore;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.row.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.NoSuchObjectException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;

/** A table as the metastore describes it. */
record HiveTable(Table stored, Config config) {
    static final Parameter<String> METASTORE = Parameter.text(
                    "metastoreUris",
                    "The metastore, as thrift://host:9083. Of several with commas between them, the first that answers is used.")
            .location()
            .required();
    static final Parameter<String> TABLE = Parameter.text(
                    "table", "The table, as database.name. A bare name is in default.")
            .location()
            .required();

    private static final int PARTITIONS_PER_CALL = 300;

    static Metastore metastore(Config config, Context context) {
        return new Metastore(config, METASTORE, context);
    }

    static void validate(Config config, Validation validation) {
        Metastore.validate(config, METASTORE, validation);
        CatalogKeys.validateStore(config, validation);
        if (!config.get(TABLE).matches("[^.]+(\\.[^.]+)?")) {
            validation.error(config.place(TABLE), "write it as database.name");
        }
    }

    /** Fails unless the table's rows are just what its files hold. */
    static HiveTable load(Config config, Context context) {
        String name = config.get(TABLE).replace("`", "").toLowerCase(Locale.ROOT);
        int dot = name.indexOf('.');
        try (Metastore metastore = metastore(config, context)) {
            HiveTable table = new HiveTable(
                    metastore.call("look up " + name, client -> {
                        try {
                            return Metastore.table(
                                    client, dot < 0 ? "default" : name.substring(0, dot), name.substring(dot + 1));
                        } catch (NoSuchObjectException e) {
                            throw config.error(
                                    TABLE,
                                    "the metastore has no table " + name + "; check the name, or create it in Hive",
                                    e);
                        }
                    }),
                    config);
            table.checkPlain();
            return table;
        }
    }

    private void checkPlain() {
        Map<String, String> properties = stored.getParameters();
        if ("iceberg".equalsIgnoreCase(properties.get("table_type"))) {
            throw refusal("is an Iceberg table; use icebergreader or icebergwriter");
        }
        if ("true".equalsIgnoreCase(properties.get("transactional"))) {
            throw refusal("is transactional, so its files are not its rows; use an external table");
        }
        boolean otherEngine =
                properties.getOrDefault("spark.sql.sources.provider", "hive").matches("(?i).*(delta|hudi|paimon).*");
        if (stored.getTableType().endsWith("VIEW") || properties.containsKey("storage_handler") || otherEngine) {
            throw refusal("is a view, or is kept by another engine; have Hive copy it to a plain table");
        }
        CatalogKeys.checkStore(location().scheme(), config);
    }

    JobException refusal(String reason) {
        return config.error(TABLE, database() + "." + name() + " " + reason);
    }

    String database() {
        return stored.getDbName();
    }

    String name() {
        return stored.getTableName();
    }

    FileUri location() {
        return FileUri.ofLocation(stored.getSd().getLocation());
    }

    List<FieldSchema> columns() {
        return stored.getSd().getCols();
    }

    List<FieldSchema> partitionKeys() {
        return requireNonNullElse(stored.getPartitionKeys(), List.of());
    }

    static List<String> namesOf(List<FieldSchema> columns) {
        return columns.stream().map(FieldSchema::getName).toList();
    }

    /** Each is its folders, as {@code day=2026-01-05/region=1}. */
    List<String> partitionNames(Metastore metastore) {
        return metastore.call(
                "list the partitions", client -> client.get_partition_names(database(), name(), (short) -1));
    }

    /** Those that exist. */
    List<Partition> partitions(List<String> names, Metastore metastore) {
        List<Partition> found = new ArrayList<>();
        for (List<String> some : inParts(names)) {
            found.addAll(metastore.call(
                    "look up partitions", client -> client.get_partitions_by_names(database(), name(), some)));
        }
        return found;
    }

    static <T> List<List<T>> inParts(List<T> all) {
        return IntStream.iterate(0, from -> from < all.size(), from -> from + PARTITIONS_PER_CALL)
                .mapToObj(from -> all.subList(from, Math.min(all.size(), from + PARTITIONS_PER_CALL)))
                .toList();
    }

    /** With no slash at its end. */
    String foldersOf(Partition partition) {
        return IntStream.range(0, partitionKeys().size())
                .mapToObj(level -> PartitionPath.folder(
                        partitionKeys().get(level).getName(),
                        partition.getValues().get(level)))
                .collect(joining("/"));
    }

    /** The kind of the values of one of Hive's types. Nested ones are JSON. */
    static Kind kindOf(FieldSchema column) {
        return switch (column.getType().toLowerCase(Locale.ROOT).replaceFirst("\\(.*", "")) {
            case "tinyint", "smallint", "int", "bigint" -> Kind.LONG;
            case "float" -> Kind.FLOAT;
            case "double" -> Kind.DOUBLE;
            case "decimal" -> Kind.DECIMAL;
            case "boolean" -> Kind.BOOLEAN;
            case "binary" -> Kind.BYTES;
            case "date" -> Kind.DATE;
            case "timestamp" -> Kind.DATE_TIME;
            case "timestamp with local time zone" -> Kind.INSTANT;
            default -> Kind.TEXT;
        };
    }

    static boolean isNested(FieldSchema column) {
        return column.getType().contains("<");
    }
}
