package io.dataxosgi.engine.cluster;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.api.communication.Address;
import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.Communicator;
import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.engine.channel.Throttle;
import io.dataxosgi.engine.task.GroupPlan;
import io.dataxosgi.engine.task.Pipeline;
import io.dataxosgi.engine.task.TaskGroupContainer;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Sealed;
import io.dataxosgi.spi.Writer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A task group while it runs on one node. No attempt starts before the submitting node knows of it, and agrees. */
final class WorkerTaskGroup {
    private final GroupPlan plan;
    private final Pipeline pipeline;
    private final Optional<Throttle> jobThrottle;
    private final Function<GroupProgress, GroupProgress.Answer> upstream;
    private final TaskGroupContainer container;
    private final Map<Address, Communication> reported = new HashMap<>();
    private volatile boolean needsDisk;
    private volatile @Nullable String abortReason;
    private @Nullable RuntimeException reportFailure;

    /** Starts nothing. */
    WorkerTaskGroup(
            GroupPlan plan,
            Pipeline pipeline,
            Optional<Throttle> nodeThrottle,
            Communicator communicator,
            Function<GroupProgress, GroupProgress.Answer> upstream) {
        this.plan = plan;
        this.pipeline = pipeline;
        this.jobThrottle = pipeline.job().settings().newThrottle();
        this.upstream = upstream;
        List<Throttle> both =
                Stream.concat(jobThrottle.stream(), nodeThrottle.stream()).toList();
        this.container = new TaskGroupContainer(plan, pipeline, both, communicator, this::report, this::admit);
    }

    int channels() {
        return plan.channels();
    }

    /** Throws if the submitting node could not be told, once the tasks have stopped. */
    void run() {
        container.run();
        if (reportFailure != null) {
            throw reportFailure;
        }
        if (abortReason != null) {
            throw new JobException(abortReason);
        }
    }

    /** A task that can go on from a ledger moves at once. Any other would lose its work, or double it, so it ends first. */
    void handBack() {
        if (pipeline.load().guarantee() == Guarantee.RESUMABLE && pipeline.delivery() != Writer.Delivery.STAGED) {
            container.cancel();
        } else {
            container.windDown();
        }
    }

    /** For when a plugin asks for a path that this node does not have. */
    void returnToSubmitter() {
        needsDisk = true;
        container.windDown();
    }

    /** Stops at once, which the submitting node takes for the loss of this node. */
    void abort(String reason) {
        abortReason = reason;
        container.cancel();
    }

    private void admit(Communication task) {
        if (!tell(new GroupProgress(List.of(task), Map.of(), null, needsDisk, true))) {
            throw new CancellationException("the task group was cancelled");
        }
    }

    private void report(Communication group) {
        List<Communication> changed = group.parts().stream()
                .filter(task -> !task.equals(reported.get(task.address())))
                .toList();
        Map<Integer, Sealed> sealed = changed.stream()
                .filter(task -> task.state() == RunState.SUCCEEDED)
                .map(task -> task.address().task())
                .collect(Collectors.toMap(
                        task -> task, task -> requireNonNull(container.sealed().get(task))));
        tell(new GroupProgress(changed, sealed, group.error(), needsDisk, false));
    }

    /** Returns whether the group may go on. */
    private boolean tell(GroupProgress progress) {
        try {
            GroupProgress.Answer answer = upstream.apply(progress);
            progress.tasks().forEach(task -> reported.put(task.address(), task));
            jobThrottle.ifPresent(throttle -> throttle.share(answer.rateShare()));
            if (!answer.stop()) {
                return true;
            }
        } catch (JobException e) {
            reportFailure = e;
        }
        container.cancel();
        return false;
    }
}
