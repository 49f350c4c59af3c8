package io.dataxosgi.engine.stream;

import io.dataxosgi.engine.channel.BatchView;
import io.dataxosgi.engine.channel.FileRowSpool;
import io.dataxosgi.engine.channel.SelectedRow;
import io.dataxosgi.engine.plugin.BoundPlugin;
import io.dataxosgi.engine.rejected.RejectedRow;
import io.dataxosgi.engine.task.IdleResources;
import io.dataxosgi.engine.task.LoadPluginContext;
import io.dataxosgi.spi.LateRejections;
import io.dataxosgi.spi.Snapshot;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.change.ChangeContext;
import io.dataxosgi.spi.change.SourceTable;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Place;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowSpool;
import io.dataxosgi.spi.row.Schema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/** What the source or the sink of one session sees of the engine. */
final class StreamContext extends LoadPluginContext implements ChangeContext {
    private final StreamSession session;
    private final BoundPlugin<?> peer;
    private final AtomicLong rounded = new AtomicLong();

    StreamContext(StreamSession session, BoundPlugin<?> peer) {
        super(session.job, peer, session.stream::info, new IdleResources(1, session.job.log()), session.cancellation);
        this.session = session;
        this.peer = peer;
    }

    @Override
    protected void countRounded() {
        rounded.incrementAndGet();
    }

    long takeRounded() {
        return rounded.getAndSet(0);
    }

    @Override
    protected boolean hasManyTables() {
        return session.tables().size() > 1;
    }

    @Override
    public boolean follows() {
        return session.stream.follows();
    }

    @Override
    public boolean isDryRun() {
        return session.job.dryRun();
    }

    @Override
    public String peerName() {
        return peer.name();
    }

    @Override
    public Config peerConfig() {
        return peer.config();
    }

    @Override
    public boolean writerNeedsWholeSources() {
        return false;
    }

    @Override
    public boolean writerPrefersFewTasks() {
        return true;
    }

    @Override
    public List<Schema> sourceSchemas() {
        return session.tables().stream().map(SourceTable::schema).toList();
    }

    @Override
    public Map<String, String> sourceTables() {
        Map<String, String> names = new LinkedHashMap<>();
        sourceSchemas().forEach(table -> names.put(table.table(), table.name()));
        return names;
    }

    @Override
    public State sourceDefinitions() {
        return session.definitions();
    }

    @Override
    public int channels() {
        return 1;
    }

    @Override
    public Map<String, List<String>> messages() {
        return Map.of();
    }

    @Override
    public void message(String key, String value) {
        logger().log(System.Logger.Level.DEBUG, key + ": " + value);
    }

    @Override
    public void note(String line) {
        session.stream.note(line);
    }

    @Override
    public boolean isResumed() {
        return false;
    }

    @Override
    public boolean isRestarted() {
        return false;
    }

    @Override
    public LateRejections lateRejections() {
        throw new UnsupportedOperationException("a stream rejects a row before its commit");
    }

    @Override
    public int taskId() {
        return 0;
    }

    @Override
    public int attempt() {
        return session.number;
    }

    @Override
    public boolean isFirstAttempt() {
        return false;
    }

    @Override
    public State snapshotState() {
        return State.EMPTY;
    }

    @Override
    public Optional<Snapshot> snapshot() {
        return Optional.empty();
    }

    @Override
    public void print(String text) {
        logger().print(text);
    }

    @Override
    public void reject(Row row, DataException cause) {
        session.unwritten()
                .reject(row.place(), SelectedRow.inWhole(row, cause), RejectedRow.Values.of(SelectedRow.wholeOf(row)));
    }

    @Override
    public void rejectUnidentified(DataException cause) {
        session.unwritten()
                .reject(new Place("an unknown row", 0), cause, new RejectedRow.Values(List.of(), List.of(), List.of()));
    }

    /** The rows of a commit count together. */
    @Override
    public void written(long rows) {}

    @Override
    public void filtered(long rows) {
        session.unwritten().passOver(rows);
    }

    @Override
    public RowSpool newSpool() {
        return FileRowSpool.withinHeap(newBuffer(), () -> {});
    }

    @Override
    public BatchView newBuffer() {
        return new BatchView(newConverter());
    }
}
