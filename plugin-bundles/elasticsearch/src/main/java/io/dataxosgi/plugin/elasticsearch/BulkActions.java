package io.dataxosgi.plugin.elasticsearch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.ToNumberPolicy;
import io.dataxosgi.kit.batch.BatchingTask;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes the lines of a bulk request from rows. */
final class BulkActions {
    private static final Parameter<String> ACTION = Parameter.choice(
                    "actionType",
                    "What a row does. update adds the document if it is missing; it and delete need an id.",
                    "index",
                    "create",
                    "update",
                    "delete")
            .orElse("index");
    private static final Parameter<String> DELIMITER =
            Parameter.text("fieldDelimiter", "What stands between the parts of an id that primaryKeyInfo makes.");
    private static final Parameter<List<String>> KEY_COLUMNS =
            Parameter.text("column", "The fields.").list().orElse(List.of());
    private static final Parameter<Config> PRIMARY_KEY = Parameter.object(
            "primaryKeyInfo",
            "Makes the id of fields that are also stored.",
            KEY_COLUMNS,
            DELIMITER,
            Parameter.text("type", "Has no effect."));
    private static final Parameter<List<Config>> PARTITION = Parameter.objectOrScalar(
                    "esPartitionColumn",
                    "The fields whose values, joined, are the routing.",
                    TargetField.NAME,
                    Parameter.text("type", "Has no effect."))
            .list()
            .orElse(List.of());
    private static final Parameter<Object> DELETE_BY = Parameter.json(
            "deleteBy",
            "A list of {field: value or list of values}. A row that matches all of one entry deletes its document.");
    private static final Parameter<Boolean> WRITE_NULL = Parameter.flag(
                    "enableWriteNull", "Whether a null is stored, or its field left out.")
            .orElse(true);
    private static final Parameter<Boolean> REDUNDANT = Parameter.flag(
                    "enableRedundantColumn", "Whether a row may have more or fewer values than there are fields.")
            .orElse(false);
    static final List<Parameter<?>> PARAMETERS = List.of(
            TargetField.COLUMN,
            TargetField.SPLITTER,
            ACTION,
            PRIMARY_KEY,
            DELIMITER,
            PARTITION,
            DELETE_BY,
            WRITE_NULL,
            REDUNDANT);

    private static final int LONGEST_ID = 512;
    private static final int CONFLICT_RETRIES = 3;

    /**
     * What one row asks for.
     *
     * @param id empty if the server is to choose one
     */
    record Action(String id, String lines) {}

    /** Some cells, as one text. */
    private record Joined(List<Integer> columns, String separator) {
        String of(Row row, String what) {
            for (int column : columns) {
                if (row.isNull(column)) {
                    throw new DataException("the " + what + " is null", "").inColumn(column);
                }
            }
            return columns.stream().map(row::asString).collect(joining(separator));
        }
    }

    private final Config config;
    private final List<TargetField> fields;
    private final String action;
    private final Joined id;
    private final Joined routing;
    private final Joined version;
    private final List<Map<Integer, Set<String>>> deletions;
    private final boolean writeNull;
    private final boolean anyWidth;

    /** Throws {@link JobException} for parameters that do not fit together. */
    BulkActions(Config config, Context context) {
        this.config = config;
        List<TargetField> all = TargetField.all(config, context);
        fields = all.stream().filter(field -> !field.isCombined()).toList();
        action = config.get(ACTION);
        writeNull = config.get(WRITE_NULL);
        anyWidth = config.get(REDUNDANT);
        id = config.find(PRIMARY_KEY)
                .filter(key -> !key.get(KEY_COLUMNS).isEmpty())
                .map(key -> new Joined(
                        positions(key, KEY_COLUMNS, key.get(KEY_COLUMNS)),
                        key.find(DELIMITER).or(() -> config.find(DELIMITER)).orElse("")))
                .or(() -> all.stream()
                        .filter(TargetField::isCombined)
                        .findFirst()
                        .map(TargetField::entry)
                        .map(entry -> new Joined(
                                positions(entry, TargetField.COMBINE_FIELDS, entry.get(TargetField.COMBINE_FIELDS)),
                                entry.get(TargetField.SEPARATOR))))
                .orElse(ofType("id"));
        List<String> partition = config.get(PARTITION).stream()
                .map(entry -> entry.get(TargetField.NAME))
                .toList();
        // A child is routed to its parent's shard.
        routing = !partition.isEmpty()
                ? new Joined(positions(config, PARTITION, partition), "")
                : ofType("routing").columns().isEmpty() ? ofType("parent") : ofType("routing");
        version = ofType("version");
        deletions = deletions();
        if (id.columns().isEmpty() && (action.matches("update|delete") || !deletions.isEmpty())) {
            throw config.error(
                    deletions.isEmpty() ? ACTION : DELETE_BY,
                    "it needs an id; give a column the type id, or use primaryKeyInfo");
        }
    }

    /** Whether sending a row twice equals sending it once, also in the answer. */
    boolean areRepeatable() {
        return !id.columns().isEmpty() && version.columns().isEmpty() && !action.equals("create");
    }

    /** Whether each row that is written leaves a document of its own. */
    boolean onlyAdd() {
        return id.columns().isEmpty();
    }

