package io.dataxosgi.kit.file.keys;

import io.dataxosgi.spi.config.Parameter;
import java.util.List;

/** The keys with which DataX's plugins for servers and buckets choose a format, and those of text and JSON. */
public final class RemoteKeys {
    public static final Parameter<String> READ_FORMAT = Parameter.text(
                    "fileFormat",
                    "text and csv are read alike, and so are jsonl and json. Any other format will do too, such as parquet.")
            .orElse("csv");
    public static final Parameter<String> WRITTEN_FORMAT = Parameter.text(
                    "fileFormat",
                    "text joins the values as they are, csv quotes them, sql writes INSERT statements, jsonl an object on each line, and json one array. Any other format will do too, such as parquet.")
            .orElse("text");

    public static final List<Parameter<?>> READER =
            Settings.joined(List.of(READ_FORMAT, JsonKeys.LAYOUT), TextReaderKeys.ALL);
    public static final List<Parameter<?>> WRITER =
            Settings.joined(List.of(WRITTEN_FORMAT, JsonKeys.NESTED), TextWriterKeys.ALL);

    private RemoteKeys() {}
}
