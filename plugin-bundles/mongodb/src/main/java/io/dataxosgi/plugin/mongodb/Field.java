package io.dataxosgi.plugin.mongodb;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.row.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonNull;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code column}.
 *
 * @param path the name, cut at its dots
 * @param type in lower case, without the {@code document.} that DataX wants before a nested field's
 * @param splitter only for the type array
 */
record Field(String name, List<String> path, String type, Optional<String> splitter, String itemType) {
    static final Parameter<String> NAME = Parameter.text("name", "The field. Dots lead into nested documents.")
            .required();
    static final Parameter<String> TYPE = Parameter.text(
                    "type", "string, int, long, double, decimal, bool, date, bytes, objectid, array or json.")
            .orElse("");
    static final Parameter<String> SPLITTER = Parameter.text(
            "splitter",
            "For an array as text: what the reader puts between its items, and the regular expression at which the writer cuts it. Without it, the text is JSON.");
    static final Parameter<String> ITEM_TYPE = Parameter.text(
                    "itemtype",
                    "For the writer, the type of an array's items: string, int, long, double, bool or bytes.")
            .orElse("");
    static final Parameter<List<Config>> COLUMN = Parameter.objectOrScalar(
                    "column", "The fields, in the order of a row's values.", NAME, TYPE, SPLITTER, ITEM_TYPE)
            .list()
            .required();

    static List<Field> all(Config config) {
        return config.get(COLUMN).stream().map(Field::of).toList();
    }

    static Field of(Config entry) {
        String type = entry.get(TYPE).strip().toLowerCase(Locale.ROOT).replaceFirst("^document\\.", "");
        return new Field(
                entry.get(NAME),
                List.of(entry.get(NAME).split("\\.", -1)),
                type,
                entry.find(SPLITTER).filter(text -> !text.isEmpty() && type.equals("array")),
                entry.get(ITEM_TYPE).strip().toLowerCase(Locale.ROOT));
    }

    static void validate(Config config, Validation validation) {
        for (Config entry : config.get(COLUMN)) {
            Field field = of(entry);
            if (field.name().equals("*")
                    || field.path().stream()
                            .anyMatch(part -> part.isEmpty() || part.startsWith("$") || part.contains("\0"))) {
                validation.error(
                        entry.place(NAME),
                        "is not the name of a field; list each field, with dots only between names, and no $ before one");
            }
        }
    }

    /** The kind of the values, if they are what the job declares. */
    Kind kind() {
        return switch (type) {
            case "int", "integer", "long" -> Kind.LONG;
            case "double" -> Kind.DOUBLE;
            case "decimal" -> Kind.DECIMAL;
            case "bool", "boolean" -> Kind.BOOLEAN;
            case "date" -> Kind.INSTANT;
            case "bytes" -> Kind.BYTES;
            default -> Kind.TEXT;
        };
    }

    /** Null if the document lacks it. A number in the path picks an item of an array, and a name gives an array. */
    @Nullable
    BsonValue in(BsonDocument document) {
        return in(document, 0);
    }

    private @Nullable BsonValue in(BsonValue start, int depth) {
        BsonValue value = start;
        for (int at = depth; at < path.size(); at++) {
            String part = path.get(at);
            if (value.isArray() && !part.matches("\\d{1,9}")) {
                BsonArray found = new BsonArray();
                for (BsonValue item : value.asArray()) {
                    found.add(Objects.requireNonNullElse(in(item, at), BsonNull.VALUE));
                }
                return found;
            } else if (value.isArray()
                    && Integer.parseInt(part) < value.asArray().size()) {
                value = value.asArray().get(Integer.parseInt(part));
            } else if (value.isDocument() && value.asDocument().containsKey(part)) {
                value = requireNonNull(value.asDocument().get(part));
            } else {
                return null;
            }
        }
        return value;
    }

    void put(BsonDocument document, BsonValue value) {
        BsonDocument parent = document;
        for (String part : path.subList(0, path.size() - 1)) {
            parent = parent.computeIfAbsent(part, missing -> new BsonDocument()).asDocument();
        }
        parent.put(path.get(path.size() - 1), value);
    }
}
