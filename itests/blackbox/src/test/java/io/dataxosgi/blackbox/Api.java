package io.dataxosgi.blackbox;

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
record Api(HttpClient client, String base, Map<String, String> headers) {
    Api(String base) {
        this(
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build(),
                base,
                Map.of("Content-Type", "application/json"));
    }

    record Reply(HttpResponse<String> response) {
        Reply expect(int status) {
            assertThat(response.statusCode())
                    .as("%s gave %s", response.request(), text())
                    .isEqualTo(status);
            if (status >= 400) {
                assertThat(header("Content-Type")).startsWith("application/problem+json");
            }
            return this;
        }

        String header(String name) {
            return response.headers().firstValue(name).orElse("");
        }

        String text() {
            return response.body();
        }

        JsonObject json() {
            return JsonParser.parseString(text()).getAsJsonObject();
        }

        String field(String name) {
            return json().get(name).getAsString();
        }
    }

    Api as(String user, String password) {
        return with(
                "Authorization",
                "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8)));
    }

    Api with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Api(client, base, more);
    }

    Reply get(String path) throws IOException, InterruptedException {
        return send("GET", path, "");
    }

    Reply post(String path, String body) throws IOException, InterruptedException {
        return send("POST", path, body);
    }

    Reply send(String method, String path, String body) throws IOException, InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(base + path))
                .timeout(Running.PATIENCE)
                .method(method, HttpRequest.BodyPublishers.ofString(body));
        headers.forEach(request::header);
        return new Reply(client.send(request.build(), HttpResponse.BodyHandlers.ofString()));
    }

    String submit(String job) throws IOException, InterruptedException {
        return post("/api/jobs", job).expect(202).field("id");
    }

    /** Follows a run's events to their end, and gives the last. */
    JsonObject finish(String id) throws IOException, InterruptedException {
        String events = get("/api/jobs/" + id + "/events").expect(200).text();
        return JsonParser.parseString(events.substring(events.lastIndexOf("data: {") + "data: ".length()))
                .getAsJsonObject();
    }

    void awaitHealth() {
        await().atMost(Running.PATIENCE)
                .ignoreExceptions()
                .until(() -> get("/health").response().statusCode() == 200);
    }
}
