package io.dataxosgi.api.job;

import java.util.List;

/**
 * What to do with a job that mirrors a database, or follows a topic.
 *
 * @param recopy the patterns of the tables to copy afresh
 */
public record MirrorOrder(Action action, List<String> recopy) {
    public MirrorOrder {
        recopy = List.copyOf(recopy);
    }

    /** The choices. */
    public enum Action {
        /** As the job says. */
        RUN,
        FOLLOW,
        /** Catches up until the source has nothing more, and then readies the target for use. */
        CUT_OVER,
        /** Removes what the source keeps for the job, and the job's position in the target. */
        DROP
    }
}
