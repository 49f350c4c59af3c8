package io.dataxosgi.engine.task;

import io.dataxosgi.api.communication.Communicator;
import io.dataxosgi.api.communication.Reporter;
import io.dataxosgi.engine.channel.Throttle;
import java.util.List;

/** Decides where the task groups of one transfer run. */
public interface Placement {
    /** All in this process, under one throttle. */
    Placement HERE = (plans, pipeline, communicator, upstream) -> {
        List<Throttle> throttles =
                pipeline.job().settings().newThrottle().stream().toList();
        return plans.stream()
                .<TaskGroup>map(
                        plan -> new TaskGroupContainer(plan, pipeline, throttles, communicator, upstream, task -> {}))
                .toList();
    };

    /** Over how many nodes the channels should be spread. */
    default int nodes() {
        return 1;
    }

    /** Keeps all groups in this process, for a reason that the user is told. */
    default void confine(String reason) {}

    List<TaskGroup> place(List<GroupPlan> plans, Pipeline pipeline, Communicator communicator, Reporter upstream);
}
