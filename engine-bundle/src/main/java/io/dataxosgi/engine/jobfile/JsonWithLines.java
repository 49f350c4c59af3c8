package io.dataxosgi.engine.jobfile;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonPrimitive;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A parsed job as JSON that keeps each number's text and each key's line, so that messages read alike on all nodes. */
final class JsonWithLines {
    private static final String NUMBER = "number";
    private static final String OBJECT = "object";
    private static final String LIST = "list";
    private static final JsonObject.Line MADE_BY_PLUGIN = new JsonObject.Line("preHandler", 1);

    private JsonWithLines() {}

    /** Whatever is no string, boolean or null becomes an array that starts with its kind. */
    static JsonElement encode(@Nullable Object value) {
        JsonArray tagged = new JsonArray();
        if (value instanceof Map<?, ?> members) {
            JsonObject lines = members instanceof JsonObject object ? object : new JsonObject(MADE_BY_PLUGIN);
            tagged.add(OBJECT);
            tagged.add(encodeLine(lines.start()));
            members.forEach((key, member) -> {
                tagged.add(String.valueOf(key));
                tagged.add(encodeLine(lines.lineOf(String.valueOf(key))));
                tagged.add(encode(member));
            });
        } else if (value instanceof List<?> elements) {
            tagged.add(LIST);
            elements.forEach(element -> tagged.add(encode(element)));
        } else if (value instanceof Number) {
            tagged.add(NUMBER);
            tagged.add(value.toString());
        } else if (value instanceof Boolean truth) {
            return new JsonPrimitive(truth);
        } else {
            return value == null ? JsonNull.INSTANCE : new JsonPrimitive(value.toString());
        }
        return tagged;
    }

    static @Nullable Object decode(JsonElement json) {
        if (json instanceof JsonPrimitive scalar) {
            return scalar.isBoolean() ? (Object) scalar.getAsBoolean() : scalar.getAsString();
        }
        if (!(json instanceof JsonArray tagged)) {
            return null;
        }
        return switch (tagged.get(0).getAsString()) {
            case NUMBER -> JsonParser.number(tagged.get(1).getAsString());
            case OBJECT -> decodeObject(tagged);
            default ->
                tagged.asList().stream().skip(1).map(JsonWithLines::decode).toList();
        };
    }

    private static JsonObject decodeObject(JsonArray tagged) {
        JsonObject object = new JsonObject(decodeLine(tagged.get(1)));
        for (int i = 2; i < tagged.size(); i += 3) {
            object.put(tagged.get(i).getAsString(), decodeLine(tagged.get(i + 1)), decode(tagged.get(i + 2)));
        }
        return object;
    }

    private static String encodeLine(JsonObject.Line line) {
        return line.number() + ":" + line.file();
    }

    private static JsonObject.Line decodeLine(JsonElement json) {
        String[] parts = json.getAsString().split(":", 2);
        return new JsonObject.Line(parts[1], Integer.parseInt(parts[0]));
    }
}
