package io.dataxosgi.engine.execution;

import io.dataxosgi.engine.log.RunLog;
import io.dataxosgi.engine.plugin.Cancellation;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;

/** Runs and times the phases of a job, and lets a cancellation in where it is safe. */
public final class Phases {
    private final Cancellation cancellation;
    private final RunLog log;
    private final Map<String, Duration> times = new LinkedHashMap<>();

    Phases(Cancellation cancellation, RunLog log) {
        this.cancellation = cancellation;
        this.log = log;
    }

    /** A phase that a cancellation prevents or interrupts. */
    public <T> T call(String name, Supplier<T> phase) {
        cancellation.enter();
        log.log(Level.DEBUG, "phase " + name);
        long start = System.nanoTime();
        try {
            return phase.get();
        } finally {
            cancellation.leave();
            end(name, start);
        }
    }

    public void run(String name, Runnable phase) {
        call(name, () -> {
            phase.run();
            return this;
        });
    }

    /** A phase that a cancellation prevents, but never leaves half done. */
    public void runWhole(String name, Runnable phase) {
        if (cancellation.isCancelled()) {
            throw new CancellationException();
        }
        runRegardless(name, phase);
    }

    public void runRegardless(String name, Runnable phase) {
        time(name, () -> {
            phase.run();
            return this;
        });
    }

    /** A phase that sees to a cancellation by itself. */
    public <T> T time(String name, Supplier<T> phase) {
        long start = System.nanoTime();
        try {
            return phase.get();
        } finally {
            end(name, start);
        }
    }

    private void end(String name, long start) {
        times.merge(name, Duration.ofNanos(System.nanoTime() - start), Duration::plus);
    }

    Map<String, Duration> times() {
        return Collections.unmodifiableMap(times);
    }
}
