package io.dataxosgi.commands;

import io.dataxosgi.api.plugin.PluginInfo;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.config.ValueType;
import java.util.ArrayList;
import java.util.List;

/** Describes a plugin from its declarations. */
final class PluginHelp {
    private PluginHelp() {}

    static String of(PluginInfo plugin) {
        PluginSpec spec = plugin.spec();
        StringBuilder text = new StringBuilder("%s, a %s, version %s%n%s%n%n"
                .formatted(plugin.name(), plugin.kind(), plugin.version(), spec.description()));
        Parameter.byPath(spec.parameters())
                .forEach((path, parameter) ->
                        text.append("%s (%s)%n    %s%n".formatted(path, traits(parameter), parameter.description())));
        return text.toString();
    }

    private static String traits(Parameter<?> parameter) {
        List<String> traits = new ArrayList<>(List.of(name(parameter.type())));
        if (parameter.isRequired()) {
            traits.add("required");
        }
        if (parameter.isSecret()) {
            traits.add("secret");
        }
        parameter.defaultValue().ifPresent(value -> traits.add("default " + literal(value)));
        if (!parameter.aliases().isEmpty()) {
            traits.add("also " + String.join(", ", parameter.aliases()));
        }
        return String.join("; ", traits);
    }

    private static String name(ValueType type) {
        if (type instanceof ValueType.ListOf list) {
            return "list of " + name(list.element());
        }
        if (type instanceof ValueType.Choice choice) {
            return String.join(" | ", choice.words());
        }
        return switch (type.jsonType()) {
            case "string" -> "text";
            case "boolean" -> "true | false";
            case "any" -> "any JSON";
            default -> type.jsonType();
        };
    }

    /** Shows a default as a job file would, since delimiters are invisible otherwise. */
    private static String literal(Object value) {
        if (!(value instanceof String text)) {
            return value.toString();
        }
        return '"'
                + text.replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("\t", "\\t")
                        .replace("\r", "\\r")
                        .replace("\n", "\\n")
                + '"';
    }
}
