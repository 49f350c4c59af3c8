package io.dataxosgi.engine.job;

import io.dataxosgi.spi.Traits;
import static java.util.Objects.requireNonNull;

import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.engine.journal.Entry;
import io.dataxosgi.engine.plugin.Bound;
import io.dataxosgi.engine.plugin.Failures;
import io.dataxosgi.engine.plugin.LoadingContext;
import io.dataxosgi.engine.plugin.Roundings;
import io.dataxosgi.engine.settings.Safety;
import io.dataxosgi.engine.task.DirtyRows;
import io.dataxosgi.engine.task.GroupPlan;
import io.dataxosgi.engine.task.Placement;
import io.dataxosgi.engine.task.SharedSnapshot;
import io.dataxosgi.engine.task.Spares;
import io.dataxosgi.spi.Increment;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.LateRejections;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Sealed;
import io.dataxosgi.spi.Snapshot;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Watermark;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.Schema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The job-wide parts of the reader and the writer, called in DataX's order. */
final class Connectors {
    private final Job job;
    private final Bound<Reader> reader;
    private final Bound<Writer> writer;
    private final Run run;
    private final Recovery recovery;
    private final Supplier<Communication> totals;
    private final Outcome outcome;
    private final Side readerContext;
    private final Side writerContext;
    private final Duration stallLimit;
    /** A script or a commit is silent while it works, so these have no limit unless the job gives one. */
    private final Duration scriptLimit;

    private Reader.@Nullable Job source;
    private Writer.@Nullable Job target;
    private Writer.Delivery delivery = Writer.Delivery.DIRECT;
    private boolean wholeSources;
    private int channels;
    private SharedSnapshot snapshot = SharedSnapshot.NONE;
    private List<Schema> tables = List.of();
    private List<Schema> transformed = List.of();
    private Optional<Increment> increment = Optional.empty();
    private Map<Integer, LateRows.Untaken> refusedLate = Map.of();
    private Optional<DirtyRows> settling = Optional.empty();

    Connectors(Job job, Run run, Recovery recovery, Supplier<Communication> totals, Outcome outcome) {
        this.job = job;
        this.reader = job.reader();
        this.writer = job.writer();
        this.run = run;
        this.recovery = recovery;
        this.totals = totals;
        this.outcome = outcome;
        this.readerContext = new Side(writer);
        this.writerContext = new Side(reader);
        this.stallLimit = job.safety().stallLimitOrDefault();
        this.scriptLimit = job.safety().stallLimit().orElse(Duration.ZERO);
    }

    void init() {
        onBothSides(this::initReader, this::initWriter);
        // Only the real writer of a new load is sure to have looked its columns up.
        if (!recovery.isResumed() && (run.purpose() == Purpose.RUN || run.purpose() == Purpose.CHECK)) {
            checkRoundedColumns();
        }
    }

    private void checkRoundedColumns() {
        Roundings known = writerContext.roundings();
        known.name(reader.config());
        known.name(writer.config());
        tables.forEach(table ->
                known.name(table.columns().stream().map(Schema.Column::name).toList()));
        known.checkNames();
    }

    void initReader() {
        call(reader, "init", stallLimit, () -> {
            source = reader.plugin().job(reader.config(), readerContext);
            tables = List.copyOf(source().schemas());
            increment = source().increment();
        });
        transformed = job.transformed(tables, readerContext);
    }

    /** For a load that has turned out to be another than the plugins were opened for. */
    void initAgain() {
        Reader.Job opened = source();
        source = null;
        reader.run("destroy", opened::close);
        init();
    }

    /** Closes the writer's job first, if it has one. */
    void initWriter() {
        Writer.Job opened = target;
        target = null;
        if (opened != null) {
            writer.run("destroy", opened::close);
        }
        call(writer, "init", stallLimit, () -> adopt(writer.plugin().job(writer.config(), writerContext)));
    }

    /** For a load that has become resumable since the writer's job began. */
    void initResumableWriter() {
        Writer.Job first = target();
        call(writer, "init", stallLimit, () -> {
            Optional<Writer.Job> next = first.asResumable();
            if (next.isPresent()) {
                try (first) {
                    adopt(next.get());
                }
            }
        });
        if (first.equals(target)) {
            initWriter();
        }
    }

    private void adopt(Writer.Job opened) throws Exception {
        target = opened;
        delivery = opened.delivery();
        wholeSources = opened.needsWholeSources();
        channels = Math.max(1, Math.min(job.channels(), opened.mostChannels()));
    }

    /** What the writer's present job says. */
    TargetFacts facts() {
        return new TargetFacts(writer, target(), delivery);
    }

    boolean isStaged() {
        return delivery == Writer.Delivery.STAGED;
    }

    Optional<Increment> increment() {
        return increment;
    }

