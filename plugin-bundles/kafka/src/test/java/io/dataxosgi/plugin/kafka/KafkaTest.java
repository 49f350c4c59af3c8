package io.dataxosgi.plugin.kafka;

import static io.dataxosgi.testkit.TestEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import io.dataxosgi.testkit.Tripwire;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Loads out of topics and into them. */
class KafkaTest extends OnBroker {
    private TestRun readText(String topic) {
        return engine.read("kafkareader", broker.at(topic, "format", "text"));
    }

    @Test
    void everyKindOfValueComesBackFromJson() {
        String topic = Broker.newName();
        var columns = columns(
                "id long",
                "s string",
                "f double",
                "d decimal",
                "b boolean",
                "y bytes",
                "day date",
                "t time",
                "dt datetime",
                "at instant");
        var full = row(
                Long.MIN_VALUE,
                "é\"\n😀",
                0.1,
                new BigDecimal("12345678901234567890.50"),
                true,
                new byte[] {0, -1},
                LocalDate.of(2026, 1, 5),
                LocalTime.NOON,
                LocalDateTime.of(2026, 1, 5, 0, 0),
                Instant.parse("2026-01-05T01:02:03.000004Z"));
        var odd = row(2L, Envelope.UNSENT, Double.NaN, null, null, null, null, null, null, null);

        engine.write(
                        "kafkawriter",
                        broker.at(
                                topic,
                                "createTopic",
                                true,
                                "keyColumn",
                                List.of("id"),
                                "column",
                                columns.stream()
                                        .map(column -> column.get("name"))
                                        .toList(),
                                "properties",
                                Map.of("compression.type", "zstd", "linger.ms", 1)),
                        List.of(full, odd))
                .assertSucceeded();

        assertThat(broker.committed(topic)).hasSize(2).first().isEqualTo("""
                {"id":-9223372036854775808}|{"id":-9223372036854775808,"s":"é\\"\\n😀","f":0.1,\
                "d":12345678901234567890.50,"b":true,"y":"AP8=","day":"2026-01-05","t":"12:00:00",\
                "dt":"2026-01-05T00:00:00","at":"2026-01-05T01:02:03.000004Z"}""");
        assertThat(engine.read("kafkareader", broker.at(topic, "column", columns))
                        .assertSucceeded()
                        .rows())
                .usingRecursiveComparison()
                .withComparatorForType(Double::compare, Double.class)
                .isEqualTo(List.of(full, odd));
    }

    @Test
    void textIsTheColumnThatIsNoKey() throws Exception {
        String topic = broker.newTopic(1);
        engine.write(
                        "kafkawriter",
                        broker.at(topic, "format", "text", "column", List.of("k", "v"), "keyColumn", List.of("k")),
                        List.of(row("a", "one"), row("b", null)))
                .assertSucceeded();
        engine.write(
                        "kafkawriter",
                        broker.at(
                                topic,
                                "format",
                                "text",
                                "column",
                                List.of("k", "l", "v"),
                                "keyColumn",
                                List.of("k", "l")),
                        List.of(row(1L, 2L, "three")))
                .assertSucceeded();

        assertThat(broker.committed(topic)).containsExactly("a|one", "b|null", "{\"k\":1,\"l\":2}|three");
        var parts = List.of(
                Map.of("name", "k", "part", "key"),
                Map.of("name", "v", "part", "value"),
                Map.of("name", "p", "part", "partition"));
        assertThat(engine.read("kafkareader", broker.at(topic, "format", "text", "column", parts))
                        .assertSucceeded()
                        .rows())
                .containsExactly(row("a", "one", 0L), row("b", null, 0L), row("{\"k\":1,\"l\":2}", "three", 0L));
    }

    @Test
    void loadThatFailsAndRunsAgainDoublesNothing() throws Exception {
        String source = broker.newTopic(2);
        String target = broker.newTopic(3);
        List<String> values = LongStream.range(0, 12).mapToObj(n -> "m" + n).toList();
        broker.send(source, 0, values.subList(0, 6).toArray(String[]::new));
        broker.send(source, 1, values.subList(6, 12).toArray(String[]::new));
        Tripwire tripwire = new Tripwire();
        TestJob job = tripwire.resumable(
                engine,
                TestJob.from("kafkareader", broker.at(source, "format", "text"))
                        .to("kafkawriter", broker.at(target, "format", "text")));

        tripwire.tripAt(11);
        assertThat(engine.run(job).error()).contains("tripped");
        assertThat(broker.committed(target)).hasSizeBetween(6, 10);
        engine.run(job).assertSucceeded();

        assertThat(broker.committed(target).stream().sorted().toList())
                .isEqualTo(
                        values.stream().map(value -> "null|" + value).sorted().toList());
    }

