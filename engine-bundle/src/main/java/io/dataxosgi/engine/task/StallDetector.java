package io.dataxosgi.engine.task;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** Tells a side that is stuck in its plugin from one that waits for the other side. */
final class StallDetector {
    /** Odd while the side works. Only its own thread writes this. */
    private final AtomicLong changes = new AtomicLong();

    private long lastSeen = -1;
    private long seenAt;

    void work() {
        changes.set((changes.get() + 1) | 1);
    }

    void rest() {
        changes.set((changes.get() + 1) & ~1L);
    }

    /**
     * For the supervising thread, which asks a few times a second.
     *
     * @param rows any count that rises as the side works
     */
    boolean isStalled(long rows, long now, Duration limit) {
        long change = changes.get();
        if (change % 2 == 0 || change + rows != lastSeen) {
            lastSeen = change + rows;
            seenAt = now;
        }
        return !limit.isZero() && now - seenAt > limit.toNanos();
    }
}
