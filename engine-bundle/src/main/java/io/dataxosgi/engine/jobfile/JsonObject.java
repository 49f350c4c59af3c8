package io.dataxosgi.engine.jobfile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A JSON object that remembers where it and its keys stand, through merges and edits. */
final class JsonObject extends LinkedHashMap<String, Object> {
    record Line(String file, int number) {
        @Override
        public String toString() {
            return file + ":" + number;
        }
    }

    private final Line start;
    private final Map<String, Line> keyLines = new HashMap<>();
    private final Map<String, Line> overruled = new HashMap<>();

    JsonObject(Line start) {
        this.start = start;
    }

    void put(String key, Line line, @Nullable Object value) {
        if (containsKey(key) && !Objects.equals(get(key), value)) {
            overruled.put(key, lineOf(key));
        }
        // DataX treats a null as absent.
        if (value == null) {
            remove(key);
        } else {
            put(key, value);
        }
        keyLines.put(key, line);
    }

    Line start() {
        return start;
    }

    Line lineOf(String key) {
        return keyLines.getOrDefault(key, start);
    }

    Optional<Line> overruled(String key) {
        return Optional.ofNullable(overruled.get(key));
    }

    /**
     * Fills in, leaf by leaf, what this object lacks.
     *
     * @param path of this object, with a dot after each key
     * @param whole the paths of the values that take nothing from their defaults
     */
    void inherit(JsonObject defaults, String path, Predicate<String> whole) {
        defaults.forEach((key, fallback) -> {
            Object own = get(key);
            if (own == null) {
                put(key, defaults.lineOf(key), fallback);
            } else if (whole.test(path + key)) {
                return;
            } else if (own instanceof JsonObject object && fallback instanceof JsonObject more) {
                object.inherit(more, path + key + ".", whole);
            } else if (own instanceof List<?> list && fallback instanceof List<?> more && more.size() > list.size()) {
                put(
                        key,
                        Stream.concat(list.stream(), more.stream().skip(list.size()))
                                .collect(Collectors.toCollection(ArrayList::new)));
            }
        });
    }
}