    @Test
    void rowsAfterTheLastCheckpointAreUndone() throws Exception {
        String topic = broker.newTopic(1);
        Tripwire tripwire = new Tripwire();
        TestJob job = tripwire.marking(
                engine,
                TestJob.fromRows(LongStream.range(0, 5_000).mapToObj(List::of).toList())
                        .to("kafkawriter", broker.at(topic, "format", "text")));
        tripwire.at(4_000, () -> {
            Broker.await(
                    () -> assertThat(broker.read(topic, "read_uncommitted")).isNotEmpty());
            throw new IllegalStateException("tripped");
        });

        assertThat(engine.run(job).error()).contains("tripped");
        assertThat(broker.committed(topic)).isEmpty();
        engine.run(job).assertSucceeded();

        assertThat(broker.committed(topic))
                .isEqualTo(LongStream.range(0, 5_000).mapToObj(n -> "null|" + n).toList());
    }

    @Test
    void nextRunEndsTheTransactionsThatAKilledOneLeftOpen() throws Exception {
        String topic = broker.newTopic(1);
        String ledger = Broker.newName();
        TestJob job = TestJob.fromRows(List.of(row("row")))
                .to("kafkawriter", broker.at(topic, "format", "text", "ledgerTopic", ledger))
                .setting("'guarantee': 'resumable'");
        engine.run(job).assertSucceeded();
        String jobId = broker.committed(ledger).get(0).substring(0, 16);

        var killed = broker.begin("datax-" + jobId + "-7", topic, "left open");
        try {
            engine.run(job, JobRequest::withRestart).assertSucceeded();
            assertThat(broker.committed(topic)).containsExactly("null|row", "null|row");
        } finally {
            killed.close(Duration.ZERO);
        }
    }

    @Test
    void ledgerThatIsNotCompactedIsRefused() throws Exception {
        String topic = broker.newTopic(1);
        TestJob job = TestJob.fromRows(List.of(row("row")))
                .to("kafkawriter", broker.at(topic, "format", "text", "ledgerTopic", broker.newTopic(1)))
                .setting("'guarantee': 'resumable'");

        assertThat(engine.run(job).error()).contains("ledgerTopic", "cleanup.policy");
    }

    @Test
    void abortedAndOpenTransactionsAreNotRead() throws Exception {
        String topic = broker.newTopic(1);
        broker.send(topic, 0, "first");
        try (var producer = broker.begin(Broker.newName(), topic, "committed")) {
            producer.commitTransaction();
        }
        try (var producer = broker.begin(Broker.newName(), topic, "aborted", "aborted too")) {
            producer.abortTransaction();
        }
        broker.awaitMarkers();
        try (var producer = broker.begin(Broker.newName(), topic, "open")) {
            assertThat(readText(topic).assertSucceeded().rows()).containsExactly(row("first"), row("committed"));
            producer.abortTransaction();
        }
    }

    @Test
    void messageThatDoesNotParseIsDirty() throws Exception {
        String topic = broker.newTopic(1);
        broker.send(
                topic,
                0,
                "{\"id\":1,\"a\":{\"b\":[1]}}",
                "{\"id\":",
                "[1]",
                "",
                "{id:1}",
                "{\"id\":1} 2",
                "{\"id\":\"x\"}",
                "{\"other\":1}",
                "[".repeat(50_000));
        broker.send(topic, 0, new byte[] {'{', -1, '}'});
        broker.send(topic, 0, "{\"id\":2}");
        TestJob job = TestJob.from("kafkareader", broker.at(topic, "column", columns("id long", "a.b string")));

        TestRun run = engine.run(job).assertSucceeded();

        assertThat(run.rows()).containsExactly(row(1L, "[1]"), row(2L, null));
        assertThat(run.totals().recordsDirty()).isEqualTo(9);
        assertThat(run.dirtyRows().get(0)).contains(topic + "-0", "line 1 column 7");
        assertThat(engine.run(job.withoutErrorLimit()).error()).contains("dirty");
    }

