package io.dataxosgi.blackbox.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;

/** A client of a server's HTTP API. */
public record Api(HttpClient client, String base, Map<String, String> headers) {
    public Api(String base) {
        this(
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build(),
                base,
                Map.of("Content-Type", "application/json"));
    }

    public record Reply(HttpResponse<String> response) {
        public Reply expect(int status) {
            assertThat(response.statusCode())
                    .as("%s gave %s", response.request(), text())
                    .isEqualTo(status);
            if (status >= 400) {
                assertThat(header("Content-Type")).startsWith("application/problem+json");
            }
            return this;
        }

        public String header(String name) {
            return response.headers().firstValue(name).orElse("");
        }

        public String text() {
            return response.body();
        }

        public JsonObject json() {
            return JsonParser.parseString(text()).getAsJsonObject();
        }

        public String field(String name) {
            return json().get(name).getAsString();
        }
    }

    public Api as(String user, String password) {
        return with(
                "Authorization",
                "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8)));
    }

    public Api with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Api(client, base, more);
    }

    public Reply get(String path) throws IOException, InterruptedException {
        return send("GET", path, "");
    }

    public Reply post(String path, String body) throws IOException, InterruptedException {
        return send("POST", path, body);
    }

    public Reply send(String method, String path, String body) throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(base + path))
                .timeout(Running.PATIENCE)
                .method(method, HttpRequest.BodyPublishers.ofString(body));
        headers.forEach(request::header);
        return new Reply(client.send(request.build(), HttpResponse.BodyHandlers.ofString()));
    }

    public String submit(String job) throws IOException, InterruptedException {
        return post("/api/jobs", job).expect(202).field("id");
    }

    /** Follows a run's events to their end, and gives the last. */
    public JsonObject finish(String id) throws IOException, InterruptedException {
        String events = get("/api/jobs/" + id + "/events").expect(200).text();
        return JsonParser.parseString(events.substring(events.lastIndexOf("data: {") + "data: ".length()))
                .getAsJsonObject();
    }

    public void awaitHealth() {
        await().atMost(Running.PATIENCE)
                .ignoreExceptions()
                .until(() -> get("/health").response().statusCode() == 200);
    }
}
