package io.dataxosgi.engine.load;

import io.dataxosgi.engine.execution.RunContext;
import io.dataxosgi.engine.job.Job;
import io.dataxosgi.engine.job.JobOpener;
import io.dataxosgi.engine.journal.JobOrigin;
import io.dataxosgi.engine.journal.Journal;
import io.dataxosgi.engine.journal.JournalEntry;
import io.dataxosgi.engine.journal.Journals;
import io.dataxosgi.engine.journal.WatermarkFile;
import io.dataxosgi.spi.JobException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What the state folder holds of one job, as one run sees it. What it locks stays locked until it is closed. */
public record JobState(RunContext run, Job job, JobIdentity identity, Journals journals) implements AutoCloseable {
    private static final String DATAX_ZONE = "GMT+8";

    public JobState(RunContext run, Job job) {
        this(run, job, JobIdentity.RUN);
    }

    /** For loads of the job that neither continue nor replace its own, and share only what has the same purpose. */
    public JobState(RunContext run, Job job, String purpose) {
        this(run, job, new JobIdentity(job, purpose, run.request()));
    }

    private JobState(RunContext run, Job job, JobIdentity identity) {
        this(run, job, identity, new Journals(run.folders().journals(), identity.ofJob()));
    }

    /** One for each job of a file. A load ends in the zone that it began in, and that may have been DataX's default. */
    public static List<JobState> ofEach(RunContext run, JobOpener opener) {
        boolean inDataxZone;
        try (JobState first = new JobState(run, opener.jobs().get(0))) {
            inDataxZone = !run.request().restart() && first.wasBegunIn(DATAX_ZONE);
        }
        if (inDataxZone) {
            opener.defaultTo(DATAX_ZONE);
        }
        return opener.jobs().stream().map(job -> new JobState(run, job)).toList();
    }

    /** Whether the job names no zone, but would continue a load if it named this one. */
    private boolean wasBegunIn(String zone) {
        return journals.inUse().stream()
                .flatMap(left -> left.read(true).stream())
                .anyMatch(earlier -> binds(earlier) && identity.lacksOnlyZone(earlier, zone));
    }

    /** Whether a load's rows may be in the target. A run may have died between its success and clearing its journal. */
    public boolean binds(JournalEntry left) {
        String runId = left.runId();
        return left.isBinding()
                && !(left.hasReached(JournalEntry.Phase.POSTED)
                        && runId != null
                        && run.history().hasSucceeded(runId));
    }

    /**
     * Finds the unfinished load that a run has to continue or replace, and locks it unless this is a dry run. Loads with
     * other values are none of its business.
     *
     * @param discarding whether a damaged journal is cleared, as for a restart
     */
    public Optional<UnfinishedLoad> lockUnfinished(boolean discarding) {
        List<UnfinishedLoad> found = new ArrayList<>();
        for (Journal journal : journals.inUse()) {
            Optional<UnfinishedLoad> seen = read(journal, discarding);
            if (seen.filter(this::hasOtherValues).isPresent()) {
                continue;
            }
            if (job.dryRun()) {
                seen.ifPresent(found::add);
            } else if (lock(journal, seen)) {
                // Its run may have gone on until just now.
                read(journal, discarding).ifPresentOrElse(found::add, journal::clear);
            }
        }
        found.sort(Comparator.comparing((UnfinishedLoad load) -> !load.entry().isBinding())
                .thenComparing(load -> load.changes().size()));
        found.stream()
                .skip(1)
                .map(UnfinishedLoad::journal)
                .filter(journal -> !journal.isShared())
                .forEach(Journal::close);
        return found.stream().findFirst();
    }

    /** A load that is under way excludes this run only if the two would share a ledger or watermarks. */
    private static boolean lock(Journal journal, Optional<UnfinishedLoad> seen) {
        if (journal.isShared()
                || seen.filter(load ->
                                load.entry().isGuaranteed() && load.changes().isEmpty())
                        .isPresent()) {
            journal.lock();
            return true;
        }
        return journal.tryLock();
    }

    private Optional<UnfinishedLoad> read(Journal journal, boolean discarding) {
        return journal.read(discarding)
                .map(entry -> new UnfinishedLoad(journal, entry, identity.decisiveChanges(entry)));
    }

    private boolean hasOtherValues(UnfinishedLoad load) {
        JournalEntry entry = load.entry();
        JobOrigin origin = entry.origin();
        return origin != null
                && !load.journal().isShared()
                && !load.journal().jobId().equals(identity.ofValues())
                && identity.differsFrom(entry)
                && identity.origin().isApartFrom(origin, identity.choosesOtherRowsThan(entry));
    }

    /**
     * Finds the loads that the job left before its URLs, queries or paths were edited, which has made it another job to
     * the journals. It locks them unless this is a dry run.
     */
    public List<UnfinishedLoad> lockUnfinishedBeforeEdit() {
        List<UnfinishedLoad> found = new ArrayList<>();
        for (Journal journal : journals.ofOtherJobs()) {
            if (readBeforeEdit(journal).isPresent() && (job.dryRun() || journal.tryLock())) {
                // Its run may have gone on until just now.
                readBeforeEdit(journal)
                        .ifPresent(entry -> found.add(new UnfinishedLoad(journal, entry, identity.changes(entry))));
            }
        }
        return found;
    }

    private Optional<JournalEntry> readBeforeEdit(Journal journal) {
        try {
            return journal.exists()
                    ? journal.read(true).filter(entry -> identity.isEditOf(entry.origin(), entry.fingerprint()))
                    : Optional.empty();
        } catch (JobException e) {
            // A journal of a newer release must not stop every other job.
            return Optional.empty();
        }
    }

    public WatermarkFile watermarks() {
        return journals.shared().watermarks();
    }

    @Override
    public void close() {
        journals.close();
    }
}
