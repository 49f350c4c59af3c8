package io.dataxosgi.spi;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.TreeMap;

/**
 * Plain data that a plugin hands to its own tasks, on this machine or another, now or after a restart. It is stored
 * as JSON, so it must hold no secret. Immutable.
 *
 * @param format the plugin's own number for the meaning of the values; raise it when that changes
 * @param values each a {@code String}, {@code Long}, {@code Boolean}, {@code State}, or a list of these
 */
public record State(int format, Map<String, Object> values) {
    /** No values, in format 1. */
    public static final State EMPTY = of(1);

    public State {
        Map<String, Object> copy = new TreeMap<>();
        values.forEach((key, value) -> copy.put(key, plain(value)));
        values = Collections.unmodifiableMap(copy);
    }

    /** No values, in the given format. */
    public static State of(int format) {
        return new State(format, Map.of());
    }

    /** A copy with one value set. An {@code Integer} is widened. */
    public State with(String key, Object value) {
        Map<String, Object> copy = new TreeMap<>(values);
        copy.put(key, value);
        return new State(format, copy);
    }

    public boolean has(String key) {
        return values.containsKey(key);
    }

    public String text(String key) {
        return get(key, String.class);
    }

    public long number(String key) {
        return get(key, Long.class);
    }

    public boolean flag(String key) {
        return get(key, Boolean.class);
    }

    public State state(String key) {
        return get(key, State.class);
    }

    public <T> List<T> list(String key, Class<T> elementType) {
        List<?> elements = get(key, List.class);
        return elements.stream().map(elementType::cast).toList();
    }

    private <T> T get(String key, Class<T> type) {
        Object value = values.get(key);
        if (value == null) {
            throw new NoSuchElementException("state of format " + format + " has no \"" + key + "\"");
        }
        return type.cast(value);
    }

    private static Object plain(Object value) {
        if (value instanceof String || value instanceof Long || value instanceof Boolean || value instanceof State) {
            return value;
        }
        if (value instanceof Integer number) {
            return number.longValue();
        }
        if (value instanceof List<?> list) {
            return list.stream().map(State::plain).toList();
        }
        throw new IllegalArgumentException(
                "state cannot hold a " + value.getClass().getName());
    }
}
