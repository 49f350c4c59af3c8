package io.dataxosgi.blackbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.gson.JsonObject;
import io.dataxosgi.blackbox.harness.Host;
import io.dataxosgi.blackbox.harness.Jobs;
import io.dataxosgi.blackbox.harness.Result;
import io.dataxosgi.blackbox.harness.Running;
import io.dataxosgi.blackbox.harness.Server;
import io.dataxosgi.blackbox.harness.SharedInstallation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Watching and steering runs, from either host. */
class OperatingIT {
    private static final Pattern ID = Pattern.compile("\\d{8}-\\d{6}-\\p{XDigit}{8}");

    // No random id or folder name can hold these letters by chance, as it could a few digits.
    private static final String CARD = "platinum-card";

    @RegisterExtension
    static final SharedInstallation DATAX = new SharedInstallation();

    @TempDir
    Path folder;

    private Result felix(String... words) throws Exception {
        return Host.FELIX.execute(DATAX, folder, words);
    }

    private Result karaf(String... words) throws Exception {
        return Host.KARAF.execute(DATAX, folder, words);
    }

    private static List<String> ids(String text) {
        return ID.matcher(text).results().map(id -> id.group()).toList();
    }

    private String runningId(Path job) throws Exception {
        return ids(felix("jobs", "--state", "running")
                        .out()
                        .lines()
                        .filter(line -> line.contains(job.toString()))
                        .findFirst()
                        .orElseThrow())
                .get(0);
    }

    @Test
    void theCommandLineFollowsAndCancelsADetachedRunOfTheServer() throws Exception {
        Jobs.endless(folder.resolve("job.json"), Jobs.SINK);
        String id = karaf("run", "--detach", "--report", "report.json", "job.json")
                .expect(0)
                .out()
                .strip();

        await().atMost(Running.PATIENCE)
                .untilAsserted(() -> assertThat(felix("status", id).expect(0).out())
                        .containsPattern("State +RUNNING")
                        .containsPattern("Task group 0 +RUNNING")
                        .containsPattern("task 0 +RUNNING")
                        .containsPattern("Speed +[1-9][\\d,]* rows/s"));
        felix("cancel", id).expect(0);

        assertThat(Jobs.state(folder.resolve("report.json"))).isEqualTo("KILLED");
        assertThat(karaf("jobs").expect(0).out()).containsPattern(id + " +KILLED");
        assertThat(karaf("run", "--detach", "gone.json").expect(1).text()).contains("no such file");
        assertThat(felix("status", "nosuch").expect(1).text()).contains("there is no run");
    }

    @Test
    void theServerCancelsARunOfTheCommandLineAndNoticesOneThatWasKilled() throws Exception {
        Path job = Jobs.endless(folder.resolve("job.json"), Jobs.SINK);
        try (Running run = DATAX.get().bin("datax", "run", job.toString()).start()) {
            run.awaitText("Progress: ");
            karaf("cancel", runningId(job)).expect(0);
            assertThat(run.finish().expect(130).text()).contains("cancel command");
        }
        try (Running run = DATAX.get().bin("datax", "run", job.toString()).start()) {
            run.awaitText("Progress: ");
            String id = runningId(job);
            run.signal("KILL").finish();
            assertThat(karaf("status", id).expect(0).out())
                    .containsPattern("State +FAILED")
                    .contains("kill -9");
        }
    }

    @Test
    void aKeyThatSucceededInOneHostDoesNothingInEither() throws Exception {
        Jobs.write(folder.resolve("job.json"), Jobs.rows(1, "oak"), Jobs.PRINTER);
        String key = "--idempotency-key=night-1";
        assertThat(karaf("run", key, "job.json").expect(0).text()).contains("oak");

        assertThat(felix("run", key, "--report", "report.json", "job.json")
                        .expect(0)
                        .text())
                .contains("nothing was done")
                .doesNotContain("oak");
        String id = Jobs.report(folder.resolve("report.json")).get("id").getAsString();
        assertThat(karaf("run", "--detach", key, "--report", "again.json", "job.json")
                        .expect(0)
                        .out())
                .contains(id);
        assertThat(Jobs.state(folder.resolve("again.json"))).isEqualTo("SUCCEEDED");
    }

    @Test
    void theLimitChangesThroughConfigurationAdminUnderRunningJobs() throws Exception {
        String detach = "datax:run --detach " + Jobs.endless(folder.resolve("job.json"), Jobs.SINK) + "\n";
        Server server = DATAX.server();
        List<String> ids = new ArrayList<>(ids(server.shell(detach).expect(0).out()));
        try {
            server.shell("config:property-set -p io.dataxosgi.engine maxRunningJobs 1")
                    .expect(0);
            await().atMost(Running.PATIENCE).until(() -> {
                ids.addAll(ids(server.shell(detach).expect(0).out()));
                return felix("status", ids.get(ids.size() - 1)).out().contains("WAITING in the queue");
            });
        } finally {
            server.shell("config:property-set -p io.dataxosgi.engine maxRunningJobs 16")
                    .expect(0);
        }
        await().atMost(Running.PATIENCE)
                .untilAsserted(() ->
                        assertThat(ids(felix("jobs", "--state=RUNNING").out())).containsAll(ids));
        server.shell(ids.stream().map(id -> "datax:cancel " + id + "\n").collect(Collectors.joining()))
                .expect(0);
    }

