package io.dataxosgi.engine.jobfile;

import static java.util.Objects.requireNonNull;

import com.google.gson.GsonBuilder;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.ValueType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns the JSON value at one place into its declared type. Like DataX, it goes by the text of a scalar. */
record Coercion(String path, JsonObject.Line line, boolean secret) {
    private static final int MOST_QUOTED_CHARACTERS = 60;
    private static final Class<?> PARSED_NUMBER = JsonParser.number("0").getClass();

    /** Generated jobs leave {@code ""} where they have no number. */
    static boolean isBlankNumber(@Nullable Object raw, ValueType type) {
        return raw instanceof String text
                && text.isBlank()
                && List.of("integer", "number").contains(type.jsonType());
    }

    Object apply(@Nullable Object raw, ValueType type) {
        if (raw == null) {
            throw error("null is not allowed in this list; remove it, or put it in quotes");
        }
        if (type instanceof ValueType.Json) {
            return requireNonNull(frozenValue(raw));
        }
        if (type instanceof ValueType.ListOf list) {
            return list(raw instanceof List<?> elements ? elements : List.of(raw), list.element());
        }
        if (type instanceof ValueType.Struct struct) {
            return struct(raw, struct);
        }
        if (raw instanceof Map || raw instanceof List) {
            throw mismatch("a single value", raw);
        }
        return scalar(raw.toString(), type);
    }

    private List<Object> list(List<?> elements, ValueType type) {
        List<Object> values = new ArrayList<>();
        for (Object element : elements) {
            values.add(new Coercion(path + "[" + values.size() + "]", line, secret).apply(element, type));
        }
        return List.copyOf(values);
    }

    private ObjectConfig struct(Object raw, ValueType.Struct type) {
        if (raw instanceof Map<?, ?> members) {
            return new ObjectConfig(members, path, line);
        }
        Parameter<?> shorthand = type.shorthand();
        if (shorthand == null || raw instanceof List) {
            throw mismatch("an object in { }", raw);
        }
        return new ObjectConfig(Map.of(shorthand.name(), raw), path, line);
    }

    private Object scalar(String text, ValueType type) {
        if (type instanceof ValueType.Choice choice) {
            return word(text, choice.words());
        }
        if (type instanceof ValueType.Flag) {
            return Boolean.valueOf(word(text, List.of("true", "false")));
        }
        if (type instanceof ValueType.Int range) {
            return (int) whole(text, range.min(), range.max());
        }
        if (type instanceof ValueType.LongInt range) {
            return whole(text, range.min(), range.max());
        }
        if (type instanceof ValueType.Real range) {
            return real(text, range);
        }
        return text;
    }

    private String word(String text, List<String> words) {
        return words.stream()
                .filter(text::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> mismatch((words.size() > 1 ? "one of " : "") + String.join(", ", words), text));
    }

    private long whole(String text, long min, long max) {
        long value;
        try {
            value = Long.parseLong(text);
        } catch (NumberFormatException e) {
            throw mismatch("a whole number", text);
        }
        if (value < min || value > max) {
            throw mismatch(value < min ? "at least " + min : "at most " + max, text);
        }
        return value;
    }

    private double real(String text, ValueType.Real range) {
        double value;
        try {
            value = Double.parseDouble(text);
        } catch (NumberFormatException e) {
            throw mismatch("a number", text);
        }
        if (!(value >= range.min() && value <= range.max())) {
            throw mismatch("a number from " + range.min() + " to " + range.max(), text);
        }
        return value;
    }

    private JobException mismatch(String wanted, Object raw) {
        String found;
        if (raw instanceof Map) {
            found = "an object";
        } else if (raw instanceof List) {
            found = "a list";
        } else {
            String text = raw.toString();
            found = secret || text.length() > MOST_QUOTED_CHARACTERS ? "other text" : '"' + text + '"';
        }
        return error("expected " + wanted + ", but found " + found);
    }

    private JobException error(String message) {
        return new JobException(ObjectConfig.place(line, path) + ": " + message);
    }

    static String jsonText(Object raw) {
        return new GsonBuilder().disableHtmlEscaping().create().toJson(frozenValue(raw));
    }

    /** An unmodifiable deep copy. */
    static Map<String, Object> frozen(Map<?, ?> members) {
        Map<String, Object> copy = new LinkedHashMap<>();
        members.forEach((key, value) -> {
            if (value != null) {
                copy.put(String.valueOf(key), requireNonNull(frozenValue(value)));
            }
        });
        return Collections.unmodifiableMap(copy);
    }

    private static @Nullable Object frozenValue(@Nullable Object value) {
        if (value instanceof Map<?, ?> members) {
            return frozen(members);
        }
        if (value != null && value.getClass() == PARSED_NUMBER) {
            return new BigDecimal(value.toString());
        }
        return value instanceof List<?> list
                ? list.stream().map(Coercion::frozenValue).toList()
                : value;
    }
}
