package io.dataxosgi.blackbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.dataxosgi.blackbox.harness.Bundles;
import io.dataxosgi.blackbox.harness.Host;
import io.dataxosgi.blackbox.harness.Installation;
import io.dataxosgi.blackbox.harness.Jobs;
import io.dataxosgi.blackbox.harness.Result;
import io.dataxosgi.blackbox.harness.Running;
import io.dataxosgi.blackbox.harness.Server;
import io.dataxosgi.blackbox.harness.SharedInstallation;
import io.dataxosgi.testkit.Jars;
import io.dataxosgi.testkit.server.DatabaseServer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Karaf, as {@code bin/datax server} and {@code bin/karaf} run it. */
class ServerIT {
    @RegisterExtension
    static final SharedInstallation DATAX = new SharedInstallation();

    @TempDir
    Path folder;

    private Server server;
    private Path good;

    @BeforeEach
    void awaitServer() throws Exception {
        server = DATAX.server();
        good = Jobs.write(folder.resolve("good.json"), Jobs.rows(1, "北"), Jobs.PRINTER);
        server.shell("datax:run " + good).expect(0);
    }

    @Test
    void itListensOnLoopbackOnlyAndKeepsItsPasswordPrivate() throws Exception {
        String httpPort = ":" + URI.create(server.http().base()).getPort();
        List<String> addresses = DATAX.get()
                .program("ss", "-Hlntup")
                .run()
                .expect(0)
                .out()
                .lines()
                .filter(line -> line.contains("pid=" + server.process().pid() + ","))
                .map(line -> line.split(" +")[4])
                .toList();

        assertThat(addresses)
                .anyMatch(address -> address.endsWith(":" + server.port()))
                .anyMatch(address -> address.endsWith(httpPort))
                .allMatch(address -> address.contains("127.0.0.1"));
        assertThat(Files.getPosixFilePermissions(DATAX.get().resolve("etc/users.properties")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(DATAX.get().resolve("etc/org.ops4j.pax.url.mvn.cfg"))
                .content()
                .doesNotContainPattern("(?m)^[^#]*http");
    }

    @Test
    void karafsOwnCommandsShowTheEngineAndItsJobs() throws Exception {
        Result result = server.shell("bundle:list\nservice:list JobService\nfeature:list -i\nlog:display\n");

        assertThat(result.expect(0).out())
                .containsPattern("Active .* DataX OSGi :: Engine")
                .contains("io.dataxosgi.api.job.JobService", "datax-core", "streamreader to streamwriter");
        assertThat(DATAX.get()
                        .program(
                                "ps", "-o", "args=", "-p", "" + server.process().pid())
                        .run()
                        .out())
                .contains(Host.HEAP);
    }

    @Test
    void aFailureIsNotHiddenByWhatFollowsIt() throws Exception {
        assertThat(server.shell("datax:run gone.json\ndatax:run " + good)
                        .expect(1)
                        .out())
                .doesNotContain("北");
        assertThat(server.shell("datax:run\ndatax:run " + good).expect(2).out()).doesNotContain("北");
    }

    @Test
    void theStatusComesThroughTheClientsArgumentsAndThroughSsh() throws Exception {
        Path link =
                Files.createSymbolicLink(folder.resolve("connect"), DATAX.get().resolve("bin/client"));
        assertThat(DATAX.get()
                        .program(link.toString(), "datax:run", good.toString())
                        .run()
                        .expect(0)
                        .out())
                .contains("7\t北");
        DATAX.get().bin("client", "datax:run gone.json").onTerminal().run().expect(1);

        assertThat(ssh("datax:run " + good).expect(0).out()).contains("7\t北");
        assertThat(ssh("datax:run gone.json").expect(1).out()).contains("no such file");
    }

    private Result ssh(String command) throws Exception {
        Path askpass = Files.writeString(
                folder.resolve("askpass"), "#!/bin/sh\nsed -n 's/^admin = \\([^,]*\\).*/\\1/p' \"$USERS\"\n");
        assertThat(askpass.toFile().setExecutable(true)).isTrue();
        return DATAX.get()
                .program(
                        "ssh",
                        "-Fnone",
                        "-oStrictHostKeyChecking=no",
                        "-oUserKnownHostsFile=/dev/null",
                        "-oPubkeyAuthentication=no",
                        "-p" + server.port(),
                        "admin@127.0.0.1",
                        command)
                .with("USERS", DATAX.get().resolve("etc/users.properties"))
                .with("SSH_ASKPASS", askpass)
                .with("SSH_ASKPASS_REQUIRE", "force")
                .run();
    }

    @Test
    void theShellShowsABarAndCtrlCCancelsTheJob() throws Exception {
        Path job = Jobs.endless(folder.resolve("job.json"), Jobs.SINK);
        Path report = folder.resolve("report.json");

        try (Running client = DATAX.get().bin("client").onTerminal().start()) {
            client.awaitText("@root").type("datax:run --report " + report + " " + job + "\r");
            client.awaitText("\r\u001b[K[---");
            assertThat(server.shell("datax:plugins").out()).containsPattern("streamreader .* 1\n");
            client.type("\u0003").awaitText("datax:run was cancelled.");
            assertThat(Jobs.state(report)).isEqualTo("KILLED");
            client.type("datax:run " + good + "\r").awaitText("Job succeeded");
        }
    }

    @Test
    void aSecondServerIsRefusedOnTheSameCopyOrPort() throws Exception {
        assertThat(DATAX.get().bin("datax", "server").run().expect(1).text())
                .hasLineCount(1)
                .contains("already running");

        Installation other = new Installation(folder);
        assertThat(other.bin("datax", "server", "--ssh-port", "" + server.port())
                        .run()
                        .expect(1)
                        .text())
                .hasLineCount(1)
                .contains(":" + server.port(), "--ssh-port");
        assertThat(other.bin("client", "datax:plugins").run().expect(1).text()).contains("no server is running");
    }

    @Test
    void clientFailsWhenTheServerIsKilledUnderItsCommand() throws Exception {
        Installation own = new Installation(folder);
        Path endless = Jobs.endless(folder.resolve("job.json"), Jobs.SINK);
        try (Server server = new Server(own);
                Running client = own.bin("client", "datax:run " + endless).start()) {
            client.awaitText("Progress: ");
            server.process().signal("KILL");

            assertThat(client.finish().expect(1).text()).contains("ended before the command did");
        }
    }

    @Test
    void clientGivesAllOutputToAReaderThatIsSlowerThanTheJob() throws Exception {
        DATAX.server();
        Path job = Jobs.write(folder.resolve("job.json"), Jobs.rows(100_000, "printed"), Jobs.PRINTER);
        // The shell reads a byte at a time.
        String count =
                "\"$0\" \"$1\" | { n=0; while read -r line; do case $line in *printed) n=$((n + 1)) ;; esac; done; echo $n; }";

        Result result = DATAX.get()
                .program("sh", "-c", count, DATAX.get().resolve("bin/client").toString(), "datax:run " + job)
                .run();

        assertThat(result.expect(0).out()).isEqualTo("100000\n");
    }

    /** One story, since each boot takes seconds. The shared server runs beside it all the while. */
    @Test
    void anotherCopyFollowsItsDeployFolderAlsoAcrossARestart() throws Exception {
        Installation own = new Installation(folder);
        Path deploy = own.resolve("deploy");
        Path stream = deploy.resolve("datax-plugin-stream.jar");
        Path txtfile = Files.move(deploy.resolve("datax-plugin-txtfile.jar"), folder.resolve("txtfile.jar"));
        byte[] upgrade =
                Files.readAllBytes(Jars.withHeader(stream, folder.resolve("v9.jar"), "Bundle-Version", old -> "9.0.0"));
        Path report = folder.resolve("report.json");
        Bundles.litter(deploy);

        try (Server second = new Server(own)) {
            assertThat(second.shell("datax:plugins").expect(0).out())
                    .contains("streamreader")
                    .doesNotContain("txtfile");

            Files.copy(txtfile, deploy.resolve("added.jar"));
            Files.write(stream, upgrade);
            Files.delete(deploy.resolve("datax-plugin-transformers.jar"));
            await().atMost(Running.PATIENCE)
                    .untilAsserted(
                            () -> assertThat(second.shell("datax:plugins").out())
                                    .containsOnlyOnce("streamreader")
                                    .containsPattern("streamreader +reader +9.0.0")
                                    .contains("txtfilereader")
                                    .doesNotContain("dx_substr"));

            Files.write(stream, Arrays.copyOf(upgrade, upgrade.length / 2));
            await().atMost(Running.PATIENCE)
                    .untilAsserted(() -> assertThat(own.resolve("data/log/karaf.log"))
                            .content(UTF_8)
                            .contains("datax-plugin-stream.jar is not a whole jar"));

            Path endless = Jobs.endless(folder.resolve("job.json"), Jobs.SINK);
            try (Running client = own.bin("client", "datax:run --report " + report + " " + endless)
                    .start()) {
                client.awaitText("Progress: ");
                second.process().signal("INT").finish().expect(130);
            }
            assertThat(Jobs.state(report)).isEqualTo("KILLED");
        }

        Files.delete(deploy.resolve("added.jar"));
        Path link = Files.createSymbolicLink(folder.resolve("console"), own.resolve("bin/karaf"));
        try (Running console = own.program(link.toString())
                .with("DATAX_SSH_PORT", DatabaseServer.freePort())
                .onTerminal()
                .start()) {
            console.awaitText("@root")
                    .type("datax:plugins; datax:run " + good + "\r")
                    .awaitText("Job succeeded");
            assertThat(console.text())
                    .containsPattern("streamreader +reader +9.0.0")
                    .contains("7\t北")
                    .doesNotContain("txtfilereader");
            console.type("system:shutdown -f\r").finish().expect(0);
        }
    }
}
