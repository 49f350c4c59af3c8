package io.dataxosgi.engine.template;

import io.dataxosgi.engine.jobfile.JobFile;
import io.dataxosgi.engine.plugin.BoundPlugin;
import io.dataxosgi.engine.registry.Leases;
import io.dataxosgi.spi.Plugin;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.config.ValueType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes a job file to fill in, from what its plugins declare. */
public final class JobTemplate {
    private JobTemplate() {}

    public static String of(Leases leases, String reader, String writer) {
        Object content =
                pair("reader", entry(leases, Reader.class, reader), "writer", entry(leases, Writer.class, writer));
        Object setting = pair("speed", Map.of("channel", 1), "errorLimit", Map.of("record", 0));
        return JobFile.format(Map.of("job", pair("setting", setting, "content", List.of(content))));
    }

    private static Object entry(Leases leases, Class<? extends Plugin> type, String name) {
        Plugin plugin = leases.plugin(type, name, "template");
        PluginSpec spec = BoundPlugin.callInto(plugin, name, "spec", plugin::spec);
        return pair("name", name, "parameter", members(spec.parameters()));
    }

    /** An object of two members, in this order. */
    private static Object pair(String key, Object value, String secondKey, Object secondValue) {
        Map<String, Object> members = new LinkedHashMap<>(Map.of(key, value));
        members.put(secondKey, secondValue);
        return members;
    }

    private static Map<String, Object> members(List<Parameter<?>> parameters) {
        Map<String, Object> members = new LinkedHashMap<>();
        for (Parameter<?> parameter : parameters) {
            if (parameter.isRequired() || parameter.isSecret() || parameter.isUsual()) {
                members.put(parameter.name(), value(parameter));
            }
        }
        return members;
    }

    private static Object value(Parameter<?> parameter) {
        if (parameter.name().equals("column") && parameter.type() instanceof ValueType.ListOf list) {
            ValueType column = list.element();
            if (column instanceof ValueType.Text
                    || (column instanceof ValueType.Struct struct && struct.shorthand() != null)) {
                return List.of("*");
            }
        }
        return parameter.defaultValue().map(Object.class::cast).orElseGet(() -> blank(parameter.type()));
    }

    /** A choice shows all its words, so that no job truncates a target because a template said so. */
    private static Object blank(ValueType type) {
        if (type instanceof ValueType.ListOf list) {
            return List.of(blank(list.element()));
        }
        if (type instanceof ValueType.Struct struct) {
            return members(struct.members());
        }
        if (type instanceof ValueType.Choice choice) {
            return String.join(" | ", choice.words());
        }
        if (type instanceof ValueType.Int range) {
            return Math.max(range.min(), Math.min(0, range.max()));
        }
        if (type instanceof ValueType.LongInt range) {
            return Math.max(range.min(), Math.min(0, range.max()));
        }
        if (type instanceof ValueType.Real range) {
            return Math.max(range.min(), Math.min(0, range.max()));
        }
        return type instanceof ValueType.Flag ? false : "";
    }
}