    @Test
    void rowThatMakesNoMessageIsDirty() throws Exception {
        String topic = broker.newTopic(1);

        TestRun run = engine.write(
                        "kafkawriter",
                        broker.at(
                                topic, "column", List.of("v", "k"), "keyColumn", List.of("k"), "maxMessageBytes", 100),
                        List.of(row("x".repeat(100), 1L), row("narrow"), row("fits", 3L)))
                .assertSucceeded();

        assertThat(run.dirtyRows()).hasSize(2);
        assertThat(broker.committed(topic)).containsExactly("{\"k\":3}|{\"v\":\"fits\",\"k\":3}");
    }

    @Test
    void mendedMessageIsReplayedIntoTheTopicOfItsTable() throws Exception {
        String source = broker.newTopic(1);
        broker.send(source, 0, "{\"id\":1}", "{\"id\":oops}");
        TestJob job = TestJob.from("kafkareader", broker.at(source, "column", columns("id long")))
                .to("kafkawriter", broker.at("{table}.copy", "createTopic", true));
        Path rejected =
                engine.run(job).assertSucceeded().report().rejectedFile().orElseThrow();
        Path mended = Files.writeString(
                folder.resolve("mended.jsonl"), Files.readString(rejected).replace("oops", "2"));

        engine.run(job, request -> request.withReplay(mended)).assertSucceeded();

        assertThat(broker.committed(source + ".copy")).containsExactly("null|{\"id\":1}", "null|{\"id\":2}");
    }

    @Test
    void loadWhoseMessagesAreDeletedBeforeItGoesOnFails() throws Exception {
        String source = broker.newTopic(1);
        broker.send(source, 0, "a", "b", "c", "d");
        Tripwire tripwire = new Tripwire();
        TestJob job = tripwire.resumable(
                engine,
                TestJob.from("kafkareader", broker.at(source, "format", "text"))
                        .to("kafkawriter", broker.at(broker.newTopic(1), "format", "text")));
        tripwire.tripAt(2);
        assertThat(engine.run(job).error()).contains("tripped");

        broker.deleteBefore(source, 3);

        assertThat(engine.run(job).error()).contains("no longer has", "--restart");
    }

    @Test
    void missingTopicIsNamed() {
        assertThat(readText("missing").error()).contains("there is no topic missing");
        assertThat(engine.write("kafkawriter", broker.at("missing", "format", "text"), List.of())
                        .error())
                .contains("there is no topic missing", "createTopic");
    }

    @Test
    void settingsThatWouldBreakTheGuaranteeAreRefused() {
        assertThat(engine.read(
                                "kafkareader",
                                broker.at(
                                        "any",
                                        "format",
                                        "text",
                                        "properties",
                                        Map.of("isolation.level", "read_uncommitted")))
                        .error())
                .contains("isolation.level is the connector's own");
    }

    private String secure(String topic, String mechanism, String password, boolean trusts) throws Exception {
        return broker.at(
                topic,
                "format",
                "text",
                "bootstrapServers",
                broker.setting("listeners").replaceFirst(".*SECURE://", ""),
                "username",
                "datax",
                "password",
                password,
                "saslMechanism",
                mechanism,
                trusts ? "caFile" : "tls",
                trusts
                        ? Path.of(broker.setting("log.dirs"))
                                .resolveSibling("broker.pem")
                                .toString()
                        : true);
    }

    @Test
    void logsInBySaslOverTls() throws Exception {
        String topic = broker.newTopic(1);

        engine.write("kafkawriter", secure(topic, "SCRAM-SHA-512", "pw-4711", true), List.of(row("secure")))
                .assertSucceeded();
        broker.awaitMarkers();

        assertThat(engine.read("kafkareader", secure(topic, "PLAIN", "pw-4711", true))
                        .assertSucceeded()
                        .rows())
                .containsExactly(row("secure"));
    }

    @Test
    void wrongPasswordIsToldWithoutTheSecret() throws Exception {
        for (String mechanism : List.of("PLAIN", "SCRAM-SHA-512")) {
            TestRun run = engine.read("kafkareader", secure("any", mechanism, "hush\"\\\r;hush", true));

            assertThat(run.error())
                    .contains("Authentication failed", "check username, password")
                    .doesNotContain("Exception");
            assertThat(run.error() + run.shown() + run.logText()).doesNotContain("hush");
        }
    }

    @Test
    void brokerWithAnUnknownCertificateIsRefused() throws Exception {
        assertThat(engine.read("kafkareader", secure("any", "PLAIN", "pw-4711", false))
                        .error())
                .contains("SSL handshake failed", "caFile");
    }
}
