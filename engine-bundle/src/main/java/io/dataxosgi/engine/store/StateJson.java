package io.dataxosgi.engine.store;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import io.dataxosgi.spi.State;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The form in which a plugin's state travels. Local tasks use it too, so that no plugin comes to rely on less. */
public final class StateJson {
    private StateJson() {}

    public static String encode(State state) {
        return toJson(state).toString();
    }

    public static State decode(String json) {
        return fromJson(JsonParser.parseString(json));
    }

    static State fromJson(JsonElement json) {
        return (State) valueOf(json);
    }

    static JsonElement toJson(Object value) {
        if (value instanceof State state) {
            JsonObject values = new JsonObject();
            state.values().forEach((key, member) -> values.add(key, toJson(member)));
            JsonObject object = new JsonObject();
            object.addProperty("format", state.format());
            object.add("values", values);
            return object;
        }
        if (value instanceof List<?> elements) {
            JsonArray array = new JsonArray();
            elements.forEach(element -> array.add(toJson(element)));
            return array;
        }
        if (value instanceof Boolean truth) {
            return new JsonPrimitive(truth);
        }
        return value instanceof Long number ? new JsonPrimitive(number) : new JsonPrimitive((String) value);
    }

    private static Object valueOf(JsonElement json) {
        if (json instanceof JsonObject object) {
            Map<String, Object> values = new HashMap<>();
            object.getAsJsonObject("values").asMap().forEach((key, member) -> values.put(key, valueOf(member)));
            return new State(object.get("format").getAsInt(), values);
        }
        if (json instanceof JsonArray array) {
            return array.asList().stream().map(StateJson::valueOf).toList();
        }
        JsonPrimitive scalar = json.getAsJsonPrimitive();
        if (scalar.isBoolean()) {
            return scalar.getAsBoolean();
        }
        return scalar.isNumber() ? (Object) scalar.getAsLong() : scalar.getAsString();
    }
}
