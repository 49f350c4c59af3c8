package io.dataxosgi.engine.guarantee;

import io.dataxosgi.engine.connector.Connectors;
import io.dataxosgi.engine.settings.ErrorLimit.Advice;

/** A load with no journal: its job is safe to repeat, or accepts doubled rows. */
final class Unprotected extends Protection {
    Unprotected(Connectors connectors) {
        super(connectors);
    }

    @Override
    Protection start(boolean exclusive) {
        journal.unprotect();
        return this;
    }

    @Override
    Advice adviceAfterLanding() {
        return writer.isSafeToRepeat() ? Advice.REPEAT : Advice.REPLAY_ONLY;
    }

    /** After a failed post it reads its rows again: postSql may have been about to merge them from what preSql empties. */
    @Override
    public void post(Runnable post, Runnable advanceWatermarks) {
        post.run();
        advanceWatermarks.run();
    }
}
