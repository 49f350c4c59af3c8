package io.dataxosgi.engine.stream;

import io.dataxosgi.api.communication.Address;
import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.engine.execution.StatusFeed;
import io.dataxosgi.spi.change.ChangeSource;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The counts and the lag of a run's stream, over all of its sessions. Safe for use from any thread. */
final class StreamFigures {
    private final StatusFeed status;
    private final Map<Counter, Long> committed = new EnumMap<>(Counter.class);
    private @Nullable Address group;
    private ChangeSource.Backlog backlog = new ChangeSource.Backlog(0, 0, 0);
    /** How far the source's clock is ahead of this one. */
    private long skew;
    /** By the source's clock, the moment up to which the target has all. */
    private long wholeUntil = System.currentTimeMillis();

    private boolean caughtUp;

    StreamFigures(StatusFeed status) {
        this.status = status;
    }

    /** Counts from nothing, for a first copy that replaces another. */
    synchronized void startOver() {
        status.startOver();
        committed.clear();
        group = null;
    }

    synchronized void add(Map<Counter, Long> counts) {
        counts.forEach((counter, count) -> committed.merge(counter, count, Long::sum));
    }

    synchronized void wholeUntil(long sourceMillis) {
        wholeUntil = sourceMillis;
        caughtUp = false;
    }

    /** The source has nothing that the target lacks. */
    synchronized void caughtUp() {
        wholeUntil = System.currentTimeMillis() + skew;
        caughtUp = true;
    }

    /** Nothing is known of the source from now on. */
    synchronized void disconnected() {
        caughtUp = false;
    }

    synchronized void measured(ChangeSource.Backlog measured) {
        backlog = measured;
        skew = measured.now() - System.currentTimeMillis();
    }

    synchronized long lagMillis() {
        long lag = Math.max(0, System.currentTimeMillis() + skew - wholeUntil);
        // An idle source says so several times a second.
        return caughtUp && lag < 1000 ? 0 : lag;
    }

    synchronized Communication committed() {
        return new Communication(status.address(), 1, RunState.RUNNING, committed, Map.of(), null);
    }

    /** Takes the rows that are read and not yet committed. */
    void publish(RunState state, long underWay, Duration reportInterval) {
        Map<Counter, Long> counters = new HashMap<>(committed().counters());
        counters.merge(Counter.SENT_RECORDS, underWay, Long::sum);
        Address address;
        boolean first;
        synchronized (this) {
            counters.putAll(Map.of(
                    Counter.STREAMS,
                    1L,
                    Counter.LAG_MILLIS,
                    lagMillis(),
                    Counter.LAG_BYTES,
                    backlog.bytes(),
                    Counter.RETAINED_BYTES,
                    backlog.retainedBytes()));
            first = group == null;
            group = group == null ? status.newGroup() : group;
            address = group;
        }
        status.accept(new Communication(address, 1, state, counters, Map.of(), null));
        if (first) {
            status.transferStarted(reportInterval);
        }
        if (state == RunState.RUNNING) {
            status.publish(status.totals().withState(state, null));
        }
    }
}
