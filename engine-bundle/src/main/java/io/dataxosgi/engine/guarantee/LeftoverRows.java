package io.dataxosgi.engine.guarantee;

import io.dataxosgi.engine.connector.WriterJob;
import io.dataxosgi.engine.job.Job;
import io.dataxosgi.engine.journal.Journal;
import io.dataxosgi.engine.journal.JournalEntry;
import io.dataxosgi.engine.journal.JournalEntry.Phase;
import io.dataxosgi.engine.load.UnfinishedLoad;
import io.dataxosgi.spi.JobException;
import java.util.Map;

/** The rows that an unfinished load has left in the target, as far as its journal and the writer can tell. */
record LeftoverRows(Job job, WriterJob writer, UnfinishedLoad load) {
    boolean areNone() {
        return load.seemsUnbegun() || wereAllDirty() || (!hasReached(Phase.COMMITTING) && areDeleted());
    }

    /** Whether the load failed for its dirty rows, with no other in sight. */
    boolean wereAllDirty() {
        return load.entry().isRead()
                && load.mended() == 0
                && !hasReached(Phase.COMMITTING)
                && ((load.entry().isGuaranteed() && writer.isStaged()) || load.rows() == 0);
    }

    private boolean areDeleted() {
        return !job.faults().allowsEmptiedTarget()
                && load.rowsByTable().keySet().stream().noneMatch(table -> writer.holdsAtLeast(table, 1));
    }

    /** Returns true if the target was emptied, and fails if it lacks only some of the rows. */
    boolean checkIfEmptied() {
        JournalEntry entry = load.entry();
        boolean committed = hasReached(Phase.COMMITTED);
        if (job.faults().allowsEmptiedTarget()
                || hasReached(Phase.POSTED)
                || (writer.isStaged() && !committed)
                || !entry.late().isEmpty()
                || entry.filteredLate() > 0) {
            return false;
        }
        for (Map.Entry<String, Long> table : load.rowsByTable().entrySet()) {
            long rows = writer.absorbsRepeats() ? Math.min(1, table.getValue()) : table.getValue();
            if (!writer.holdsAtLeast(table.getKey(), rows)) {
                // After the commit, it may be postSql that has moved them on.
                if (!committed && areDeleted()) {
                    return true;
                }
                throw load.refusalAs(table.getKey() + " has fewer rows than it wrote there; if they are meant to be"
                        + " taken away, add \"allowEmptiedTarget\": true to job.setting");
            }
        }
        load.receiptsByTable().forEach((table, receipts) -> {
            if (!writer.holdsRowsOf(table, receipts)) {
                throw new JobException("run " + entry.loadId()
                        + " of this job is unfinished, and the first rows that it"
                        + " wrote are not in " + table + " as they were; if you have deleted all its rows, run with"
                        + " --restart; if they were only changed, or are meant to be taken away, add"
                        + " \"allowEmptiedTarget\": true to job.setting to resume it" + load.rowsWritten());
            }
        });
        return false;
    }

    /**
     * For a job that first removes some rows of its target, which may be those of its day, or only old ones. If they are
     * as many as the load has written, they are that load's, and it is safe to begin again.
     */
    boolean areClearedByNewLoad() {
        boolean sameWriter = load.changes().stream().noneMatch(path -> path.startsWith("writer."));
        return (mayBeCleared() && sameWriter && load.isMarked(Journal.Mark.REPLACEABLE)) || areAllThatIsCleared();
    }

    /** Returns whether a new load would remove just these, and notes that for a run that could no longer tell. */
    boolean markIfReplaceable() {
        boolean replaceable = areAllThatIsCleared();
        if (replaceable) {
            load.journal().mark(load.entry().loadId(), Journal.Mark.REPLACEABLE);
        }
        return replaceable;
    }

    /** A load that is resumed removes nothing, so it must not meet the rows that a later one has put in its place. */
    void refuseIfOverlaid() {
        long rows = mayBeCleared() && load.isMarked(Journal.Mark.OVERTAKEN) ? toClear() : 0;
        if (rows > 0) {
            throw new JobException("run " + load.entry().loadId() + " of this job failed after at least " + load.rows()
                    + " rows had landed, and a later load has changed the rows that the job first removes, which are now "
                    + rows + "; run with --restart, which removes them and loads all again");
        }
    }

    private boolean areAllThatIsCleared() {
        return mayBeCleared() && load.rows() > 0 && toClear() == load.rows();
    }

    /** Rows that were mended and replayed would be removed too, and be dirty again. */
    private boolean mayBeCleared() {
        return !job.faults().isStated() && !hasReached(Phase.COMMITTING) && load.mended() == 0;
    }

    private long toClear() {
        return writer.rowsToClear(load.rowsByTable().keySet());
    }

    private boolean hasReached(Phase phase) {
        return load.entry().hasReached(phase);
    }
}
