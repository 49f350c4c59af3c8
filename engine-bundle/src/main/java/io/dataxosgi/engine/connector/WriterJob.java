package io.dataxosgi.engine.connector;

import io.dataxosgi.engine.load.LoadJournal;
import io.dataxosgi.engine.task.DirtyRows;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Sealed;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Writer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** The job-wide part of the writer, with what it says of its target. */
public final class WriterJob extends ConnectorJob<Writer, Writer.Job> {
    private final LoadJournal journal;
    private Writer.Delivery delivery = Writer.Delivery.DIRECT;
    private boolean wholeSources;
    private boolean fewTasks;
    private int channels;
    private boolean begun;
    private Optional<DirtyRows> settling = Optional.empty();
    private Map<Integer, LateRows.Untaken> refusedLate = Map.of();

    WriterJob(Connectors connectors) {
        super(connectors, connectors.job.writer(), connectors.job.reader());
        this.journal = connectors.journal();
    }

    /** Closes its job first, if it has one. */
    public void init() {
        closeOpened();
        call("init", () -> examine(plugin.plugin().job(plugin.config(), context)));
    }

    /** For a load that has become resumable since the writer's job began. */
    public void initResumable() {
        Writer.Job first = opened();
        call("init", () -> {
            Optional<Writer.Job> next = first.asResumable();
            if (next.isPresent()) {
                try (first) {
                    examine(next.get());
                }
            }
        });
        if (first.equals(opened())) {
            init();
        }
    }

    private void examine(Writer.Job next) throws Exception {
        adopt(next);
        delivery = next.delivery();
        wholeSources = next.needsWholeSources();
        fewTasks = next.prefersFewTasks();
        channels = Math.max(1, Math.min(job.settings().channels(), next.mostChannels()));
    }

    public Writer.Delivery delivery() {
        return delivery;
    }

    public boolean isStaged() {
        return delivery == Writer.Delivery.STAGED;
    }

    /** As many as the job wants and the writer takes. */
    public int channels() {
        return channels;
    }

    boolean needsWholeSources() {
        return wholeSources;
    }

    boolean prefersFewTasks() {
        return fewTasks;
    }

    public boolean absorbsRepeats() {
        return plugin.call("init", opened()::absorbsRepeats);
    }

    public boolean clearsTarget() {
        return plugin.call("init", opened()::clearsTarget);
    }

    /** Whether the target is the same after two runs as after one. */
    public boolean isSafeToRepeat() {
        return delivery == Writer.Delivery.IDEMPOTENT || absorbsRepeats() || clearsTarget();
    }

    public boolean holdsAtLeast(String table, long rows) {
        return plugin.call("init", () -> opened().holdsAtLeast(table, rows));
    }

    public boolean holdsRowsOf(String table, List<State> receipts) {
        return plugin.call("init", () -> opened().holdsRowsOf(table, receipts));
    }

    /** The rows that a new load would first remove from these tables; 0 unless that is known of each. */
    public long rowsToClear(Collection<String> tables) {
        long rows = 0;
        for (String table : tables) {
            OptionalLong some = plugin.call("init", () -> opened().rowsToClear(table));
            if (some.isEmpty()) {
                return 0;
            }
            rows += some.getAsLong();
        }
        return rows;
    }

    void preCheck() {
        call("preCheck", opened()::preCheck);
    }

    void prepare() {
        begun = true;
        callSilent("prepare", opened()::prepare);
    }

    List<Split> split(List<Split> sources) {
        List<Split> splits = new ArrayList<>();
        call("split", () -> splits.addAll(opened().split(List.copyOf(sources))));
        if (splits.size() != sources.size()) {
            throw new JobException(plugin.name() + " made " + splits.size() + " splits for the reader's "
                    + sources.size() + "; this is a fault of the plugin");
        }
        return splits;
    }

    public void resume() {
        call("resume", opened()::resume);
        begun = true;
    }

    /** Whether it may have changed the target. */
    public boolean hasBegun() {
        return begun;
    }

    /**
     * Has the writer write what its tasks held back.
     *
     * @param dirtyRows those of the tasks, with which the ones that it finds are judged afterwards
     */
    public void settle(List<Sealed> tasks, DirtyRows dirtyRows) {
        settling = Optional.of(dirtyRows);
        callSilent("settle", () -> opened().settle(receiptsOf(tasks)));
        settling = Optional.empty();
    }

    public Map<String, Long> rowCounts() {
        Map<String, Long> counts = new HashMap<>();
        callSilent("count", () -> counts.putAll(opened().rowCounts()));
        return counts;
    }

    /** A cancellation cuts it off, which only suits a commit that the next run completes. */
    public void commit() {
        callSilent("commit", () -> opened().commit(receiptsOf(journal.entry().sealed())));
    }

    /** A cancellation waits for it. */
    public void commitWhole() {
        context.shield();
        commit();
        context.cancelWith(run.handle().cancellation());
    }

    private static List<State> receiptsOf(List<Sealed> tasks) {
        return tasks.stream().map(Sealed::receipt).toList();
    }

    LateRows newLateRows() {
        LateRows rows = new LateRows(job, journal, run.status().totals(), settling);
        refusedLate = rows.byTask();
        return rows;
    }

    /** How many of each task's rows the target did not take in the commit. */
    public Map<Integer, LateRows.Untaken> refusedLate() {
        return refusedLate;
    }

    void post() {
        callSilent("post", opened()::post);
    }

    /** Returns whether the writer has discarded what it staged. */
    public boolean abort() {
        try (AbortDeadline deadline =
                new AbortDeadline(run.handle().cancellation(), job.faults().stallLimitOrDefault(), job.log())) {
            context.cancelWith(deadline.cancellation());
            boolean discarded = cleanUp("abort", opened()::abort);
            if (!discarded && deadline.cancellation().isCancelled()) {
                job.log().warn(plugin.name() + " did not clear what it staged in time; the next run sees to it");
            }
            return discarded;
        }
    }
}
