package io.dataxosgi.blackbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.dataxosgi.blackbox.harness.Api;
import io.dataxosgi.blackbox.harness.Installation;
import io.dataxosgi.blackbox.harness.Launch;
import io.dataxosgi.blackbox.harness.Running;
import io.dataxosgi.blackbox.harness.ScratchDatabase;
import io.dataxosgi.blackbox.harness.Server;
import io.dataxosgi.testkit.Jars;
import io.dataxosgi.testkit.server.ServerKind;
import io.dataxosgi.testkit.server.SharedServer;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** {@code mirror} as it is typed and operated. */
class MirrorIT {
    private static final String CONTENT = "SELECT count(*) || ' ' || sum(hashtext(t::text)) FROM sale t";

    @RegisterExtension
    static final SharedServer POSTGRESQL = new SharedServer(ServerKind.POSTGRESQL, "--wal_level=logical");

    @TempDir
    Path folder;

    private Installation datax;
    private ScratchDatabase source;
    private ScratchDatabase target;

    @BeforeEach
    void createDatabases() throws Exception {
        datax = Installation.small(folder);
        source = new ScratchDatabase(POSTGRESQL.get());
        target = new ScratchDatabase(POSTGRESQL.get());
        source.execute(
                "CREATE TABLE sale (id serial PRIMARY KEY, note text); INSERT INTO sale (note) VALUES ('first')");
    }

    @AfterEach
    void closeDatabases() throws SQLException {
        source.close();
        target.close();
    }

    private Launch mirror(String... options) {
        return datax.bin(
                "datax",
                Stream.concat(Stream.of("mirror", source.address(), target.address()), Stream.of(options))
                        .toArray(String[]::new));
    }

    @Test
    void transactionLargerThanTheHeapArrivesAndTheApplicationMovesOver() throws Exception {
        assertThat(mirror("--plan").run().expect(0).out()).contains("CREATE TABLE public.sale");
        mirror().run().expect(0);
        source.execute("INSERT INTO sale (note) SELECT repeat(md5(n::text), 30) FROM generate_series(1, 120000) n");

        mirror("--cutover").with("JAVA_OPTS", "-Xmx96m").run().expect(0);

        assertThat(target.query(CONTENT)).isEqualTo(source.query(CONTENT));
        assertThat(target.query("INSERT INTO sale DEFAULT VALUES RETURNING id")).isEqualTo("120002");
        mirror("--drop").run().expect(0);
        assertThat(source.query("SELECT count(*) FROM pg_replication_slots WHERE database = current_database()"))
                .isEqualTo("0");
    }

    @Test
    void serverShowsTheLagAndGoesBackFromABrokenUpgrade() throws Exception {
        try (Server server = new Server(datax)) {
            Api api = server.http();
            String id =
                    api.submit(mirror("--follow", "--print-job").run().expect(0).out());
            awaitASale();
            awaitASale();
            await().atMost(Running.PATIENCE)
                    .untilAsserted(() ->
                            assertThat(server.shell("datax:status " + id).out()).contains("Lag", "Retained"));
            assertThat(api.get("/metrics").expect(200).text())
                    .contains("datax_stream_lag_seconds{", "datax_stream_retained_bytes{");

            Path jar = datax.resolve("deploy/datax-plugin-postgresql.jar");
            Path broken = Jars.withVersion(jar, folder.resolve("broken.jar"), "2.0.0");
            try (FileSystem content = FileSystems.newFileSystem(broken)) {
                Files.delete(content.getPath("io/dataxosgi/plugin/postgresql/changes/RowMessages.class"));
            }
            Files.move(broken, jar, StandardCopyOption.REPLACE_EXISTING);

            await().atMost(Running.PATIENCE)
                    .untilAsserted(
                            () -> assertThat(api.get("/api/jobs/" + id + "/log").text())
                                    .contains("goes back to those it had"));
            awaitASale();
        }
    }

    private void awaitASale() throws SQLException {
        source.execute("INSERT INTO sale DEFAULT VALUES");
        await().atMost(Running.PATIENCE)
                .ignoreExceptions()
                .until(() -> target.query(CONTENT).equals(source.query(CONTENT)));
    }
}
