package io.dataxosgi.plugin.postgresql;

import static io.dataxosgi.kit.jdbc.contract.TestDatabase.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.kit.jdbc.contract.TestDatabase;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.server.DatabaseServer;
import io.dataxosgi.testkit.server.FaultProxy;
import io.dataxosgi.testkit.server.ServerKind;
import io.dataxosgi.testkit.server.SharedServer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.Driver;

/**
 * PostgreSQL 9.5, the oldest that can be had. It also stands in for Greenplum 6 (9.4), openGauss (9.2) and Redshift
 * (8.0): it then greets with their version, and lacks the functions that they lack.
 */
@Tag("slow")
class OldPostgresqlTest {
    @RegisterExtension
    static final SharedServer SERVER = new SharedServer(ServerKind.POSTGRESQL_9_5);

    private TestDatabase db;
    private FaultProxy proxy;

    @BeforeEach
    void createDatabase(@TempDir Path folder) throws SQLException, IOException {
        TestEngine engine = new TestEngine(folder)
                .with("postgresqlreader", new PostgresqlReader())
                .with("postgresqlwriter", new PostgresqlWriter());
        DatabaseServer server = SERVER.get();
        String name = "d" + UUID.randomUUID().toString().replace("-", "");
        try (TestDatabase first = new TestDatabase(
                "postgresql", engine, new Driver(), server.jdbcUrl(), server.username(), server.password())) {
            first.execute("CREATE DATABASE " + name);
        }
        proxy = new FaultProxy(server.port());
        String url = server.jdbcUrl(name).replace(":" + server.port(), ":" + proxy.port());
        db = new TestDatabase("postgresql", engine, new Driver(), url, server.username(), server.password());
    }

    @AfterEach
    void disconnect() throws SQLException, IOException {
        db.close();
        proxy.close();
    }

    private void poseAs(String version) {
        proxy.replace("server_version\0009.5", "server_version\000" + version);
        String missing = switch (version) {
            case "9.5" -> "none";
            case "9.4" -> "array_position|row_security_active";
            default -> "array_position|row_security_active|to_regclass|to_json";
        };
        db.execute("UPDATE pg_proc SET proname = 'no_' || proname WHERE proname ~ '^(" + missing + ")$'");
    }

    @ParameterizedTest
    @CsvSource({
        "9.5, resumable, update",
        "9.5, atomic, insert",
        "9.4, none, insert",
        "9.4, atomic, insert",
        "9.2, resumable, insert"
    })
    void tableIsCopiedAndVerified(String version, String guarantee, String mode) {
        db.execute(
                "CREATE TABLE s AS SELECT n AS id, md5(n::text) AS name FROM generate_series(1, 21000) n",
                "ALTER TABLE s ADD PRIMARY KEY (id)",
                "ANALYZE s",
                "CREATE TABLE t (id serial PRIMARY KEY REFERENCES s, name text)");
        poseAs(version);
        TestJob job = db.reading("s", "splitPk", "name", "splitFactor", 1, "where", "id < 3000")
                .to(db.writer(), db.table("t", "writeMode", mode, "preSql", "TRUNCATE t"))
                .channels(2)
                .setting("'guarantee': '" + guarantee + "'");

        db.run(job).assertSucceeded();

        assertThat(db.query("SELECT count(*) FROM t JOIN s USING (id, name)")).containsExactly("2999");
        assertThat(db.query("SELECT nextval('t_id_seq')")).containsExactly("3000");
        db.engine().verify(job).assertSucceeded();
    }

    @ParameterizedTest
    @CsvSource({"9.5", "9.4", "9.2"})
    void schemaIsMirroredIntoCreatedTables(String version) {
        db.create("s", "id int PRIMARY KEY, name varchar(9)", numbered(3));
        poseAs(version);

        db.run(db.reading("", "connection", List.of(Map.of("jdbcUrl", db.url())), "tablePattern", "s")
                        .to(db.writer(), db.table("copy_{table}", "createTable", true)))
                .assertSucceeded();

        assertThat(db.query("SELECT * FROM copy_s")).isEqualTo(db.query("SELECT * FROM s"));
    }

    @Test
    void upsertWithoutOnConflictIsRefusedBeforePreSql() {
        db.create("t", "id int PRIMARY KEY, name text", numbered(1));
        poseAs("9.4");

        assertThat(db.write("t", numbered(2), "writeMode", "update", "preSql", "TRUNCATE t")
                        .error())
                .contains("needs ON CONFLICT");
        assertThat(db.query("SELECT * FROM t")).hasSize(1);
    }

    @Test
    void serverWithoutAdvisoryLocksIsRefusedAGuaranteeBeforePreSql() {
        db.create("t", "id int, name text", numbered(1));
        db.execute("UPDATE pg_proc SET proname = 'no_' || proname WHERE proname LIKE 'pg_advisory%'");

        assertThat(db.run(db.writing("t", numbered(2), "preSql", "TRUNCATE t").setting("'guarantee': 'resumable'"))
                        .error())
                .contains("this server cannot keep the ledger");
        assertThat(db.query("SELECT * FROM t")).hasSize(1);
    }

    @Test
    void redshiftIsRefusedByNameOnConnecting() {
        poseAs("8.0");

        assertThat(db.read("t").error()).contains("jdbcUrl: cannot use", "Redshift", "rdbmsreader");
    }
}
