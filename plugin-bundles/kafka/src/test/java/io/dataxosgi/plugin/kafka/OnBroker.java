package io.dataxosgi.plugin.kafka;

import io.dataxosgi.plugin.postgresql.PostgresqlReader;
import io.dataxosgi.plugin.postgresql.PostgresqlWriter;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.server.ServerKind;
import io.dataxosgi.testkit.server.SharedServer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** An engine for each test, and one broker for all. */
@Tag("slow")
@Timeout(120)
abstract class OnBroker {
    @RegisterExtension
    static final SharedServer KAFKA = new SharedServer(ServerKind.KAFKA);

    Path folder;
    TestEngine engine;
    Broker broker;

    @BeforeEach
    void connect(@TempDir Path temporary) {
        folder = temporary;
        broker = new Broker(KAFKA.get());
        engine = new TestEngine(folder)
                .with("kafkareader", new KafkaReader())
                .with("kafkawriter", new KafkaWriter())
                .with("postgresqlreader", new PostgresqlReader())
                .with("postgresqlwriter", new PostgresqlWriter());
    }

    @AfterEach
    void disconnect() {
        broker.close();
    }

    /** Takes each as its name, a space and its type. */
    static List<Map<String, String>> columns(String... columns) {
        return Arrays.stream(columns)
                .map(column -> column.split(" ", 2))
                .map(words -> Map.of("name", words[0], "type", words[1]))
                .toList();
    }
}
