package io.dataxosgi.blackbox.stress;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.blackbox.harness.Jobs;
import io.dataxosgi.blackbox.harness.Result;
import io.dataxosgi.blackbox.harness.Running;
import io.dataxosgi.blackbox.harness.ScratchDatabase;
import io.dataxosgi.testkit.server.ServerKind;
import io.dataxosgi.testkit.server.SharedServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.KeyStore;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Two servers as a cluster. {@link ClusterFaultsIT} has the slow cases. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ClusterIT {
    @RegisterExtension
    static final SharedServer POSTGRESQL = new SharedServer(ServerKind.POSTGRESQL);

    @TempDir
    static Path root;

    private static Cluster cluster;

    @TempDir
    Path folder;

    @BeforeAll
    static void startNodes() throws Exception {
        // No pause of a busy machine may pass for a failure.
        cluster = new Cluster(root, 2, "failureSeconds = 90");
        cluster.startAll();
    }

    @AfterAll
    static void stopNodes() {
        if (cluster != null) {
            cluster.close();
        }
    }

    @Test
    void aJobIsSpreadOverAllNodesAndGivesWhatOneWould() throws Exception {
        try (GatedLoad load = new GatedLoad(POSTGRESQL.get(), folder);
                Running job = cluster.submit(load.job("none", "insert"), load.report())) {
            load.awaitAllAt(1);
            assertThat(cluster.node(2).shell("datax:nodes").expect(0).out())
                    .containsPattern(cluster.address(1) + " +active +1 +3 +\\d+ .*postgresqlwriter")
                    .containsPattern(cluster.address(2) + " +active +1 +3 +\\d+ +as node " + cluster.address(1));
            load.open(1);
            load.open(2);
            assertThat(job.finish().expect(0).text()).contains("3 on " + cluster.address(2));
            load.assertComplete();
            assertThat(status(load))
                    .containsPattern("Task group \\d on " + cluster.address(1) + " ")
                    .containsPattern("Task group \\d on " + cluster.address(2) + " ");
        }
    }

    @Test
    void aMigrationIsSpreadToo() throws Exception {
        try (ScratchDatabase from = new ScratchDatabase(POSTGRESQL.get());
                ScratchDatabase to = new ScratchDatabase(POSTGRESQL.get())) {
            for (int table = 0; table < 8; table++) {
                from.execute(
                        "CREATE TABLE t%d (id int PRIMARY KEY REFERENCES t0); INSERT INTO t%1$d SELECT generate_series(1, 100)"
                                .formatted(table));
            }

            Result result = cluster.node(1)
                    .shell("datax:migrate --mode distribute --channels 8 --verify '" + from.address() + "' '"
                            + to.address() + "'")
                    .expect(0);

            assertThat(result.text()).contains(" on " + cluster.address(2), "agree in all 8 tables: 800 rows");
            assertThat(to.query("SELECT count(*) FROM pg_constraint WHERE contype = 'f'"))
                    .isEqualTo("8");
        }
    }

    @Test
    void aJobWithFilesStaysOnTheSubmittingNode() throws Exception {
        Files.writeString(folder.resolve("1.csv"), "1\n");
        Files.writeString(folder.resolve("2.csv"), "2\n");
        Path job =
                Jobs.write(folder.resolve("job.json"), "{}", 2, Jobs.numbersOf(folder.resolve("*.csv")), Jobs.PRINTER);
        Result result =
                cluster.submit(job, folder.resolve("report.json")).finish().expect(0);
        assertThat(result.text()).contains("all tasks run on this node, as " + folder, "job.setting.sharedPaths");
        assertThat(result.text().lines()).contains("1", "2");
    }

    @Test
    void bothPortsRefuseTheKeyOfAnotherCluster() throws Exception {
        Path own = cluster.installation(1).resolve("etc/cluster.p12");
        Path foreign = cluster.init("foreign").resolve("node-1/cluster.p12");
        for (int port : List.of(Cluster.PORT, Cluster.PORT + 100)) {
            assertThat(isAdmitted(port, own, own)).as("our key at %d", port).isTrue();
            assertThat(isAdmitted(port, foreign, own))
                    .as("a foreign key at %d", port)
                    .isFalse();
        }
    }

    /** In TLS 1.2 the handshake itself waits for the server's verdict on the client. */
    private static boolean isAdmitted(int port, Path key, Path trusted) throws Exception {
        char[] password = "datax-cluster".toCharArray();
        KeyManagerFactory keys = KeyManagerFactory.getInstance("SunX509");
        keys.init(KeyStore.getInstance(key.toFile(), password), password);
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(KeyStore.getInstance(trusted.toFile(), password));
        SSLContext tls = SSLContext.getInstance("TLSv1.2");
        tls.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        try (SSLSocket socket = (SSLSocket) tls.getSocketFactory().createSocket(cluster.host(2), port)) {
            socket.startHandshake();
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    @Test
    void initKeepsTheKeysPrivateAndRefusesWhatIsNoAddress() throws Exception {
        for (String file :
                List.of("keys/authority.p12", "keys/node-2/cluster.p12", "server-2/datax osgi 1/etc/cluster.p12")) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(root.resolve(file))))
                    .isEqualTo("rw-------");
        }
        assertThat(cluster.installation(1)
                        .bin("datax", "cluster", "init", folder.toString(), "127.0.0.1")
                        .run()
                        .expect(2)
                        .text())
                .contains("\"127.0.0.1\" is not HOST:PORT");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void theTasksOfAKilledWorkerMoveAndEveryRowLandsOnce() throws Exception {
        try (GatedLoad load = new GatedLoad(POSTGRESQL.get(), folder);
                Running job = cluster.submit(load.job("resumable", "insert"), load.report())) {
            load.awaitAllAt(1);
            cluster.kill(2);
            load.open(1);
            load.open(2);
            assertThat(job.finish().expect(0).text())
                    .contains(cluster.address(2) + " was lost", "moves to " + cluster.address(1));
            load.assertComplete();
            assertThat(status(load))
                    .contains("Task group 0 on " + cluster.address(1), "Task group 1 on " + cluster.address(1));
        }
    }

    private static String status(GatedLoad load) throws Exception {
        return cluster.node(1)
                .shell("datax:status " + Jobs.report(load.report()).get("id").getAsString())
                .expect(0)
                .out();
    }
}
