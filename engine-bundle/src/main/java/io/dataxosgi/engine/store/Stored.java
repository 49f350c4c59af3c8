package io.dataxosgi.engine.store;

import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonSerializer;
import com.google.gson.Strictness;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.State;
import java.util.Objects;

/** Records as JSON objects with a {@code format}. The names of their components are therefore part of that format. */
public final class Stored {
    private static final Gson GSON = new GsonBuilder()
            .disableHtmlEscaping()
            .setStrictness(Strictness.STRICT)
            .registerTypeAdapter(State.class, (JsonSerializer<State>) (state, type, context) -> StateJson.toJson(state))
            .registerTypeAdapter(
                    State.class, (JsonDeserializer<State>) (json, type, context) -> StateJson.fromJson(json))
            .create();

    private Stored() {}

    public static String encode(Record value) {
        return GSON.toJson(value);
    }

    /**
     * Reads a record.
     *
     * @param place where the text is from, for the message that refuses a newer format
     * @throws JsonParseException if the text is damaged
     */
    public static <T extends Record> T decode(String text, Class<T> type, int newestFormat, Object place) {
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
}
