package io.dataxosgi.plugin.kafka;

import io.dataxosgi.spi.Checkpoint;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.LoadContext;
import io.dataxosgi.spi.Sealed;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowBatch;
import java.util.Optional;

/** Writes one task's rows. Under a guarantee, each checkpoint is in the transaction that holds the rows before it. */
final class TopicTask implements Writer.Task {
    private final Cluster cluster;
    private final WriteContext context;
    private final String format;
    private final String topic;
    private final String table;
    private final MessageEncoder encoder;
    private final String id;
    private final Publisher publisher;

    TopicTask(Config config, State split, WriteContext context) {
        this.cluster = new Cluster(config, context);
        this.context = context;
        this.format = config.get(KafkaReader.FORMAT);
        this.topic = split.text("topic");
        this.table = split.text("table");
        this.encoder = new MessageEncoder(split.list("columns", String.class), split.list("key", String.class));
        this.id = context.guarantee() == Guarantee.NONE ? "" : idOf(context, context.taskId());
        this.publisher = new Publisher(cluster, id);
    }

    static String idOf(LoadContext load, int task) {
        return load.jobId() + "-" + task;
    }

    @Override
    public Optional<Sealed> resume(Optional<Sealed> journalled) {
        String own = context.loadId() + "\n";
        Optional<Sealed> stored = context.isFirstAttempt()
                ? Optional.empty()
                : Optional.ofNullable(Publisher.entries(cluster, id).get(id))
                        .filter(entry -> entry.startsWith(own))
                        .map(entry -> new Sealed(entry.substring(own.length()), State.EMPTY));
        if (stored.isEmpty() && journalled.isPresent()) {
            throw cluster.config()
                    .error(
                            Publisher.LEDGER,
                            "it has lost the entries of run " + context.loadId() + ", so it is unknown what " + topic
                                    + " holds of it; see that for yourself, and run with --restart");
        }
        return stored;
    }

    @Override
    public void write(RowBatch batch) {
        for (Row row : batch) {
            try {
                switch (format) {
                    case "text" -> publisher.send(topic, encoder.plainKeyOf(row), encoder.textOf(row));
                    case "json" -> publisher.send(topic, encoder.keyOf(row), encoder.objectOf(row));
                    default ->
                        publisher.send(
                                topic,
                                encoder.keyOf(row),
                                MessageEncoder.envelope(
                                        "r",
                                        null,
                                        encoder.objectOf(row),
                                        "",
                                        table,
                                        context.loadTime().toEpochMilli()));
                }
            } catch (DataException e) {
                context.reject(row, e);
            }
        }
    }

    @Override
    public State seal(Checkpoint checkpoint) {
        if (!id.isEmpty()) {
            publisher.flush();
            publisher.note(id, context.loadId() + "\n" + checkpoint.token());
        }
        publisher.commit();
        return State.EMPTY;
    }

    @Override
    public void close() {
        publisher.close();
    }
}
