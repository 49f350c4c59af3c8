package io.dataxosgi.engine.connector;

import io.dataxosgi.engine.plugin.Threads;
import io.dataxosgi.engine.task.Signal;
import java.time.Duration;

/** Stops a run whose own thread is stuck in a plugin. */
final class Deadline implements AutoCloseable {
    private final Signal signal = new Signal();
    private volatile boolean met;

    /** Runs the action on another thread unless this is closed within the limit, or the limit is zero. */
    Deadline(Duration limit, Runnable action) {
        if (!limit.isZero()) {
            long end = System.nanoTime() + limit.toNanos();
            Threads.start("deadline", Deadline.class.getClassLoader(), () -> {
                signal.await(end);
                if (!met) {
                    action.run();
                }
            });
        }
    }

    @Override
    public void close() {
        met = true;
        signal.raise();
    }
}
