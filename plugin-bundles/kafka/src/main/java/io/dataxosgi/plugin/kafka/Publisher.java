package io.dataxosgi.plugin.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.row.DataException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.ListTransactionsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;
import org.jspecify.annotations.Nullable;

/** Sends messages. With an id, it does so in transactions, each of which also has its entries in the compacted topic of the ledger. */
final class Publisher implements AutoCloseable {
    static final Parameter<String> LEDGER = Parameter.text(
                    "ledgerTopic", "The compacted topic in which jobs keep how far they are. It is created if missing.")
            .orElse("datax-ledger");
    static final Parameter<Integer> MOST_BYTES = Parameter.integer(
                    "maxMessageBytes", "A larger message is dirty. The topic must take as much.", 1, 15_000_000)
            .orElse(1_000_000)
            .changeable();

    private static final String PREFIX = "datax-";

    private final Cluster cluster;
    private final boolean transactional;
    private final int mostBytes;
    private final KafkaProducer<byte[], byte[]> producer;
    private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();
    private boolean open;

    /** Once it returns, no earlier publisher of this id can commit. The id may be empty. */
    Publisher(Cluster cluster, String id) {
        this.cluster = cluster;
        this.transactional = !id.isEmpty();
        this.mostBytes = cluster.config().get(MOST_BYTES);
        this.producer = cluster.call("connect", () -> cluster.producer(transactional ? PREFIX + id : ""));
        try {
            cluster.run("begin a transaction", transactional ? producer::initTransactions : () -> {});
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    static void createLedger(Cluster cluster) {
        String name = cluster.config().get(LEDGER);
        cluster.ask("create the topic " + name, admin -> {
            if (Cluster.describe(admin, name).isEmpty()) {
                // All of it is read at each start, and only segments that have ended are compacted.
                Cluster.create(
                        admin,
                        new NewTopic(name, Optional.of(1), Optional.empty())
                                .configs(Map.of(
                                        "cleanup.policy",
                                        "compact",
                                        "segment.bytes",
                                        String.valueOf(16 << 20),
                                        "max.message.bytes",
                                        String.valueOf(15 << 20))));
            } else {
                checkCompacted(cluster, admin, name);
            }
            return name;
        });
    }

    /** Entries that expire would have a stream begin again. A user who may not ask is trusted. */
    private static void checkCompacted(Cluster cluster, Admin admin, String name)
            throws InterruptedException, ExecutionException {
        ConfigResource topic = new ConfigResource(ConfigResource.Type.TOPIC, name);
        String policy = Cluster.unless(
                        AuthorizationException.class,
                        admin.describeConfigs(List.of(topic)).all())
                .map(all -> all.get(topic))
                .map(settings -> settings.get("cleanup.policy"))
                .map(ConfigEntry::value)
                .orElse("compact");
        if (policy.contains("delete")) {
            throw cluster.config()
                    .error(
                            LEDGER,
                            name
                                    + " deletes old messages, and would forget how far a job is; set its cleanup.policy to compact, or name a topic that does not exist");
        }
    }

    /** Undoes what a killed run's tasks have left open, which holds up all readers, also if no task of that id runs again. */
    static void abortOpen(Cluster cluster, String idPrefix) {
        cluster.ask("end the transactions of an earlier run", admin -> {
            List<String> open = admin
                    .listTransactions(new ListTransactionsOptions().filterStates(List.of(TransactionState.ONGOING)))
                    .all()
                    .get()
                    .stream()
                    .map(TransactionListing::transactionalId)
                    .filter(id -> id.startsWith(PREFIX + idPrefix))
                    .toList();
            if (!open.isEmpty()) {
                admin.fenceProducers(open).all().get();
            }
            return open;
        });
    }

    /** The committed entries whose keys start with a text. It waits for transactions that are open before the last of them. */
    static Map<String, String> entries(Cluster cluster, String prefix) {
        String name = cluster.config().get(LEDGER);
        List<Long> range = cluster.ask("read " + name, admin -> {
            Optional<TopicDescription> topic = Cluster.describe(admin, name);
            return topic.isEmpty()
                    ? List.of(0L, 0L)
                    : List.of(
                            Topic.offsets(admin, topic.get(), OffsetSpec.earliest(), IsolationLevel.READ_UNCOMMITTED)
                                    .get(0),
                            Topic.offsets(admin, topic.get(), OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED)
                                    .get(0));
        });
        Map<String, String> entries = new HashMap<>();
        try (Messages ledger = new Messages(cluster, name, Map.of(0, range.get(0)), Map.of(0, range.get(1)))) {
            while (!ledger.areOver()) {
                ledger.poll(entry -> {
                    String key = new String(requireNonNullElse(entry.key(), new byte[0]), UTF_8);
                    if (key.startsWith(prefix)) {
                        entries.compute(
                                key, (same, old) -> entry.value() == null ? null : new String(entry.value(), UTF_8));
                    }
                });
            }
        }
        return entries;
    }

    /** Throws {@link DataException} if the message is too large. */
    void send(String topic, @Nullable String key, @Nullable String value) {
        ProducerRecord<byte[], byte[]> message = message(topic, null, key, value);
        long size = Stream.of(message.key(), message.value())
                .filter(Objects::nonNull)
                .mapToLong(bytes -> bytes.length)
                .sum();
        if (size > mostBytes) {
            throw new DataException(
                    "message too large", size + " bytes; raise maxMessageBytes, and the topic's max.message.bytes");
        }
        send(message);
    }

    private static ProducerRecord<byte[], byte[]> message(
            String topic, @Nullable Integer partition, @Nullable String key, @Nullable String value) {
        return new ProducerRecord<>(
                topic,
                partition,
                key == null ? null : key.getBytes(UTF_8),
                value == null ? null : value.getBytes(UTF_8));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback keeps a failure.
    private void send(ProducerRecord<byte[], byte[]> message) {
        cluster.call("write to " + message.topic(), () -> {
            if (transactional && !open) {
                producer.beginTransaction();
                open = true;
            }
            producer.send(message, (sent, error) -> failure.compareAndSet(null, error));
            return rethrown();
        });
    }

    private Publisher rethrown() throws Exception {
        Exception error = failure.get();
        if (error != null) {
            throw error;
        }
        return this;
    }

    /** Changes an entry of the ledger with the next commit. Null removes it. */
    void note(String key, @Nullable String value) {
        send(message(cluster.config().get(LEDGER), 0, key, value));
    }

    /** Returns once the brokers have all messages. Notes come after this, so that they hold up no reader of the ledger for long. */
    void flush() {
        cluster.call("write", () -> {
            producer.flush();
            return rethrown();
        });
    }

    void commit() {
        flush();
        if (open) {
            cluster.run("commit", producer::commitTransaction);
            open = false;
        }
    }

    /** A transaction that stayed open would hold up every reader of committed messages until its timeout. */
    @Override
    public void close() {
        boolean interrupted = Thread.interrupted();
        try {
            if (open) {
                producer.abortTransaction();
            }
        } catch (RuntimeException e) {
            cluster.context()
                    .logger()
                    .log(System.Logger.Level.DEBUG, "The next run, or its timeout, ends the transaction", e);
        } finally {
            producer.close(Duration.ZERO);
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
