package io.dataxosgi.plugin.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.server.DatabaseServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;

/** The test's own clients of a broker. */
final class Broker implements AutoCloseable {
    final Admin admin;
    private final String address;
    private final KafkaProducer<byte[], byte[]> plain;

    Broker(DatabaseServer server) {
        address = server.host() + ":" + server.port();
        admin = Admin.create(settings());
        plain = producer("enable.idempotence", "true");
    }

    static String newName() {
        return "t" + UUID.randomUUID().toString().replace("-", "").substring(0, 20);
    }

    static void await(ThrowingRunnable assertion) {
        Awaitility.await()
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofMinutes(1))
                .untilAsserted(assertion);
    }

    private static Map<String, Object> with(Map<String, Object> first, Object... more) {
        Map<String, Object> all = new HashMap<>(first);
        for (int i = 0; i < more.length; i += 2) {
            all.put(more[i].toString(), more[i + 1]);
        }
        return all;
    }

    private Map<String, Object> settings(Object... more) {
        return with(Map.of("bootstrap.servers", address, "retry.backoff.ms", "10", "enable.metrics.push", false), more);
    }

    /** A job's parameters. Further names and values add to them or replace them. */
    String at(String topic, Object... more) {
        return TestEngine.json(with(Map.of("bootstrapServers", address, "topic", topic), more));
    }

    String setting(String name) throws InterruptedException, ExecutionException {
        ConfigResource broker = new ConfigResource(ConfigResource.Type.BROKER, "1");
        return admin.describeConfigs(List.of(broker))
                .all()
                .get()
                .values()
                .iterator()
                .next()
                .get(name)
                .value();
    }

    String newTopic(int partitions) throws InterruptedException, ExecutionException {
        return create(newName(), partitions);
    }

    String create(String name, int partitions) throws InterruptedException, ExecutionException {
        admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1)))
                .all()
                .get();
        await(() -> assertThat(admin.listTopics().names().get()).contains(name));
        return name;
    }

    private KafkaProducer<byte[], byte[]> producer(Object... more) {
        return new KafkaProducer<>(settings(more), new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** It has sent the messages, in a transaction that is still open. */
    KafkaProducer<byte[], byte[]> begin(String id, String topic, String... values)
            throws InterruptedException, ExecutionException {
        KafkaProducer<byte[], byte[]> producer = producer("transactional.id", id);
        producer.initTransactions();
        producer.beginTransaction();
        for (String value : values) {
            producer.send(new ProducerRecord<>(topic, 0, null, value.getBytes(UTF_8)))
                    .get();
        }
        return producer;
    }

    void send(String topic, int partition, String... values) throws InterruptedException, ExecutionException {
        for (String value : values) {
            send(topic, partition, value.getBytes(UTF_8));
        }
    }

    void send(String topic, int partition, byte[] value) throws InterruptedException, ExecutionException {
        plain.send(new ProducerRecord<>(topic, partition, null, value)).get();
    }

    void deleteBefore(String topic, long offset) throws InterruptedException, ExecutionException {
        admin.deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(offset)))
                .all()
                .get();
    }

    /** A commit returns before the partitions have its markers, and so before a reader can see its messages. */
    void awaitMarkers() {
        await(() -> assertThat(admin.listTransactions().all().get())
                .noneMatch(transaction -> transaction.state() == TransactionState.PREPARE_COMMIT
                        || transaction.state() == TransactionState.PREPARE_ABORT));
    }

    /** Each committed message, as its key, a bar and its value. */
    List<String> committed(String topic) {
        awaitMarkers();
        return read(topic, "read_committed");
    }

    List<String> read(String topic, String isolation) {
        KafkaConsumer<String, String> consumer = new KafkaConsumer<>(
                settings("isolation.level", isolation, "auto.offset.reset", "earliest", "fetch.max.wait.ms", "10"),
                new StringDeserializer(),
                new StringDeserializer());
        try {
            consumer.assign(consumer.partitionsFor(topic).stream()
                    .map(partition -> new TopicPartition(topic, partition.partition()))
                    .toList());
            Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
            List<String> messages = new ArrayList<>();
            while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
                for (ConsumerRecord<String, String> message : consumer.poll(Duration.ofMillis(100))) {
                    messages.add(message.key() + "|" + message.value());
                }
            }
            return messages;
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }

    @Override
    public void close() {
        plain.close(Duration.ZERO);
        admin.close(Duration.ZERO);
    }
}
