package io.dataxosgi.plugin.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;

/**
 * What a topic holds just now, by partition.
 *
 * @param id tells it from an earlier one of its name
 * @param ends the first offsets that are not yet decided
 */
record Topic(String id, List<Long> starts, List<Long> ends) {
    /** That of a reader. */
    static Topic of(Cluster cluster) {
        String name = cluster.config().get(KafkaReader.TOPIC);
        return cluster.ask("look up the topic " + name, admin -> {
            TopicDescription topic = Cluster.describe(admin, name)
                    .orElseThrow(() -> cluster.config()
                            .error(KafkaReader.TOPIC, "there is no topic " + name + "; check the name"));
            return new Topic(
                    topic.topicId().toString(),
                    offsets(admin, topic, OffsetSpec.earliest(), IsolationLevel.READ_COMMITTED),
                    offsets(admin, topic, OffsetSpec.latest(), IsolationLevel.READ_COMMITTED));
        });
    }

    static List<Long> offsets(Admin admin, TopicDescription topic, OffsetSpec which, IsolationLevel level)
            throws InterruptedException, ExecutionException {
        List<TopicPartition> partitions = IntStream.range(0, topic.partitions().size())
                .mapToObj(number -> new TopicPartition(topic.name(), number))
                .toList();
        var found = admin.listOffsets(
                        partitions.stream().collect(toMap(partition -> partition, any -> which)),
                        new ListOffsetsOptions(level))
                .all()
                .get();
        return partitions.stream()
                .map(partition -> requireNonNull(found.get(partition)).offset())
                .toList();
    }
}