    /** Narrows an incremental job to what is new, unless a failure could make it double rows. */
    void startIncrement() {
        if (increment.isEmpty()) {
            return;
        }
        boolean absorbed = facts().absorbsRepeats();
        boolean safe = facts().isSafeToRepeat();
        if (!recovery.isJournalled() && !safe) {
            throw new JobException(
                    reader.config().place() + ": after a failure, this incremental job would write rows again that "
                            + writer.name()
                            + " has stored; remove \"guarantee\": \"none\" from job.setting, or give the target a key and"
                            + " \"writeMode\": \"update\"");
        }
        if (!safe) {
            recovery.formerSelves().refuseIfWatermarksAreLeft();
        }
        startIncrement(absorbed);
    }

    void startIncrement(boolean absorbed) {
        increment.ifPresent(part -> call(
                reader,
                "init",
                stallLimit,
                () -> part.start(recovery.watermarks().read(), absorbed)));
    }

    /** For once the target has committed. Doing it again changes nothing. */
    void advanceWatermarks(Entry load) {
        if (increment.isPresent()) {
            Map<String, Watermark> marks = recovery.watermarks().read();
            marks.putAll(reached(load.tasks()));
            recovery.advance(marks);
        }
    }

    /** The watermarks that tasks of an incremental job lead to. */
    Map<String, Watermark> reached(List<Entry.Task> tasks) {
        List<State> splits = tasks.stream().map(task -> task.source().state()).toList();
        return reader.call("post", () -> increment.orElseThrow().reached(splits));
    }

    /** The names of the cells that the writer gets from a table; empty if they are not known. */
    List<String> columnsOf(String table) {
        return schemas().stream()
                .filter(schema -> schema.table().equals(table))
                .limit(1)
                .flatMap(schema -> schema.columns().stream().map(Schema.Column::name))
                .filter(name -> !name.isEmpty())
                .toList();
    }

    /** How many of each task's rows the target refused in the commit. */
    Map<Integer, LateRows.Untaken> refusedLate() {
        return refusedLate;
    }

    private List<Schema> schemas() {
        return transformed;
    }

    void preCheck() {
        onBothSides(
                () -> call(reader, "preCheck", stallLimit, source()::preCheck),
                () -> call(writer, "preCheck", stallLimit, target()::preCheck));
    }

    /** A check goes on to the writer when the reader fails, so that the user learns of both at once. */
    private void onBothSides(Runnable readerStep, Runnable writerStep) {
        try {
            readerStep.run();
        } catch (JobException first) {
            if (job.dryRun() && run.stopped().isEmpty()) {
                try {
                    writerStep.run();
                } catch (JobException second) {
                    throw new InvalidJobException(List.of(Failures.describe(first), Failures.describe(second)));
                }
            }
            throw first;
        }
        writerStep.run();
    }

    void prepareReader() {
        call(reader, "prepare", scriptLimit, source()::prepare);
    }

    void prepareWriter() {
        call(writer, "prepare", scriptLimit, target()::prepare);
    }

    List<Entry.Task> split() {
        List<Split> sources = new ArrayList<>();
        call(reader, "split", stallLimit, () -> sources.addAll(source().split(job.channels())));
        if (sources.isEmpty()) {
            throw new JobException(reader.name() + " made no split; this is a fault of the plugin");
        }
        List<Split> targets = new ArrayList<>();
        call(writer, "split", stallLimit, () -> targets.addAll(target().split(List.copyOf(sources))));
        if (targets.size() != sources.size()) {
            throw new JobException(writer.name() + " made " + targets.size() + " splits for the reader's "
                    + sources.size() + "; this is a fault of the plugin");
        }
        return IntStream.range(0, sources.size())
                .mapToObj(i -> new Entry.Task(Entry.Share.of(sources.get(i)), Entry.Share.of(targets.get(i))))
                .toList();
    }

    /** Fails if the source is no longer the one that was split. */
    void resumeReader(List<Entry.Task> tasks) {
        List<State> splits = tasks.stream().map(task -> task.source().state()).toList();
        call(reader, "resume", stallLimit, () -> source().resume(splits));
    }

    void resumeWriter() {
        call(writer, "resume", stallLimit, target()::resume);
    }

    SharedSnapshot snapshot() {
        return snapshot;
    }

    /** For once the tasks have succeeded. */
    boolean sawOneSnapshot() {
        return snapshot.held()
                .map(held -> reader.call("snapshot", held::isWhole))
                .orElse(false);
    }

    /** A held snapshot may block the writer's commit and scripts. Doing this again changes nothing. */
    void releaseSnapshot() {
        Optional<Snapshot> held = snapshot.held();
        snapshot = SharedSnapshot.NONE;
        if (held.isPresent()) {
            cleanUp(reader, "snapshot", held.get()::close);
        }
    }

    private void shareSnapshot(Placement placement) {
        call(
                reader,
                "snapshot",
                stallLimit,
                () -> source().snapshot(channels).ifPresent(held -> {
                    snapshot = new SharedSnapshot(held.state(), Optional.of(held));
                    channels = Math.max(1, Math.min(channels, held.mostChannels()));
                    held.confinement().ifPresent(placement::confine);
                }));
    }

    List<GroupPlan> deal(List<Entry.Task> tasks) {
        return deal(tasks, Placement.HERE);
    }

