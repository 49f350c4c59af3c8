package io.dataxosgi.plugin.hive;

import io.dataxosgi.kit.file.keys.ColumnKeys;
import io.dataxosgi.kit.file.keys.HiveKeys;
import io.dataxosgi.spi.row.Kind;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;

/** The format and its keys for the files of a table or a partition. */
record TableStorage(HiveTable table, StorageDescriptor descriptor) {
    String format() {
        String serde =
                String.valueOf(descriptor.getSerdeInfo().getSerializationLib()).replaceFirst(".*\\.", "");
        String input = String.valueOf(descriptor.getInputFormat()).replaceFirst(".*\\.", "");
        return switch (serde + " " + input) {
            case "ParquetHiveSerDe MapredParquetInputFormat" -> "parquet";
            case "OrcSerde OrcInputFormat" -> "orc";
            case "AvroSerDe AvroContainerInputFormat" -> "avro";
            case "LazySimpleSerDe TextInputFormat" -> "hivetext";
            case "LazySimpleSerDe SequenceFileInputFormat" -> "seq";
            case "ColumnarSerDe RCFileInputFormat" -> "rc";
            default ->
                throw table.refusal(
                        "is stored by " + serde + " and " + input
                                + ", for which there is no format here; have Hive copy it to Parquet, or read its folder with filereader");
        };
    }

    boolean isText() {
        return format().matches("hivetext|seq|rc");
    }

    /** The table's own properties outrank those of its SerDe. */
    private Optional<String> property(String name) {
        return Stream.of(
                        table.stored().getParameters(),
                        descriptor.getSerdeInfo().getParameters())
                .filter(Objects::nonNull)
                .map(properties -> properties.get(name))
                .filter(value -> value != null)
                .findFirst();
    }

    private int lines(String where) {
        return Integer.parseInt(
                property("skip." + where + ".line.count").orElse("0").strip());
    }

    /** Those that a reader and a writer share. */
    private Map<String, Object> keys() {
        Map<String, Object> keys = new HashMap<>(Map.of("fileFormat", format()));
        if (!isText()) {
            return keys;
        }
        boolean unusual = lines("footer") > 0
                || !property("escape.delim").orElse("\\").equals("\\")
                || property("timestamp.formats").isPresent()
                || property("serialization.last.column.takes.rest").orElse("").equalsIgnoreCase("true");
        if (unusual || table.columns().stream().anyMatch(HiveTable::isNested)) {
            throw table.refusal(
                    "is text with nested columns, a footer, or escapes or timestamps of its own; have Hive copy it to Parquet");
        }
        // Hive takes a number for the code of the delimiter.
        String delimiter = property("field.delim")
                .or(() -> property("serialization.format"))
                .orElse("1");
        keys.put(
                "fieldDelimiter",
                delimiter.matches("\\d{1,3}")
                        ? Character.toString(Integer.parseInt(delimiter))
                        : delimiter.substring(0, 1));
        keys.put("nullFormat", property("serialization.null.format").orElse("\\N"));
        keys.put("encoding", property("serialization.encoding").orElse("UTF-8"));
        return keys;
    }

    Map<String, Object> forReader() {
        Map<String, Object> keys = keys();
        keys.put(ColumnKeys.BY_NAME.name(), true);
        if (isText()) {
            keys.putAll(Map.of(
                    "skipLines",
                    lines("header"),
                    "trustSettings",
                    true,
                    "rcValuesAreText",
                    true,
                    "skipBlankRows",
                    false));
            keys.put(
                    "csvReaderConfig",
                    Map.of(
                            "useTextQualifier",
                            false,
                            "trimWhitespace",
                            false,
                            "skipEmptyRecords",
                            false,
                            "escapeMode",
                            property("escape.delim").isPresent() ? 2 : 1));
        }
        return keys;
    }

    Map<String, Object> forWriter() {
        if (format().matches("seq|rc")
                || (isText() && (lines("header") > 0 || property("escape.delim").isPresent()))
                || descriptor.getNumBuckets() > 0) {
            throw table.refusal(
                    "has buckets, a header, escapes or a format that is only read here; write to a plain table, and have Hive insert from that");
        }
        Map<String, Object> keys = keys();
        keys.put(
                "column",
                table.columns().stream()
                        .map(column -> Map.of("name", column.getName(), "type", column.getType()))
                        .toList());
        if (isText()) {
            keys.put("lineDelimiter", "\n");
        } else if (!table.config().has(HiveKeys.COMPRESS)) {
            keys.put(HiveKeys.COMPRESS.name(), "snappy");
        }
        if (isText() && table.columns().stream().anyMatch(column -> HiveTable.kindOf(column) == Kind.BYTES)) {
            throw table.refusal("is text with a binary column; write to a table in Parquet or ORC");
        }
        return keys;
    }
}
