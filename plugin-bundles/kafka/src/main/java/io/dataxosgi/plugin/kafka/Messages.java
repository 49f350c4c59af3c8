package io.dataxosgi.plugin.kafka;

import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.config.Config;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;

/** The committed messages of some partitions of a topic, from some offsets on, and up to others if it has ends. */
final class Messages implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(100);

    private final Cluster cluster;
    private final String topic;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Map<Integer, Long> next;
    private final Map<Integer, Long> ends;
    private long lastHeard = System.nanoTime();

    /** Those of a reader. */
    Messages(Cluster cluster, Map<Integer, Long> from, Map<Integer, Long> ends) {
        this(cluster, cluster.config().get(KafkaReader.TOPIC), from, ends);
    }

    Messages(Cluster cluster, String topic, Map<Integer, Long> from, Map<Integer, Long> ends) {
        this.cluster = cluster;
        this.topic = topic;
        this.next = new TreeMap<>(from);
        this.ends = ends;
        this.consumer = cluster.call("read " + topic, cluster::consumer);
        consumer.assign(from.keySet().stream().map(this::partition).toList());
        from.forEach((number, offset) -> consumer.seek(partition(number), offset));
    }

    private TopicPartition partition(int number) {
        return new TopicPartition(topic, number);
    }

    private long endOf(int partition) {
        return ends.getOrDefault(partition, Long.MAX_VALUE);
    }

    boolean areOver() {
        return next.entrySet().stream().allMatch(partition -> partition.getValue() >= endOf(partition.getKey()));
    }

    /** Waits a moment, and passes on what has come. */
    void poll(Consumer<ConsumerRecord<byte[], byte[]>> receiver) {
        ConsumerRecords<byte[], byte[]> records = cluster.call("read " + topic, this::fetch);
        for (ConsumerRecord<byte[], byte[]> message : records) {
            if (message.offset() < endOf(message.partition())) {
                next.put(message.partition(), message.offset() + 1);
                receiver.accept(message);
            }
        }
        // Markers and undone transactions have offsets too.
        records.nextOffsets().forEach((partition, after) -> {
            next.merge(partition.partition(), Math.min(after.offset(), endOf(partition.partition())), Math::max);
            if (after.offset() >= endOf(partition.partition())) {
                consumer.pause(List.of(partition));
            }
        });
    }

    private ConsumerRecords<byte[], byte[]> fetch() {
        try {
            ConsumerRecords<byte[], byte[]> records = consumer.poll(POLL);
            if (!records.nextOffsets().isEmpty()) {
                lastHeard = System.nanoTime();
            } else if (System.nanoTime() - lastHeard > Cluster.PATIENCE.toNanos()) {
                // The client would wait for a broker that is gone without a word.
                consumer.endOffsets(consumer.assignment());
                lastHeard = System.nanoTime();
            }
            return records;
        } catch (OffsetOutOfRangeException e) {
            throw gap(cluster.config(), "the brokers have deleted or lost " + e.offsetOutOfRangePartitions());
        }
    }

    static JobException gap(Config config, String what) {
        return config.error(
                KafkaReader.TOPIC,
                "it no longer has the messages after the job's position (" + what
                        + "); to go on with what it holds now, run with --restart");
    }

    /** By partition, the offset after the last message that was passed on. */
    Map<Integer, Long> next() {
        return next;
    }

    /** How many offsets are left, as far as the brokers have said. A partition not yet heard of counts as one. */
    long left() {
        return cluster.call(
                "read " + topic,
                () -> consumer.assignment().stream()
                        .mapToLong(partition -> consumer.currentLag(partition).orElse(1))
                        .sum());
    }

    boolean hasMorePartitions() {
        return cluster.call("read " + topic, () -> consumer.partitionsFor(topic).size() > next.size());
    }

    @Override
    public void close() {
        // An interrupt would keep it from closing.
        boolean interrupted = Thread.interrupted();
        consumer.close(CloseOptions.timeout(Duration.ZERO));
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
