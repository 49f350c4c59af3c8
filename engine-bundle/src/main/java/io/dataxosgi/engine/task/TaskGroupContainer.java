package io.dataxosgi.engine.task;

import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.Communicator;
import io.dataxosgi.api.communication.Reporter;
import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.engine.channel.Throttle;
import io.dataxosgi.engine.plugin.Failures;
import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs the tasks of one group over its channels, starts failed ones again where that is safe, and reports their merged
 * status. The first lasting failure cancels the rest. It is driven by one thread, which sleeps until an attempt
 * signals or a report is due.
 */
public final class TaskGroupContainer extends TaskGroup {
    /** How often running totals go up. */
    public static final long REPORT_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    final List<Throttle> throttles;
    private final ConcurrencyLimit concurrency;
    private final Consumer<Communication> admission;
    final IdleResources idleResources;
    final Signal signal = new Signal();
    private final Deque<AttemptPlan> queue = new ArrayDeque<>();
    private final List<TaskAttempt> running = new ArrayList<>();
    private final CancellationException cancelled = new CancellationException("the task group was cancelled");
    private volatile boolean stopping;
    private volatile boolean windingDown;
    private @Nullable Throwable failure;

    /**
     * Starts nothing.
     *
     * @param throttles the limits that its channels share, with one another and perhaps with other groups
     * @param admission gets each attempt's status before it starts, and prevents that by throwing
     */
    public TaskGroupContainer(
            GroupPlan plan,
            Pipeline pipeline,
            List<Throttle> throttles,
            Communicator communicator,
            Reporter upstream,
            Consumer<Communication> admission) {
        super(plan, pipeline, communicator, upstream);
        this.admission = admission;
        this.throttles = throttles;
        this.concurrency = pipeline.budget().concurrency;
        this.idleResources = new IdleResources(2 * plan.channels(), log);
        plan.tasks().forEach(task -> enqueue(AttemptPlan.first(task)));
    }

    @Override
    public void run() {
        long nextReport = System.nanoTime();
        boolean urgent = false;
        while (true) {
            try {
                boolean failedNow = supervise();
                if (running.isEmpty() && (stopping || windingDown || queue.isEmpty())) {
                    break;
                }
                if (failedNow || urgent || System.nanoTime() - nextReport >= 0) {
                    nextReport = System.nanoTime() + REPORT_NANOS;
                    reporter.report(status(false));
                }
            } catch (Throwable e) {
                // Most likely memory ran out. The tasks free it as they stop, so go on until they have.
                stop(e);
                nextReport = System.nanoTime() + REPORT_NANOS;
            }
            urgent = signal.await(nextReport);
        }
        idleResources.close();
        reporter.report(status(true));
    }

    /** From any thread: lets the attempts that are under way end, and starts no other. */
    public void windDown() {
        windingDown = true;
        signal.raise();
    }

    @Override
    public void cancel() {
        stopping = true;
        signal.raise();
    }

    /** Returns whether it met the group's first failure. */
    private boolean supervise() {
        boolean sound = failure == null;
        for (Iterator<TaskAttempt> attempts = running.iterator(); attempts.hasNext(); ) {
            if (settle(attempts.next())) {
                attempts.remove();
            }
        }
        if (stopping) {
            for (TaskAttempt attempt : running) {
                attempt.fail(cancelled);
                attempt.cancellation.cancel();
            }
        } else if (!windingDown) {
            launch();
        }
        return sound && failure != null;
    }

    /** Returns whether the attempt has given up its channel. */
    private boolean settle(TaskAttempt attempt) {
        attempt.checkForStall(System.nanoTime());
        // In this order: once it has ended, it can no longer fail.
        boolean ended = attempt.hasEnded();
        Throwable cause = attempt.failure();
        if (cause == null) {
            if (ended) {
                concurrency.leave(attempt.attemptPlan, true);
                attempt.settle();
                sealed.put(attempt.plan.id(), attempt.sealed());
                collector.accept(attempt.success());
            }
            return ended;
        }
        boolean overdue = !ended && attempt.isOverdue(System.nanoTime());
        Optional<AttemptPlan> next = stopping || overdue ? Optional.empty() : attempt.attemptPlan.next(attempt, cause);
        if (next.isEmpty()) {
            stop(cause);
        }
        attempt.cancellation.cancel();
        if (overdue) {
            log.warn("task " + attempt.plan.id() + " did not stop within core.container.task.failOver.maxWaitInMsec,"
                    + " and is left running");
        } else if (!ended) {
            return false;
        }
        attempt.settle();
        if (next.isPresent() && attempt.attemptPlan.lackedConnection(pipeline, cause)) {
            lowerLimit(attempt, cause);
            enqueue(next.get());
            return true;
        }
        concurrency.leave(attempt.attemptPlan, false);
        if (next.isPresent()) {
            retry(next.get(), cause);
        } else {
            collector.accept(attempt.status());
        }
        return true;
    }

    private void lowerLimit(TaskAttempt attempt, Throwable cause) {
        if (concurrency.lowerLimit(attempt.attemptPlan)) {
            log.warn("going on with fewer channels: " + Failures.describe(cause));
        }
    }

    private void retry(AttemptPlan next, Throwable cause) {
        String failed = "attempt " + (next.number() - 1);
        log.log(Level.DEBUG, failed + " at task " + next.plan().id() + " failed", cause);
        log.warn("task " + next.plan().id() + " starts again after " + failed + ": " + Failures.describe(cause));
        enqueue(next);
    }

    private void stop(Throwable cause) {
        if (!stopping) {
            failure = cause;
            stopping = true;
        }
    }

    private void enqueue(AttemptPlan next) {
        queue.add(next);
        collector.accept(next.plan().from(next.number()).waitingIn(address));
    }

    /** Retries wait at the end of the queue. */
    private void launch() {
        int before = running.size();
        for (Iterator<AttemptPlan> waiting = queue.iterator();
                running.size() < plan.channels() && waiting.hasNext(); ) {
            AttemptPlan next = waiting.next();
            if (System.nanoTime() - next.notBefore() < 0) {
                continue;
            }
            if (!concurrency.enter(next)) {
                break;
            }
            waiting.remove();
            TaskAttempt attempt =
                    new TaskAttempt(pipeline, address.task(next.plan().id()), next, this);
            admission.accept(attempt.status());
            running.add(attempt);
            try {
                attempt.start();
            } catch (OutOfMemoryError e) {
                attempt.fail(e);
            }
        }
        // Idle connections would keep out the tasks of other groups.
        if (running.size() == before && concurrency.isLimited()) {
            idleResources.clear();
        }
    }

    /**
     * A failure is told at once, as the error of a group that is still running: its counters go on until its tasks
     * have stopped, and a final status could not be corrected.
     */
    private Communication status(boolean last) {
        running.forEach(attempt -> collector.accept(attempt.status()));
        Communication totals = collector.collect();
        if (failure == null) {
            return last && totals.state() != RunState.SUCCEEDED ? totals.withState(RunState.KILLED, null) : totals;
        }
        if (last) {
            log.log(Level.ERROR, "task group " + plan.id() + " failed", failure);
        }
        return totals.withState(
                last ? RunState.FAILED : RunState.RUNNING, log.secrets().mask(Failures.describe(failure)));
    }
}
