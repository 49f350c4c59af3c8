package io.dataxosgi.plugin.elasticsearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import io.dataxosgi.kit.bytes.WriteBuffer;
import io.dataxosgi.kit.http.Http;
import io.dataxosgi.kit.tls.Trust;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.TransientException;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Requests to whichever of a job's endpoints answers. */
final class ClusterClient implements AutoCloseable {
    static final Parameter<String> ENDPOINT = Parameter.text(
                    "endpoint", "The URLs of nodes, joined by commas. No other node is contacted.")
            .location()
            .required();
    static final Parameter<String> INDEX =
            Parameter.text("index", "The index, or an alias of it.").location().required();
    static final Parameter<String> USERNAME = Parameter.text("username", "The user to log in as.")
            .alias("accessId")
            .orElse("");
    static final Parameter<String> PASSWORD = Parameter.text("password", "That user's password.")
            .alias("accessKey")
            .secret();
    static final List<Parameter<?>> PARAMETERS = List.of(ENDPOINT, INDEX, USERNAME, PASSWORD, Trust.CA_FILE);

    static final Gson JSON =
            new GsonBuilder().setStrictness(Strictness.STRICT).serializeNulls().create();
    static final int BUSY = 429;

    /** A status, with the JSON that came with it. */
    record Answer(int status, JsonObject body) {
        boolean isSuccess() {
            return status / 100 == 2;
        }

        String complaint() {
            return body.has("error") ? describe(body.get("error")) : "status " + status;
        }
    }

    private final Config config;
    private final List<String> endpoints;
    private final Http http;
    private int current;

    /** Tasks with different numbers start at different endpoints. */
    ClusterClient(Config config, int number, Context context) {
        this.config = config;
        endpoints = addresses(config)
                .map(address -> Http.server(address).orElseThrow())
                .toList();
        current = number % endpoints.size();
        http = new Http(config.get(USERNAME), config.find(PASSWORD).orElse(""), Trust.of(config, context), context);
    }

    static void validate(Config config, Validation validation) {
        if (addresses(config).anyMatch(address -> Http.server(address).isEmpty())) {
            validation.error(
                    config.place(ENDPOINT),
                    "write each node as http://HOST:9200, and the login in username and password");
        }
    }

    /** Whether the same request may succeed later. */
    static boolean mayPass(int status) {
        return status == BUSY || (status >= 502 && status <= 504);
    }

    /** An error of the server, down to its cause. */
    static String describe(JsonElement error) {
        if (!(error instanceof JsonObject object) || !object.has("type")) {
            return Http.brief(error.isJsonPrimitive() ? error.getAsString() : error.toString());
        }
        JsonElement cause = object.get("caused_by");
        if (cause == null
                && object.get("root_cause") instanceof JsonArray roots
                && !roots.isEmpty()
                && !roots.get(0).getAsJsonObject().get("type").equals(object.get("type"))) {
            cause = roots.get(0);
        }
        String reason = (object.get("reason") instanceof JsonPrimitive text ? text : object.get("type")).getAsString();
        return Http.brief(reason + (cause == null ? "" : ": " + describe(cause)));
    }

    /** The start of the paths of the job's index. */
    String index() {
        return "/" + Http.escaped(config.get(INDEX));
    }

    /**
     * Makes a request that must succeed.
     *
     * @param what starts the message if it does not
     */
    JsonObject call(String what, String method, String path, @Nullable Object body) {
        return accepted(what, ask(what, method, path, body));
    }

    /** Likewise, but empty if the server answers with the given status. */
    Optional<JsonObject> callUnless(int status, String what, String method, String path, @Nullable Object body) {
        Answer answer = ask(what, method, path, body);
        return answer.status() == status ? Optional.empty() : Optional.of(accepted(what, answer));
    }

    JsonObject accepted(String what, Answer answer) {
        if (answer.isSuccess()) {
            return answer.body();
        }
        String message = config.place(INDEX) + ": " + what + ": " + answer.complaint();
        throw mayPass(answer.status())
                ? new TransientException(message + "; try again when the cluster is less busy", null)
                : new JobException(message
                        + (answer.status() == 403
                                ? "; grant the user that right, or lift the block"
                                : "; remove the cause and run the job again"));
    }

    Answer ask(String what, String method, String path, @Nullable Object body) {
        WriteBuffer bytes = new WriteBuffer();
        if (body != null) {
            bytes.write(JSON.toJsonTree(body).toString().getBytes(UTF_8));
        }
        try {
            return send(method, path, "application/json", bytes);
        } catch (IOException e) {
            throw new TransientException(
                    config.place(ENDPOINT) + ": " + what + ": no answer from " + String.join(", ", endpoints) + ": "
                            + Http.reason(e) + "; check the URL and caFile, and that the server is up",
                    e);
        }
    }

    /** Goes on to the next endpoint after any failure, but repeats only a request that was surely not sent. */
    Answer send(String method, String path, String type, WriteBuffer body) throws IOException {
        for (int tried = 1; ; tried++) {
            URI uri = URI.create(endpoints.get(current) + path);
            try (Http.Reply reply = body.length() == 0
                    ? http.send(method, uri)
                    : http.send(method, uri, Map.of("Content-Type", type), body.array(), body.length())) {
                Answer answer = answer(reply.status(), reply.text());
                if (answer.status() == 401) {
                    throw config.error(
                            PASSWORD, endpoints.get(current) + " refused the login; check username and password");
                }
                return answer;
            } catch (IOException e) {
                current = (current + 1) % endpoints.size();
                if (tried == endpoints.size() || !Http.neverSent(e)) {
                    throw e;
                }
            }
        }
    }

    @Override
    public void close() {
        http.close();
    }

    private Answer answer(int status, String text) {
        try {
            return new Answer(
                    status, Objects.requireNonNullElseGet(JSON.fromJson(text, JsonObject.class), JsonObject::new));
        } catch (JsonParseException e) {
            if (status / 100 == 2) {
                throw config.error(
                        ENDPOINT,
                        endpoints.get(current) + " does not answer as Elasticsearch does; name its HTTP port");
            }
            JsonObject body = new JsonObject();
            body.addProperty("error", "status " + status + ": " + text);
            return new Answer(status, body);
        }
    }

    private static Stream<String> addresses(Config config) {
        return Stream.of(config.get(ENDPOINT).split(",", -1)).map(String::strip);
    }
}
