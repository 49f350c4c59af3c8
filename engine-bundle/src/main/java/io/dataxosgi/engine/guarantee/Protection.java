package io.dataxosgi.engine.guarantee;

import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.engine.connector.Connectors;
import io.dataxosgi.engine.connector.WriterJob;
import io.dataxosgi.engine.execution.RunContext;
import io.dataxosgi.engine.journal.JournalEntry.Phase;
import io.dataxosgi.engine.load.LoadJournal;
import io.dataxosgi.engine.load.UnfinishedLoad;
import io.dataxosgi.engine.settings.ErrorLimit.Advice;
import io.dataxosgi.engine.settings.FaultSettings;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Sealed;
import io.dataxosgi.spi.UnfinishedLoadException;
import java.lang.System.Logger.Level;
import java.util.List;

/**
 * What keeps the repeat of a load from doubling its rows. The steps of a job's life that depend on the guarantee are
 * methods here, and each subclass says where it departs from them.
 */
public abstract sealed class Protection permits Unprotected, Guarded, Resumable, Atomic {
    final LoadJournal journal;
    final WriterJob writer;
    final RunContext run;

    /** The totals of the earlier entries of the content. */
    final Communication before;

    private boolean replaceable;

    Protection(Connectors connectors) {
        this.journal = connectors.journal();
        this.writer = connectors.writer();
        this.run = journal.state().run();
        this.before = run.status().totals();
    }

    /** Keeps that of a load which is continued. For a new one it may open the writer again. */
    public static Protection choose(Connectors connectors) {
        LoadJournal journal = connectors.journal();
        WriterJob writer = connectors.writer();
        Protection stated = switch (journal.entry().guarantee()) {
            case RESUMABLE -> new Resumable(connectors);
            case ATOMIC -> new Atomic(connectors);
            case NONE -> journal.isContinued() ? new Guarded(connectors) : new Unprotected(connectors);
        };
        if (journal.isContinued()) {
            return stated;
        }
        if (journal.state().job().faults().isStated() || writer.isSafeToRepeat()) {
            return stated.start(true);
        }
        // An incremental job's loads share its watermarks, so they follow one another.
        boolean exclusive = connectors.reader().increment().isPresent();
        if (!writer.isStaged()) {
            // A replay is best atomic: if it fails, its file can then be mended further and given again.
            Protection atomic = new Atomic(connectors);
            if (journal.state().identity().isOfReplay() && atomic.tryStart(Guarantee.ATOMIC, exclusive, writer::init)) {
                return atomic;
            }
            Protection resumable = new Resumable(connectors);
            if (resumable.tryStart(Guarantee.RESUMABLE, exclusive, writer::initResumable)) {
                return resumable;
            }
        }
        return new Guarded(connectors).start(exclusive);
    }

    /** Returns whether the writer gives a guarantee that the job has not asked for. */
    private boolean tryStart(Guarantee guarantee, boolean exclusive, Runnable reopenWriter) {
        if (!journal.state().job().canGive(guarantee)) {
            return false;
        }
        start(exclusive);
        try {
            reopenWriter.run();
            return true;
        } catch (JobException e) {
            if (run.handle().isTransient(e) || e instanceof UnfinishedLoadException) {
                throw e;
            }
            run.log().log(
                    Level.INFO, "the load cannot be made " + FaultSettings.word(guarantee) + ": " + e.getMessage());
            journal.unprotect();
            writer.init();
            return false;
        }
    }

    /**
     * Gives a new load the journal that it needs, and returns this.
     *
     * @param exclusive whether the load excludes every other of the job
     */
    abstract Protection start(boolean exclusive);

    /** Called on a task's thread when it has sealed a checkpoint. */
    public void onCheckpoint(int task, Sealed checkpoint) {}

    /** Called with the run's totals while rows move, and when that fails. */
    public void onProgress(Communication totals) {}

    /**
     * For a load whose tasks have succeeded with too many dirty rows. One whose rows have landed is kept whole, so that
     * accepting or replaying the dirty ones writes no other twice.
     */
    public Advice onTooManyDirtyRows(List<Sealed> checkpoints) {
        if (writer.isStaged()) {
            return journal.adviceAfterStaging();
        }
        journal.record(journal.entry().sealedAt(checkpoints));
        return adviceAfterLanding();
    }

    Advice adviceAfterLanding() {
        return markIfReplaceable() ? Advice.REPEAT : Advice.CONTINUE;
    }

    /** For a load that is failing: returns whether a repeat would remove just its rows, and tells the next run so. */
    public final boolean markIfReplaceable() {
        try {
            replaceable = journal.stored()
                    .filter(stored -> journal.entry().isBinding())
                    .map(stored -> new UnfinishedLoad(stored, journal.entry(), List.of()))
                    .filter(load -> new LeftoverRows(journal.state().job(), writer, load).markIfReplaceable())
                    .isPresent();
        } catch (JobException e) {
            // The load's own cause must not be lost to this one.
            run.log().log(Level.DEBUG, "cannot count the rows that a repeat would remove", e);
        }
        return replaceable;
    }

    public final boolean isReplaceable() {
        return replaceable;
    }

    /** Has the writer publish its rows. With no guarantee, a commit that was cut off might not be completed. */
    public void commit() {
        writer.commitWhole();
    }

    /** Runs {@code post} and moves the watermarks, these first: a journalled load repeats a failed post by itself. */
    public void post(Runnable post, Runnable advanceWatermarks) {
        advanceWatermarks.run();
        post.run();
    }

    /**
     * For a load that has failed before its commit ended. Returns whether the target has nothing of it any more.
     *
     * @param distributed whether tasks ran on other nodes
     */
    public boolean discard(boolean distributed) {
        boolean aborted = writer.abort();
        if (writer.isStaged() && (aborted || !journal.hasReached(Phase.COMMITTING))) {
            run.outcome().onlyWritten(before.recordsWritten());
        }
        return aborted;
    }
}
