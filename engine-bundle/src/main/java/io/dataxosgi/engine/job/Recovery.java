package io.dataxosgi.engine.job;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.engine.journal.Entry;
import io.dataxosgi.engine.journal.Journal;
import io.dataxosgi.engine.journal.Watermarks;
import io.dataxosgi.engine.log.RunLog;
import io.dataxosgi.engine.plugin.Bound;
import io.dataxosgi.engine.plugin.Load;
import io.dataxosgi.engine.rejected.RejectedRows;
import io.dataxosgi.engine.task.Checkpoints;
import io.dataxosgi.engine.task.Token;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Sealed;
import io.dataxosgi.spi.State;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Decides whether a run begins a load or continues one, and journals how far it gets. Without a guarantee it writes nothing. */
final class Recovery implements AutoCloseable {
    private static final int MOST_NAMED_CHANGES = 3;

    private final Job job;
    private final Folders folders;
    private final String jobId;
    private final RunLog log;
    private final Journal journal;
    private Entry entry;
    private boolean locked;
    private boolean resumed;
    private Optional<Recovery> first = Optional.empty();
    private Optional<String> replaced = Optional.empty();
    private RejectedRows rejected;

    Recovery(Job job, String jobId, Folders folders, boolean restart, Map<String, String> plugins) {
        this.job = job;
        this.folders = folders;
        this.jobId = jobId;
        this.log = job.environment().log();
        this.journal = new Journal(folders.journal(jobId));
        Map<String, String> fingerprint = isGuaranteed() ? Identity.fingerprint(job) : Map.of();
        this.entry = Entry.started(job.environment().runId(), job.safety().guarantee(), restart, fingerprint, plugins);
        this.rejected =
                new RejectedRows(folders.rejectedRows(), entry.loadId(), !job.dryRun()).forContent(job.content());
    }

    /** Makes this a later entry of a job's content, which shares the first one's load and rejected rows. */
    void follow(Recovery leader) {
        first = Optional.of(leader);
        entry = Entry.started(
                leader.entry.loadId(), entry.guarantee(), entry.restarted(), entry.fingerprint(), entry.plugins());
        rejected = leader.rejected.forContent(job.content());
    }

    /** Locks the job, to change its watermarks. An unfinished load would set them again. */
    void lockAtRest() {
        journal.lock();
        journal.read(false).filter(Entry::isBinding).ifPresent(earlier -> {
            throw new JobException(
                    "run " + earlier.loadId() + " of this job is unfinished; run the job to finish it first");
        });
    }

    Watermarks watermarks() {
        return new Watermarks(folders.journal(jobId));
    }

    /** Locks the job and takes up what an earlier run left, or refuses to. Changes nothing else. */
    void open() {
        if (isGuaranteed() || journal.exists()) {
            locked = !job.dryRun();
            if (locked) {
                journal.lock();
            }
            journal.read(entry.restarted()).ifPresent(this::consider);
        }
    }

    private void consider(Entry earlier) {
        List<String> changes = Identity.changes(earlier.fingerprint(), Identity.fingerprint(job));
        // Not yet binding, but its preSql may have run, and is not to run twice.
        boolean prepared = earlier.guarantee() == Guarantee.RESUMABLE && changes.isEmpty();
        if (entry.restarted() || !(earlier.isBinding() || prepared)) {
            replaced = Optional.of(earlier.loadId());
            entry = entry.replacing();
            return;
        }
        if (!changes.isEmpty()) {
            throw refusal(
                    earlier,
                    "the job has changed in "
                            + changes.stream().limit(MOST_NAMED_CHANGES).collect(joining(", "))
                            + (changes.size() > MOST_NAMED_CHANGES ? " and more" : "") + "; undo that");
        }
        entry = earlier;
        resumed = earlier.isBinding();
        if (first.isEmpty()) {
            rejected =
                    new RejectedRows(folders.rejectedRows(), entry.loadId(), !job.dryRun()).forContent(job.content());
        }
        Map<Integer, Sealed> known = known();
        checkFormats(known.values());
        known.forEach((task, last) -> rejected.count(task, Token.of(last).rejected()));
        rejected.count(RejectedRows.LATE, entry.late());
        if (resumed) {
            log.tell(
                    Level.INFO,
                    (job.dryRun() ? "a run would resume" : "resuming") + " the load that run " + entry.loadId()
                            + " began");
        }
    }

