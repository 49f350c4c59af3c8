package io.dataxosgi.plugin.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import io.dataxosgi.spi.change.Operation;
import io.dataxosgi.spi.row.DataException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A change as Debezium writes it in JSON, with its schema or without.
 *
 * @param row the new row; for a delete, the old one
 * @param types by column, what the schema says of it
 */
record Envelope(
        Operation operation, JsonObject row, @Nullable JsonObject before, Map<String, JsonObject> types) {
    /** Stands for a large value that an update has left alone. */
    static final String UNSENT = "__debezium_unavailable_value";

    private static final Set<String> UNSENT_FORMS =
            Set.of(UNSENT, Base64.getEncoder().encodeToString(UNSENT.getBytes(UTF_8)));

    static Envelope of(JsonObject message) {
        JsonObject payload = message.get("payload") instanceof JsonObject inner ? inner : message;
        Operation operation = switch (payload.get("op") instanceof JsonPrimitive op ? op.getAsString() : "") {
            case "c", "r" -> Operation.INSERT;
            case "u" -> Operation.UPDATE;
            case "d" -> Operation.DELETE;
            case "t" -> Operation.TRUNCATE;
            default -> throw new DataException("not a change", "its \"op\" is not c, r, u, d or t");
        };
        String member = operation == Operation.DELETE ? "before" : "after";
        JsonObject row = payload.get(member) instanceof JsonObject given ? given : new JsonObject();
        if (row.isEmpty() && operation != Operation.TRUNCATE) {
            throw new DataException("not a change", "it has no \"" + member + "\"");
        }
        Map<String, JsonObject> types = fieldsOf(fieldsOf(message.get("schema")).get(member));
        return new Envelope(operation, row, payload.get("before") instanceof JsonObject old ? old : null, types);
    }

    private static Map<String, JsonObject> fieldsOf(@Nullable JsonElement struct) {
        Map<String, JsonObject> fields = new HashMap<>();
        if (struct instanceof JsonObject object && object.get("fields") instanceof JsonArray listed) {
            for (JsonElement field : listed) {
                if (field instanceof JsonObject described && described.get("field") instanceof JsonPrimitive name) {
                    fields.put(name.getAsString(), described);
                }
            }
        }
        return fields;
    }

    static boolean isUnsent(@Nullable JsonElement value) {
        return value instanceof JsonPrimitive text && text.isString() && UNSENT_FORMS.contains(text.getAsString());
    }

    static JsonObject withNullForUnsent(JsonObject row) {
        JsonObject sent = new JsonObject();
        row.asMap().forEach((name, value) -> sent.add(name, isUnsent(value) ? JsonNull.INSTANCE : value));
        return sent;
    }

    /** A value that only its schema explains: a date as a count of days, or a decimal as bytes. Empty for any other. */
    static Optional<Object> logicalValue(JsonElement value, JsonObject type) {
        String name = type.get("name") instanceof JsonPrimitive given
                ? given.getAsString().replaceFirst(".*\\.", "")
                : "";
        return Optional.ofNullable(
                switch (name) {
                    case "Date" -> LocalDate.ofEpochDay(value.getAsLong());
                    case "Time", "MicroTime", "NanoTime" ->
                        LocalTime.ofNanoOfDay(unitOf(name)
                                .getDuration()
                                .multipliedBy(value.getAsLong())
                                .toNanos());
                    case "Timestamp", "MicroTimestamp", "NanoTimestamp" ->
                        LocalDateTime.ofInstant(Instant.EPOCH.plus(value.getAsLong(), unitOf(name)), ZoneOffset.UTC);
                    case "Decimal" ->
                        value.getAsJsonPrimitive().isNumber()
                                ? value.getAsBigDecimal()
                                : decimal(value, member(member(type, "parameters"), "scale"));
                    case "VariableScaleDecimal" -> decimal(member(value, "value"), member(value, "scale"));
                    default -> null;
                });
    }

    private static JsonElement member(JsonElement object, String name) {
        return requireNonNullElse(object.getAsJsonObject().get(name), JsonNull.INSTANCE);
    }

    private static ChronoUnit unitOf(String type) {
        return type.startsWith("Micro")
                ? ChronoUnit.MICROS
                : type.startsWith("Nano") ? ChronoUnit.NANOS : ChronoUnit.MILLIS;
    }

    private static BigDecimal decimal(JsonElement bytes, JsonElement scale) {
        return new BigDecimal(new BigInteger(Base64.getDecoder().decode(bytes.getAsString())), scale.getAsInt());
    }
}
