package io.dataxosgi.engine.task;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How many of a job's attempts may run at once in this process, over all its groups. There is no limit until a server
 * refuses a connection. Attempts that start together may all be refused, so each success wins a place back.
 */
public final class ConcurrencyLimit {
    private static final int UNLIMITED = Integer.MAX_VALUE;

    private final Set<AttemptPlan> running = new HashSet<>();
    private int limit = UNLIMITED;

    /** The attempt that no other has run beside. */
    private @Nullable AttemptPlan alone;

    /** Returns false if the attempt has to wait. */
    synchronized boolean enter(AttemptPlan attempt) {
        if (running.size() >= limit) {
            return false;
        }
        alone = running.isEmpty() ? attempt : null;
        running.add(attempt);
        return true;
    }

    /** Whether the job's other attempts may have had the connections that this one was refused. */
    synchronized boolean ranBesideOthers(AttemptPlan attempt) {
        return !attempt.equals(alone);
    }

    synchronized boolean isLimited() {
        return limit != UNLIMITED;
    }

    synchronized void leave(AttemptPlan attempt, boolean succeeded) {
        running.remove(attempt);
        if (succeeded && isLimited()) {
            limit++;
        }
    }

    /** For an attempt that was refused. Returns true the first time. */
    synchronized boolean lowerLimit(AttemptPlan attempt) {
        boolean first = !isLimited();
        running.remove(attempt);
        limit = Math.max(1, Math.min(limit, running.size()));
        return first;
    }
}
