package io.dataxosgi.blackbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.dataxosgi.blackbox.harness.Api;
import io.dataxosgi.blackbox.harness.Host;
import io.dataxosgi.blackbox.harness.Launch;
import io.dataxosgi.blackbox.harness.Running;
import io.dataxosgi.blackbox.harness.ScratchDatabase;
import io.dataxosgi.blackbox.harness.SharedInstallation;
import io.dataxosgi.testkit.server.ServerKind;
import io.dataxosgi.testkit.server.SharedServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code migrate} and {@code verify --repair} as they are typed. */
class MigrateIT {

    private static final String TABLES =
            "SELECT string_agg(tablename, ' ' ORDER BY tablename) FROM pg_tables WHERE schemaname = 'public'";

    @RegisterExtension
    static final SharedInstallation DATAX = new SharedInstallation();

    @RegisterExtension
    static final SharedServer POSTGRESQL = new SharedServer(ServerKind.POSTGRESQL);

    @TempDir
    Path folder;

    private ScratchDatabase source;
    private ScratchDatabase target;

    @BeforeEach
    void createDatabases() throws SQLException {
        source = new ScratchDatabase(POSTGRESQL.get());
        target = new ScratchDatabase(POSTGRESQL.get());
        source.execute("""
                CREATE TABLE shop (id serial PRIMARY KEY, name text DEFAULT 'new');
                CREATE TABLE sale (id serial PRIMARY KEY, shop int REFERENCES shop);
                INSERT INTO shop (name) VALUES ('a'), ('b');
                INSERT INTO sale (shop) SELECT 1 FROM generate_series(1, 20000);
                ANALYZE""");
    }

    @AfterEach
    void closeDatabases() throws SQLException {
        source.close();
        target.close();
    }

    @ParameterizedTest
    @EnumSource
    void databaseGoesThroughSqliteAndIsRepaired(Host host) throws Exception {
        assertThat(host.execute(DATAX, folder, "migrate", source.address(), "sqlite:t.db", "--plan")
                        .expect(0)
                        .out())
                .contains("CREATE TABLE \"sale\"");
        assertThat(folder.resolve("t.db")).doesNotExist();

        host.execute(DATAX, folder, "migrate", source.address(), "sqlite:t.db", "--verify")
                .expect(0);
        host.execute(DATAX, folder, "migrate", "sqlite:t.db", target.address()).expect(0);

        assertThat(target.query("INSERT INTO shop DEFAULT VALUES RETURNING id || name"))
                .isEqualTo("3new");
        target.execute("DELETE FROM sale WHERE id < 3");
        host.execute(DATAX, folder, "verify", source.address(), target.address())
                .expect(1);
        assertThat(host.execute(DATAX, folder, "verify", source.address(), target.address(), "--repair")
                        .expect(0)
                        .text())
                .contains("inserted 2", "deleted 1");
        assertThat(target.query("SELECT count(*) FROM sale")).isEqualTo("20000");
    }

    @Test
    void dataxTransformerFindsAColumnThatSelectHasNamed() throws Exception {
        Files.writeString(folder.resolve("in.csv"), "7,Ann\n");
        Files.writeString(folder.resolve("job.json"), """
                {"job": {"content": [{
                  "reader": {"name": "txtfilereader", "parameter": {"path": "in.csv", "column": [{"index": 0, "name": "id"}, {"index": 1, "name": "name"}]}},
                  "transformer": [{"name": "select", "parameter": {"columns": ["upper(name) AS loud", "id"]}},
                    {"name": "dx_substr", "parameter": {"column": "loud", "paras": ["1", "2"]}}],
                  "writer": {"name": "streamwriter", "parameter": {"print": true}}}]}}""");

        assertThat(Host.FELIX
                        .execute(DATAX, folder, "run", "job.json")
                        .expect(0)
                        .out())
                .contains("NN\t7");
    }

    @Test
    void printedJobRunsOverHttp() throws Exception {
        String job = Host.FELIX
                .execute(DATAX, folder, "migrate", source.address(), target.address(), "--print-job")
                .expect(0)
                .out();
        Api api = DATAX.server().http();

        assertThat(api.finish(api.submit(job)).get("state").getAsString()).isEqualTo("SUCCEEDED");
        assertThat(target.query(TABLES)).isEqualTo("sale shop");
    }

    /** The target waits for the test's lock, among the rows or in an index. */
    @ParameterizedTest
    @ValueSource(strings = {"ALTER TABLE sale ADD CHECK (gate(id))", "CREATE INDEX ON sale (gate(id))"})
    void sameCommandContinuesAfterAKill(String gated) throws Exception {
        source.execute("CREATE FUNCTION gate(id int) RETURNS boolean IMMUTABLE LANGUAGE plpgsql AS"
                + " 'BEGIN IF id = 15000 THEN PERFORM pg_advisory_xact_lock_shared(1); END IF; RETURN true; END'; "
                + gated);
        target.execute("SELECT pg_advisory_lock(1)");
        Launch migrate = DATAX.get()
                .program(
                        DATAX.get().resolve("bin/datax").toString(),
                        "migrate",
                        source.address(),
                        target.address(),
                        "--verify")
                .in(folder);

        try (Running first = migrate.start()) {
            await().atMost(Running.PATIENCE)
                    .until(() -> target.query(
                                    "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted")
                            .equals("1"));
            first.kill();
        }

        target.execute("SELECT pg_advisory_unlock(1)");

        assertThat(migrate.run().expect(0).text()).containsIgnoringCase("resum");
        assertThat(target.query("INSERT INTO sale (shop) VALUES (2) RETURNING id"))
                .isEqualTo("20001");
        assertThat(target.query("SELECT count(*) FROM pg_constraint WHERE contype = 'f'"))
                .isEqualTo("1");
        assertThat(target.query(TABLES)).isEqualTo("sale shop");
    }
}
