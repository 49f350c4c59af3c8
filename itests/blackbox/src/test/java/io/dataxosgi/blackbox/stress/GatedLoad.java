package io.dataxosgi.blackbox.stress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.dataxosgi.blackbox.harness.Jobs;
import io.dataxosgi.blackbox.harness.Running;
import io.dataxosgi.testkit.server.DatabaseServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A load from one table of PostgreSQL into another that has no key. Each task stops twice inside an open transaction,
 * at a trigger, until the test opens that gate. One row in a thousand is refused.
 */
final class GatedLoad implements AutoCloseable {
    static final int CHANNELS = 6;
    static final int ROWS = 36_000;
    static final int REFUSED = ROWS / 1000;

    private final DatabaseServer server;
    private final Path folder;
    private final Connection connection;

    GatedLoad(DatabaseServer server, Path folder) throws SQLException {
        this.server = server;
        this.folder = folder;
        connection = DriverManager.getConnection(server.jdbcUrl(), server.username(), server.password());
        execute("""
                DROP SCHEMA IF EXISTS gated CASCADE; CREATE SCHEMA gated;
                CREATE TABLE gated.source AS SELECT id::bigint, md5(id::text) AS name FROM generate_series(0, %1$d - 1) id;
                ALTER TABLE gated.source ADD PRIMARY KEY (id);
                CREATE TABLE gated.target (id bigint CHECK (id %% 1000 <> 7), name text);
                CREATE FUNCTION gated.wait() RETURNS trigger LANGUAGE plpgsql AS $$
                  BEGIN
                    IF (to_jsonb(NEW) ->> TG_ARGV[0])::bigint %% %2$d IN (2000, 4000) THEN
                      PERFORM pg_advisory_xact_lock_shared((to_jsonb(NEW) ->> TG_ARGV[0])::bigint %% %2$d / 2000);
                    END IF;
                    RETURN NEW;
                  END $$;
                CREATE TRIGGER gate BEFORE INSERT ON gated.target FOR EACH ROW EXECUTE FUNCTION gated.wait('id');
                SELECT pg_advisory_lock(1), pg_advisory_lock(2)""".formatted(ROWS, ROWS / CHANNELS));
    }

    Path job(String guarantee, String writeMode) throws IOException {
        String login = """
                "username": "%s", "password": "%s", "column": ["*"], "connection": [{"jdbcUrl": ["%s"],""".formatted(server.username(), server.password(), server.jdbcUrl());
        return Files.writeString(folder.resolve("gated.json"), """
                {"job": {"setting": {"name": "%s", "guarantee": "%s", "checkpointMillis": 100, "speed": {"channel": %d, "record": 15000},
                   "errorLimit": {"percentage": 0.001}},
                  "content": [{
                    "reader": {"name": "postgresqlreader", "parameter": {"splitPk": "id", "splitFactor": 1, %4$s "table": ["gated.source"]}]}},
                    "writer": {"name": "postgresqlwriter", "parameter": {"writeMode": "%5$s", "batchSize": 500, %4$s "table": ["gated.target"]}]}}}]}}
                """.formatted(
                        folder.getFileName(), guarantee, CHANNELS, login, writeMode));
    }

    Path report() {
        return folder.resolve("report.json");
    }

    /** Waits until every channel stands at a gate. */
    void awaitAllAt(int gate) {
        await().atMost(Running.PATIENCE)
                .until(() -> number(
                                "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted AND classid = 0 AND objid = "
                                        + gate)
                        >= CHANNELS);
    }

    /** Has the tasks of an atomic load, which write to a staging table, stop too. For before they start. */
    void gateStagingTables() throws SQLException {
        execute("""
                CREATE FUNCTION gated.gate_staging() RETURNS event_trigger LANGUAGE plpgsql AS $$
                  DECLARE made record;
                  BEGIN
                    FOR made IN SELECT objid, object_identity FROM pg_event_trigger_ddl_commands()
                        WHERE object_type = 'table' AND object_identity LIKE 'gated.datax_stage%' LOOP
                      EXECUTE format('CREATE TRIGGER gate BEFORE INSERT ON %s FOR EACH ROW EXECUTE FUNCTION gated.wait(%L)',
                        made.object_identity, (SELECT attname FROM pg_attribute WHERE attrelid = made.objid AND attnum = 1));
                    END LOOP;
                  END $$;
                CREATE EVENT TRIGGER gate_staging ON ddl_command_end WHEN TAG IN ('CREATE TABLE') EXECUTE FUNCTION gated.gate_staging()""");
    }

    void open(int gate) throws SQLException {
        execute("SELECT pg_advisory_unlock(" + gate + ")");
    }

    /** Every row is in the target or among the rejected ones, once, and the report says so. */
    void assertComplete() throws Exception {
        assertThat(number("SELECT count(*) FROM gated.target")).as("rows").isEqualTo(ROWS - REFUSED);
        assertThat(number("SELECT count(*) FROM (TABLE gated.source EXCEPT TABLE gated.target) missing"))
                .as("missing rows")
                .isEqualTo(REFUSED);
        JsonObject report = Jobs.report(report());
        assertThat(Stream.of("recordsRead", "recordsWritten", "recordsDirty")
                        .map(key -> report.get(key).getAsInt()))
                .containsExactly(ROWS, ROWS - REFUSED, REFUSED);
        assertThat(Files.readAllLines(Path.of(report.get("rejectedFile").getAsString())))
                .map(line -> JsonParser.parseString(line)
                        .getAsJsonObject()
                        .getAsJsonArray("values")
                        .get(0)
                        .getAsInt())
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, REFUSED).mapToObj(n -> n * 1000 + 7).toList());
    }

    long number(String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            rows.next();
            return rows.getLong(1);
        }
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
