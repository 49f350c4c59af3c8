package io.dataxosgi.engine.task;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.engine.plugin.PluginContext;
import io.dataxosgi.spi.TaskContext;

/** The context of one side of an attempt. */
class AttemptContext extends PluginContext implements TaskContext {
    private final TaskAttempt attempt;

    AttemptContext(TaskAttempt attempt) {
        super(attempt.pipeline().environment(), attempt.cancellation());
        this.attempt = attempt;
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
    public final void message(String key, String value) {
        attempt.tally().message(requireNonNull(key), requireNonNull(value));
    }

    @Override
    public final void print(String text) {
        logger().print(text);
    }
}