    private void checkFormats(Collection<Sealed> checkpoints) {
        checkFormats(
                job.reader(),
                Stream.concat(
                        entry.tasks().stream().map(task -> task.source().state()),
                        checkpoints.stream()
                                .flatMap(
                                        last -> Stream.ofNullable(Token.of(last).remainder()))));
        checkFormats(
                job.writer(),
                Stream.concat(
                        entry.tasks().stream().map(task -> task.target().state()),
                        checkpoints.stream().map(Sealed::receipt)));
    }

    private void checkFormats(Bound<?> plugin, Stream<State> states) {
        Set<Integer> read = plugin.call("spec", plugin.plugin()::spec).stateFormats();
        states.filter(state -> !read.contains(state.format())).findFirst().ifPresent(state -> {
            throw refusal(
                    entry,
                    "this version of " + plugin.name() + " does not read the state format " + state.format()
                            + " that it stored; deploy version "
                            + entry.plugins().get(plugin.name()));
        });
    }

    private static JobException refusal(Entry earlier, String causeAndRemedy) {
        return new JobException("run " + earlier.loadId() + " of this job is unfinished, and " + causeAndRemedy
                + " to resume it, or run with --restart to start afresh (the rows that it wrote stay in the target)");
    }

    private Map<Integer, Sealed> known() {
        Map<Integer, Sealed> known = new HashMap<>();
        for (int task = 0; resumed && task < entry.tasks().size(); task++) {
            Optional<Sealed> newest = entry.hasReached(Entry.Phase.COMMITTING)
                    ? Optional.of(entry.sealed().get(task))
                    : journal.readProgress(entry.loadId(), task);
            if (newest.isPresent()) {
                known.put(task, newest.get());
            }
        }
        return known;
    }

    /** The last step before a new load may change the target. */
    void begin() {
        if (locked && !isGuaranteed()) {
            journal.clear();
            journal.close();
        }
        record(entry);
        replaced.filter(load -> first.isEmpty())
                .ifPresent(load -> deleteParts(new RejectedRows(folders.rejectedRows(), load, !job.dryRun())));
    }

    /** Journals a step of the load. */
    void record(Entry next) {
        if (isGuaranteed()) {
            journal.write(next);
        }
        entry = next;
    }

    /** Forgets a load that has succeeded, or left nothing behind. */
    void forget() {
        if (isGuaranteed()) {
            journal.clear();
        }
    }

    /** For a load that no run will continue, once its rejected rows are joined. */
    void deleteParts(RejectedRows rows) {
        try {
            rows.deleteParts();
        } catch (IOException e) {
            log.log(Level.WARNING, "cannot delete the parts of the rejected rows", e);
        }
    }

    Checkpoints checkpoints() {

        String loadId = entry.loadId();
        return new Checkpoints(known(), (task, last) -> {
            if (job.safety().guarantee() == Guarantee.RESUMABLE) {
                journal.writeProgress(loadId, task, last);
            }
        });
    }

    Entry entry() {
        return entry;
    }

    Load load() {
        return new Load(jobId, entry.loadId(), entry.signingKey(), job.safety());
    }

    RejectedRows rejected() {
        return rejected;
    }

    boolean isResumed() {
        return resumed;
    }

    boolean isGuaranteed() {
        return job.safety().guarantee() != Guarantee.NONE;
    }

    @Override
    public void close() {
        journal.close();
    }
}
