package io.dataxosgi.kit.file.keys;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.file.FileStore;
import java.util.List;

/** The keys of a table whose files a catalog locates. */
public final class CatalogKeys {
    public static final Parameter<String> STORE = Parameter.text(
            "store",
            "The store of the table's files, such as s3 or hdfs, if that needs keys. Its keys then join these.");
    public static final Parameter<List<String>> WRITTEN_COLUMNS = Parameter.text(
                    "column",
                    "The table's columns that the rows have, in their order. The others get NULL. By default, those with the source's names.")
            .list()
            .orElse(List.of());
    public static final Parameter<List<String>> READ_COLUMNS = Parameter.text(
                    "column", "The columns to read. By default all.")
            .list()
            .orElse(List.of());
    public static final Parameter<String> WRITE_MODE = Parameter.choice(
                    "writeMode",
                    "append adds rows, replace replaces all, and replacePartitions those of the partitions that get rows.",
                    "append",
                    "replace",
                    "replacePartitions")
            .required();

    private CatalogKeys() {}

    /** For {@link Plugin#uses}. */
    public static List<Parameter<?>> ofStore(Config config, Context context) {
        return config.find(STORE)
                .map(name -> context.plugin(FileStore.class, name, config.place(STORE))
                        .spec()
                        .parameters())
                .orElse(List.of());
    }

    public static void validateStore(Config config, Validation validation) {
        config.find(STORE)
                .ifPresent(name -> validation
                        .plugin(FileStore.class, name, config.place(STORE))
                        .validate(config, validation));
    }

    /** Fails if the files are in a store that needs keys, and the job has named none or another. */
    public static void checkStore(String scheme, Config config) {
        if (!scheme.equals(config.find(STORE).orElse(scheme.equals("hdfs") ? scheme : "file"))) {
            throw config.error(
                    STORE,
                    "the table's files are in the store " + scheme + "; set \"store\": \"" + scheme
                            + "\", and give that store's keys");
        }
    }

    /**
     * For each of a table's columns, its place in the rows, or -1 if the job leaves it out.
     *
     * @param source the names of the source's columns, which may be unknown; the rows then have the table's
     */
    public static List<Integer> placesInRows(List<String> table, List<String> source, Config config) {
        List<String> listed = config.get(WRITTEN_COLUMNS).equals(List.of("*")) ? table : config.get(WRITTEN_COLUMNS);
        List<String> names = !listed.isEmpty() ? listed : source.isEmpty() || source.contains("") ? table : source;
        List<Integer> places =
                table.stream().map(name -> Names.indexOf(name, names)).toList();
        String advice = "; the table has " + String.join(", ", table)
                + ". List those that the rows have in column, in the rows' order";
        for (int place = 0; place < names.size(); place++) {
            if (!places.contains(place)) {
                throw config.error(WRITTEN_COLUMNS, "there is no column left for " + names.get(place) + advice);
            }
        }
        if (listed.isEmpty() && places.contains(-1)) {
            throw config.error(WRITTEN_COLUMNS, "the source has no " + table.get(places.indexOf(-1)) + advice);
        }
        if (!source.isEmpty() && source.size() != names.size()) {
            throw config.error(
                    WRITTEN_COLUMNS, "the source has " + source.size() + " columns, not " + names.size() + advice);
        }
        return places;
    }
}
