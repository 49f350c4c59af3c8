package io.dataxosgi.engine.stream;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Decides at which ends of the source's transactions the target commits. Many share one commit, which costs more than a row. */
final class CommitPolicy {
    private static final long WHEN_IDLE = TimeUnit.MILLISECONDS.toNanos(20);
    private static final long WHEN_BUSY = TimeUnit.MILLISECONDS.toNanos(250);
    private static final long WHEN_BEHIND = TimeUnit.SECONDS.toNanos(1);
    /** Only lets the source release its log. */
    private static final long WITHOUT_ROWS = TimeUnit.SECONDS.toNanos(5);

    private static final long BEHIND_MILLIS = 3000;
    private static final int NARROWING = 8;

    private long least;
    private long last;
    private boolean behind;
    /** After a failure, so many transactions are committed in groups of at most {@link #largestGroup}. */
    private long suspects;

    private long largestGroup = Long.MAX_VALUE;

    /** For a new session. */
    void start(Duration leastInterval) {
        least = leastInterval.toNanos();
        last = System.nanoTime();
    }

    /** Takes how many transactions with rows wait for a commit. */
    boolean isDue(long transactions, boolean idle) {
        long interval = transactions == 0 ? WITHOUT_ROWS : idle ? WHEN_IDLE : behind ? WHEN_BEHIND : WHEN_BUSY;
        return (suspects > 0 && transactions >= largestGroup) || System.nanoTime() - last >= Math.max(least, interval);
    }

    void marked(long transactions, long lagMillis) {
        last = System.nanoTime();
        behind = lagMillis > BEHIND_MILLIS;
        suspects -= Math.min(suspects, transactions);
        if (suspects == 0) {
            widen();
        }
    }

    /**
     * For a failure that has undone some whole transactions. The sound ones among them must land, so that the stream stops just
     * before the bad one.
     *
     * @return false if that is where it stands
     */
    boolean narrow(long undone) {
        if (undone == 0 || largestGroup == 1) {
            return false;
        }
        largestGroup = Math.max(1, Math.min(largestGroup, undone) / NARROWING);
        suspects = undone + 1;
        return true;
    }

    /** For once a session has ended without a fault. */
    void widen() {
        largestGroup = Long.MAX_VALUE;
        suspects = 0;
    }
}
