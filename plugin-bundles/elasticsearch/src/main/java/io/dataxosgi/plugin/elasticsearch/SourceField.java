package io.dataxosgi.plugin.elasticsearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.RowSender;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One entry of the reader's {@code column}.
 *
 * @param type empty to go by each value
 * @param format of a date; empty if neither the job nor a mapping has given one
 */
record SourceField(String name, String type, Optional<MappingDateFormat> format) {
    private static final Parameter<String> NAME = Parameter.text(
                    "name",
                    "The field. Dots lead into objects; _id, _index, _routing and _source are the document's own.")
            .required();
    private static final Parameter<String> TYPE = Parameter.choice(
            "type",
            "What to convert the value to. Without it, numbers keep every digit, and objects and arrays are JSON text.",
            "string",
            "keyword",
            "text",
            "long",
            "integer",
            "double",
            "decimal",
            "boolean",
            "date",
            "binary");
    private static final Parameter<String> FORMAT = Parameter.text(
            "format", "For a date, its format as a mapping spells it. By default that of each index's mapping.");
    static final Parameter<List<Config>> COLUMN = Parameter.objectOrScalar(
                    "column", "The fields, in the order of a row's values.", NAME, TYPE, FORMAT)
            .list()
            .required();

    private static final Set<String> OF_THE_HIT = Set.of("_id", "_index", "_routing", "_source");
    private static final Pattern WHOLE = Pattern.compile("-?\\d+");

    static List<SourceField> all(Config config) {
        return config.get(COLUMN).stream()
                .map(entry -> new SourceField(entry.get(NAME), entry.find(TYPE).orElse(""), format(entry)))
                .toList();
    }

    private static Optional<MappingDateFormat> format(Config entry) {
        try {
            return entry.find(FORMAT).map(MappingDateFormat::new);
        } catch (IllegalArgumentException e) {
            throw entry.error(FORMAT, "is not known; give a pattern such as yyyy-MM-dd HH:mm:ss, or epoch_second", e);
        }
    }

    Kind kind() {
        return switch (type) {
            case "long", "integer" -> Kind.LONG;
            case "double" -> Kind.DOUBLE;
            case "decimal" -> Kind.DECIMAL;
            case "boolean" -> Kind.BOOLEAN;
            case "date" -> Kind.INSTANT;
            case "binary" -> Kind.BYTES;
            default -> Kind.TEXT;
        };
    }

    boolean needsSource() {
        return name.equals("_source") || !OF_THE_HIT.contains(name);
    }

    JsonElement in(JsonObject hit) {
        if (OF_THE_HIT.contains(name)) {
            return Objects.requireNonNullElse(hit.get(name), JsonNull.INSTANCE);
        }
        if (!hit.has("_source")) {
            throw new JobException("index " + hit.get("_index") + " keeps no _source, so its documents cannot be read");
        }
        return find(hit.get("_source"), name);
    }

    void add(JsonElement value, RowSender out) {
        if (value.isJsonNull()) {
            out.addNull();
            return;
        }
        String text = text(value);
        boolean number = value instanceof JsonPrimitive primitive && primitive.isNumber();
        if (type.isEmpty() && number) {
            addLiteral(WHOLE.matcher(text).matches() ? Kind.LONG : Kind.DECIMAL, text, out);
        } else if (type.isEmpty() && value instanceof JsonPrimitive primitive && primitive.isBoolean()) {
            out.addBoolean(primitive.getAsBoolean());
        } else if (kind() == Kind.INSTANT && format.isPresent()) {
            out.add(format.get().parse(text));
        } else if (kind() == Kind.INSTANT && text.matches("-?\\d{1,18}")) {
            if (!number) {
                throw new DataException(
                        "not a date",
                        "its digits may mean several things; give the column a format such as \"format\": \"yyyyMMdd\"");
            }
            out.add(Instant.ofEpochMilli(Long.parseLong(text)));
        } else if (kind() == Kind.BYTES) {
            out.add(decoded(text));
        } else {
            // The server too takes a time without a zone as UTC.
            addLiteral(kind(), text, out);
        }
    }

    /** For a rejected row. A replay knows no mapping, so a date is given in a form that needs none. */
    @Nullable
    String original(JsonElement value) {
        if (value.isJsonNull()) {
            return null;
        }
        boolean epochMillis = value instanceof JsonPrimitive primitive && primitive.isNumber();
        if (kind() != Kind.INSTANT || (format.isEmpty() && !epochMillis)) {
            return text(value);
        }
        try {
            return format.orElseGet(() -> new MappingDateFormat("epoch_millis"))
                    .parse(text(value))
                    .toString();
        } catch (DataException e) {
            return text(value);
        }
    }

    /** The field as it reads what {@link #original} gives. */
    SourceField forReplay() {
        return new SourceField(name, type, format.map(MappingDateFormat::orIso));
    }

    private static String text(JsonElement value) {
        return value.isJsonPrimitive() ? value.getAsString() : value.toString();
    }

    private static void addLiteral(Kind kind, String text, RowSender out) {
        byte[] utf8 = text.getBytes(UTF_8);
        out.addLiteral(kind, utf8, 0, utf8.length);
    }

    private static byte[] decoded(String text) {
        try {
            return Base64.getDecoder().decode(text);
        } catch (IllegalArgumentException e) {
            throw new DataException("not Base64", "");
        }
    }

    /** A document may spell a.b as one name or as two. A path through an array gives an array. */
    private static JsonElement find(JsonElement parent, String path) {
        if (parent instanceof JsonArray items) {
            JsonArray found = new JsonArray();
            items.forEach(item -> found.add(find(item, path)));
            return found;
        }
        if (parent instanceof JsonObject object) {
            if (object.has(path)) {
                return object.get(path);
            }
            for (int dot = path.indexOf('.'); dot > 0; dot = path.indexOf('.', dot + 1)) {
                JsonElement child = object.get(path.substring(0, dot));
                JsonElement found = child == null ? JsonNull.INSTANCE : find(child, path.substring(dot + 1));
                if (!found.isJsonNull()) {
                    return found;
                }
            }
        }
        return JsonNull.INSTANCE;
    }
}
