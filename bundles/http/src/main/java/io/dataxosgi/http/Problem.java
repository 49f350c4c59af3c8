package io.dataxosgi.http;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import io.dataxosgi.api.job.RefusedException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Ends a request with an answer of the type {@code application/problem+json}. */
final class Problem extends RuntimeException {
    private static final Map<Integer, String> TITLES = Map.ofEntries(
            Map.entry(400, "Bad Request"),
            Map.entry(401, "Unauthorized"),
            Map.entry(403, "Forbidden"),
            Map.entry(404, "Not Found"),
            Map.entry(405, "Method Not Allowed"),
            Map.entry(409, "Conflict"),
            Map.entry(413, "Content Too Large"),
            Map.entry(415, "Unsupported Media Type"),
            Map.entry(422, "Unprocessable Content"),
            Map.entry(429, "Too Many Requests"),
            Map.entry(500, "Internal Server Error"),
            Map.entry(503, "Service Unavailable"));

    private final int status;
    private final List<String> errors;
    private final Map<String, String> headers = new HashMap<>();

    Problem(int status, String error) {
        this(status, List.of(error));
    }

    Problem(int status, List<String> errors) {
        super(String.join("\n", errors), null, false, false);
        this.status = status;
        this.errors = errors;
    }

    static Problem of(RefusedException refusal) {
        return switch (refusal.reason()) {
            case INVALID -> new Problem(400, refusal.errors());
            case KEY_REUSED -> new Problem(422, refusal.errors());
            case QUEUE_FULL -> new Problem(429, refusal.errors()).with("Retry-After", "5");
        };
    }

    Problem with(String header, String value) {
        headers.put(header, value);
        return this;
    }

    int status() {
        return status;
    }

    Map<String, String> headers() {
        return headers;
    }

    JsonObject toJson() {
        JsonObject json = new JsonObject();
        json.addProperty("type", "about:blank");
        json.addProperty("title", TITLES.get(status));
        json.addProperty("status", status);
        json.addProperty("detail", getMessage());
        JsonArray each = new JsonArray();
        errors.forEach(each::add);
        json.add("errors", each);
        return json;
    }
}
