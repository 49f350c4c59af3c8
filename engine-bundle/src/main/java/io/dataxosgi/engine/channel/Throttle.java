package io.dataxosgi.engine.channel;

import java.time.Duration;

/** Keeps one channel, or all of a job's, to a rate in rows and in bytes. */
public final class Throttle {
    private static final double NANOS_PER_SECOND = 1e9;

    private final long recordsPerSecond;
    private final long bytesPerSecond;
    private final long windowNanos;
    private long paidUntil;
    private volatile double share = 1;

    /**
     * Starts the clock. A rate of 0 is no limit.
     *
     * @param window the longest idle time that earns credit, and so the longest burst
     */
    public Throttle(long recordsPerSecond, long bytesPerSecond, Duration window, long now) {
        this.recordsPerSecond = recordsPerSecond;
        this.bytesPerSecond = bytesPerSecond;
        this.windowNanos = window.toNanos();
        this.paidUntil = now;
    }

    /** Keeps to a part of the rates from now on, as other nodes have the rest. */
    public void share(double part) {
        share = part;
    }

    /** Whether so many rows take a whole window, and should be handed over before more are gathered. */
    public boolean fillsWindow(long records, long bytes) {
        return cost(records, bytes) >= windowNanos;
    }

    /** Books rows, and returns the time at which they may pass. */
    public synchronized long book(long records, long bytes, long now) {
        if (now - paidUntil > windowNanos) {
            paidUntil = now - windowNanos;
        }
        paidUntil += cost(records, bytes);
        return paidUntil;
    }

    private long cost(long records, long bytes) {
        double byRecords = recordsPerSecond == 0 ? 0 : (double) records / recordsPerSecond;
        double byBytes = bytesPerSecond == 0 ? 0 : (double) bytes / bytesPerSecond;
        return (long) (Math.max(byRecords, byBytes) * NANOS_PER_SECOND / share);
    }
}
