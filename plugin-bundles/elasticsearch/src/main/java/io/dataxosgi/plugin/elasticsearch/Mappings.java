package io.dataxosgi.plugin.elasticsearch;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The reader's fields as each index maps them. A field that {@code _source} never holds is refused. */
final class Mappings {
    private final Config config;
    private final ClusterClient cluster;
    private final List<SourceField> fields;
    private final Map<String, List<SourceField>> byIndex = new HashMap<>();

    Mappings(Config config, ClusterClient cluster) {
        this.config = config;
        this.cluster = cluster;
        fields = SourceField.all(config);
    }

    /** Looks at every index of the job. */
    void load() {
        String what = "cannot read the mapping of " + config.get(ClusterClient.INDEX);
        ClusterClient.Answer answer = cluster.ask(what, "GET", cluster.index() + "/_mapping", null);
        if (answer.status() == 403) {
            fields.forEach(this::checkNeedsNoMapping);
            return;
        }
        cluster.accepted(what, answer).asMap().forEach((index, entry) -> {
            JsonObject mapping = mappingIn(entry);
            byIndex.put(
                    index,
                    fields.stream().map(field -> mapped(field, index, mapping)).toList());
        });
    }

    /** An index may have been created since the last look. */
    List<SourceField> of(String index) {
        if (!byIndex.containsKey(index)) {
            load();
        }
        return byIndex.computeIfAbsent(index, hidden -> {
            fields.forEach(this::checkNeedsNoMapping);
            return fields;
        });
    }

    private void checkNeedsNoMapping(SourceField field) {
        if (field.kind() == Kind.INSTANT && field.format().isEmpty()) {
            throw config.error(
                    SourceField.COLUMN,
                    "the mapping, which tells the format of " + field.name()
                            + ", cannot be read; grant view_index_metadata, or give the column a format such as"
                            + " \"format\": \"" + MappingDateFormat.DEFAULT + "\"");
        }
    }

    /** Before version 7, it stands under the name of its type. */
    private static JsonObject mappingIn(JsonElement entry) {
        JsonObject mapping = member(entry, "mappings");
        return mapping.has("properties")
                ? mapping
                : mapping.asMap().values().stream()
                        .filter(typed -> typed instanceof JsonObject object && object.has("properties"))
                        .map(JsonElement::getAsJsonObject)
                        .findFirst()
                        .orElse(mapping);
    }

    private SourceField mapped(SourceField field, String index, JsonObject mapping) {
        if (!field.needsSource()) {
            return field;
        }
        JsonObject own = mapping;
        boolean derived = member(member(mapping, "runtime"), field.name()).has("script");
        for (String part : field.name().split("\\.")) {
            derived |= member(own, "fields").has(part);
            own = member(member(own, "properties"), part);
        }
        String type = text(own, "type").orElse("");
        if (derived || type.equals("alias") || isLeftOut(field.name(), member(mapping, "_source"))) {
            throw config.error(
                    SourceField.COLUMN,
                    "the _source of " + index + " does not hold " + field.name()
                            + ", which would be read as null or in part; name the field that holds the value, or leave it out");
        }
        if (field.kind() != Kind.INSTANT || field.format().isPresent() || !type.matches("date(_nanos)?")) {
            return field;
        }
        String format = text(own, "format").orElse(MappingDateFormat.DEFAULT);
        try {
            return new SourceField(field.name(), field.type(), Optional.of(new MappingDateFormat(format)));
        } catch (IllegalArgumentException e) {
            throw config.error(
                    SourceField.COLUMN,
                    field.name() + " has the format " + format + " in " + index
                            + ", which is not known here; give the column a pattern such as \"format\": \"yyyy-MM-dd\","
                            + " or the type string",
                    e);
        }
    }

    /** The whole of {@code _source} is just what the index keeps. */
    private static boolean isLeftOut(String name, JsonObject source) {
        List<String> includes = patterns(source, "includes");
        return !name.equals("_source")
                && (patterns(source, "excludes").stream().anyMatch(name::matches)
                        || (!includes.isEmpty() && includes.stream().noneMatch(name::matches)));
    }

    /** Each stands for some fields and all that is in them. */
    private static List<String> patterns(JsonObject source, String key) {
        return (source.get(key) instanceof JsonArray globs ? globs : new JsonArray())
                .asList().stream()
                        .map(glob -> Stream.of(glob.getAsString().split("\\*", -1))
                                .map(Pattern::quote)
                                .collect(Collectors.joining(".*", "", "(\\..*)?")))
                        .toList();
    }

    private static JsonObject member(@Nullable JsonElement parent, String key) {
        return parent instanceof JsonObject object && object.get(key) instanceof JsonObject member
                ? member
                : new JsonObject();
    }

    private static Optional<String> text(JsonObject parent, String key) {
        return parent.get(key) instanceof JsonPrimitive text ? Optional.of(text.getAsString()) : Optional.empty();
    }
}
