package io.dataxosgi.engine.load;

import io.dataxosgi.engine.job.Job;
import io.dataxosgi.engine.journal.Journal;
import io.dataxosgi.engine.journal.JournalEntry;
import io.dataxosgi.engine.journal.JournalEntry.Phase;
import io.dataxosgi.engine.journal.Journals;
import io.dataxosgi.engine.rejected.RejectedRows;
import io.dataxosgi.engine.settings.ErrorLimit;
import io.dataxosgi.engine.task.DirtyRows;
import io.dataxosgi.engine.task.LoadInfo;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Sealed;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The load of this run, and how far it has come. It starts as a new load with no journal; the package {@code guarantee}
 * has it continue or replace an earlier one, and chooses its journal. Nothing is written before {@link #begin}.
 */
public final class LoadJournal {
    private final JobState state;
    private final Job job;
    private final Journals journals;
    private final Optional<LoadJournal> previous;

    private Optional<UnfinishedLoad> continued = Optional.empty();
    private Optional<UnfinishedLoad> replaced = Optional.empty();
    private List<UnfinishedLoad> replacedBeforeEdit = List.of();
    private Optional<Journal> journal = Optional.empty();
    private Phase firstJournalled = Phase.STARTED;
    private JournalEntry entry;
    private RejectedRows rejected;
    private boolean begun;
    private boolean stored;
    private boolean held;
    private long mended;

    /** Follows the previous entry of the job's content, if there is one, and shares its load and rejected rows. */
    public LoadJournal(JobState state, Optional<LoadJournal> previous) {
        this.state = state;
        this.job = state.job();
        this.journals = state.journals();
        this.previous = previous;
        start(job.faults().guarantee(), state.run().request().restart());
    }

    private void start(Guarantee guarantee, boolean restarted) {
        String loadId = previous.map(before -> before.entry.loadId()).orElse(runId());
        entry = JournalEntry.started(
                loadId, guarantee, restarted, state.run().leases().pluginVersions());
        rejected = rejectedOfThis();
    }

    /** Goes on with an unfinished load. */
    public void continueFrom(UnfinishedLoad earlier) {
        continued = Optional.of(earlier);
        journal = Optional.of(earlier.journal());
        entry = earlier.entry();
        stored = true;
        mended = earlier.mended();
        rejected = rejectedOfThis();
    }

    /** Begins a new load in the place of an unfinished one. */
    public void replace(UnfinishedLoad earlier) {
        continued = Optional.empty();
        replaced = Optional.of(earlier);
        journal = Optional.empty();
        stored = false;
        mended = 0;
        // A writer with a ledger refuses a load that is not a restart if that shows rows of another.
        boolean restarted = state.run().request().restart() || !state.binds(earlier.entry()) || !earlier.seemsUnbegun();
        start(job.faults().guarantee(), restarted);
    }

    /** Takes the place of the loads that the job left before it was edited too, and returns all that it replaces. */
    public List<UnfinishedLoad> alsoReplace(List<UnfinishedLoad> beforeEdit) {
        replacedBeforeEdit = beforeEdit;
        return Stream.concat(replaced.stream(), beforeEdit.stream()).toList();
    }

    /**
     * Gives a new load a guarantee, and a journal from its start.
     *
     * @param exclusive whether it excludes every other load of the job, or only one with the same values
     */
    public void guarantee(Guarantee guarantee, boolean exclusive) {
        if (guarantee != entry.guarantee()) {
            start(guarantee, entry.restarted());
        }
        choose(exclusive, () -> journals.keyed(state.identity().ofValues()));
        journal.ifPresent(this::lock);
    }

    /** Gives a load that has no guarantee a journal from some phase on. */
    public void journalFrom(Phase first, boolean exclusive) {
        firstJournalled = first;
        choose(exclusive, () -> journals.ofRun(runId()));
    }

    /** Leaves a new load with neither a guarantee nor a journal. */
    public void unprotect() {
        start(Guarantee.NONE, state.run().request().restart() || replaced.isPresent());
        journal.filter(chosen -> !chosen.isShared() && !isReplaced(chosen)).ifPresent(Journal::close);
        journal = Optional.empty();
    }

    private void choose(boolean exclusive, Supplier<Journal> own) {
        if (exclusive) {
            lock(journals.shared());
        }
        Journal chosen = inherited().orElseGet(exclusive ? journals::shared : own);
        if (chosen.exists() && !isReplaced(chosen)) {
            lock(chosen);
            if (chosen.exists() && !job.dryRun()) {
                throw new JobException("another run of this job has just left an unfinished load; run the job again");
            }
        }
        journal = Optional.of(chosen);
    }

    /** The writer clears away what a replaced load keeps in the target, and knows that by its journal's id. */
    private Optional<Journal> inherited() {
        return replaced.filter(earlier -> earlier.entry().isGuaranteed()).map(UnfinishedLoad::journal);
    }

    private boolean isReplaced(Journal other) {
        return replaced.map(UnfinishedLoad::journal).equals(Optional.of(other));
    }

    private void lock(Journal wanted) {
        if (!job.dryRun()) {
            wanted.lock();
        }
    }

    /** The last step before a new load may change the target. It clears the journals of the loads that it replaces. */
    public void begin() {
        record(entry);
        journals.inUse().stream()
                .filter(other -> !other.isShared() && !isReplaced(other) && !journal.equals(Optional.of(other)))
                .forEach(LoadJournal::markOvertaken);
        for (UnfinishedLoad earlier : replacedBeforeEdit) {
            try (Journal left = earlier.journal()) {
                left.clear();
            }
        }
        replaced.ifPresent(earlier -> {
            if (!(stored && journal.equals(Optional.of(earlier.journal())))) {
                earlier.journal().clear();
            }
            if (journal.isEmpty()) {
                earlier.journal().close();
            }
            if (previous.isEmpty()) {
                rejectedOf(earlier.entry().loadId()).deleteParts(job.log());
            }
        });
        begun = true;
    }

    private static void markOvertaken(Journal other) {
        try (other) {
            other.read(true)
                    .filter(load -> !other.isMarked(load.loadId(), Journal.Mark.OVERTAKEN) && other.tryLock())
                    .ifPresent(load -> other.mark(load.loadId(), Journal.Mark.OVERTAKEN));
        }
    }

    public void planned(List<JournalEntry.Task> tasks) {
        record(entry.planned(tasks));
    }

    /** From here on, recovery only rolls forward. */
    public void committing(List<Sealed> checkpoints) {
        record(entry.sealedAt(checkpoints).in(Phase.COMMITTING));
    }

    public void reach(Phase phase) {
        record(entry.in(phase));
    }

    /** Journals a step of the load. */
    public void record(JournalEntry next) {
        if (journal.isPresent() && next.hasReached(firstJournalled)) {
            if (next.isBinding()) {
                previous.ifPresent(LoadJournal::hold);
            }
            journal.get().lock();
            JobIdentity identity = state.identity();
            journal.get().write(next.storedBy(runId(), identity.fingerprint(), identity.origin()));
            stored = true;
        }
        entry = next;
    }

    /** Keeps a later run from repeating this entry of the content, which might remove the rows of one that it continues. */
    private void hold() {
        if (journal.isEmpty()) {
            held = true;
            journalFrom(Phase.POSTED, false);
            record(entry);
        }
    }

    /** Notes that a replay has made up for dirty rows of this load. */
    public void mend(String replayId, long rows) {
        journal.orElseThrow().writeMended(entry.loadId(), replayId, rows);
        mended += rows;
    }

    /** The job's, for the totals of this entry of the content and those before it. */
    public ErrorLimit errorLimit() {
        return job.settings().errorLimit().forgiving(mendedSoFar());
    }

    private long mendedSoFar() {
        return mended + previous.map(LoadJournal::mendedSoFar).orElse(0L);
    }

    /** Starts to gather dirty rows, under the limit as it is now. */
    public DirtyRows newDirtyRows() {
        return new DirtyRows(job, rejected, errorLimit());
    }

    /** For dirty rows that fail a load before any of its rows shows. */
    public ErrorLimit.Advice adviceAfterStaging() {
        return state.identity().isOfReplay() ? ErrorLimit.Advice.REPLAY_AGAIN : ErrorLimit.Advice.REPEAT;
    }

    private RejectedRows rejectedOfThis() {
        return previous.map(before -> before.rejected.forContent(job.content(), entry.loadId()))
                .orElseGet(() -> rejectedOf(entry.loadId()));
    }

    private RejectedRows rejectedOf(String loadId) {
        return new RejectedRows(state.run().folders().rejectedRows(), loadId, job.content(), !job.dryRun());
    }

    private String runId() {
        return job.environment().runId();
    }

    public JobState state() {
        return state;
    }

    public JournalEntry entry() {
        return entry;
    }

    public LoadInfo info() {
        String jobId = journal.or(this::inherited)
                .map(Journal::jobId)
                .orElse(state.identity().ofJob());
        return new LoadInfo(jobId, entry.loadId(), entry.signingKey(), entry.guarantee());
    }

    public RejectedRows rejected() {
        return rejected;
    }

    /** Its journal, once that has the load. */
    public Optional<Journal> stored() {
        return stored ? journal : Optional.empty();
    }

    /** The earlier load whose tasks this run goes on with. */
    public Optional<UnfinishedLoad> resumed() {
        return continued.filter(earlier -> earlier.entry().isBinding());
    }

    public boolean isResumed() {
        return resumed().isPresent();
    }

    /** Whether this run goes on with an earlier load, even if that starts its tasks anew. */
    public boolean isContinued() {
        return continued.isPresent();
    }

    public boolean hasBegun() {
        return begun;
    }

    public boolean hasReached(Phase phase) {
        return entry.hasReached(phase);
    }

    /** Whether a later run would learn of a commit that this one leaves half done. */
    public boolean isJournalled() {
        return journal.isPresent();
    }

    /** Whether it is journalled only for the sake of a later entry of the content. */
    public boolean isHeld() {
        return held;
    }
}
