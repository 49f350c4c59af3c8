package io.dataxosgi.blackbox.stress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.dataxosgi.blackbox.harness.Jobs;
import io.dataxosgi.blackbox.harness.Running;
import io.dataxosgi.testkit.Jars;
import io.dataxosgi.testkit.server.DatabaseServer;
import io.dataxosgi.testkit.server.ServerKind;
import io.dataxosgi.testkit.server.SharedServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The fault campaign's cluster of three. Jobs are submitted on the first node. {@code itests/faults} runs it. */
@EnabledIfSystemProperty(named = "faults.count", matches = ".+")
class ClusterFaultsIT {
    @RegisterExtension
    static final SharedServer POSTGRESQL = new SharedServer(ServerKind.POSTGRESQL);

    @TempDir
    static Path root;

    private static Cluster cluster;

    @TempDir
    Path folder;

    private GatedLoad load;

    @BeforeAll
    static void setUpNodes() throws Exception {
        cluster = new Cluster(root, 3, "");
    }

    @BeforeEach
    void startNodes() throws Exception {
        cluster.startAll();
        load = new GatedLoad(POSTGRESQL.get(), folder);
    }

    @AfterEach
    void openGates() throws SQLException {
        load.close();
    }

    @AfterAll
    static void stopNodes() {
        cluster.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"resumable", "atomic"})
    void aWorkerThatIsFrozenInATransactionAndThawedDoublesNoRow(String guarantee) throws Exception {
        load.gateStagingTables();
        try (Running job = submit(guarantee, "insert")) {
            Running worker = cluster.node(3).process().signal("STOP");
            load.open(1);
            job.awaitText(cluster.address(3) + " was lost");
            load.awaitAllAt(2);
            worker.signal("CONT");
            // By then it has stopped its tasks, and has joined again by itself.
            cluster.awaitState(1, 3, "active +0");
            load.open(2);
            job.finish().expect(0);
            load.assertComplete();
            assertThat(Jobs.report(load.report()).get("oneSnapshot").getAsBoolean())
                    .as("the tasks that moved joined the snapshot again")
                    .isTrue();
        }
    }

    @Test
    void aFrozenWorkerSpoilsNoFileOfASharedFolder() throws Exception {
        Path job = Files.writeString(
                folder.resolve("job.json"), """
                {"job": {"setting": {"guarantee": "resumable", "checkpointMillis": 100, "sharedPaths": ["%1$s"], "speed": {"channel": 3, "record": 3000}},
                  "content": [{"reader": %2$s,
                    "writer": {"name": "txtfilewriter", "parameter": {"path": "%1$s/out", "fileName": "n", "writeMode": "truncate"}}}]}}
                """.formatted(folder, Jobs.numbersOf(folder.resolve("*.csv"))));
        List<String> numbers =
                IntStream.range(0, 30_000).mapToObj(String::valueOf).toList();
        for (int part = 0; part < 3; part++) {
            Files.write(folder.resolve(part + ".csv"), numbers.subList(part * 10_000, (part + 1) * 10_000));
        }
        try (Running run = cluster.submit(job, load.report()).awaitText("1 on " + cluster.address(3))) {
            await().atMost(Running.PATIENCE)
                    .until(() -> outputFiles().stream()
                                    .filter(file -> file.toFile().length() > 0)
                                    .count()
                            == 3);
            Running worker = cluster.node(3).process().signal("STOP");
            run.awaitText(cluster.address(3) + " was lost");
            worker.signal("CONT");
            run.finish().expect(0);
        }
        List<String> written = new ArrayList<>();
        for (Path file : outputFiles()) {
            written.addAll(Files.readAllLines(file));
        }
        written.sort(Comparator.comparing(Integer::valueOf));
        assertThat(written).isEqualTo(numbers);
    }

    private List<Path> outputFiles() throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("out"))) {
            return files.toList();
        }
    }

    @Test
    void withoutAGuaranteeTheTasksOfAnUpsertMove() throws Exception {
        load.execute("ALTER TABLE gated.target ADD PRIMARY KEY (id)");
        try (Running job = submit("none", "update (id)")) {
            cluster.kill(3);
            openBoth();
            assertThat(job.finish().expect(0).text()).contains(cluster.address(3) + " was lost");
            load.assertComplete();
        }
    }

    @Test
    void withoutAGuaranteeAnInsertFailsAndSaysWhy() throws Exception {
        try (Running job = submit("none", "insert")) {
            cluster.kill(3);
            assertThat(job.finish().expect(1).text())
                    .contains(cluster.address(3) + " was lost", "would write its rows twice");
            assertThat(load.number("SELECT count(*) - count(DISTINCT id) FROM gated.target"))
                    .isZero();
        }
    }

    @Test
    void whenTheSubmittingNodeDiesItsWorkersStopAndTheSameCommandResumes() throws Exception {
        try (Running job = submit("resumable", "insert")) {
            cluster.kill(1);
            cluster.awaitState(2, 2, "active +0");
            cluster.awaitState(2, 3, "active +0");
        }
        openBoth();
        assertThat(load.number("SELECT count(*) FROM gated.target")).isBetween(1L, GatedLoad.ROWS / 2L);
        cluster.startAll();
        assertThat(cluster.submit(load.job("resumable", "insert"), load.report())
                        .finish()
                        .expect(0)
                        .text())
                .contains("resuming");
        load.assertComplete();
    }

    @Test
    void aSubmittingNodeThatIsFrozenAndThawedGoesOn() throws Exception {
        try (Running job = submit("resumable", "insert")) {
            Running submitter = cluster.node(1).process().signal("STOP");
            try {
                cluster.awaitState(2, 1, "absent");
                cluster.awaitState(2, 2, "active +0");
                cluster.awaitState(2, 3, "active +0");
            } finally {
                submitter.signal("CONT");
            }
            openBoth();
            assertThat(job.finish().expect(0).text()).contains(cluster.address(3) + " was lost");
            load.assertComplete();
        }
    }

    @Test
    void aDrainOutlastsAChangeOfTheSettings() throws Exception {
        try {
            cluster.node(2)
                    .shell("datax:drain\nconfig:property-set -p io.dataxosgi.cluster failureSeconds 11")
                    .expect(0);
            Path log = cluster.installation(2).resolve("data/log/karaf.log");
            await().atMost(Running.PATIENCE)
                    .until(() -> Files.readString(log).matches("(?s).*it was told to.* is in a cluster of .*"));
            assertThat(cluster.node(2).shell("datax:nodes").out()).containsPattern(cluster.address(2) + " +drained");
        } finally {
            cluster.node(2).shell("datax:drain --undo").expect(0);
        }
    }

    @Test
    void aDrainedNodeHandsItsTasksOverAndGetsNoMore() throws Exception {
        try (Running job = submit("resumable", "insert")) {
            assertThat(cluster.node(2).shell("datax:drain").expect(0).text())
                    .contains(cluster.address(2) + " is drained");
            cluster.awaitState(1, 2, "drained");
            openBoth();
            assertThat(job.finish().expect(0).text()).contains(cluster.address(2) + " is drained; task group");
            load.assertComplete();
            assertThat(runStream()).contains(cluster.address(3)).doesNotContain(cluster.address(2));
        } finally {
            cluster.node(2).shell("datax:drain --undo").expect(0);
        }
    }

    @Test
    void aNodeThatIsShutDownHandsItsTasksOver() throws Exception {
        try (Running job = submit("resumable", "insert")) {
            cluster.node(3).process().signal("TERM").finish();
            cluster.kill(3);
            openBoth();
            assertThat(job.finish().expect(0).text()).contains(cluster.address(3) + " is drained");
            load.assertComplete();
        }
    }

    @Test
    void aCancellationStopsEveryNode() throws Exception {
        try (Running job = submit("resumable", "insert")) {
            String id = cluster.node(1)
                    .shell("datax:jobs --state RUNNING")
                    .out()
                    .replaceFirst("(?s).*\n(\\S+) +RUNNING.*", "$1");
            assertThat(cluster.node(1)
                            .shell("datax:status " + id + "\ndatax:cancel " + id + "\ndatax:nodes")
                            .expect(0)
                            .text())
                    .contains("Task group 2", "task 5", "is cancelled")
                    .doesNotContainPattern("active +[1-9]");
            job.finish().expect(1);
        }
        openBoth();
        cluster.submit(load.job("resumable", "insert"), load.report()).finish().expect(0);
        load.assertComplete();
    }

    @Test
    void aConnectorIsUpgradedNodeByNodeUnderARunningJob() throws Exception {
        try (Running job = submit("resumable", "insert")) {
            upgrade(2);
            assertThat(cluster.submit(otherJob(), folder.resolve("other-report.json"))
                            .finish()
                            .expect(0)
                            .text())
                    .contains(cluster.address(2) + " gets no share of the job: it lacks postgresqlreader");
            upgrade(1);
            upgrade(3);
            // Only the submitting node still holds the job's version.
            cluster.kill(3);
            openBoth();
            assertThat(job.finish().expect(0).text()).contains("moves to " + cluster.address(1));
            load.assertComplete();
            assertThat(Jobs.versionThatRan(load.report(), "postgresqlwriter")).isNotEqualTo("9.0.0");
        }
    }

    private Path otherJob() throws IOException {
        DatabaseServer server = POSTGRESQL.get();
        return Jobs.write(
                folder.resolve("other.json"),
                """
                {"name": "postgresqlreader", "parameter": {"username": "%s", "password": "%s",
                  "connection": [{"jdbcUrl": ["%s"], "querySql": ["SELECT 1"]}]}}""".formatted(server.username(), server.password(), server.jdbcUrl()),
                Jobs.SINK);
    }

    private void upgrade(int node) throws IOException {
        Path jar = cluster.installation(node).resolve("deploy/datax-plugin-postgresql.jar");
        Files.move(Jars.withVersion(jar, folder.resolve("new.jar"), "9.0.0"), jar, StandardCopyOption.REPLACE_EXISTING);
        cluster.node(node).awaitPlugins("postgresqlwriter +writer +9.0.0 +active");
    }

    @Test
    void aNodeWithAForeignCertificateStaysOutUntilItHasTheClustersOwn() throws Exception {
        Path keys = cluster.installation(3).resolve("etc/cluster.p12");
        byte[] own = Files.readAllBytes(keys);
        cluster.kill(3);
        Files.copy(cluster.init("foreign").resolve("node-3/cluster.p12"), keys, StandardCopyOption.REPLACE_EXISTING);
        try {
            cluster.start(3);
            cluster.awaitState(3, 1, "absent");
            cluster.awaitState(1, 3, "absent");
            assertThat(runStream())
                    .contains(cluster.address(3) + " gets no share of the job: it is not in the cluster");
        } finally {
            Files.write(keys, own);
        }
        cluster.awaitState(1, 3, "active");
    }

    /** Returns once each task has committed some rows, and is in an open transaction. */
    private Running submit(String guarantee, String writeMode) throws IOException {
        Running job =
                cluster.submit(load.job(guarantee, writeMode), load.report()).awaitText("2 on " + cluster.address(3));
        load.awaitAllAt(1);
        return job;
    }

    private void openBoth() throws SQLException {
        load.open(1);
        load.open(2);
    }

    private String runStream() throws Exception {
        Path job = Jobs.write(folder.resolve("stream.json"), "{}", 6, Jobs.rows(10, "x"), Jobs.SINK);
        return cluster.submit(job, folder.resolve("stream-report.json"))
                .finish()
                .expect(0)
                .text();
    }
}
