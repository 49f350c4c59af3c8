package io.dataxosgi.kit.file.keys;

import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The keys that divide rows among folders and files, and choose among them. */
public final class PartitionKeys {
    public static final Parameter<List<String>> PARTITION_BY = Parameter.text(
                    "partitionBy",
                    "The columns whose values name the folders, as in day=2026-01-05/. They are left out of the files.")
            .list()
            .orElse(List.of());
    public static final Parameter<String> MAX_FILE_SIZE = Parameter.text(
            "maxFileSize",
            "The size at which a file ends and the next starts, in bytes or as 128MB. By default there is none.");
    public static final Parameter<Boolean> PARTITION_COLUMNS = Parameter.flag(
                    "partitionColumns", "Whether folders such as day=2026-01-05/ give columns.")
            .orElse(true);
    public static final Parameter<String> WHERE = Parameter.text(
                    "where",
                    "The rows to read, as in day >= '2026-01-05' AND region IN (1, 2). Partitions that it excludes are not opened.")
            .selection();
    public static final Parameter<List<Config>> WHERE_COLUMN = Parameter.objectOrScalar(
                    "whereColumn",
                    "As column, for those that only where reads and that need a type or an index.",
                    ColumnKeys.COLUMN.type().members().toArray(new Parameter<?>[0]))
            .list();

    private static final Pattern SIZE = Pattern.compile("(?i)([1-9]\\d{0,12}) ?(?:([KMG])i?)?B?");

    private PartitionKeys() {}

    /** {@link Long#MAX_VALUE} if the job sets none. */
    public static long maxFileSize(Config config) {
        Optional<String> text = Settings.filled(config, MAX_FILE_SIZE);
        if (text.isEmpty()) {
            return Long.MAX_VALUE;
        }
        Matcher size = SIZE.matcher(text.get().strip());
        if (!size.matches()) {
            throw config.error(MAX_FILE_SIZE, "write it as a number of bytes, or as 512KB, 128MB or 1GB");
        }
        int unit = size.group(2) == null ? 0 : 1 + "KMG".indexOf(size.group(2).toUpperCase(Locale.ROOT));
        return (long) Math.scalb(Double.parseDouble(size.group(1)), 10 * unit);
    }
}