    /** Deals the tasks to as many channels as the job wants now, in groups so small that every node can have one. */
    List<GroupPlan> deal(List<Entry.Task> tasks, Placement placement) {
        shareSnapshot(placement);
        closeSpares();
        return Assignment.deal(
                tasks.stream().map(task -> task.source().split()).toList(),
                tasks.stream().map(task -> task.target().split()).toList(),
                channels,
                job.core().channelsPerGroup(),
                placement.nodes(),
                new Random());
    }

    Writer.Delivery delivery() {
        return delivery;
    }

    /**
     * Has the writer write what its tasks held back.
     *
     * @param dirtyRows those of the tasks, with which the ones that it finds are judged afterwards
     */
    void settle(List<Sealed> tasks, DirtyRows dirtyRows) {
        List<State> receipts = tasks.stream().map(Sealed::receipt).toList();
        settling = Optional.of(dirtyRows);
        call(writer, "settle", scriptLimit, () -> target().settle(receipts));
        settling = Optional.empty();
    }

    /** Only under a guarantee can a commit that was cut off be completed, so only then may it be cancelled. */
    void commit(List<Sealed> tasks) {
        if (!recovery.isGuaranteed()) {
            writerContext.shield();
        }
        List<State> receipts = tasks.stream().map(Sealed::receipt).toList();
        call(writer, "commit", scriptLimit, () -> target().commit(receipts));
        writerContext.cancelWith(run.cancellation());
    }

    void post() {
        call(writer, "post", scriptLimit, target()::post);
        call(reader, "post", scriptLimit, source()::post);
    }

    /** Returns whether the writer has discarded what it staged. */
    boolean abort() {
        try (Grace grace =
                new Grace(run.cancellation(), stallLimit, job.environment().log())) {
            writerContext.cancelWith(grace.cancellation());
            boolean discarded = cleanUp(writer, "abort", target()::abort);
            if (!discarded && grace.cancellation().isCancelled()) {
                job.environment()
                        .log()
                        .warn(writer.name() + " did not clear what it staged in time; the next run sees to it");
            }
            return discarded;
        }
    }

    /** Each step runs whatever became of the one before. */
    void destroy() {
        readerContext.shield();
        releaseSnapshot();
        writerContext.shield();
        if (target != null) {
            cleanUp(writer, "destroy", target::close);
        }
        if (source != null) {
            cleanUp(reader, "destroy", source::close);
        }
        closeSpares();
    }

    private void closeSpares() {
        readerContext.spares.close();
        writerContext.spares.close();
    }

    private void call(Bound<?> plugin, String phase, Duration limit, Bound.Action step) {
        try (Deadline deadline =
                new Deadline(limit, () -> run.abort(Safety.stalled(plugin.name(), "in " + phase, limit)))) {
            plugin.run(phase, step);
        }
    }

    private boolean cleanUp(Bound<?> plugin, String phase, Bound.Action step) {
        try {
            plugin.run(phase, step);
            return true;
        } catch (Throwable e) {
            outcome.fail(e);
            return false;
        }
    }

    private Reader.Job source() {
        return requireNonNull(source, "the reader has no job");
    }

    private Writer.Job target() {
        return requireNonNull(target, "the writer has no job");
    }

    private final class Side extends LoadingContext implements JobContext {
        private final Bound<?> peer;
        private final Spares spares = new Spares(1, job.environment().log());

        Side(Bound<?> peer) {
            super(job.environment(), recovery::load, run.cancellation());
            this.peer = peer;
        }

        @Override
        public void handOn(String key, AutoCloseable spare) {
            spares.put(requireNonNull(key), requireNonNull(spare));
        }

        @Override
        public <T extends AutoCloseable> Optional<T> takeOver(String key, Class<T> type) {
            return spares.take(key, type);
        }

        @Override
        public String peerName() {
            return peer.name();
        }

        @Override
        public Traits peerTraits() {
            return peer.traits();
        }

        @Override
        public Config peerConfig() {
            return peer.config();
        }

        @Override
        public boolean writerNeedsWholeSources() {
            return wholeSources;
        }

        @Override
        public List<Schema> sourceSchemas() {
            return schemas();
        }

        @Override
        public Map<String, String> sourceTables() {
            Map<String, String> names = new LinkedHashMap<>();
            tables.forEach(table -> names.put(table.table(), table.name()));
            return names;
        }

        @Override
        public Map<String, List<String>> messages() {
            return totals.get().messages();
        }

        @Override
        public void note(String line) {
            outcome.note(line);
        }

        @Override
        public boolean isResumed() {
            return recovery.isResumed();
        }

        @Override
        public boolean isJournalled() {
            return recovery.isJournalled();
        }

        @Override
        public boolean isRestarted() {
            return recovery.entry().restarted();
        }

        @Override
        public LateRejections lateRejections() {
            LateRows rows = new LateRows(job, recovery, totals.get(), settling);
            refusedLate = rows.byTask();
            return rows;
        }
    }
}
