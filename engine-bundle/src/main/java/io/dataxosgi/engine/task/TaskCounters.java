package io.dataxosgi.engine.task;

import io.dataxosgi.api.communication.Address;
import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.api.communication.RunState;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLongArray;

/** The counters of one attempt. Each has one thread that writes it; any may read. */
@SuppressWarnings("EnumOrdinal") // The indexes never leave this class.
final class TaskCounters {
    private static final Counter[] COUNTERS = Counter.values();

    private final AtomicLongArray counts = new AtomicLongArray(COUNTERS.length);
    private final boolean[] open = new boolean[COUNTERS.length];
    private final long[] openSince = new long[COUNTERS.length];

    /** A span of time counts while it lasts, or a side that is stuck for good would never show as the slow one. */
    synchronized void beginSpan(Counter nanos) {
        open[nanos.ordinal()] = true;
        openSince[nanos.ordinal()] = System.nanoTime();
    }

    synchronized void endSpan(Counter nanos) {
        open[nanos.ordinal()] = false;
        add(nanos, System.nanoTime() - openSince[nanos.ordinal()]);
    }

    void add(Counter counter, long amount) {
        set(counter, counts.getPlain(counter.ordinal()) + amount);
    }

    void set(Counter counter, long value) {
        counts.setRelease(counter.ordinal(), value);
    }

    long get(Counter counter) {
        return counts.get(counter.ordinal());
    }

    /** The rows that the reader has sent or rejected. */
    long rowsMet() {
        return get(Counter.SENT_RECORDS) + get(Counter.READ_DIRTY_RECORDS) + get(Counter.FILTERED_RECORDS);
    }

    /** The status of an attempt that has not succeeded, whose messages therefore do not count. */
    Communication status(Address address, int attempt, RunState state) {
        return new Communication(address, attempt, state, values(), Map.of(), null);
    }

    Communication success(Address address, int attempt, Map<String, List<String>> messages) {
        set(Counter.SUCCEEDED_TASKS, 1);
        set(Counter.WORK_DONE, get(Counter.WORK));
        return new Communication(address, attempt, RunState.SUCCEEDED, values(), messages, null);
    }

    /** Read backwards, so that a row that shows as written or rejected shows as read too. */
    synchronized Map<Counter, Long> values() {
        Map<Counter, Long> values = new EnumMap<>(Counter.class);
        for (int i = COUNTERS.length - 1; i >= 0; i--) {
            values.put(COUNTERS[i], counts.get(i) + (open[i] ? System.nanoTime() - openSince[i] : 0));
        }
        return values;
    }

    static TaskCounters of(TaskPlan plan) {
        TaskCounters start = new TaskCounters();
        start.set(Counter.TASKS, 1);
        start.set(Counter.WORK, plan.work());
        return start;
    }
}