    /** Whether a row may remove a document. */
    boolean mayDelete() {
        return action.equals("delete") || !deletions.isEmpty();
    }

    void check(Schema source, JobContext context) {
        checkWidth(source.columns().size());
        for (int i = 0; i < Math.min(fields.size(), source.columns().size()); i++) {
            context.checkColumn(i, fields.get(i).name(), fields.get(i).isNumber() ? Kind.DECIMAL : Kind.TEXT, -1);
            fields.get(i).checkZone(source.columns().get(i));
        }
    }

    private void checkWidth(int width) {
        if (width != fields.size() && !anyWidth) {
            throw BatchingTask.wrongWidth(config, TargetField.COLUMN, width, fields.size(), "fields");
        }
    }

    Action of(Row row) {
        checkWidth(row.width());
        String verb = deletions.stream().anyMatch(conditions -> matches(conditions, row)) ? "delete" : action;
        JsonObject target = new JsonObject();
        String documentId = id.of(row, "id");
        if (!id.columns().isEmpty()) {
            // The server would refuse the whole request.
            if (documentId.isEmpty() || documentId.getBytes(UTF_8).length > LONGEST_ID) {
                throw new DataException("the id is empty or too long", "it may have " + LONGEST_ID + " bytes");
            }
            target.addProperty("_id", documentId);
        }
        if (!routing.columns().isEmpty()) {
            target.addProperty("routing", routing.of(row, "routing"));
        }
        if (verb.equals("update")) {
            target.addProperty("retry_on_conflict", CONFLICT_RETRIES);
        } else if (!version.columns().isEmpty() && !verb.equals("create")) {
            target.addProperty("version", version(row));
            target.addProperty("version_type", "external");
        }
        String lines = "{\"" + verb + "\":" + target + "}\n"
                + switch (verb) {
                    case "delete" -> "";
                    case "update" -> "{\"doc_as_upsert\":true,\"doc\":" + document(row) + "}\n";
                    default -> document(row) + "\n";
                };
        return new Action(documentId, lines);
    }

    private long version(Row row) {
        String text = version.of(row, "version");
        if (!text.matches("\\d{1,18}")) {
            throw new DataException("the version is not a whole number from 0", "")
                    .inColumn(version.columns().get(0));
        }
        return Long.parseLong(text);
    }

    private JsonObject document(Row row) {
        JsonObject document = new JsonObject();
        for (int i = 0; i < Math.min(fields.size(), row.width()); i++) {
            TargetField field = fields.get(i);
            try {
                if (!field.isMetadata() && (writeNull || !row.isNull(i))) {
                    document.add(field.name(), row.isNull(i) ? null : field.value(row, i));
                }
            } catch (DataException e) {
                throw e.inColumn(i);
            }
        }
        return document;
    }

    private static boolean matches(Map<Integer, Set<String>> conditions, Row row) {
        return conditions.entrySet().stream()
                .allMatch(condition -> !row.isNull(condition.getKey())
                        && condition.getValue().contains(row.asString(condition.getKey())));
    }

    private List<Map<Integer, Set<String>>> deletions() {
        List<Map<Integer, Set<String>>> all = new ArrayList<>();
        for (Object entry : listed(config.find(DELETE_BY).map(this::unquoted).orElse(List.of()))) {
            if (!(entry instanceof Map<?, ?> conditions) || conditions.isEmpty()) {
                throw config.error(DELETE_BY, "give a list of objects, such as [{\"state\": \"gone\"}]");
            }
            Map<Integer, Set<String>> byColumn = new HashMap<>();
            conditions.forEach((name, values) -> byColumn.put(
                    positions(config, DELETE_BY, List.of(name.toString())).get(0),
                    listed(values).stream().map(String::valueOf).collect(Collectors.toSet())));
            all.add(byColumn);
        }
        return all;
    }

    /** DataX also takes the list as a text that holds it. */
    private Object unquoted(Object deleteBy) {
        Gson exact = ClusterClient.JSON
                .newBuilder()
                .setObjectToNumberStrategy(ToNumberPolicy.LAZILY_PARSED_NUMBER)
                .create();
        try {
            return deleteBy instanceof String text
                    ? Objects.requireNonNullElse(exact.fromJson(text, Object.class), List.of())
                    : deleteBy;
        } catch (JsonParseException e) {
            throw config.error(DELETE_BY, "is not JSON; give a list of objects, such as [{\"state\": \"gone\"}]", e);
        }
    }

    private static List<?> listed(Object value) {
        return value instanceof List<?> list ? list : Collections.singletonList(value);
    }

    private Joined ofType(String type) {
        IntStream columns = IntStream.range(0, fields.size())
                .filter(i -> fields.get(i).type().equals(type));
        return new Joined(columns.boxed().toList(), "");
    }

    private List<Integer> positions(Config owner, Parameter<?> parameter, List<String> names) {
        List<String> known = fields.stream().map(TargetField::name).toList();
        for (String name : names) {
            if (!known.contains(name)) {
                throw owner.error(parameter, name + " is not among the fields in column; correct it");
            }
        }
        return names.stream().map(known::indexOf).toList();
    }
}
