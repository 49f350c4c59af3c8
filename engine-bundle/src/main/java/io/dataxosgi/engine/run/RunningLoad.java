package io.dataxosgi.engine.run;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.engine.connector.Connectors;
import io.dataxosgi.engine.execution.RunContext;
import io.dataxosgi.engine.guarantee.Protection;
import io.dataxosgi.engine.guarantee.Recovery;
import io.dataxosgi.engine.job.Job;
import io.dataxosgi.engine.journal.Journal;
import io.dataxosgi.engine.journal.JournalEntry;
import io.dataxosgi.engine.journal.JournalEntry.Phase;
import io.dataxosgi.engine.load.LoadJournal;
import io.dataxosgi.engine.load.LoadTotals;
import io.dataxosgi.engine.settings.ErrorLimit.Advice;
import io.dataxosgi.engine.task.DirtyRows;
import io.dataxosgi.engine.task.Pipeline;
import io.dataxosgi.engine.task.Placement;
import io.dataxosgi.engine.transfer.Transfer;
import io.dataxosgi.engine.transfer.TransferPlan;
import io.dataxosgi.engine.watermarks.IncrementalLoad;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Sealed;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One load while it runs: its collaborators, and the steps of {@link JobContainer} that take several of them. */
public final class RunningLoad {
    private static final String CAN_CONTINUE = "the load is unfinished; run the job again to continue it, or with"
            + " --restart to start afresh (the rows that it wrote stay in the target)";
    private static final String CANNOT_CONTINUE = "the load is unfinished, and cannot be continued; remove its rows"
            + " from the target, and run the job with --restart";

    private final RunContext run;
    final Job job;
    private final LoadJournal journal;
    final Connectors connectors;
    final Recovery recovery;
    final IncrementalLoad incremental;
    private @Nullable Protection protection;
    private List<Communication> tasks = List.of();
    private Optional<Communication> retried = Optional.empty();
    private boolean distributed;
    private boolean discarded;
    private boolean over;

    RunningLoad(LoadJournal journal) {
        this.run = journal.state().run();
        this.job = journal.state().job();
        this.journal = journal;
        this.connectors = new Connectors(job, journal);
        this.recovery = new Recovery(connectors);
        this.incremental = new IncrementalLoad(connectors);
    }

    /** Opens the plugins, and settles what kind of load this is. The target is not changed. */
    void init() {
        recovery.init();
        protection = Protection.choose(connectors);
        incremental.start();
        journal.rejected()
                .name(task -> connectors
                        .reader()
                        .columnsOf(journal.entry().tasks().get(task).source().table()));
        run.handle().tracker().rejectsInto(journal.rejected().partsFolder());
    }

    void reportResumption() {
        JournalEntry entry = journal.entry();
        run.outcome().resumes(entry.loadId());
        if (entry.isRead()) {
            run.status().accept(LoadTotals.of(run.status().newGroup(), entry.sealed()));
            run.outcome()
                    .note("This run read no source: it only went on with the load that run " + entry.loadId()
                            + " began");
        }
    }

    /** Runs the tasks, unless an earlier run has, and judges their dirty rows. Returns the last checkpoint of each. */
    List<Sealed> schedule(Function<Job, Placement> placement, DirtyRowRetry retry) {
        boolean read = journal.entry().isRead();
        if (read && !connectors.writer().isStaged() && breach(Advice.CONTINUE).isPresent()) {
            retried = retry.retry(journal);
        }
        DirtyRows dirtyRows = journal.newDirtyRows();
        List<Sealed> checkpoints = read ? journal.entry().sealed() : transfer(placement.apply(job), dirtyRows);
        if (breach(Advice.REPEAT).isPresent()) {
            Advice advice = protection().onTooManyDirtyRows(checkpoints);
            throw dirtyRows.failure(breach(advice).orElseThrow() + (read ? staleness() : ""));
        }
        compareCounts(checkpoints);
        return checkpoints;
    }

    private void compareCounts(List<Sealed> checkpoints) {
        Map<String, Long> target = connectors.writer().rowCounts();
        Map<String, Long> source =
                target.isEmpty() ? Map.of() : connectors.reader().rowCounts();
        if (!source.isEmpty()) {
            Communication late = LoadTotals.withLateRows(
                    LoadTotals.of(run.status().address().group(0), List.of()), List.of(journal.entry()));
            run.outcome()
                    .note(new CountCheck(
                                    journal.entry().tasks(), checkpoints, late.recordsDirty() + late.recordsFiltered())
                            .compare(source, target));
        }
    }

