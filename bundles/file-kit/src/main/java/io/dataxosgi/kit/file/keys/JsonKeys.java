package io.dataxosgi.kit.file.keys;

import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.util.List;

/** The keys of JSON. */
public final class JsonKeys {
    public static final Parameter<String> LAYOUT = Parameter.choice(
                    "layout",
                    "For JSON: whether a file has a row on each line, or is one array of rows. auto goes by its first character.",
                    "auto",
                    "lines",
                    "array")
            .orElse("auto");
    public static final Parameter<List<Config>> COLUMN = ColumnKeys.column(
            "The values to read from each row. Without a type, each is what the JSON has. By default, every key of the rows.",
            Parameter.text("name", "The path to the value, such as id or $.order.items[0].price. $ is the whole row."));
    public static final Parameter<List<String>> KEYS = Parameter.text(
                    "header", "The key of each column. By default, the names of the source's columns.")
            .alias("column")
            .list()
            .orElse(List.of());
    public static final Parameter<List<String>> NESTED = Parameter.text(
                    "jsonColumns",
                    "For JSON: the keys whose texts are JSON themselves, and are nested in place of being quoted.")
            .list()
            .orElse(List.of());

    public static final Parameter<Boolean> NEST_JSON = Parameter.flag(
                    "nestJson",
                    "Whether to nest the objects and arrays of each column whose type in the source is JSON.")
            .orElse(false);
    public static final Parameter<String> BYTE_ENCODING = Parameter.choice(
                    "byteEncoding",
                    "For JSON: binary values in base64, or in hex as PostgreSQL's \\x6f6b.",
                    "base64",
                    "hex")
            .orElse("base64");

    public static final List<Parameter<?>> READER = List.of(
            COLUMN,
            LAYOUT,
            TextReaderKeys.MAX_ROW_SIZE,
            TextReaderKeys.SPLIT_SIZE,
            TextKeys.ENCODING,
            TextReaderKeys.COMPRESS,
            ColumnKeys.MAX_EXPANSION,
            TextReaderKeys.TRUST_SETTINGS);
    public static final List<Parameter<?>> WRITER =
            List.of(KEYS, NESTED, NEST_JSON, BYTE_ENCODING, TextKeys.ENCODING, TextWriterKeys.COMPRESS);

    private JsonKeys() {}
}
