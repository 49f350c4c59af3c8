package io.dataxosgi.engine.task;

import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.engine.channel.Place;
import io.dataxosgi.spi.row.DataException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Counts the dirty rows of one side of an attempt, and shows the first of them. */
final class Rejects {
    private final TaskAttempt attempt;
    private final Counter records;
    private final Counter bytes;

    Rejects(TaskAttempt attempt, Counter records, Counter bytes) {
        this.attempt = attempt;
        this.records = records;
        this.bytes = bytes;
    }

    void add(
            String plugin,
            Place place,
            DataException cause,
            long size,
            Supplier<List<? extends @Nullable String>> values) {
        Pipeline pipeline = attempt.pipeline();
        Tally tally = attempt.tally();
        long before = tally.get(records);
        boolean shown = before < pipeline.core().shownDirtyRows();
        if (shown || before == 0) {
            String fault =
                    DirtyRows.describe(plugin, place.describe(attempt.plan().id()), cause);
            pipeline.dirtyRows().remember(fault);
            if (shown) {
                pipeline.dirtyRows().show(fault, values.get());
            }
        }
        tally.add(bytes, size);
        tally.add(records, 1);
        if (before == pipeline.mostDirtyRows()) {
            attempt.reportSoon();
        }
    }
}
