package io.dataxosgi.plugin.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.change.Change;
import io.dataxosgi.spi.change.ChangeBatch;
import io.dataxosgi.spi.change.ChangeContext;
import io.dataxosgi.spi.change.ChangeSink;
import io.dataxosgi.spi.change.Operation;
import io.dataxosgi.spi.change.Progress;
import io.dataxosgi.spi.change.SourceTable;
import io.dataxosgi.spi.change.Survey;
import io.dataxosgi.spi.change.TakenOverException;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Schema;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes a stream to a topic for each of its tables, in transactions that end with its position. */
final class TopicSink implements ChangeSink {
    private record Table(String topic, SourceTable source, MessageEncoder encoder, Set<Integer> neverSent) {}

    private final Config config;
    private final ChangeContext context;
    private final Cluster cluster;
    private final String format;
    private final String pointKey;
    private final String tablesKey;
    private final Map<String, Table> tables = new HashMap<>();
    private @Nullable Publisher publisher;
    private String storedTables = "";

    TopicSink(Config config, ChangeContext context) {
        this.config = config;
        this.context = context;
        this.cluster = new Cluster(config, context);
        this.format = config.get(KafkaReader.FORMAT);
        this.pointKey = context.jobId() + "-point";
        this.tablesKey = context.jobId() + "-tables";
    }

    private Publisher publisher() {
        publisher = publisher == null ? new Publisher(cluster, context.jobId()) : publisher;
        return publisher;
    }

    @Override
    public Form form() {
        return format.equals("debezium") ? Form.EVENTS : Form.LOG;
    }

    @Override
    public Duration commitInterval() {
        return Duration.ofMillis(100);
    }

    @Override
    public Optional<Progress> resume() {
        if (!context.isDryRun()) {
            publisher();
        }
        Map<String, String> entries = Publisher.entries(cluster, context.jobId());
        storedTables = entries.getOrDefault(tablesKey, "");
        return Optional.ofNullable(entries.get(pointKey)).map(point -> new Progress(point, storedTables));
    }

    @Override
    public void prepare(Survey survey, Progress progress) {
        if (format.equals("text") && survey.flow() != Survey.Flow.ROWS) {
            throw config.error(KafkaReader.FORMAT, "a text cannot tell a change; write \"debezium\" or \"json\"");
        }
        Map<String, String> topics =
                SourceTable.named(survey.tables(), config.get(KafkaWriter.TOPIC), KafkaWriter::escaped);
        for (SourceTable source : survey.tables()) {
            List<String> names =
                    source.schema().columns().stream().map(Schema.Column::name).toList();
            tables.put(
                    source.schema().table(),
                    new Table(
                            requireNonNull(topics.get(source.schema().table())),
                            source,
                            new MessageEncoder(
                                    names,
                                    KafkaWriter.keyOf(
                                            config, names, source.schema().key())),
                            source.neverSent().stream().map(names::indexOf).collect(toSet())));
        }
        KafkaWriter.provide(cluster, topics.values(), !context.isDryRun());
        if (!context.isDryRun()) {
            Publisher.createLedger(cluster);
            commit(progress);
        }
    }

    @Override
    public void write(ChangeBatch batch) {
        unlessTakenOver(() -> send(batch));
    }

    /** After any other failure the engine may open another sink, which would take the job back. */
    private void unlessTakenOver(Runnable step) {
        try {
            step.run();
        } catch (JobException e) {
            if (!Cluster.isFenced(e)) {
                throw e;
            }
            JobException ended = new TakenOverException("the topic " + config.get(Publisher.LEDGER)
                    + " (or a transaction took longer than transaction.timeout.ms)");
            ended.addSuppressed(e);
            throw ended;
        }
    }

    private void send(ChangeBatch batch) {
        for (int at = 0; at < batch.rows().size(); at++) {
            Change change = batch.change(at);
            Table table = requireNonNull(tables.get(change.table()));
            try {
                if (format.equals("text")) {
                    publisher()
                            .send(
                                    table.topic,
                                    table.encoder.plainKeyOf(batch.rows().row(at)),
                                    table.encoder.textOf(batch.rows().row(at)));
                } else if (format.equals("json")) {
                    boolean whole = change.operation() == Operation.TRUNCATE || change.operation() == Operation.FILL;
                    publisher()
                            .send(
                                    table.topic,
                                    whole
                                            ? null
                                            : table.encoder.keyOf(batch.rows().row(at)),
                                    table.encoder.objectOf(batch.rows().row(at)));
                } else if (change.operation() != Operation.BEFORE_UPDATE) {
                    sendEnvelope(table, batch, at);
                }
            } catch (DataException e) {
                context.reject(batch.rows().row(at), e);
            }
        }
    }

    /** A row that gets another key is deleted and created, as each key has its own partition. That takes all of its cells. */
    private void sendEnvelope(Table table, ChangeBatch batch, int at) {
        Change change = batch.change(at);
        long time = batch.committedAt(at);
        if (change.operation() == Operation.TRUNCATE) {
            send(table, null, "t", null, null, time);
            return;
        }
        int old = change.operation() == Operation.DELETE
                ? at
                : at > 0 && batch.change(at - 1).operation() == Operation.BEFORE_UPDATE ? at - 1 : -1;
        String before = old < 0
                ? null
                : table.encoder.objectOf(
                        batch.rows().row(old), batch.change(old).unsent(), false);
        String oldKey = table.encoder.keyOf(batch.rows().row(old < 0 ? at : old));
        String key = table.encoder.keyOf(batch.rows().row(at));
        boolean whole = table.neverSent.containsAll(change.unsent());
        boolean moves = !Objects.equals(oldKey, key) && whole;
        if (change.operation() == Operation.DELETE || moves) {
            send(table, oldKey, "d", before, null, time);
            if (oldKey != null) {
                publisher().send(table.topic, oldKey, null);
            }
        }
        if (change.operation() != Operation.DELETE) {
            boolean creates = moves || change.operation() == Operation.INSERT;
            send(
                    table,
                    key,
                    creates ? "c" : "u",
                    creates ? null : before,
                    table.encoder.objectOf(batch.rows().row(at), change.unsent(), !whole),
                    time);
        }
    }

    private void send(
            Table table, @Nullable String key, String op, @Nullable String before, @Nullable String after, long time) {
        publisher()
                .send(
                        table.topic,
                        key,
                        MessageEncoder.envelope(
                                op,
                                before,
                                after,
                                table.source.namespace(),
                                table.source.schema().name(),
                                time));
    }

    @Override
    public void commit(Progress progress) {
        unlessTakenOver(() -> {
            publisher().flush();
            publisher().note(pointKey, progress.point());
            if (!progress.tables().equals(storedTables)) {
                publisher().note(tablesKey, progress.tables());
            }
            publisher().commit();
        });
        storedTables = progress.tables();
    }

    @Override
    public void drop() {
        if (resume().isPresent()) {
            publisher().note(pointKey, null);
            publisher().note(tablesKey, null);
            publisher().commit();
        }
    }

    @Override
    public void close() {
        if (publisher != null) {
            publisher.close();
        }
    }
}
