package io.dataxosgi.blackbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.dataxosgi.blackbox.harness.Jobs;
import io.dataxosgi.blackbox.harness.Launch;
import io.dataxosgi.blackbox.harness.Pipe;
import io.dataxosgi.blackbox.harness.Running;
import io.dataxosgi.blackbox.harness.SharedInstallation;
import io.dataxosgi.testkit.Jars;
import io.dataxosgi.testkit.server.DatabaseServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Follows "In a Karaf of your own" of docs/deploy.md, with Apache's own archive. */
class StockKarafIT {
    private static final String WARNING = "Karaf may end running jobs";

    @RegisterExtension
    static final SharedInstallation DATAX = new SharedInstallation();

    @TempDir
    Path karaf;

    private final String password = UUID.randomUUID().toString();
    private int port;

    /** It gets a user, free ports on loopback, and no remote repository. */
    @BeforeEach
    void unpack() throws Exception {
        run("tar", "-xzf", System.getProperty("downloads") + "/karaf.tar.gz", "--strip-components=1");
        port = DatabaseServer.freePort();
        set("users.properties", "tester", password + ",admin,manager,viewer,systembundles,ssh");
        set("org.apache.karaf.shell.cfg", "sshHost", "127.0.0.1");
        set("org.apache.karaf.shell.cfg", "sshPort", port);
        set("org.apache.karaf.management.cfg", "rmiRegistryPort", DatabaseServer.freePort());
        set("org.apache.karaf.management.cfg", "rmiServerPort", DatabaseServer.freePort());
        set(
                "org.ops4j.pax.url.mvn.cfg",
                "org.ops4j.pax.url.mvn.repositories",
                "${karaf.home.uri}system@id=system@snapshots");
        set("org.ops4j.pax.url.mvn.cfg", "org.ops4j.pax.url.mvn.localRepository", karaf.resolve("no-repository"));
    }

    /** One story, since each boot takes seconds. */
    @Test
    void featuresInstallAndWarnOfMissingSettingsAndWithThemUpgradeUnderAJob() throws Exception {
        run("cp", "-R", DATAX.get().resolve("system").toString(), ".");
        Path hello = Jobs.write(karaf.resolve("hello.json"), Jobs.rows(1, "x"), Jobs.PRINTER);
        Files.writeString(karaf.resolve("in.csv"), "a,b\n");
        Path csv = Jobs.write(
                karaf.resolve("csv.json"), "{'name': 'txtfilereader', 'parameter': {'path': 'in.csv'}}", Jobs.PRINTER);
        Path log = karaf.resolve("data/log/karaf.log");
        try (Running server = start()) {
            shell("feature:repo-add mvn:io.dataxosgi/datax-features/" + System.getProperty("version")
                    + "/xml/features");
            shell("feature:install datax-shell datax-stream datax-txtfile");
            assertThat(shell("datax:run " + hello)).contains("7\tx");
            assertThat(shell("datax:run " + csv))
                    .as("with the store and the format that the feature brings")
                    .contains("a\tb");
            server.signal("TERM").finish();
        }
        assertThat(Files.readAllLines(log))
                .filteredOn(line -> line.contains(WARNING))
                .hasSize(4);

        Files.delete(log);
        set("org.apache.felix.fileinstall-deploy.cfg", "felix.fileinstall.filter", "(?!.*[.]jar$).*");
        set("org.apache.felix.fileinstall-deploy.cfg", "felix.fileinstall.optionalImportRefreshScope", "none");
        set("custom.properties", "felix.fileinstall.optionalImportRefreshScope", "none");
        set("org.apache.karaf.features.cfg", "autoRefresh", "false");
        try (Running server = start()) {
            upgradeAndInstallUnderAJob();
        }
        assertThat(Files.readString(log)).contains("is in service").doesNotContain(WARNING);
    }

    private void upgradeAndInstallUnderAJob() throws Exception {
        deployTxtfile("1.0.0");
        Pipe pipe = Pipe.create(karaf.resolve("pipe"));
        Jobs.write(
                karaf.resolve("held.json"), "{'name': 'txtfilereader', 'parameter': {'path': 'pipe'}}", Jobs.PRINTER);
        try (Running held = client("datax:run --report report.json held.json")) {
            pipe.feed("late,row\n", () -> {
                deployTxtfile("2.0.0");
                shell("feature:install datax-transformers wrapper");
            });
            assertThat(held.finish().expect(0).out()).contains("late\trow");
        }
        assertThat(Jobs.versionThatRan(karaf.resolve("report.json"), "txtfilereader"))
                .isEqualTo("1.0.0");
    }

    private void deployTxtfile(String version) throws IOException {
        Path jar = Jars.withVersion(
                DATAX.get().resolve("deploy/datax-plugin-txtfile.jar"), karaf.resolve("next.jar"), version);
        Files.move(jar, karaf.resolve("deploy/txtfile.jar"), StandardCopyOption.REPLACE_EXISTING);
        awaitOutput("datax:plugins", "txtfilereader +reader +" + version + " +active");
    }

    private Running start() throws IOException {
        Running server = launch(karaf + "/bin/karaf", "daemon").start();
        try {
            awaitOutput("system:start-level", "Level 100");
            awaitOutput("feature:list -i", "Started");
            return server;
        } catch (RuntimeException e) {
            server.close();
            throw e;
        }
    }

    private void awaitOutput(String command, String regex) {
        await().atMost(Running.PATIENCE).untilAsserted(() -> {
            try (Running client = client(command)) {
                assertThat(client.finish().text()).containsPattern(regex);
            }
        });
    }

    private String shell(String command) throws Exception {
        try (Running client = client(command)) {
            return client.finish().expect(0).out();
        }
    }

    private Running client(String command) throws IOException {
        return launch(
                        karaf + "/bin/client",
                        "-b",
                        "-h",
                        "127.0.0.1",
                        "-a",
                        "" + port,
                        "-r",
                        "60",
                        "-d",
                        "1",
                        "-u",
                        "tester",
                        "-p",
                        password)
                .start()
                .endInput(command + "\n");
    }

    private void run(String program, String... arguments) throws Exception {
        launch(program, arguments).run().expect(0);
    }

    private Launch launch(String program, String... arguments) {
        return DATAX.get()
                .program(program, arguments)
                .with("JAVA_OPTS", "-XX:TieredStopAtLevel=1")
                .in(karaf);
    }

    /** The last line for a key counts. */
    private void set(String file, String key, Object value) throws IOException {
        Files.writeString(karaf.resolve("etc/" + file), "\n" + key + " = " + value + "\n", StandardOpenOption.APPEND);
    }
}
