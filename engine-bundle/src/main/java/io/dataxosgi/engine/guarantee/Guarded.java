package io.dataxosgi.engine.guarantee;

import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.engine.connector.Connectors;
import io.dataxosgi.engine.journal.JournalEntry.Phase;

/**
 * A load with no guarantee, which is journalled from the phase on in which a repeat could double its rows. The next run
 * completes it if every row was read, and is otherwise refused.
 */
final class Guarded extends Protection {
    private long landed;

    Guarded(Connectors connectors) {
        super(connectors);
    }

    @Override
    Protection start(boolean exclusive) {
        journal.journalFrom(writer.isStaged() ? Phase.COMMITTING : Phase.PLANNED, exclusive);
        return this;
    }

    /** No checkpoint will tell the refusal of a repeat how many rows have landed. */
    @Override
    public void onProgress(Communication totals) {
        long rows = totals.recordsWritten() - before.recordsWritten();
        if (rows != landed) {
            journal.stored()
                    .ifPresent(stored -> stored.writeLanded(journal.entry().loadId(), rows));
            landed = rows;
        }
    }

    @Override
    public boolean discard(boolean distributed) {
        if (writer.isStaged()) {
            return super.discard(distributed);
        }
        if (journal.entry().isRead()) {
            return false;
        }
        writer.abort();
        // A node that is lost takes its last counts along.
        return !distributed && rowsKeptByWriter(run.status().totals()) <= rowsKeptByWriter(before);
    }

    private static long rowsKeptByWriter(Communication totals) {
        return totals.get(Counter.SENT_RECORDS) - totals.get(Counter.WRITE_DIRTY_RECORDS);
    }
}
