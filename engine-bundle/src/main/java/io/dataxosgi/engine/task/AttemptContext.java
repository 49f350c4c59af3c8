package io.dataxosgi.engine.task;

import io.dataxosgi.spi.Traits;
import static java.util.Objects.requireNonNull;

import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.engine.plugin.LoadingContext;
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

/** One side of an attempt, which is also the context of that side's plugins. */
class AttemptContext extends LoadingContext implements TaskContext {
    private final TaskAttempt attempt;
    private final Counter rounded;
    private final Map<String, List<String>> messages = new LinkedHashMap<>();
    private final Watch watch = new Watch();

    AttemptContext(TaskAttempt attempt, Counter rounded) {
        super(attempt.pipeline().environment(), attempt.pipeline()::load, attempt.cancellation());
        this.attempt = attempt;
        this.rounded = rounded;
        Pipeline pipeline = attempt.pipeline();
        roundings().name(pipeline.reader().config());
        roundings().name(pipeline.rejected().columns(attempt.plan().id()));
        roundings().name(pipeline.writer().config());
    }

    @Override
    protected final void countRounded() {
        attempt.tally().add(rounded, 1);
    }

    @Override
    public final int taskId() {
        return attempt.plan().id();
    }

    @Override
    public final int attempt() {
        return attempt.number();
    }

    @Override
    public final boolean isFirstAttempt() {
        return attempt.isFirst();
    }

    @Override
    public final Traits peerTraits() {
        return (this instanceof WriterSide ? attempt.pipeline().reader() : attempt.pipeline().writer()).traits();
    }

    @Override
    public final State snapshotState() {
        return attempt.pipeline().snapshot().state();
    }

    @Override
    public final Optional<Snapshot> snapshot() {
        return attempt.pipeline().snapshot().held();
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
    public final void handOn(String key, AutoCloseable spare) {
        attempt.spares().put(requireNonNull(key), requireNonNull(spare));
    }

    @Override
    public final <T extends AutoCloseable> Optional<T> takeOver(String key, Class<T> type) {
        return attempt.spares().take(key, type);
    }

    @Override
    public final void backOff(int failures, TransientException cause) {
        watch.rest();
        try {
            super.backOff(failures, cause);
        } finally {
            watch.work();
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

    final Watch watch() {
        return watch;
    }
}