    private List<Sealed> transfer(Placement placement, DirtyRows dirtyRows) {
        distributed = !placement.equals(Placement.HERE);
        TransferPlan plan = TransferPlan.of(job, connectors, journal.entry().tasks(), placement);
        Pipeline pipeline = plan.pipeline(job, journal, dirtyRows, protection()::onCheckpoint);
        Transfer transfer = new Transfer(run, pipeline, plan, run.handle().cancellation());
        try {
            List<Sealed> last = run.phases().call("schedule", () -> transfer.run(placement, protection()::onProgress));
            tasks = transfer.tasks();
            connectors.writer().settle(last, dirtyRows);
            return last;
        } catch (JobException | CancellationException e) {
            protection().onProgress(run.status().totals());
            if (!run.handle().isTransient(e)) {
                protection().markIfReplaceable();
            }
            throw e;
        }
    }

    private Optional<String> breach(Advice advice) {
        Communication totals = LoadTotals.withLateRows(run.status().totals(), List.of(journal.entry()));
        return journal.errorLimit().breachAtEnd(totals, advice, warning -> {});
    }

    private String staleness() {
        return ". These are the verdicts of the run that read the rows; any that would fit now can be replayed from a copy"
                + " without the others"
                + (recovery.sourceChange().isPresent()
                        ? ". The source has changed since, and this load does not read it again; if you have mended it"
                                + " there, delete the rows that the load wrote, and run with --restart"
                        : "");
    }

    void endSnapshot() {
        run.outcome()
                .readOneSnapshot(!journal.isResumed() && connectors.reader().sawOneSnapshot());
        connectors.reader().releaseSnapshot();
    }

    void reportTables() {
        TableCounts.lines(journal.entry().tasks(), tasks, connectors.writer().refusedLate())
                .forEach(run.outcome()::note);
    }

    /** Discards what cannot be continued, and closes the plugins. */
    void destroy() {
        connectors.reader().releaseSnapshot();
        discarded = connectors.writer().hasBegun()
                && !journal.hasReached(Phase.COMMITTED)
                && protection().discard(distributed);
        connectors.destroy();
    }

    /**
     * Returns whether a later run has nothing to go on with, and tells the user if it has.
     *
     * @param laterOver whether that is so of the later entries of the content
     */
    boolean conclude(boolean laterOver) {
        over = !run.outcome().hasFailed() || discarded || journal.stored().isEmpty() || (journal.isHeld() && laterOver);
        JournalEntry entry = journal.entry();
        if (hasBegun() && !over && !protection().isReplaceable() && entry.isBinding()) {
            job.log().warn(entry.isGuaranteed() || entry.isRead() ? CAN_CONTINUE : CANNOT_CONTINUE);
        }
        return over;
    }

    /** A success would pass for a load of the new source. */
    Optional<JobException> unreadSource() {
        return recovery.sourceChange()
                .map(change -> new JobException(
                        "the load that run " + journal.entry().loadId() + " began is now complete, but the source has"
                                + " changed since it was read; the next run adds all that it holds now, so if it"
                                + " was only mended, replay the mended rows instead",
                        change));
    }

    /** Clears the journal, unless a later run needs it. */
    void forget() {
        if (hasBegun() && over) {
            journal.stored().ifPresent(Journal::clear);
        }
    }

    /** The rows of the load that are dealt with for good, in the target or filtered. */
    public long rowsDelivered() {
        JournalEntry entry = journal.entry();
        if (!hasBegun() || !entry.isRead() || (connectors.writer().isStaged() && !entry.hasReached(Phase.COMMITTED))) {
            return 0;
        }
        Communication totals =
                LoadTotals.withLateRows(LoadTotals.of(run.status().address().group(0), entry.sealed()), List.of(entry));
        return totals.recordsRead() - totals.recordsDirty();
    }

    /** The counts of the retry, if this run has loaded the rows that an earlier one rejected. */
    Optional<Communication> retried() {
        return retried;
    }

    boolean hasBegun() {
        return journal.hasBegun() || connectors.writer().hasBegun();
    }

    public LoadJournal journal() {
        return journal;
    }

    Protection protection() {
        return requireNonNull(protection, "init chooses it");
    }
}
