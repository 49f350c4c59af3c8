package io.dataxosgi.plugin.kafka;

import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.change.ChangeContext;
import io.dataxosgi.spi.change.ChangeSender;
import io.dataxosgi.spi.change.ChangeSource;
import io.dataxosgi.spi.change.Position;
import io.dataxosgi.spi.change.SourceTable;
import io.dataxosgi.spi.change.Survey;
import io.dataxosgi.spi.change.SurveyException;
import io.dataxosgi.spi.config.Config;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/** A topic as a stream. Its offsets are in the target, so the brokers keep nothing for it. */
final class TopicSource implements ChangeSource {
    private final Config config;
    private final ChangeContext context;
    private final Cluster cluster;
    private final Map<Integer, Long> from = new TreeMap<>();
    private final Map<Integer, Long> ends = new TreeMap<>();
    private String id = "";
    private long messages;
    private long bytes;
    private volatile long bytesLeft;

    TopicSource(Config config, ChangeContext context) {
        this.config = config;
        this.context = context;
        this.cluster = new Cluster(config, context);
    }

    @Override
    public Survey survey(Survey.Request request) {
        if (!request.recopy().isEmpty()) {
            throw new JobException(
                    "a topic has no tables to copy afresh; to read it again from its start, run with --restart");
        }
        Topic topic = Topic.of(cluster);
        State point = request.from().point();
        boolean first = request.from().isAtStart();
        id = topic.id();
        if (!first && (point.format() > 1 || !point.text("id").equals(id))) {
            throw Messages.gap(config, "it was made anew, or this is another cluster");
        }
        List<Long> known = first
                ? config.get(KafkaReader.START).equals("latest") ? topic.ends() : topic.starts()
                : point.list("offsets", Long.class);
        for (int partition = 0; partition < topic.ends().size(); partition++) {
            // One that was added since has all of its messages still to give.
            long offset = partition < known.size() ? known.get(partition) : 0;
            long start = topic.starts().get(partition);
            long end = topic.ends().get(partition);
            if (offset < start || offset > end) {
                throw Messages.gap(
                        config,
                        "offset " + offset + " of partition " + partition + ", which now goes from " + start + " to "
                                + end);
            }
            from.put(partition, offset);
            if (!context.follows()) {
                ends.put(partition, end);
            }
        }
        SourceTable table = new SourceTable(
                MessageColumn.schemaOf(config),
                "",
                first ? SourceTable.Start.NEW : SourceTable.Start.GOES_ON,
                List.of(),
                List.of());
        return new Survey(
                config.get(KafkaReader.FORMAT).equals("debezium") ? Survey.Flow.UPSERTS : Survey.Flow.ROWS,
                List.of(table),
                State.EMPTY,
                positionAt(from));
    }

    private Position positionAt(Map<Integer, Long> offsets) {
        return new Position(State.EMPTY.with("id", id).with("offsets", List.copyOf(offsets.values())), State.EMPTY);
    }

    @Override
    public void read(ChangeSender out) {
        MessageDecoder decoder = new MessageDecoder(config);
        try (Messages topic = new Messages(cluster, from, ends)) {
            Supplier<Position> here = () -> positionAt(topic.next());
            boolean goesOn = true;
            while (goesOn && !topic.areOver()) {
                topic.poll(message -> {
                    out.committedAt(message.timestamp());
                    decoder.sendChange(message, from.size(), out);
                    out.boundary(here, false);
                    messages++;
                    bytes += Math.max(0, message.serializedValueSize());
                });
                long left = topic.left();
                bytesLeft = left * (bytes / Math.max(1, messages));
                goesOn = out.boundary(here, left == 0);
                if (goesOn && context.follows() && topic.hasMorePartitions()) {
                    out.commit(here.get());
                    throw new SurveyException("The topic has more partitions", List.of());
                }
            }
            out.commit(here.get());
        }
    }

    /** The bytes are those of so many messages of the mean size. */
    @Override
    public Backlog backlog(Position durable) {
        return new Backlog(bytesLeft, 0, System.currentTimeMillis());
    }

    @Override
    public void close() {}
}
