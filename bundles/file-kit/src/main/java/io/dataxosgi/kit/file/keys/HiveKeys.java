package io.dataxosgi.kit.file.keys;

import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.util.List;
import java.util.Locale;

/** The keys of Hive's formats, ORC and Parquet among them. */
public final class HiveKeys {
    public static final Parameter<Boolean> WALL_CLOCK = Parameter.flag(
                    "parquetUtcTimestamp",
                    "Whether Parquet's INT96 is a date and time with no zone, and not an instant.")
            .orElse(false);

    public static final Parameter<List<Integer>> IGNORED = Parameter.integer(
                    "ignoreIndex", "For ORC and Parquet: the indexes of fields to read as null.", 0, Integer.MAX_VALUE)
            .list()
            .orElse(List.of());
    public static final Parameter<String> CALENDAR = Parameter.choice(
            "calendar",
            "For ORC and Parquet that leave it open: the calendar of dates before 1582-10-15. Hive and Spark up to version 2 wrote julian.",
            "gregorian",
            "julian");
    public static final Parameter<Boolean> RC_IS_TEXT = Parameter.flag(
                    "rcValuesAreText",
                    "For RCFile whose values leave it open: whether the table's SerDe is ColumnarSerDe, which writes text.")
            .orElse(false);
    public static final Parameter<String> NAME =
            Parameter.text("name", "The column's name.").required();
    public static final Parameter<String> TYPE = Parameter.text(
                    "type", "Its type in Hive, such as bigint, string, decimal(12,2), timestamp or array<string>.")
            .required();
    public static final Parameter<List<Config>> COLUMN = Parameter.object(
                    "column",
                    "The columns, in the order of the rows. For ORC, Parquet and Avro, by default the source's.",
                    NAME,
                    TYPE)
            .list()
            .orElse(List.of());
    public static final Parameter<String> PARQUET_SCHEMA =
            Parameter.text("parquetSchema", "A Parquet message of flat columns, in place of column.");
    public static final Parameter<String> COMPRESS = Parameter.text(
            "compress",
            "For text, gzip or bzip2. For ORC, snappy, zlib, zstd or lz4. For Parquet, snappy, gzip, zstd, lz4 (Hadoop's) or lz4_raw. For Avro, snappy, deflate, zstd, bzip2 or xz. By default none.");
    public static final Parameter<String> NULL_FORMAT = Parameter.text(
                    "nullFormat", "The text to write for null. Hive expects \\N.")
            .orElse("");
    public static final Parameter<Integer> BLOCK_SIZE = Parameter.integer(
            "blockSize",
            "The bytes of a stripe or row group, which each channel holds in memory. By default 1/32 of the heap, up to 64 MiB.",
            1 << 10,
            1 << 30);

    public static final List<Parameter<?>> COLUMNAR_READER = List.of(
            ColumnKeys.COLUMN,
            TextReaderKeys.NULL_FORMAT,
            CALENDAR,
            ColumnKeys.BY_NAME,
            ColumnKeys.BY_POSITION,
            IGNORED);
    public static final List<Parameter<?>> COLUMNAR_WRITER = List.of(COLUMN, COMPRESS, BLOCK_SIZE);

    /** Those of a writer of text that Hive's text shares. */
    public static final List<Parameter<?>> TEXT_WRITER = TextWriterKeys.ALL.stream()
            .filter(key -> !key.name().matches("compress|nullFormat|table|quoteChar|commitSize"))
            .toList();

    private HiveKeys() {}

    /** {@link #BLOCK_SIZE}, or else its default. */
    public static long blockSize(Config config) {
        return config.find(BLOCK_SIZE)
                .map(Long::valueOf)
                .orElse(Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 32));
    }

    /** The word of {@link #COMPRESS} in lower case, or {@code none}. */
    public static String codec(Config config) {
        String word = config.find(COMPRESS).orElse("").strip().toLowerCase(Locale.ROOT);
        return word.isEmpty() || word.equals("uncompressed") ? "none" : word;
    }
}
