package io.dataxosgi.engine.connector;

import static java.util.stream.Collectors.toMap;

import io.dataxosgi.engine.journal.JournalEntry;
import io.dataxosgi.engine.journal.WatermarkFile;
import io.dataxosgi.engine.task.Placement;
import io.dataxosgi.engine.task.SharedSnapshot;
import io.dataxosgi.engine.task.TransformerChain;
import io.dataxosgi.spi.Increment;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Snapshot;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Watermark;
import io.dataxosgi.spi.row.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The job-wide part of the reader, with its schemas, its increment and its snapshot. */
public final class ReaderJob extends ConnectorJob<Reader, Reader.Job> {
    private List<Schema> tables = List.of();
    private List<Schema> transformed = List.of();
    private Map<String, Schema> byTable = Map.of();
    private Map<String, Schema> transformedByTable = Map.of();

    private boolean isOpen;
    private Optional<Increment> increment = Optional.empty();
    private SharedSnapshot snapshot = SharedSnapshot.NONE;

    ReaderJob(Connectors connectors) {
        super(connectors, connectors.job.reader(), connectors.job.writer());
    }

    public void init() {
        closeOpened();
        call("init", () -> {
            adopt(plugin.plugin().job(plugin.config(), context));
            tables = List.copyOf(opened().schemas());
            increment = opened().increment();
            isOpen = true;
        });
        transformed = tables.stream().allMatch(table -> !table.columns().isEmpty()) ? tables : List.of();
        if (opened() instanceof ReplayedTables replay) {
            byTable = replay.inputs();
        } else {
            byTable = byTable(tables);
            transformed = TransformerChain.schemasAfter(job.transformers(), transformed, context);
        }
        transformedByTable = byTable(transformed);
    }

    private static Map<String, Schema> byTable(List<Schema> all) {
        return all.stream().collect(toMap(Schema::table, table -> table, (first, other) -> first));
    }

    /** The shape of a table's rows as the first transformer gets them, if there is one and that is known. */
    public Optional<Schema> inputOf(String table) {
        return Optional.ofNullable(byTable.get(table))
                .filter(schema ->
                        !job.transformers().isEmpty() && !schema.columns().isEmpty());
    }

    State definitions() {
        return isOpen ? plugin.call("init", opened()::definitions) : State.EMPTY;
    }

    public Map<String, Long> rowCounts() {
        Map<String, Long> counts = new HashMap<>();
        callSilent("count", () -> counts.putAll(opened().rowCounts()));
        return counts;
    }

    List<Schema> tables() {
        return tables;
    }

    /** The schemas of the rows that the writer gets; empty unless all are known. */
    public List<Schema> transformed() {
        return transformed;
    }

    /** The names of the cells that the writer gets from a table; empty if they are not known. */
    public List<String> columnsOf(String table) {
        return Stream.ofNullable(transformedByTable.get(table))
                .flatMap(schema -> columnsOf(schema).stream())
                .filter(name -> !name.isEmpty())
                .toList();
    }

    public static List<String> columnsOf(Schema schema) {
        return schema.columns().stream().map(Schema.Column::name).toList();
    }

    public Optional<Increment> increment() {
        return increment;
    }

    /** Narrows an incremental job to what is new. */
    public void startIncrement(WatermarkFile marks, boolean repeatsAreAbsorbed) {
        increment.ifPresent(part -> call("init", () -> part.start(marks.read(), repeatsAreAbsorbed)));
    }

    /** The watermarks that tasks of an incremental job lead to. */
    public Map<String, Watermark> reached(List<JournalEntry.Task> tasks) {
        return plugin.call("post", () -> increment.orElseThrow().reached(splitsOf(tasks)));
    }

    void preCheck() {
        call("preCheck", opened()::preCheck);
    }

    public void prepare() {
        callSilent("prepare", opened()::prepare);
    }

    List<Split> split() {
        List<Split> splits = new ArrayList<>();
        call("split", () -> splits.addAll(opened().split(job.settings().channels())));
        if (splits.isEmpty()) {
            throw new JobException(plugin.name() + " made no split; this is a fault of the plugin");
        }
        return splits;
    }

    /** Fails if the source is no longer the one that was split. */
    public void resume(List<JournalEntry.Task> tasks) {
        call("resume", () -> opened().resume(splitsOf(tasks)));
    }

    private static List<State> splitsOf(List<JournalEntry.Task> tasks) {
        return tasks.stream().map(task -> task.source().state()).toList();
    }

    /** Asks for a snapshot for so many channels, and keeps the tasks in this process if it needs that. */
    public SharedSnapshot shareSnapshot(int channels, Placement placement) {
        call(
                "snapshot",
                () -> opened().snapshot(channels).ifPresent(held -> {
                    snapshot = new SharedSnapshot(held.state(), Optional.of(held), held.mostChannels());
                    held.confinement().ifPresent(placement::confine);
                }));
        return snapshot;
    }

    /** For once the tasks have succeeded. */
    public boolean sawOneSnapshot() {
        return snapshot.held()
                .map(held -> plugin.call("snapshot", held::isWhole))
                .orElse(false);
    }

    /** A held snapshot may block the writer's commit and scripts. Doing this again changes nothing. */
    public void releaseSnapshot() {
        Optional<Snapshot> held = snapshot.held();
        snapshot = SharedSnapshot.NONE;
        if (held.isPresent()) {
            cleanUp("snapshot", held.get()::close);
        }
    }

    void post() {
        callSilent("post", opened()::post);
    }
}
