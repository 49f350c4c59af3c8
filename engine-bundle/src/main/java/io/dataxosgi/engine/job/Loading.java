package io.dataxosgi.engine.job;

import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.engine.journal.Entry;
import io.dataxosgi.engine.plugin.Cancellation;
import io.dataxosgi.engine.task.GroupPlan;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.TransientException;
import io.dataxosgi.spi.Writer;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Optional;

/** The phases that change the target, from {@code prepare} to {@code post}. A resumed load skips those it is past. */
final class Loading {
    private final Job job;
    private final Recovery recovery;
    private final Connectors connectors;
    private final Phases phases;
    private final StatusFeed status;
    private final Outcome outcome;
    private final Cancellation cancellation;
    private Optional<Communication> earlierTotals = Optional.empty();
    private boolean begun;
    private boolean writerBegun;
    private boolean sourceUnread;

    Loading(Job job, Run run, Recovery recovery, Phases phases, StatusFeed status, Outcome outcome) {
        this.job = job;
        this.recovery = recovery;
        this.phases = phases;
        this.status = status;
        this.outcome = outcome;
        this.cancellation = run.cancellation();
        this.connectors = new Connectors(job, run, recovery, this::taskTotals, outcome);
    }

    void init() {
        connectors.init();
    }

    void preCheck() {
        connectors.preCheck();
    }

    void run() {
        if (recovery.isResumed()) {
            resume();
        } else {
            plan();
        }
        if (!hasReached(Entry.Phase.COMMITTING)) {
            List<GroupPlan> groups = connectors.deal(recovery.entry().tasks());
            Transfer transfer = new Transfer(job, recovery, connectors.delivery(), groups, status, cancellation);
            recovery.record(recovery.entry().committing(phases.call("schedule", transfer::run)));
        }
        if (!hasReached(Entry.Phase.COMMITTED)) {
            phases.runWhole("commit", () -> connectors.commit(recovery.entry().sealed()));
            recovery.record(recovery.entry().in(Entry.Phase.COMMITTED));
        }
        job.errorLimit().breachAtEnd(totals(), job.environment().log()::warn);
        if (!hasReached(Entry.Phase.POSTED)) {
            phases.run("post", connectors::post);
            recovery.record(recovery.entry().in(Entry.Phase.POSTED));
        }
    }

    private void resume() {
        outcome.resumes(recovery.entry().loadId());
        if (hasReached(Entry.Phase.COMMITTING)) {
            earlierTotals =
                    Optional.of(Totals.of(status.address(), recovery.entry().sealed()));
        }
        phases.run("resume", () -> {
            resumeReader();
            connectors.resumeWriter();
        });
        begun = true;
        writerBegun = true;
    }

    /** Once every row is read, the load is completed whatever has become of the source. */
    private void resumeReader() {
        try {
            connectors.resumeReader(recovery.entry().tasks());
        } catch (JobException e) {
            if (e instanceof TransientException || !hasReached(Entry.Phase.COMMITTING)) {
                throw e;
            }
            job.environment().log().log(Level.INFO, "the source is not the one that the load has read", e);
            sourceUnread = true;
        }
    }

    private void plan() {
        recovery.begin();
        begun = true;
        phases.run("prepare", () -> {
            connectors.prepareReader();
            writerBegun = true;
            connectors.prepareWriter();
        });
        recovery.record(recovery.entry().planned(phases.call("split", connectors::split)));
    }

    /** Closes the plugins, and leaves the journal only if a later run has something to go on with. */
    void destroy() {
        boolean discarded = discard();
        connectors.destroy();
        if (!begun) {
            return;
        }
        boolean over = !outcome.hasFailed() || discarded || !recovery.isGuaranteed();
        boolean joined = joinRejectedRows();
        if (over) {
            recovery.forget();
            if (joined) {
                recovery.deleteParts(recovery.rejected());
            }
            // A success would pass for a load of the new source.
            if (sourceUnread && !outcome.hasFailed()) {
                outcome.fail(
                        new JobException(
                                "the load that run " + recovery.entry().loadId() + " began is now complete,"
                                        + " but the source has changed since it was read; run the job again to load what it holds now"));
            }
        } else if (recovery.entry().isBinding()) {
            job.environment()
                    .log()
                    .warn(
                            "the load is unfinished; run the job again to continue it, or with --restart to start afresh");
        }
    }

    /** Returns whether the writer has discarded what it staged. */
    private boolean discard() {
        if (!writerBegun || hasReached(Entry.Phase.COMMITTED) || job.safety().guarantee() == Guarantee.RESUMABLE) {
            return false;
        }
        boolean discarded = connectors.abort();
        if (connectors.delivery() == Writer.Delivery.STAGED && (discarded || !hasReached(Entry.Phase.COMMITTING))) {
            outcome.nothingWasWritten();
        }
        return discarded;
    }

    /** The parts still hold the rows, so this is no reason to fail a job that a scheduler would then repeat. */
    private boolean joinRejectedRows() {
        try {
            outcome.rejected(recovery.rejected().join(), recovery.rejected().reasons());
            return true;
        } catch (JobException e) {
            job.environment().log().warn(String.valueOf(e.getMessage()));
            return false;
        }
    }

    /** The counts of the whole load. */
    Communication totals() {
        return Totals.refusing(taskTotals(), recovery.entry().late());
    }

    private Communication taskTotals() {
        return earlierTotals.orElseGet(status::totals);
    }

    private boolean hasReached(Entry.Phase phase) {
        return recovery.entry().hasReached(phase);
    }
}
