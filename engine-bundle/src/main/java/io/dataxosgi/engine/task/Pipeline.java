package io.dataxosgi.engine.task;

import io.dataxosgi.engine.job.Job;
import io.dataxosgi.spi.Writer;

/**
 * What all the tasks of a load share in one process, be it the job's own or another node of a cluster.
 *
 * @param budget what they may take of that process and of the servers
 */
public record Pipeline(
        Job job,
        LoadInfo load,
        Writer.Delivery delivery,
        SharedSnapshot snapshot,
        Checkpoints checkpoints,
        DirtyRows dirtyRows,
        TaskBudget budget) {

    /** Whether another attempt cannot double the rows that one has written. */
    public boolean isRepeatable() {
        return load.isGuaranteed() || delivery != Writer.Delivery.DIRECT;
    }
}
