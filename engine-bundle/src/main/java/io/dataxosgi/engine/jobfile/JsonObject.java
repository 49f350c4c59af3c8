package io.dataxosgi.engine.jobfile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A JSON object that remembers where it and its keys stand, through merges and edits. */
final class JsonObject extends LinkedHashMap<String, Object> {
    private static final long serialVersionUID = 1L;

    record Line(String file, int number) {
        @Override
        public String toString() {
            return file + ":" + number;
        }
    }

    private final Line start;
    private final Map<String, Line> keyLines = new HashMap<>();

    JsonObject(Line start) {
        this.start = start;
    }

    void put(String key, Line line, @Nullable Object value) {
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

    /** Fills in, leaf by leaf, what this object lacks. */
    void inherit(JsonObject defaults) {
        defaults.forEach((key, fallback) -> {
            Object own = get(key);
            if (own == null) {
                put(key, defaults.lineOf(key), fallback);
            } else if (own instanceof JsonObject object && fallback instanceof JsonObject more) {
                object.inherit(more);
            } else if (own instanceof List<?> list && fallback instanceof List<?> more && more.size() > list.size()) {
                put(
                        key,
                        Stream.concat(list.stream(), more.stream().skip(list.size()))
                                .collect(Collectors.toCollection(ArrayList::new)));
            }
        });
    }
}
