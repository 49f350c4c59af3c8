package io.dataxosgi.plugin.kafka;

import static io.dataxosgi.plugin.kafka.Broker.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import io.dataxosgi.testkit.server.DatabaseServer;
import io.dataxosgi.testkit.server.ServerKind;
import io.dataxosgi.testkit.server.SharedServer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.NewPartitions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Streams out of topics and into them. Each test has a topic and a schema of one name. */
class KafkaStreamTest extends OnBroker {
    @RegisterExtension
    static final SharedServer POSTGRESQL = new SharedServer(ServerKind.POSTGRESQL, "--wal_level=logical");

    private final String name = Broker.newName();
    private final List<TestRun> started = new ArrayList<>();
    private String url;
    private Connection connection;

    @BeforeEach
    void createSchema() throws SQLException {
        DatabaseServer server = POSTGRESQL.get();
        url = server.jdbcUrl() + "?currentSchema=" + name;
        connection = DriverManager.getConnection(url, server.username(), server.password());
        execute("CREATE SCHEMA " + name, "CREATE TABLE ids (id bigint)");
    }

    @AfterEach
    void end() throws SQLException {
        started.forEach(run -> run.cancel().await());
        connection.close();
    }

    private void execute(String... statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    private List<String> rowsOf(String table) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("SELECT t::text FROM " + table + " t ORDER BY id")) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                rows.add(result.getString(1));
            }
            return rows;
        }
    }

    private String table(String table, Map<String, ?> more) {
        Map<String, Object> all = new HashMap<>(more);
        all.put("username", POSTGRESQL.get().username());
        all.put("password", POSTGRESQL.get().password());
        all.put("column", List.of("*"));
        all.put("connection", List.of(Map.of("jdbcUrl", url, "table", List.of(table))));
        return TestEngine.json(all);
    }

    private TestJob intoIds(String read, String start) {
        return TestJob.from(
                        "kafkareader",
                        broker.at(
                                name,
                                "read",
                                read,
                                "start",
                                start,
                                "column",
                                columns("id long"),
                                "properties",
                                Map.of("metadata.max.age.ms", 200)))
                .to("postgresqlwriter", table("ids", Map.of()));
    }

    private TestJob intoIds(String read) {
        return intoIds(read, "earliest");
    }

    private void sendIds(int partition, int... ids) throws Exception {
        for (int id : ids) {
            broker.send(name, partition, "{\"id\":" + id + "}");
        }
    }

    private TestRun start(TestEngine on, TestJob job) {
        TestRun run = on.start(job);
        started.add(run);
        return run;
    }

    private void awaitIds(TestRun following, String... rows) {
        await(() -> {
            if (following.hasEnded()) {
                throw new IllegalStateException(following.report().errors() + following.logText());
            }
            assertThat(rowsOf("ids")).containsExactly(rows);
        });
    }

    @Test
    void eachRunTakesWhatIsNewOnce() throws Exception {
        broker.create(name, 2);
        sendIds(0, 1, 2);
        sendIds(1, 3);
        broker.send(name, 1, "broken");
        assertThat(engine.run(intoIds("new")).assertSucceeded().dirtyRows()).hasSize(1);

        sendIds(1, 4);
        try (var producer = broker.begin(name, name, "{\"id\":99}")) {
            producer.abortTransaction();
        }
        broker.awaitMarkers();
        assertThat(engine.run(intoIds("new")).assertSucceeded().dirtyRows()).isEmpty();
        engine.withStateIn(folder.resolve("elsewhere")).run(intoIds("new")).assertSucceeded();

        assertThat(rowsOf("ids")).containsExactly("(1)", "(2)", "(3)", "(4)");
    }

    @Test
    void streamThatFailsGoesOnWhereItsTargetIs() throws Exception {
        broker.create(name, 1);
        sendIds(0, 1, 2);
        broker.send(name, 0, "broken");
        sendIds(0, 3);

        assertThat(engine.run(intoIds("new").withoutErrorLimit()).error()).contains("dirty");
        assertThat(rowsOf("ids")).doesNotContain("(3)");
        engine.run(intoIds("new")).assertSucceeded();

        assertThat(rowsOf("ids")).containsExactly("(1)", "(2)", "(3)");

        TestJob few = intoIds("new").withoutErrorLimit().setting("'errorLimit': {'percentage': 0.1}");
        broker.send(name, 0, "broken");
        sendIds(0, 4);
        assertThat(engine.run(few).error()).contains("1 of 2 rows", "goes on after these rows");
        engine.run(few).assertSucceeded();
        assertThat(rowsOf("ids")).containsExactly("(1)", "(2)", "(3)", "(4)");
    }

    @Test
    void followsAcrossAStopAndIntoNewPartitions() throws Exception {
        broker.create(name, 1);
        sendIds(0, 1);
        TestRun first = start(engine, intoIds("follow"));
        awaitIds(first, "(1)");
        sendIds(0, 2);
        awaitIds(first, "(1)", "(2)");
        first.cancel().await();

        sendIds(0, 3);
        TestRun second = start(engine, intoIds("follow"));
        awaitIds(second, "(1)", "(2)", "(3)");
        broker.admin
                .createPartitions(Map.of(name, NewPartitions.increaseTo(2)))
                .all()
                .get();
        sendIds(1, 4);
        awaitIds(second, "(1)", "(2)", "(3)", "(4)");
    }

    @Test
    void firstRunMayStartAtTheEnd() throws Exception {
        broker.create(name, 1);
        sendIds(0, 1);
        engine.run(intoIds("new", "latest")).assertSucceeded();
        sendIds(0, 2);
        engine.run(intoIds("new", "latest")).assertSucceeded();

        assertThat(rowsOf("ids")).containsExactly("(2)");
    }

    @Test
    void messagesThatWereDeletedUnreadAreAnErrorUntilARestart() throws Exception {
        broker.create(name, 1);
        sendIds(0, 1);
        engine.run(intoIds("new")).assertSucceeded();
        sendIds(0, 2, 3);
        broker.deleteBefore(name, 2);

        assertThat(engine.run(intoIds("new")).error()).contains("no longer has", "--restart");
        assertThat(engine.check(intoIds("new"), false).error()).contains("no longer has");
        assertThat(rowsOf("ids")).containsExactly("(1)");

        engine.run(intoIds("new"), JobRequest::withRestart).assertSucceeded();
        assertThat(rowsOf("ids")).containsExactly("(1)", "(3)");
    }

    @Test
    void topicThatWasMadeAnewIsAnError() throws Exception {
        broker.create(name, 1);
        sendIds(0, 1);
        engine.run(intoIds("new")).assertSucceeded();
        broker.admin.deleteTopics(List.of(name)).all().get();
        await(() -> assertThat(broker.admin.listTopics().names().get()).doesNotContain(name));
        broker.create(name, 1);

        assertThat(engine.run(intoIds("new")).error()).contains("made anew", "--restart");
    }

    @Test
    void mirrorPassesThroughATopicInDebeziumsEnvelope() throws Exception {
        execute(
                "CREATE TABLE source (id bigint PRIMARY KEY, price numeric(9, 2), at timestamptz, note text)",
                "ALTER TABLE source ALTER note SET STORAGE EXTERNAL",
                "CREATE TABLE target (LIKE source INCLUDING INDEXES)",
                "INSERT INTO source SELECT n, n / 4.0, now(), repeat('x', 3000 * (n / 4)) FROM generate_series(1, 5) n");
        Map<String, Object> mirror = Map.of(
                "mirror",
                "once",
                "include",
                List.of("source"),
                "connection",
                List.of(Map.of("jdbcUrl", url)),
                "username",
                POSTGRESQL.get().username(),
                "password",
                POSTGRESQL.get().password());
        TestJob out = TestJob.from("postgresqlreader", TestEngine.json(mirror))
                .to(
                        "kafkawriter",
                        broker.at(name + ".{table}", "format", "debezium", "createTopic", true, "partitions", 3))
                .withoutErrorLimit();
        TestJob in = TestJob.from(
                        "kafkareader",
                        broker.at(
                                name + ".source",
                                "format",
                                "debezium",
                                "column",
                                columns("id long", "price decimal", "at instant", "note string")))
                .to("postgresqlwriter", table("target", Map.of("writeMode", "update")))
                .withoutErrorLimit();
        engine.run(out).assertSucceeded();
        assertThat(broker.committed(name + ".source")).hasSize(5);
        engine.run(in).assertSucceeded();
        assertThat(rowsOf("target")).isEqualTo(rowsOf("source"));

        execute(
                "UPDATE source SET note = NULL WHERE id = 1",
                "DELETE FROM source WHERE id = 2",
                "UPDATE source SET id = 30 WHERE id = 3",
                "UPDATE source SET price = 0 WHERE id = 4",
                "INSERT INTO source VALUES (6, 1, NULL, 'new')");
        engine.run(out).assertSucceeded();
        assertThat(broker.committed(name + ".source"))
                .hasSize(13)
                .contains("{\"id\":2}|null", "{\"id\":3}|null")
                .anyMatch(message ->
                        message.startsWith("{\"id\":2}|{\"before\":{\"id\":2") && message.contains("\"op\":\"d\""))
                .anyMatch(message -> message.startsWith("{\"id\":4}|") && message.contains(Envelope.UNSENT));
        engine.run(in).assertSucceeded();
        assertThat(rowsOf("target")).isEqualTo(rowsOf("source"));
    }

    private TestJob changesIntoTarget(String... columns) {
        return TestJob.from("kafkareader", broker.at(name, "format", "debezium", "column", columns(columns)))
                .to("postgresqlwriter", table("target", Map.of("writeMode", "update")));
    }

    @Test
    void schemaOfAnEnvelopeExplainsItsNumbers() throws Exception {
        execute("CREATE TABLE target (id bigint PRIMARY KEY, day date, at timestamp, price numeric)");
        broker.send(broker.create(name, 1), 0, "{\"op\":\"c\",\"after\":{\"id\":7}}", "{\"op\":\"t\"}", """
                {"schema": {"fields": [{"field": "after", "fields": [
                  {"field": "day", "name": "io.debezium.time.Date"},
                  {"field": "at", "name": "io.debezium.time.MicroTimestamp"},
                  {"field": "price", "name": "org.apache.kafka.connect.data.Decimal", "parameters": {"scale": "2"}}]}]},
                 "payload": {"op": "r", "after": {"id": 1, "day": 1, "at": 1000001, "price": "BOI="}}}""");

        engine.run(changesIntoTarget("id long", "day date", "at datetime", "price decimal")
                        .withoutErrorLimit())
                .assertSucceeded();

        assertThat(rowsOf("target")).containsExactly("(1,1970-01-02,\"1970-01-01 00:00:01.000001\",12.50)");
    }

    @Test
    void dirtyUpdateLeavesTheChangesAfterItAlone() throws Exception {
        execute("CREATE TABLE target (id bigint PRIMARY KEY, n bigint, note text)");
        String unsent = "\"note\":\"" + Envelope.UNSENT + "\"}}";
        broker.send(
                broker.create(name, 1),
                0,
                "{\"op\":\"c\",\"after\":{\"id\":1,\"n\":1,\"note\":\"one\"}}",
                "{\"op\":\"c\",\"after\":{\"id\":2,\"n\":2,\"note\":\"two\"}}",
                "{\"op\":\"u\",\"before\":{\"id\":1},\"after\":{\"id\":1,\"n\":\"bad\"," + unsent,
                "{\"op\":\"u\",\"after\":{\"id\":2,\"n\":20," + unsent,
                "{\"op\":\"u\",\"before\":{\"id\":2},\"after\":{\"id\":3,\"n\":30," + unsent);

        TestRun run = engine.run(changesIntoTarget("id long", "n long", "note string"))
                .assertSucceeded();

        assertThat(run.dirtyRows()).hasSize(1);
        assertThat(rowsOf("target")).containsExactly("(1,1,one)", "(3,30,two)");
    }

    @Test
    void runThatAnotherHasTakenOverFromEnds() throws Exception {
        broker.create(name, 1);
        String target = broker.newTopic(1);
        TestJob job = TestJob.from("kafkareader", broker.at(name, "format", "text", "read", "follow"))
                .to("kafkawriter", broker.at(target, "format", "text", "ledgerTopic", name + "-ledger"));
        broker.send(name, 0, "a");
        TestRun first = start(engine, job);
        await(() -> assertThat(broker.committed(target)).containsExactly("null|a"));

        // As a run on another machine would.
        String jobId = broker.committed(name + "-ledger").get(0).substring(0, 16);
        broker.admin.fenceProducers(List.of("datax-" + jobId)).all().get();
        broker.send(name, 0, "b", "c");

        assertThat(first.error()).contains("another run of this job has taken over");
        start(engine, job);
        await(() -> assertThat(broker.committed(target)).containsExactly("null|a", "null|b", "null|c"));
    }
}
