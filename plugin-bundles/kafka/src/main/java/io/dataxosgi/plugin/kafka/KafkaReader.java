package io.dataxosgi.plugin.kafka;

import io.dataxosgi.spi.DataxPlugin;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.Validation;
import io.dataxosgi.spi.change.ChangeContext;
import io.dataxosgi.spi.change.ChangeReader;
import io.dataxosgi.spi.change.ChangeSource;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.row.Schema;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.osgi.service.component.annotations.Component;

/** Reads a topic: all that it holds as a load, or what is new as a stream. */
@Component(service = Reader.class)
@DataxPlugin("kafkareader")
public final class KafkaReader implements ChangeReader {
    static final Parameter<String> TOPIC =
            Parameter.text("topic", "The topic.").location().required();
    static final Parameter<String> FORMAT = Parameter.choice(
                    "format",
                    "What a message is: an object of JSON, one text, or a change in Debezium's envelope.",
                    "json",
                    "text",
                    "debezium")
            .orElse("json");
    private static final Parameter<String> READ = Parameter.choice(
                    "read",
                    "all reads what the topic holds, into any writer. new reads what has come since the last run, and follow goes on until stopped. The default is all, and new for debezium.",
                    "all",
                    "new",
                    "follow")
            .changeable();
    static final Parameter<String> START = Parameter.choice(
                    "start", "Where a stream's first run begins.", "earliest", "latest")
            .orElse("earliest")
            .changeable();

    @Override
    public PluginSpec spec() {
        return PluginSpec.of("Reads the committed messages of a Kafka topic.")
                .with(Cluster.PARAMETERS)
                .with(List.of(TOPIC, FORMAT, MessageColumn.COLUMN, READ, START));
    }

    @Override
    public void validate(Config config, Validation validation) {
        Cluster.validate(config, validation);
        MessageColumn.validate(config, validation);
        if (mode(config) == Mode.LOAD && (config.get(FORMAT).equals("debezium") || config.has(START))) {
            validation.error(
                    config.place(READ), "start and Debezium's changes need a stream; write \"new\" or \"follow\"");
        }
    }

    @Override
    public Mode mode(Config config) {
        return switch (config.find(READ).orElse(config.get(FORMAT).equals("debezium") ? "new" : "all")) {
            case "all" -> Mode.LOAD;
            case "new" -> Mode.CATCH_UP;
            default -> Mode.FOLLOW;
        };
    }

    @Override
    public Job job(Config config, JobContext context) {
        if (config.get(FORMAT).equals("debezium")) {
            throw config.error(FORMAT, "changes are no rows to show or to compare");
        }
        Topic topic = Topic.of(new Cluster(config, context));
        return new Job() {
            @Override
            public List<Schema> schemas() {
                return List.of(MessageColumn.schemaOf(config));
            }

            @Override
            public List<Split> split(int advice) {
                return IntStream.range(0, topic.starts().size())
                        .mapToObj(partition -> Split.of(State.EMPTY
                                        .with("id", topic.id())
                                        .with("partition", partition)
                                        .with("from", topic.starts().get(partition))
                                        .with("end", topic.ends().get(partition)))
                                .inTable(config.get(TOPIC))
                                .weighing(topic.ends().get(partition)
                                        - topic.starts().get(partition)))
                        .toList();
            }

            @Override
            public void resume(List<State> splits) {
                if (!splits.get(0).text("id").equals(topic.id())) {
                    throw config.error(TOPIC, "it was made anew since the load began; run with --restart");
                }
            }
        };
    }

    @Override
    public Task task(Config config, State split, TaskContext context) {
        return out -> {
            int partition = (int) split.number("partition");
            long from = split.number("from");
            MessageDecoder decoder = new MessageDecoder(config);
            try (Messages messages = new Messages(
                    new Cluster(config, context), Map.of(partition, from), Map.of(partition, split.number("end")))) {
                while (!messages.areOver()) {
                    messages.poll(message -> {
                        decoder.send(message, out);
                        if (out.wantsMark()) {
                            out.mark(split.with("from", message.offset() + 1));
                        }
                    });
                    out.progress((double) (messages.next().getOrDefault(partition, from) - from)
                            / (split.number("end") - from));
                }
            }
        };
    }

    @Override
    public Replay replay(Config config, TaskContext context) {
        return new MessageDecoder(config)::replay;
    }

    @Override
    public ChangeSource source(Config config, ChangeContext context) {
        return new TopicSource(config, context);
    }

    /** Declarative Services calls a method of this name when the bundle stops. */
    public void deactivate() {
        Cluster.release();
    }
}
