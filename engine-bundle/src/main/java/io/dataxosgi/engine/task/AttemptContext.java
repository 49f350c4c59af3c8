package io.dataxosgi.engine.task;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.engine.plugin.BoundPlugin;
import io.dataxosgi.spi.Snapshot;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.TransientException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The context of the plugins on one thread of an attempt. */
abstract class AttemptContext extends LoadPluginContext implements TaskContext {
    final TaskAttempt attempt;
    final DirtyRowCollector collector;
    private final Counter rounded;
    private final Map<String, List<String>> messages = new LinkedHashMap<>();
    final StallDetector stallDetector = new StallDetector();

    AttemptContext(TaskAttempt attempt, BoundPlugin<?> peer, Counter rounded, DirtyRowCollector collector) {
        super(attempt.job, peer, attempt.pipeline::load, attempt.group.idleResources, attempt.cancellation);
        this.attempt = attempt;
        this.rounded = rounded;
        this.collector = collector;
        roundings().name(attempt.job.reader().traits().columns());
        roundings().name(attempt.pipeline.dirtyRows().store().columns(attempt.plan.id()));
        roundings().name(attempt.job.writer().traits().columns());
    }

    @Override
    protected final void countRounded() {
        attempt.counters.add(rounded, 1);
    }

    @Override
    public final int taskId() {
        return attempt.plan.id();
    }

    @Override
    public final int attempt() {
        return attempt.number;
    }

    @Override
    public final boolean isFirstAttempt() {
        return attempt.first;
    }

    @Override
    public final State snapshotState() {
        return attempt.pipeline.snapshot().state();
    }

    @Override
    public final Optional<Snapshot> snapshot() {
        return attempt.pipeline.snapshot().held();
    }

    @Override
    public final synchronized void message(String key, String value) {
        messages.computeIfAbsent(requireNonNull(key), absent -> new ArrayList<>())
                .add(requireNonNull(value));
    }

    @Override
    public final void print(String text) {
        logger().print(text);
    }

    @Override
    public final void backOff(int failures, TransientException cause) {
        stallDetector.rest();
        try {
            super.backOff(failures, cause);
        } finally {
            stallDetector.work();
        }
    }

    /** The given messages, followed by this side's. */
    final synchronized Map<String, List<String>> messagesAfter(Map<String, List<String>> earlier) {
        Map<String, List<String>> all = new LinkedHashMap<>(earlier);
        messages.forEach((key, values) -> all.put(
                key,
                Stream.concat(earlier.getOrDefault(key, List.of()).stream(), values.stream())
                        .toList()));
        return all;
    }
}
