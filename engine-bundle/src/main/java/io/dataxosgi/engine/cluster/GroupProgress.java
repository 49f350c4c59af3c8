package io.dataxosgi.engine.cluster;

import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.spi.Sealed;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What has changed in a task group on a node.
 *
 * @param tasks only those whose status is new
 * @param sealed the last checkpoints of those among them that have succeeded
 * @param error why the group fails
 * @param needsDisk whether a plugin has asked for a path that only the submitting node has
 * @param admission whether it only asks to start an attempt
 */
record GroupProgress(
        List<Communication> tasks,
        Map<Integer, Sealed> sealed,
        @Nullable String error,
        boolean needsDisk,
        boolean admission) {
    /**
     * The submitting node's reply.
     *
     * @param rateShare the group's part of the job's speed limits from now on
     */
    record Answer(int format, boolean stop, double rateShare) {}
}