    @Test
    void aViewerLooksButNeitherActsNorSeesRows() throws Exception {
        Files.writeString(folder.resolve("in.csv"), CARD + "\n");
        Path job = Jobs.write(folder.resolve("job.json"), """
                {"name": "txtfilereader", "parameter": {"path": "in.csv", "column": [{"index": 0, "type": "long"}]}}""", Jobs.SINK);
        assertThat(karaf("run", "--report", "report.json", "job.json").expect(1).text())
                .contains(CARD);
        JsonObject report = Jobs.report(folder.resolve("report.json"));
        String id = report.get("id").getAsString();
        String log = report.get("logFile").getAsString();
        Server server = DATAX.server();

        assertThat(server.asViewer("datax:jobs\ndatax:plugins\ndatax:status " + id)
                        .expect(0)
                        .text())
                .contains("txtfilereader", "only an administrator")
                .doesNotContain(CARD, "Insufficient", "not found");
        for (String command : List.of(
                "run " + job,
                "check " + job,
                "preview " + job,
                "cancel " + id,
                "verify " + job,
                "replay a b",
                "copy a b",
                "watermark " + job)) {
            assertThat(server.asViewer("datax:" + command).expect(1).text()).contains("role admin");
        }
        for (String command :
                List.of("log:display", "config:list", "cat " + log, "echo < " + log, "$.context getBundles")) {
            assertThat(server.asViewer(command).expect(1).text()).as(command).doesNotContain(CARD);
        }
    }

    @Test
    void aSessionCannotRecallWhatAnotherTyped() throws Exception {
        DATAX.server();
        try (Running client = DATAX.get().bin("client").onTerminal().start()) {
            client.awaitText("@root").type("datax:status hunter2\r").awaitText("there is no run");
        }
        try (Running client = DATAX.get().bin("client").onTerminal().start()) {
            // Ctrl-P, like the up arrow, goes one command back, and Ctrl-U clears the line.
            client.awaitText("@root").type("\020\025datax:status other\r").awaitText("there is no run");
            assertThat(client.text()).doesNotContain("hunter2");
        }
    }

    @Test
    void tabCompletesFilesOptionsPluginsAndRuns() throws Exception {
        Jobs.endless(folder.resolve("nightly-orders.json"), Jobs.SINK);
        DATAX.server();
        try (Running client = DATAX.get().bin("client").onTerminal().start()) {
            client.awaitText("@root").type("cd " + folder + "\r");
            client.type("datax:templ\tstreamr\tstreamw\t\r").awaitText("sliceRecordCount");
            client.type("datax:run --det\tnigh\t\r");
            await().atMost(Running.PATIENCE).until(() -> !ids(client.text()).isEmpty());
            String id = ids(client.text()).get(0);
            client.type("datax:cancel " + id.substring(0, 20) + "\t\r").awaitText("Run " + id + " is cancelled.");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aPreviewShowsTransformedRowsAndLeavesTheTargetAlone(Host host) throws Exception {
        Files.writeString(folder.resolve("in.csv"), "1,北风,\"a\nb\"\n2,oak,\\N\n3,third,x\n");
        Jobs.write(folder.resolve("job.json"), """
                {"name": "txtfilereader", "parameter": {"path": "in.csv", "column": ["*"], "nullFormat": "\\\\N"}},
                "transformer": [{"name": "dx_pad", "parameter": {"columnIndex": 0, "paras": ["l", "3", "0"]}}]""", Jobs.files());

        assertThat(host.execute(DATAX, folder, "preview", "job.json", "-n", "2")
                        .expect(0)
                        .out()
                        .lines())
                .containsExactly("[0]  [1]   [2]", "001  北风  a\\nb", "002  oak   NULL");
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void aTemplateRunsOnceItsBlanksAreFilledIn() throws Exception {
        String template = DATAX.get()
                .bin("datax.py", "-r", "txtfilereader", "-w", "streamwriter")
                .run()
                .expect(0)
                .out();
        Files.writeString(folder.resolve("in.csv"), "a,b\n");
        Files.writeString(folder.resolve("job.json"), template.replace("\"\"", "\"in.csv\""));

        assertThat(felix("run", "job.json").expect(0).out()).isEqualTo("a\tb\n");
        assertThat(felix("template", "mysqlreader", "postgresqlwriter")
                        .expect(0)
                        .out())
                .contains("jdbcUrl", "table", "username", "password", "column");
        assertThat(felix("template", "mysqlraeder", "streamwriter").expect(1).text())
                .contains("mysqlreader");
    }
}
