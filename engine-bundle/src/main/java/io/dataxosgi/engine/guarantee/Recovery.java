package io.dataxosgi.engine.guarantee;

import io.dataxosgi.engine.connector.Connectors;
import io.dataxosgi.engine.connector.WriterJob;
import io.dataxosgi.engine.job.Job;
import io.dataxosgi.engine.journal.JournalEntry;
import io.dataxosgi.engine.journal.JournalEntry.Phase;
import io.dataxosgi.engine.load.JobState;
import io.dataxosgi.engine.load.LoadJournal;
import io.dataxosgi.engine.load.UnfinishedLoad;
import io.dataxosgi.engine.plugin.BoundPlugin;
import io.dataxosgi.engine.rejected.RejectedRows;
import io.dataxosgi.engine.task.CheckpointToken;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Sealed;
import io.dataxosgi.spi.State;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Decides whether a run continues an unfinished load, replaces it or is refused. It changes nothing in the target. */
public final class Recovery {
    private final Connectors connectors;
    private final LoadJournal journal;
    private final JobState state;
    private final Job job;
    private final boolean restart;
    private Optional<JobException> sourceChange = Optional.empty();

    public Recovery(Connectors connectors) {
        this.connectors = connectors;
        this.journal = connectors.journal();
        this.state = journal.state();
        this.job = state.job();
        this.restart = state.run().request().restart();
    }

    /** Locks what an earlier run left, and decides as far as the journal can tell. */
    public void recover() {
        if (journal.entry().isGuaranteed() && !job.dryRun()) {
            state.journals().shared().lock();
        }
        state.lockUnfinished(restart).ifPresent(this::consider);
    }

    private void consider(UnfinishedLoad earlier) {
        JournalEntry left = earlier.entry();
        // Not yet binding, but its preSql may have run, and is not to run twice.
        boolean prepared = left.guarantee() == Guarantee.RESUMABLE && !left.hasReached(Phase.PLANNED);
        boolean sharedByChoice = job.faults().isStated() && earlier.journal().isShared();
        if (restart || !(state.binds(left) || prepared)) {
            journal.replace(earlier);
        } else if (earlier.canContinue()) {
            journal.continueFrom(earlier);
        } else if (sharedByChoice && !prepared) {
            throw earlier.refusal(job.writer().name());
        } else {
            journal.replace(earlier);
        }
    }

    /** Opens the plugins, and settles the decision by what they say of the source and the target. */
    public void init() {
        Optional<UnfinishedLoad> resumed = journal.resumed();
        resumed.ifPresent(this::checkFormats);
        initConnectors();
        if (resumed.isEmpty()) {
            refuseIfReplacedRowsStay();
        } else if (goesOn(resumed.get())) {
            UnfinishedLoad load = resumed.get();
            load.checkpoints()
                    .forEach((task, last) -> journal.rejected()
                            .count(task, CheckpointToken.of(last).rejected()));
            journal.rejected().count(RejectedRows.LATE, load.entry().late());
            tell(job.dryRun() ? "a run would resume" : "resuming", load);
        } else {
            tell("starting afresh, as the target keeps nothing of", resumed.get());
            journal.replace(resumed.get());
            initConnectors();
        }
    }

    private void initConnectors() {
        connectors.init();
        if (!journal.isResumed()) {
            connectors.checkRoundedColumns();
        }
    }

    /** Why the source is not the one that a resumed load has read to its end. */
    public Optional<JobException> sourceChange() {
        return sourceChange;
    }

    private void checkFormats(UnfinishedLoad load) {
        List<State> ofReader = new ArrayList<>();
        List<State> ofWriter = new ArrayList<>();
        for (JournalEntry.Task task : load.entry().tasks()) {
            ofReader.add(task.source().state());
            ofWriter.add(task.target().state());
        }
        for (Sealed last : load.checkpoints().values()) {
            Optional.ofNullable(CheckpointToken.of(last).remainder()).ifPresent(ofReader::add);
            ofWriter.add(last.receipt());
        }
        checkFormats(load, job.reader(), ofReader);
        checkFormats(load, job.writer(), ofWriter);
    }

    private static void checkFormats(UnfinishedLoad load, BoundPlugin<?> plugin, List<State> states) {
        Set<Integer> read = plugin.spec().stateFormats();
        for (State stored : states) {
            if (!read.contains(stored.format())) {
                throw load.refusalAs("this version of " + plugin.name() + " does not read the state format "
                        + stored.format() + " that it stored; deploy version "
                        + load.entry().plugins().get(plugin.name()));
            }
        }
    }

    /** Returns false if the load is better begun again, and fails if it can be neither that nor continued. */
    private boolean goesOn(UnfinishedLoad load) {
        WriterJob writer = connectors.writer();
        LeftoverRows rows = new LeftoverRows(job, writer, load);
        // Only a writer that gives some guarantee has promised to complete a commit that was cut off.
        if (writer.isStaged()
                && !load.entry().hasReached(Phase.COMMITTED)
                && job.writer().spec().guarantees().equals(Set.of(Guarantee.NONE))) {
            throw load.refusal(job.writer().name());
        }
        if ((!writer.isStaged() && rows.wereAllDirty()) || rows.areClearedByNewLoad() || rows.checkIfEmptied()) {
            return false;
        }
        rows.refuseIfOverlaid();
        try {
            connectors.reader().resume(load.entry().tasks());
        } catch (JobException e) {
            if (state.run().handle().isTransient(e)) {
                throw e;
            }
            if (rows.areNone()) {
                return false;
            }
            // Once every row is read, the load is completed whatever has become of the source.
            if (!load.entry().isRead()) {
                throw new JobException(e.getMessage() + load.rowsWritten(), e.getCause());
            }
            sourceChange = Optional.of(e);
        }
        return true;
    }

    /** A new load must not add to the rows of one that it replaces, unless the user has asked for that. */
    private void refuseIfReplacedRowsStay() {
        if (journal.isContinued()) {
            return;
        }
        for (UnfinishedLoad load : journal.alsoReplace(state.lockUnfinishedBeforeEdit())) {
            LeftoverRows rows = new LeftoverRows(job, connectors.writer(), load);
            if (!restart
                    && state.binds(load.entry())
                    && !job.faults().isUnprotected()
                    && !connectors.writer().isSafeToRepeat()
                    && !rows.areNone()
                    && !rows.areClearedByNewLoad()) {
                throw load.refusal(job.writer().name());
            }
        }
    }

    private void tell(String decision, UnfinishedLoad load) {
        String loadId = load.entry().loadId();
        job.log().tell(Level.INFO, decision + " the load that run " + loadId + " began");
    }
}
