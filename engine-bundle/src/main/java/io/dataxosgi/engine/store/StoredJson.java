package io.dataxosgi.engine.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.State;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Records as JSON objects with a {@code format}. The names of their components are therefore part of that format. */
public final class StoredJson {
    private static final Gson GSON = new GsonBuilder()
            .disableHtmlEscaping()
            .setStrictness(Strictness.STRICT)
            .registerTypeAdapter(State.class, (JsonDeserializer<State>) (json, type, context) -> (State) valueOf(json))
            .create();

    private StoredJson() {}

    public static String encode(Object value) {
        return GSON.toJson(value);
    }

    /** Reads a file of one record as {@link #decode} does. Empty if there is no such file. */
    public static <T extends Record> Optional<T> read(Path file, Class<T> type, int newestFormat) throws IOException {
        try {
            return Optional.of(decode(Files.readString(file), type, newestFormat, file));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    /** Replaces a file in one step that survives a power cut. A failure says that it cannot keep {@code what}. */
    public static void write(Path file, Record value, String what) {
        try {
            PrivateFiles.replaceDurably(file, out -> out.write(encode(value).getBytes(UTF_8)));
        } catch (IOException e) {
            throw PrivateFiles.failure(what, file, e);
        }
    }

    /**
     * Reads a record.
     *
     * @param place where the text is from, for the message that refuses a newer format
     * @throws JsonParseException if the text is damaged
     */
    public static <T> T decode(String text, Class<T> type, int newestFormat, Object place) {
        try {
            JsonObject object = requireNonNull(GSON.fromJson(text, JsonObject.class), "it is empty");
            int format =
                    requireNonNull(object.get("format"), "it has no \"format\"").getAsInt();
            if (format > newestFormat) {
                throw new JobException(place + " has format " + format + ", and this release reads up to format "
                        + newestFormat + "; use the release that wrote it");
            }
            return GSON.fromJson(object, type);
        } catch (JobException e) {
            throw e;
        } catch (RuntimeException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            // The parser's advice is for programmers, and its further lines point to its manual.
            String message = String.valueOf(cause.getMessage());
            throw new JsonParseException(message.replaceAll("(?s)^Use \\S+ to accept |\\R.*", ""), e);
        }
    }

    /** A plugin's state travels as text even to local tasks, so that no plugin comes to rely on less. */
    public static State decodeState(String text) {
        return (State) valueOf(JsonParser.parseString(text));
    }

    private static Object valueOf(JsonElement json) {
        if (json instanceof JsonObject object) {
            Map<String, Object> values = new HashMap<>();
            object.getAsJsonObject("values").asMap().forEach((key, member) -> values.put(key, valueOf(member)));
            return new State(object.get("format").getAsInt(), values);
        }
        if (json instanceof JsonArray array) {
            return array.asList().stream().map(StoredJson::valueOf).toList();
        }
        JsonPrimitive scalar = json.getAsJsonPrimitive();
        if (scalar.isBoolean()) {
            return scalar.getAsBoolean();
        }
        return scalar.isNumber() ? (Object) scalar.getAsLong() : scalar.getAsString();
    }
}
