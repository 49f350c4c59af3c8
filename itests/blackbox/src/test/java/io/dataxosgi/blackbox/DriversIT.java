package io.dataxosgi.blackbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.dataxosgi.blackbox.harness.Bundles;
import io.dataxosgi.blackbox.harness.Host;
import io.dataxosgi.blackbox.harness.Jobs;
import io.dataxosgi.blackbox.harness.Pipe;
import io.dataxosgi.blackbox.harness.Result;
import io.dataxosgi.blackbox.harness.Running;
import io.dataxosgi.blackbox.harness.SharedInstallation;
import io.dataxosgi.blackbox.harness.TimedDriver;
import io.dataxosgi.testkit.server.DatabaseServer;
import io.dataxosgi.testkit.server.ServerKind;
import io.dataxosgi.testkit.server.SharedServer;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Two releases of PostgreSQL's driver in {@code deploy/}, beside the one inside its connector. Each jar is marked with
 * an application name, which the driver reads through its own class loader and the database then shows.
 */
class DriversIT {
    private static final String WHO = "current_setting(\\'application_name\\')";

    @RegisterExtension
    static final SharedInstallation DATAX = new SharedInstallation();

    @RegisterExtension
    static final SharedServer POSTGRESQL = new SharedServer(ServerKind.POSTGRESQL);

    @TempDir
    static Path folder;

    @BeforeAll
    static void deployDrivers() throws Exception {
        DATAX.server().shell("datax:plugins").expect(0);
        deploy("postgresql-old.jar", "old.jar", "old", true);
        deploy("postgresql-new.jar", "new.jar", "new", false);
        awaitAnswer("old.jar", "old");
        awaitAnswer("new.jar", "new");
    }

    @AfterAll
    static void removeDrivers() throws IOException {
        for (String jar : new String[] {"old.jar", "new.jar", "changing.jar", "timed.jar"}) {
            Files.deleteIfExists(DATAX.get().resolve("deploy/" + jar));
        }
    }

    @ParameterizedTest
    @EnumSource
    void readerAndWriterEachGetTheJarThatTheyName(Host host) throws Exception {
        run(host, reader("old.jar", "select " + WHO), writer("new.jar", host.name()))
                .expect(0);

        assertThat(run(host, reader("new.jar", "select * from " + host), Jobs.PRINTER)
                        .expect(0)
                        .out())
                .contains("old\tnew\n");
    }

    @ParameterizedTest
    @EnumSource
    void jobThatNamesNoJarIsToldItsChoices(Host host) throws Exception {
        assertThat(run(host, reader("", "select 1"), Jobs.PRINTER).expect(1).text())
                .contains("several drivers accept", "new.jar, old.jar", "driverJar");
    }

    @Test
    void runningJobKeepsItsDriverWhenTheJarIsReplaced() throws Exception {
        deploy("postgresql-old.jar", "changing.jar", "before", true);
        awaitAnswer("changing.jar", "before");
        Pipe pipe = Pipe.create(Files.createDirectory(folder.resolve("in")).resolve("1"));
        Files.writeString(folder.resolve("in/2"), "late\n");
        Path job = Jobs.write(
                folder.resolve("held.json"),
                "{'name': 'txtfilereader', 'parameter': {'path': ['in/1', 'in/2']}}",
                writer("changing.jar", "held"));

        try (Running held = DATAX.server().start("cd " + folder + "; datax:run " + job)) {
            pipe.feed("early\n", () -> {
                deploy("postgresql-new.jar", "changing.jar", "after", true);
                awaitAnswer("changing.jar", "after");
            });
            held.finish().expect(0);
        }
        assertThat(run(Host.KARAF, reader("new.jar", "select * from held order by 1"), Jobs.PRINTER)
                        .out())
                .contains("early\tbefore\nlate\tbefore\n");
        Files.delete(DATAX.get().resolve("deploy/changing.jar"));
    }

    @Test
    void driverIsNotShutDownBeforeItIsUsed() throws Exception {
        Bundles.plain(DATAX.get().resolve("deploy/timed.jar"), TimedDriver.class);
        String reader = """
                {'name': 'rdbmsreader', 'parameter': {'username': 'u', 'password': '',
                  'connection': {'jdbcUrl': 'jdbc:timed:', 'querySql': 'select 1'}}}""";

        assertThat(run(Host.FELIX, reader, Jobs.SINK).expect(1).text()).contains("the timer runs");
    }

    /** The maker's jar is a bundle too; a plain one has lost its manifest. */
    private static void deploy(String release, String name, String mark, boolean plain) throws IOException {
        Path draft = Files.copy(Path.of(System.getProperty("downloads"), release), folder.resolve("draft.jar"));
        try (FileSystem jar = FileSystems.newFileSystem(draft)) {
            Files.writeString(jar.getPath("org/postgresql/driverconfig.properties"), "ApplicationName=" + mark);
            if (plain) {
                Files.delete(jar.getPath("META-INF/MANIFEST.MF"));
            }
        }
        Files.move(draft, DATAX.get().resolve("deploy/" + name), StandardCopyOption.REPLACE_EXISTING);
    }

    private static void awaitAnswer(String jar, String mark) {
        await().atMost(Running.PATIENCE)
                .untilAsserted(() -> assertThat(run(Host.KARAF, reader(jar, "select 7, " + WHO), Jobs.PRINTER)
                                .text())
                        .contains("7\t" + mark + "\n"));
    }

    private static Result run(Host host, String reader, String writer) throws Exception {
        Jobs.write(folder.resolve("job.json"), reader, writer);
        return host.execute(DATAX, folder, "run", "job.json");
    }

    private static String reader(String jar, String query) {
        return side("rdbmsreader", jar, "", "'querySql': '" + query + "'");
    }

    /** Stores who wrote each row beside it. */
    private static String writer(String jar, String table) {
        String more = "'column': 'a', 'preSql': 'create table @table (a text, b text default " + WHO + ")',";
        return side("rdbmswriter", jar, more, "'table': '" + table + "'");
    }

    private static String side(String plugin, String jar, String more, String what) {
        DatabaseServer server = POSTGRESQL.get();
        return """
                {'name': '%s', 'parameter': {'driverJar': '%s', 'username': '%s', 'password': '%s', %s
                  'connection': {'jdbcUrl': '%s', %s}}}""".formatted(plugin, jar, server.username(), server.password(), more, server.jdbcUrl(), what);
    }
}
