package io.dataxosgi.reference;

import io.dataxosgi.engine.settings.JobKeys;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.ValueType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The JSON Schema of a job file, in draft 7, which editors know best. It allows what the engine does: numbers as
 * strings, variables, words in any case, and one value for a list. Like {@code strict}, it objects to unknown keys.
 */
final class JobSchema {
    private static final String ENCRYPTED = "^\\*[^*]+$";
    private static final String OR_VARIABLE = "|\\$";
    private static final List<Parameter<?>> ENTRIES = List.of(JobKeys.READER, JobKeys.WRITER, JobKeys.TRANSFORMER);

    private final List<StockPlugin> plugins;
    private final String addedKeys;

    JobSchema(List<StockPlugin> plugins) {
        addedKeys = plugins.stream()
                .flatMap(StockPlugin::addedKeys)
                .map(Parameter::name)
                .distinct()
                .collect(Collectors.joining("|", "^(", ")$"));
        // No entry of a job names a store or a format.
        this.plugins = plugins.stream()
                .filter(plugin -> !List.of("store", "format").contains(plugin.kind()))
                .toList();
    }

    Map<String, Object> root() {
        Map<String, Object> definitions = new LinkedHashMap<>();
        ENTRIES.forEach(entry -> definitions.put(entry.name(), entry(entry.name())));
        for (StockPlugin plugin : plugins) {
            Map<String, Object> keys = object(plugin.spec().parameters());
            if (plugin.takesAnyFormat()) {
                keys.put("patternProperties", schema(ENCRYPTED, schema("type", "string"), addedKeys, schema()));
            }
            definitions.put(plugin.name(), keys);
        }
        Map<String, Object> root =
                schema("$schema", "http://json-schema.org/draft-07/schema#", "title", "DataX OSGi job");
        root.putAll(object(JobKeys.ROOT));
        root.put("definitions", definitions);
        return root;
    }

    /** Any name passes, as an installation may have further plugins. */
    private Map<String, Object> entry(String kind) {
        List<StockPlugin> offered =
                plugins.stream().filter(plugin -> plugin.kind().equals(kind)).toList();
        ValueType.Struct declared = (ValueType.Struct) JobKeys.READER.type();
        Map<String, Object> entry = object(declared.members());
        List<Object> rules = new ArrayList<>();
        Object names = schema("enum", offered.stream().map(StockPlugin::name).toList());
        rules.add(member("name", schema("anyOf", List.of(names, schema("type", "string")))));
        for (StockPlugin plugin : offered) {
            Map<String, Object> named = member("name", schema("const", plugin.name()));
            named.put("required", List.of("name"));
            rules.add(schema("if", named, "then", member("parameter", reference(plugin.name()))));
        }
        entry.put("allOf", rules);
        return entry;
    }

    private Map<String, Object> object(List<Parameter<?>> members) {
        Map<String, Object> properties = new LinkedHashMap<>();
        List<String> required = new ArrayList<>();
        Map<String, Object> object = schema("type", "object", "properties", properties);
        for (Parameter<?> member : members) {
            Stream.concat(Stream.of(member.name()), member.aliases().stream())
                    .forEach(name -> properties.put(name, property(member)));
            // These may also be given under an alias, or encrypted.
            if (member.isRequired() && member.aliases().isEmpty() && !member.isSecret()) {
                required.add(member.name());
            }
        }
        object.put("required", required);
        object.put("patternProperties", schema(ENCRYPTED, schema("type", "string")));
        object.put("additionalProperties", false);
        return object;
    }

    private Map<String, Object> property(Parameter<?> parameter) {
        Map<String, Object> property = schema();
        if (!parameter.description().isEmpty()) {
            property.put("description", parameter.description());
        }
        parameter.defaultValue().ifPresent(value -> property.put("default", value));
        Map<String, Object> value = of(parameter.type());
        if (ENTRIES.contains(parameter)) {
            Map<String, Object> entry = reference(parameter.name());
            value = parameter.type() instanceof ValueType.ListOf ? listOf(entry) : entry;
        }
        // A null counts as absent.
        property.putAll(
                parameter.isRequired()
                        ? schema("allOf", List.of(value))
                        : schema("if", schema("type", "null"), "else", value));
        return property;
    }

    private Map<String, Object> of(ValueType type) {
        if (type instanceof ValueType.ListOf list) {
            return listOf(of(list.element()));
        }
        if (type instanceof ValueType.Struct struct) {
            Map<String, Object> object = object(struct.members());
            if (struct.shorthand() != null) {
                object.put("type", List.of("object", "string", "number"));
            }
            return object;
        }
        if (type instanceof ValueType.Choice choice) {
            return schema("anyOf", List.of(schema("enum", choice.words()), words("string", choice.words())));
        }
        if (type instanceof ValueType.Flag) {
            return words(List.of("boolean", "string"), List.of("true", "false"));
        }
        if (type instanceof ValueType.Int range) {
            return number("integer", "[-+]?[0-9]+", range.min(), range.max());
        }
        if (type instanceof ValueType.LongInt range) {
            return number("integer", "[-+]?[0-9]+", range.min(), range.max());
        }
        if (type instanceof ValueType.Real range) {
            return number("number", "[-+0-9.eE]+", range.min(), range.max());
        }
        return type instanceof ValueType.Text ? schema("type", List.of("string", "number", "boolean")) : schema();
    }

    private static Map<String, Object> listOf(Map<String, Object> element) {
        return schema("if", schema("type", "array"), "then", schema("items", element), "else", element);
    }

    private static Map<String, Object> number(String type, String digits, Number min, Number max) {
        Map<String, Object> number = schema("type", List.of(type, "string"), "minimum", min, "maximum", max);
        number.put("pattern", "^(" + digits + "|\\s*)$" + OR_VARIABLE);
        return number;
    }

    /** The patterns of JSON Schema have no flag for any case. */
    private static Map<String, Object> words(Object type, List<String> words) {
        String anyCase = String.join("|", words)
                .chars()
                .mapToObj(letter -> Character.isLetter(letter)
                        ? "[%c%c]".formatted(Character.toUpperCase(letter), Character.toLowerCase(letter))
                        : Character.toString(letter))
                .collect(Collectors.joining());
        return schema("type", type, "pattern", "^(" + anyCase + ")$" + OR_VARIABLE);
    }

    private static Map<String, Object> member(String name, Object schema) {
        return schema("properties", schema(name, schema));
    }

    private static Map<String, Object> reference(String name) {
        return schema("$ref", "#/definitions/" + name);
    }

    /** Unlike {@code Map.of}, it keeps the order, so that each build writes the same file. */
    private static Map<String, Object> schema(Object... keysAndValues) {
        Map<String, Object> schema = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            schema.put((String) keysAndValues[i], keysAndValues[i + 1]);
        }
        return schema;
    }
}
