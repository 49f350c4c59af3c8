package io.dataxosgi.engine.task;

import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.engine.rejected.Part;
import io.dataxosgi.engine.rejected.RejectedRow;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Place;

/** Keeps and counts the dirty rows of one side of an attempt, and shows the first of them. */
final class Rejects {
    private final TaskAttempt attempt;
    private final Counter records;
    private final Counter bytes;
    private final Part part;

    Rejects(TaskAttempt attempt, String side, Counter records, Counter bytes) {
        this.attempt = attempt;
        this.records = records;
        this.bytes = bytes;
        String run = attempt.pipeline().environment().runId();
        this.part = attempt.pipeline()
                .rejected()
                .newPart(attempt.plan().id() + "-" + run + "-" + attempt.number() + "-" + side);
    }

    void add(String stage, String plugin, Place place, DataException cause, long size, RejectedRow.Values values) {
        Pipeline pipeline = attempt.pipeline();
        TaskPlan plan = attempt.plan();
        RejectedRow.Origin origin = new RejectedRow.Origin(stage, plugin, plan.table(), plan.id(), place);
        try {
            part.add(pipeline.rejected()
                    .row(origin, cause, values, pipeline.environment().log().secrets()));
        } catch (JobException e) {
            // It passes through the plugin's code, which must not get to hide it.
            attempt.fail(e);
            throw e;
        }
        Tally tally = attempt.tally();
        long before = tally.get(records);
        pipeline.dirtyRows().add(origin, cause, values, before < pipeline.core().shownDirtyRows());
        tally.add(bytes, size);
        tally.add(records, 1);
        if (before == pipeline.mostDirtyRows()) {
            attempt.reportSoon();
        }
    }

    Part part() {
        return part;
    }
}
