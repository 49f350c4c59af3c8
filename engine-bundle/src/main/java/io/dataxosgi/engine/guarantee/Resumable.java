package io.dataxosgi.engine.guarantee;

import io.dataxosgi.engine.connector.Connectors;
import io.dataxosgi.engine.settings.ErrorLimit.Advice;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.Sealed;
import java.util.List;

/** A load that the next run continues from the checkpoints of its tasks. Nothing of it is ever discarded. */
final class Resumable extends Protection {
    Resumable(Connectors connectors) {
        super(connectors);
    }

    @Override
    Protection start(boolean exclusive) {
        journal.guarantee(Guarantee.RESUMABLE, exclusive);
        return this;
    }

    @Override
    public void onCheckpoint(int task, Sealed checkpoint) {
        journal.stored().orElseThrow().writeProgress(journal.entry().loadId(), task, checkpoint);
    }

    @Override
    public Advice onTooManyDirtyRows(List<Sealed> checkpoints) {
        journal.record(journal.entry().sealedAt(checkpoints));
        return writer.isStaged() ? Advice.RESTART : adviceAfterLanding();
    }

    @Override
    public void commit() {
        writer.commit();
    }

    @Override
    public boolean discard(boolean distributed) {
        return false;
    }
}
