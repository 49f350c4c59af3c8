package io.dataxosgi.engine.connector;

import io.dataxosgi.engine.plugin.Cancellation;
import io.dataxosgi.spi.Context;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The time that the current thread gets to abort a load. A lock on the target must not keep a stopped run alive. */
final class AbortDeadline implements AutoCloseable {
    private static final Duration AFTER_A_STOP = Duration.ofMillis(1200);

    private final Cancellation cancellation = new Cancellation();
    private final Deadline stall;
    private final Context.Registration stop;
    private volatile @Nullable Deadline afterStop;

    /** Lasts for the limit, or until shortly after the run is stopped. */
    AbortDeadline(Cancellation run, Duration limit, System.Logger log) {
        cancellation.enter();
        stall = new Deadline(limit, cancellation::cancel);
        stop = run.onCancel(() -> afterStop = new Deadline(AFTER_A_STOP, cancellation::cancel), log);
    }

    /** Is cancelled when the time is up. */
    Cancellation cancellation() {
        return cancellation;
    }

    @Override
    public void close() {
        stop.close();
        stall.close();
        Deadline started = afterStop;
        if (started != null) {
            started.close();
        }
        cancellation.leave();
    }
}
