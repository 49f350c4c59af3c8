package io.dataxosgi.engine.task;

import io.dataxosgi.engine.plugin.Failures;
import io.dataxosgi.engine.settings.CoreSettings;
import io.dataxosgi.engine.settings.FaultSettings;
import io.dataxosgi.spi.BusyException;
import io.dataxosgi.spi.TransientException;
import java.time.Duration;
import java.util.Optional;

/**
 * An attempt at a task that is yet to start or to end, with what the earlier ones have used up.
 *
 * @param failovers how often the task has started again by DataX's rule
 * @param faults how many attempts in a row have met a fault that may pass, and sealed nothing new
 * @param checkpoints how many the task had sealed before
 * @param notBefore a time of {@link System#nanoTime}
 */
record AttemptPlan(TaskPlan plan, int number, int failovers, int faults, long checkpoints, long notBefore) {
    static AttemptPlan first(TaskPlan plan) {
        return new AttemptPlan(plan, plan.firstAttempt(), 0, 0, 0, System.nanoTime());
    }

    /** What follows this attempt's failure; empty if the task has failed for good. */
    Optional<AttemptPlan> next(TaskAttempt failed, Throwable cause) {
        Pipeline pipeline = failed.pipeline;
        if (Failures.isOutOfMemory(cause) || !failed.isRepeatable()) {
            return Optional.empty();
        }
        long sealed = Math.max(checkpoints, failed.checkpoints());
        if (lackedConnection(pipeline, cause)) {
            return Optional.of(new AttemptPlan(plan, number + 1, failovers, faults, sealed, System.nanoTime()));
        }
        int inARow = sealed > checkpoints ? 1 : faults + 1;
        if (cause instanceof TransientException
                && inARow <= pipeline.job().faults().retries()) {
            return Optional.of(
                    new AttemptPlan(plan, number + 1, failovers, inARow, sealed, after(FaultSettings.pause(inARow))));
        }
        CoreSettings.Failover failover = pipeline.job().core().failover();
        return pipeline.isRepeatable() && failovers + 1 < failover.attempts()
                ? Optional.of(new AttemptPlan(plan, number + 1, failovers + 1, inARow, sealed, after(failover.pause())))
                : Optional.empty();
    }

    /** Whether it failed for want of a connection that the job's other tasks may hold. */
    boolean lackedConnection(Pipeline pipeline, Throwable cause) {
        return cause instanceof BusyException && pipeline.budget().concurrency.ranBesideOthers(this);
    }

    private static long after(Duration pause) {
        return System.nanoTime() + pause.toNanos();
    }
}
