package io.dataxosgi.kit.jdbc.guarantee;

import io.dataxosgi.kit.jdbc.schema.Definition;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Hands out steps in their order, but no two at once that lock the same table. After a failure it hands out none. */
final class StepQueue {
    private final Deque<Definition> waiting;
    private final Set<String> locked = new HashSet<>();
    private @Nullable Throwable failure;

    StepQueue(List<Definition> steps) {
        waiting = new ArrayDeque<>(steps);
    }

    synchronized int size() {
        return waiting.size();
    }

    synchronized Optional<Definition> take() {
        while (failure == null && !waiting.isEmpty()) {
            for (Iterator<Definition> steps = waiting.iterator(); steps.hasNext(); ) {
                Definition step = steps.next();
                if (Collections.disjoint(locked, locksOf(step))) {
                    steps.remove();
                    locked.addAll(locksOf(step));
                    return Optional.of(step);
                }
            }
            try {
                wait();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException();
            }
        }
        return Optional.empty();
    }

    private static List<String> locksOf(Definition step) {
        return step.prerequisites().stream()
                .filter(id -> id.startsWith(Definition.TABLE))
                .toList();
    }

    synchronized void done(Definition step) {
        locksOf(step).forEach(locked::remove);
        notifyAll();
    }

    synchronized void fail(Throwable cause) {
        failure = failure == null ? cause : failure;
        notifyAll();
    }

    synchronized void rethrow() {
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure instanceof RuntimeException exception) {
            throw exception;
        }
    }
}
