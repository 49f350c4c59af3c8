package io.dataxosgi.plugin.kafka;

import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A column that a reader takes from each message: a member of its JSON, or one of the message's own parts. */
record MessageColumn(String name, Kind kind, String field) {
    static final String VALUE = "$value";
    private static final Map<String, Kind> PARTS = new TreeMap<>(Map.of(
            "$key",
            Kind.TEXT,
            VALUE,
            Kind.TEXT,
            "$partition",
            Kind.LONG,
            "$offset",
            Kind.LONG,
            "$timestamp",
            Kind.INSTANT));
    private static final Map<String, Kind> TYPES = new TreeMap<>(Map.of(
            "string",
            Kind.TEXT,
            "long",
            Kind.LONG,
            "double",
            Kind.DOUBLE,
            "decimal",
            Kind.DECIMAL,
            "boolean",
            Kind.BOOLEAN,
            "bytes",
            Kind.BYTES,
            "date",
            Kind.DATE,
            "time",
            Kind.TIME,
            "datetime",
            Kind.DATE_TIME,
            "instant",
            Kind.INSTANT));
    private static final Parameter<String> NAME = Parameter.text(
                    "name", "The column's name, and by default that of its member.")
            .required();
    private static final Parameter<String> TYPE = Parameter.choice(
            "type",
            "The default is string. Bytes are in Base64.",
            TYPES.keySet().toArray(String[]::new));
    private static final Parameter<String> FIELD =
            Parameter.text("field", "The member, with dots between nested names.");
    private static final Parameter<String> PART = Parameter.choice(
            "part",
            "A part of the message itself, in place of a member.",
            "key",
            "value",
            "partition",
            "offset",
            "timestamp");
    static final Parameter<List<Config>> COLUMN = Parameter.objectOrScalar(
                    "column", "The columns. For text, the default is one with the message.", NAME, TYPE, FIELD, PART)
            .list()
            .orElse(List.of())
            .usual();

    static List<MessageColumn> allOf(Config config) {
        List<MessageColumn> columns = config.get(COLUMN).stream()
                .map(entry -> {
                    String field = entry.find(PART)
                            .map(part -> "$" + part)
                            .or(() -> entry.find(FIELD))
                            .orElse(entry.get(NAME));
                    return new MessageColumn(
                            entry.get(NAME),
                            entry.find(TYPE).map(TYPES::get).orElse(PARTS.getOrDefault(field, Kind.TEXT)),
                            field);
                })
                .toList();
        return columns.isEmpty() ? List.of(new MessageColumn("value", Kind.TEXT, VALUE)) : columns;
    }

    boolean isPart() {
        return PARTS.containsKey(field);
    }

    static void validate(Config config, Validation validation) {
        boolean text = config.get(KafkaReader.FORMAT).equals("text");
        if ((!text && config.get(COLUMN).isEmpty())
                || allOf(config).stream().anyMatch(column -> column.name.equals("*"))) {
            validation.error(
                    config.place(COLUMN),
                    "a topic does not tell its columns; list them, as in [{\"name\": \"id\", \"type\": \"long\"}, \"note\"]");
        } else if (text && !allOf(config).stream().allMatch(MessageColumn::isPart)) {
            validation.error(
                    config.place(COLUMN), "a text has no members; give each column a \"part\", such as \"value\"");
        }
    }

    static Schema schemaOf(Config config) {
        return new Schema(
                config.get(KafkaReader.TOPIC),
                allOf(config).stream()
                        .map(column -> new Schema.Column(column.name, column.kind))
                        .toList(),
                List.of());
    }
}
