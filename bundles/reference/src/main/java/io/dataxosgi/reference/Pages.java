package io.dataxosgi.reference;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import io.dataxosgi.engine.settings.JobKeys;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.config.ValueType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The reference in Markdown. */
final class Pages {
    private static final Gson GSON = new GsonBuilder().disableHtmlEscaping().create();
    private static final String GENERATED = "<!-- Generated from the declared parameters; see README.md here. -->\n";

    private Pages() {}

    static String index(List<StockPlugin> plugins) {
        return """
                # Reference

                Every key of a [job file](job.md), and of each plugin's `parameter`. The build generates these pages
                from the declarations, and fails when they are stale. To renew them, run `./datax plugins` and then
                `cp -r distribution/target/reference docs/`.

                | Plugin | Kind | Description |
                |---|---|---|
                """
                + plugins.stream()
                        .map(plugin -> row(
                                "[%1$s](%1$s.md)".formatted(plugin.name()),
                                plugin.kind(),
                                escape(plugin.spec().description())))
                        .collect(Collectors.joining());
    }

    static String job() {
        return page(
                "Job file",
                "Every key outside a plugin's parameters. [Job files](../jobs.md) explains them.",
                JobKeys.ROOT);
    }

    static String of(StockPlugin plugin) {
        PluginSpec spec = plugin.spec();
        return page(plugin.name(), escape(spec.description()), spec.parameters());
    }

    private static String page(String title, String introduction, List<Parameter<?>> parameters) {
        StringBuilder text = new StringBuilder(GENERATED + "# " + title + "\n\n" + introduction + "\n\n")
                .append("| Key | Type | Default | Meaning |\n|---|---|---|---|\n");
        Parameter.byPath(parameters).forEach((path, parameter) -> {
            // An object with no description only groups its members.
            if (!parameter.description().isEmpty()) {
                text.append(row(code(path), typeOf(parameter.type()), defaultOf(parameter), meaningOf(parameter)));
            }
        });
        return text.toString();
    }

    private static String typeOf(ValueType type) {
        if (type instanceof ValueType.ListOf list) {
            return "list of " + typeOf(list.element());
        }
        if (type instanceof ValueType.Choice choice) {
            return choice.words().stream()
                    .filter(word -> !word.isEmpty())
                    .map(Pages::code)
                    .collect(Collectors.joining(", "));
        }
        if (type instanceof ValueType.Int range) {
            return "integer" + bounds(range.min(), range.max());
        }
        if (type instanceof ValueType.LongInt range) {
            return "integer" + bounds(range.min(), range.max());
        }
        if (type instanceof ValueType.Real range) {
            return "number from " + range.min() + " to " + range.max();
        }
        if (type instanceof ValueType.Struct struct && struct.shorthand() != null) {
            return "object or text";
        }
        return type instanceof ValueType.Text ? "text" : type.jsonType();
    }

    private static String bounds(long min, long max) {
        return (min > Integer.MIN_VALUE ? " from " + min : "") + (max < Integer.MAX_VALUE ? " up to " + max : "");
    }

    private static String defaultOf(Parameter<?> parameter) {
        Optional<String> given = parameter.defaultValue().map(value -> code(GSON.toJson(value)));
        return parameter.isRequired() ? "required" : given.orElse("");
    }

    private static String meaningOf(Parameter<?> parameter) {
        return escape(parameter.description())
                + (parameter.isSecret() ? " Masked in all output." : "")
                + parameter.aliases().stream()
                        .map(alias -> " Also " + code(alias) + ".")
                        .collect(Collectors.joining());
    }

    private static String code(String text) {
        return "`" + text.replace("|", "\\|") + "`";
    }

    private static String escape(String text) {
        return text.replaceAll("[\\\\|*<`]", "\\\\$0");
    }

    private static String row(String... cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }
}
