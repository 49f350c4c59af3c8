package io.dataxosgi.engine.task;

import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.engine.rejected.RejectedPart;
import io.dataxosgi.engine.rejected.RejectedRow;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Place;

/** Keeps and counts the dirty rows of the reader or the writer of an attempt. */
final class DirtyRowCollector {
    private final TaskAttempt attempt;
    private final DirtyRows dirtyRows;
    private final Counter records;
    private final Counter bytes;
    private final RejectedPart part;

    DirtyRowCollector(TaskAttempt attempt, String side, Counter records, Counter bytes) {
        this.attempt = attempt;
        this.dirtyRows = attempt.pipeline.dirtyRows();
        this.records = records;
        this.bytes = bytes;
        String run = attempt.job.environment().runId();
        this.part = dirtyRows.store().newPart(attempt.plan.id() + "-" + run + "-" + attempt.number + "-" + side);
    }

    void add(String stage, String plugin, Place place, DataException cause, long size, RejectedRow.Values values) {
        TaskPlan plan = attempt.plan;
        long before = attempt.counters.get(records);
        try {
            dirtyRows.add(
                    part,
                    new RejectedRow.Origin(stage, plugin, plan.table(), plan.id(), place, plan.input()),
                    cause,
                    values,
                    before);
        } catch (JobException e) {
            // It passes through the plugin's code, which must not get to hide it.
            attempt.fail(e);
            throw e;
        }
        attempt.counters.add(bytes, size);
        attempt.counters.add(records, 1);
        if (before == dirtyRows.limit().mostRecords()) {
            attempt.reportSoon();
        }
    }

    RejectedPart part() {
        return part;
    }
}
