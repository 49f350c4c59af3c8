package io.dataxosgi.plugin.kafka;

import static java.util.stream.Collectors.toSet;

import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.Schema;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** The writer's part of a load. */
final class TopicLoad implements Writer.Job {
    private final Config config;
    private final JobContext context;
    private final Cluster cluster;
    private final boolean replay;
    private int tasks;

    TopicLoad(Config config, JobContext context, boolean replay) {
        this.config = config;
        this.context = context;
        this.cluster = new Cluster(config, context);
        this.replay = replay;
        KafkaWriter.provide(cluster, topics(), false);
        (context.sourceTables().isEmpty() ? Set.of("") : context.sourceTables().keySet()).forEach(this::stateOf);
    }

    private Set<String> topics() {
        return (context.sourceTables().isEmpty()
                        ? Set.of("")
                        : context.sourceTables().keySet())
                .stream().map(this::topicOf).collect(toSet());
    }

    /** The rows of a replay name their topic. */
    private String topicOf(String table) {
        String template = config.get(KafkaWriter.TOPIC);
        String name = context.sourceTables().getOrDefault(table, "");
        if (template.contains("{schema}") || (template.contains("{table}") && name.isEmpty())) {
            throw config.error(
                    KafkaWriter.TOPIC,
                    context.peerName() + " gives no name for it in this job; write the topic's name out");
        }
        return replay && template.contains("{table}") ? table : template.replace("{table}", KafkaWriter.escaped(name));
    }

    private State stateOf(String table) {
        Optional<Schema> source = context.sourceSchemas().stream()
                .filter(schema ->
                        schema.table().equals(table) || context.sourceSchemas().size() == 1)
                .findFirst();
        List<String> names = config.get(KafkaWriter.COLUMN).isEmpty()
                        || config.get(KafkaWriter.COLUMN).equals(List.of("*"))
                ? source.map(Schema::columns).orElse(List.of()).stream()
                        .map(Schema.Column::name)
                        .toList()
                : config.get(KafkaWriter.COLUMN);
        boolean text = config.get(KafkaReader.FORMAT).equals("text");
        if (!text && (names.isEmpty() || names.contains("") || Set.copyOf(names).size() < names.size())) {
            throw config.error(KafkaWriter.COLUMN, "the source's columns have no distinct names; list them here");
        }
        return State.EMPTY
                .with("topic", topicOf(table))
                .with("table", context.sourceTables().getOrDefault(table, ""))
                .with("columns", names)
                .with(
                        "key",
                        KafkaWriter.keyOf(
                                config,
                                names,
                                source.filter(any -> !text).map(Schema::key).orElse(List.of())));
    }

    @Override
    public void prepare() {
        KafkaWriter.provide(cluster, topics(), true);
        if (context.guarantee() != Guarantee.NONE) {
            Publisher.createLedger(cluster);
        }
        resume();
    }

    @Override
    public void resume() {
        if (context.guarantee() != Guarantee.NONE) {
            Publisher.abortOpen(cluster, context.jobId());
        }
    }

    @Override
    public List<Split> split(List<Split> sources) {
        return sources.stream()
                .map(source -> Split.of(stateOf(source.table())).inTable(topicOf(source.table())))
                .toList();
    }

    @Override
    public void commit(List<State> receipts) {
        tasks = receipts.size();
    }

    @Override
    public void post() {
        if (context.guarantee() != Guarantee.NONE) {
            try (Publisher publisher = new Publisher(cluster, "")) {
                IntStream.range(0, tasks).forEach(task -> publisher.note(TopicTask.idOf(context, task), null));
                publisher.commit();
            }
        }
        context.note("Rows are in "
                + (topics().size() == 1 ? "the topic " + topics().iterator().next() : topics().size() + " topics"));
    }
}
