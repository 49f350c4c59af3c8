package io.dataxosgi.plugin.file;

import io.dataxosgi.kit.file.partition.PartitionPath;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Tells whether the files in a folder belong with those that a job adds to its partitions, or are a table's to replace.
 *
 * @param ending that of the new files, such as {@code .csv.gz}
 */
record FolderContents(List<String> partitionBy, String ending) {
    /** As this writer, Hive, Spark and DuckDB name a table's files. */
    private static final Pattern OF_TABLE =
            Pattern.compile("(?s).*__[0-9a-f_]{36}.*|\\d+_\\d+(_copy_\\d+)?(\\..*)?|(part-|data_)\\d.*");

    /** Why a file must not be removed with the table. It is given by its path from the folder. */
    Optional<String> objectionToRemoving(String file) {
        return file.contains("/") || OF_TABLE.matcher(file).matches()
                ? Optional.empty()
                : Optional.of("may be no part of the table, and would be deleted with it; move it away, or write to a"
                        + " folder of the table's own");
    }

    /** Why a file cannot stay beside the new ones. */
    Optional<String> objectionToKeeping(String file) {
        List<String> levels = List.copyOf(PartitionPath.valuesAbove(file).keySet());
        String name = file.substring(file.lastIndexOf('/') + 1);
        String wayOut = "; write the rows as the folder has them, or replace all of it";
        boolean alike = name.contains(ending.replaceFirst("^(\\.[^.]*).*", "$1"));
        if (!file.contains("/")) {
            return alike ? Optional.of("is in no partition" + wayOut) : Optional.empty();
        }
        if (!levels.isEmpty() && !String.join("/", levels).equalsIgnoreCase(String.join("/", partitionBy))) {
            return Optional.of("is partitioned by " + String.join(", ", levels) + wayOut);
        }
        return alike || !name.contains(".") ? Optional.empty() : Optional.of("is no " + ending + " file" + wayOut);
    }
}
