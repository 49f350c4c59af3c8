package io.dataxosgi.blackbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.gson.JsonObject;
import io.dataxosgi.blackbox.harness.Api;
import io.dataxosgi.blackbox.harness.Jobs;
import io.dataxosgi.blackbox.harness.Running;
import io.dataxosgi.blackbox.harness.Server;
import io.dataxosgi.blackbox.harness.SharedInstallation;
import io.dataxosgi.testkit.server.DatabaseServer;
import java.io.IOException;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The HTTP API, as a script uses it. */
class HttpIT {
    @RegisterExtension
    static final SharedInstallation DATAX = new SharedInstallation();

    @TempDir
    Path folder;

    private Server server;
    private Api admin;
    private Api viewer;

    @BeforeEach
    void connect() throws Exception {
        server = DATAX.server();
        admin = server.http();
        server.addViewer();
        viewer = admin.as(Server.VIEWER, Server.VIEWER_PASSWORD);
    }

    private String job(String reader, String writer) throws IOException {
        return Files.readString(Jobs.write(folder.resolve("job.json"), reader, writer));
    }

    private String endless() throws IOException {
        return Files.readString(Jobs.endless(folder.resolve("job.json"), Jobs.SINK));
    }

    private double metric(String name) throws Exception {
        return viewer.get("/metrics")
                .expect(200)
                .text()
                .lines()
                .filter(line -> line.startsWith(name + " "))
                .mapToDouble(line -> Double.parseDouble(line.substring(name.length())))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aSubmittedJobRunsOnceAndShowsInItsStatusTheListAndTheMetrics() throws Exception {
        String job = job(Jobs.rows(3, "${word}"), Jobs.file(folder, "rows.txt"))
                .replace("\"setting\": {", "\"setting\": {\"name\": \"nightly\", ");
        double read = metric("datax_records_read_total");
        Api keyed = admin.with("Idempotency-Key", folder.toString());

        Api.Reply accepted = keyed.post("/api/jobs?word=%E5%8C%97+%26", job).expect(202);
        String id = accepted.field("id");
        JsonObject run = admin.finish(id);

        assertThat(run.get("state").getAsString()).isEqualTo("SUCCEEDED");
        assertThat(run.getAsJsonArray("taskGroups")
                        .get(0)
                        .getAsJsonObject()
                        .getAsJsonArray("tasks")
                        .toString())
                .contains("\"recordsWritten\":3");
        assertThat(admin.get(accepted.header("Location")).json()).isEqualTo(run);
        assertThat(folder.resolve("rows.txt")).content(UTF_8).isEqualTo("7\t北 &\n".repeat(3));
        assertThat(keyed.post("/api/jobs?word=%E5%8C%97+%26", job).expect(202).field("id"))
                .isEqualTo(id);
        keyed.post("/api/jobs?word=other", job).expect(422);
        assertThat(metric("datax_records_read_total")).isEqualTo(read + 3);
        assertThat(metric("datax_job_last_success_timestamp_seconds{name=\"nightly\"}"))
                .isPositive();
        admin.post("/api/jobs/" + id + "/cancel", "").expect(409);

        String later = admin.finish(admin.submit(job.replace("${word}", "oak")))
                .get("id")
                .getAsString();
        assertThat(viewer.get("/api/jobs?state=succeeded&limit=1").field("next"))
                .isEqualTo(later);
        assertThat(viewer.get("/api/jobs?state=succeeded&limit=1&before=" + later)
                        .text())
                .contains(id)
                .doesNotContain(later);
        assertThat(viewer.get("/api/jobs?state=FAILED,KILLED").text()).doesNotContain(id);
    }

    @Test
    void everyRouteRefusesStrangersAndAViewerCanOnlyRead() throws Exception {
        String id = admin.submit(endless());
        JsonObject paths = admin.get("/api/openapi.json").json().getAsJsonObject("paths");
        String newest = admin.get("/api/jobs?limit=1").json().get("next").toString();
        Api stranger = new Api(admin.base());
        assertThat(paths.keySet()).contains("/metrics", "/api/jobs/{id}/cancel");

        for (String template : paths.keySet()) {
            String path = template.replace("{id}", id).replace("{file}", "app.js")
                    + "?reader=streamreader&writer=streamwriter";
            for (String method : paths.getAsJsonObject(template).keySet().stream()
                    .map(name -> name.toUpperCase(Locale.ROOT))
                    .toList()) {
                for (Api unknown : List.of(
                        stranger,
                        admin.as("admin", "wrong"),
                        admin.as("", ""),
                        admin.with("Authorization", "Basic !"))) {
                    unknown.send(method, path, endless()).expect(template.equals("/health") ? 200 : 401);
                }
                if (method.equals("POST") || template.endsWith("/log") || template.endsWith("/rejected")) {
                    viewer.send(method, path, endless()).expect(403);
                } else if (!template.endsWith("/events")) {
                    viewer.get(path).expect(200);
                }
                if (method.equals("POST")) {
                    admin.with("Content-Type", "text/plain")
                            .post(path, endless())
                            .expect(415);
                    admin.with("Origin", "http://127.0.0.1:1")
                            .post(path, endless())
                            .expect(403);
                    admin.with("Sec-Fetch-Site", "cross-site")
                            .post(path, endless())
                            .expect(403);
                }
            }
        }

        assertThat(stranger.get("/nosuch").expect(401).header("WWW-Authenticate"))
                .startsWith("Basic");
        assertThat(admin.get("/api/jobs?limit=1").json().get("next")).hasToString(newest);
        assertThat(admin.get("/api/jobs/" + id).field("state")).isEqualTo("RUNNING");
        admin.post("/api/jobs/" + id + "/cancel", "");
        assertThat(viewer.finish(id).get("state").getAsString()).isEqualTo("KILLED");
    }

    @Test
    void rowsReachOnlyAnAdministratorAndSecretsNobody() throws Exception {
        Path file = Files.writeString(folder.resolve("in.csv"), "card-4111\ncard-4222\n");
        String failed = admin.submit(job(Jobs.numbersOf(file), Jobs.SINK));
        String secret = admin.post("/api/jobs?pw=hunter2-x", job("""
                {"name": "sqlitereader", "parameter": {"password": "${pw}", "column": ["*"],
                  "connection": [{"jdbcUrl": "jdbc:sqlite:%s/${pw}.db", "table": "t"}]}}""".formatted(folder), Jobs.SINK))
                .expect(202)
                .field("id");

        assertThat(admin.finish(failed).get("error").getAsString()).contains("card-4111");
        assertThat(admin.get("/api/jobs/" + failed + "/log").text()).contains("card-4111");
        assertThat(admin.get("/api/jobs/" + failed + "/rejected?offset=1")
                        .json()
                        .get("rows")
                        .toString())
                .contains("card-4222")
                .doesNotContain("card-4111");
        for (String path : List.of("/api/jobs", "/api/jobs/" + failed, "/api/jobs/" + failed + "/events")) {
            assertThat(viewer.get(path).text()).contains("FAILED").doesNotContain("card-");
        }
        assertThat(admin.finish(secret).toString()
                        + admin.get("/api/jobs/" + secret + "/log").text())
                .contains("****")
                .doesNotContain("hunter2");
    }

    @Test
    void rejectedRowsShowWhileTheJobRunsAndAChangedLoadCanBeRestarted() throws Exception {
        Path file = Files.writeString(folder.resolve("in.csv"), "card-4111\n" + "1\n".repeat(200_000));
        String job = job(Jobs.numbersOf(file), Jobs.files().replace("\"out\"", "\"" + folder + "/out\""))
                .replace("\"setting\": {", "\"setting\": {\"guarantee\": \"resumable\", ");
        String slow = admin.submit(job.replace("\"channel\": 1", "\"record\": 100"));

        await().atMost(Running.PATIENCE)
                .until(() -> admin.get("/api/jobs/" + slow + "/rejected").text().contains("card-4111"));
        assertThat(admin.get("/api/jobs/" + slow).field("state")).isEqualTo("RUNNING");
        admin.post("/api/jobs/" + slow + "/cancel", "");
        admin.finish(slow);

        String changed = job.replace("long", "string");
        assertThat(admin.finish(admin.submit(changed)).get("error").getAsString())
                .contains("--restart");
        assertThat(admin.finish(admin.with("DataX-Restart", "true").submit(changed))
                        .get("recordsWritten")
                        .getAsLong())
                .isEqualTo(200_001);
    }

    @Test
    void badRequestsGetTheMessagesOfTheCommandLine() throws Exception {
        String misspelt = job(Jobs.rows(1, "x").replace("streamreader", "streamraeder"), Jobs.SINK);
        String missingSource = job(Jobs.numbersOf(folder.resolve("gone.csv")), Jobs.SINK);

        assertThat(admin.post("/api/jobs", misspelt).expect(400).field("detail"))
                .contains("job.json:2", "streamraeder", "streamreader");
        assertThat(admin.post("/api/jobs", "{\"job\": ").expect(400).field("detail"))
                .contains("job.json:1");
        assertThat(admin.post("/api/check", missingSource).expect(400).field("detail"))
                .contains("gone.csv");
        assertThat(admin.with("DataX-Mode", "distribute")
                        .post("/api/jobs", missingSource)
                        .expect(400)
                        .field("detail"))
                .contains("feature:install datax-cluster");
        admin.post("/api/check/offline", missingSource).expect(200);
        admin.post("/api/jobs", " ".repeat(20 << 20)).expect(413);
        admin.post("/api/jobs?a=%FF", missingSource).expect(400);
        admin.get("/api/jobs?state=done").expect(400);
        admin.get("/api/jobs?limit=0").expect(400);
        admin.get("/api/jobs/nosuch").expect(404);
        assertThat(admin.send("DELETE", "/api/jobs", "").expect(405).header("Allow"))
                .isEqualTo("GET, POST");
    }

    @Test
    void aFullQueueAnswers429() throws Exception {
        List<String> ids = new ArrayList<>();
        server.shell(
                        "config:edit io.dataxosgi.engine\nconfig:property-set maxRunningJobs 1\nconfig:property-set maxQueuedJobs 1\nconfig:update\n")
                .expect(0);
        try {
            await().atMost(Running.PATIENCE).untilAsserted(() -> {
                Api.Reply reply = admin.post("/api/jobs", endless());
                if (reply.json().has("id")) {
                    ids.add(reply.field("id"));
                }
                assertThat(reply.expect(429).header("Retry-After")).isNotEmpty();
            });
            assertThat(metric("datax_jobs_queued")).isEqualTo(1);
        } finally {
            for (String id : ids) {
                admin.post("/api/jobs/" + id + "/cancel", "");
                admin.finish(id);
            }
            server.shell(
                            "config:edit io.dataxosgi.engine\nconfig:property-set maxRunningJobs 16\nconfig:property-set maxQueuedJobs 2000\nconfig:update\n")
                    .expect(0);
        }
    }

    @Test
    void removingAndInstallingTheFeatureDisturbsNoJob() throws Exception {
        String id = admin.submit(endless());

        server.shell("feature:uninstall datax-http").expect(0);
        assertThatThrownBy(() -> admin.get("/health")).isInstanceOf(IOException.class);
        server.shell("feature:install datax-http").expect(0);
        admin.awaitHealth();

        assertThat(admin.get("/api/jobs/" + id).field("state")).isEqualTo("RUNNING");
        admin.post("/api/jobs/" + id + "/cancel", "");
        assertThat(admin.finish(id).get("error").getAsString()).contains("by admin over HTTP");
    }

    @Test
    void tlsWorksAsDocumentedAndCanReplacePlainHttp() throws Exception {
        Path keys = folder.resolve("http.p12");
        DATAX.get()
                .program(
                        System.getProperty("java.home") + "/bin/keytool",
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=localhost",
                        "-ext",
                        "san=dns:localhost,ip:127.0.0.1",
                        "-keystore",
                        keys.toString(),
                        "-storepass",
                        "changeit")
                .run()
                .expect(0);
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(KeyStore.getInstance(keys.toFile(), "changeit".toCharArray()));
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(null, trust.getTrustManagers(), null);
        int port = DatabaseServer.freePort();
        Api secure =
                new Api(HttpClient.newBuilder().sslContext(tls).build(), "https://127.0.0.1:" + port, admin.headers());
        Path settings = DATAX.get().resolve("etc/org.apache.felix.http.cfg");
        String before = Files.readString(settings);
        try {
            Files.writeString(settings, before + """
                    org.apache.felix.http.enable = false
                    org.apache.felix.https.enable = true
                    org.osgi.service.http.port.secure = %d
                    org.apache.felix.https.keystore = %s
                    org.apache.felix.https.keystore.password = changeit
                    """.formatted(port, keys));
            secure.awaitHealth();

            assertThat(secure.get("/api/server").expect(200).field("user")).isEqualTo("admin");
            assertThatThrownBy(() -> admin.get("/health")).isInstanceOf(IOException.class);
        } finally {
            Files.writeString(settings, before);
            admin.awaitHealth();
        }
    }
}
