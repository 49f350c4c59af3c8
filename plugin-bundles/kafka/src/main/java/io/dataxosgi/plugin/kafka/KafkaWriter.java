package io.dataxosgi.plugin.kafka;

import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.change.ChangeContext;
import io.dataxosgi.spi.change.ChangeSink;
import io.dataxosgi.spi.change.ChangeWriter;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.admin.NewTopic;
import org.osgi.service.component.annotations.Component;

/** Writes a message for each row, or for each change. Consumers that read only what is committed get each once. */
@Component(service = Writer.class)
@DataxPlugin("kafkawriter")
public final class KafkaWriter implements ChangeWriter {
    static final Parameter<String> TOPIC = Parameter.text(
                    "topic",
                    "The topic. {table} stands for each of the reader's tables, and in a mirror {schema} for its schema.")
            .location()
            .required();
    static final Parameter<List<String>> COLUMN = Parameter.text(
                    "column", "For a load: the names of the columns, if the reader does not give them.")
            .list()
            .orElse(List.of());
    static final Parameter<List<String>> KEY = Parameter.text(
                    "keyColumn", "The columns that make a message's key. By default the source's key.")
            .list();
    private static final Parameter<Boolean> CREATE_TOPIC =
            Parameter.flag("createTopic", "Whether to create a missing topic.").orElse(false);
    private static final Parameter<Integer> PARTITIONS =
            Parameter.integer("partitions", "How many a new topic gets. By default the brokers decide.", 1, 100_000);

    @Override
    public PluginSpec spec() {
        return PluginSpec.of("Writes messages to Kafka, in transactions.")
                .with(Cluster.PARAMETERS)
                .with(List.of(
                        TOPIC,
                        KafkaReader.FORMAT,
                        COLUMN,
                        KEY,
                        CREATE_TOPIC,
                        PARTITIONS,
                        Publisher.MOST_BYTES,
                        Publisher.LEDGER))
                .giving(Guarantee.RESUMABLE);
    }

    @Override
    public void validate(Config config, Validation validation) {
        Cluster.validate(config, validation);
        if (!config.get(TOPIC).matches("([-.\\w]|\\{table}|\\{schema})+")) {
            validation.error(
                    config.place(TOPIC), "a topic's name has only letters, digits, dots, hyphens and underscores");
        }
    }

    static String escaped(String name) {
        return name.replaceAll("[^-.\\w]", "_");
    }

    /** Fails if one is missing, and is not to be created. With {@code creates}, it is created now. */
    static void provide(Cluster cluster, Collection<String> topics, boolean creates) {
        Config config = cluster.config();
        cluster.ask("look up the topics", admin -> {
            for (String topic : topics) {
                if (Cluster.describe(admin, topic).isPresent()) {
                    continue;
                }
                if (!config.get(CREATE_TOPIC)) {
                    throw config.error(
                            TOPIC, "there is no topic " + topic + "; check the name, or set \"createTopic\": true");
                }
                if (creates) {
                    Cluster.create(admin, new NewTopic(topic, config.find(PARTITIONS), Optional.empty()));
                }
            }
            return topics;
        });
    }

    /** Fails unless each is among the columns. */
    static List<String> keyOf(Config config, List<String> columns, List<String> ofSource) {
        List<String> key = config.find(KEY).orElse(columns.containsAll(ofSource) ? ofSource : List.of());
        if (!columns.containsAll(key)) {
            throw config.error(KEY, "choose from the columns " + columns);
        }
        return key;
    }

    @Override
    public Job job(Config config, JobContext context) {
        return new TopicLoad(config, context, false);
    }

    @Override
    public Optional<Job> replayJob(Config config, JobContext context) {
        return Optional.of(new TopicLoad(config, context, true));
    }

    @Override
    public Task task(Config config, State split, WriteContext context) {
        return new TopicTask(config, split, context);
    }

    @Override
    public ChangeSink sink(Config config, ChangeContext context) {
        return new TopicSink(config, context);
    }

    /** Declarative Services calls a method of this name when the bundle stops. */
    public void deactivate() {
        Cluster.release();
    }
}
