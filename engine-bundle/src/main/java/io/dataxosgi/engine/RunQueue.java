package io.dataxosgi.engine;

import io.dataxosgi.api.job.JobService;
import io.dataxosgi.api.job.RefusedException;
import io.dataxosgi.engine.execution.RunHandle;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Lets a limited number of jobs run, and the others wait in the order of their arrival. Waiting takes no thread. */
final class RunQueue {
    private final Consumer<RunHandle> launch;
    private final Set<RunHandle> running = new HashSet<>();
    private final Set<RunHandle> waiting = new LinkedHashSet<>();
    private EngineLimits limits = EngineLimits.DEFAULT;
    private long waitingCharacters;

    RunQueue(Consumer<RunHandle> launch) {
        this.launch = launch;
    }

    synchronized EngineLimits limits() {
        return limits;
    }

    /** Lower limits stop nothing that is already there. */
    synchronized void limit(EngineLimits changed) {
        limits = changed;
        advance();
    }

    /** Calls {@code accepted} first, unless the run is refused. */
    synchronized void add(RunHandle run, Runnable accepted) {
        if (running.size() >= limits.running()) {
            if (waiting.size() >= limits.queued()) {
                throw full("; try again later, or raise maxQueuedJobs in etc/" + EngineLimits.PID + ".cfg");
            }
            if (waitingCharacters > Runtime.getRuntime().maxMemory() / 16) {
                throw full(", and their files fill the memory that the queue may take; try again later");
            }
        }
        accepted.run();
        waiting.add(run);
        waitingCharacters += run.size();
        advance();
    }

    private RefusedException full(String wayOut) {
        return new RefusedException(
                RefusedException.Reason.QUEUE_FULL,
                List.of("the queue is full, with " + running.size() + " running and " + waiting.size() + " waiting"
                        + wayOut));
    }

    /** A cancelled run needs no turn: it starts only to end and be reported. */
    synchronized void expedite(RunHandle run) {
        if (leave(run)) {
            launch.accept(run);
        }
    }

    synchronized void ended(RunHandle run) {
        running.remove(run);
        advance();
    }

    synchronized JobService.Load load() {
        return new JobService.Load(running.size(), waiting.size());
    }

    private void advance() {
        while (running.size() < limits.running() && !waiting.isEmpty()) {
            RunHandle next = waiting.iterator().next();
            leave(next);
            running.add(next);
            launch.accept(next);
        }
    }

    private boolean leave(RunHandle run) {
        boolean waited = waiting.remove(run);
        if (waited) {
            waitingCharacters -= run.size();
        }
        return waited;
    }
}
