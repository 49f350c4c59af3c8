package io.dataxosgi.engine.task;

import io.dataxosgi.api.communication.Address;
import io.dataxosgi.api.communication.Collector;
import io.dataxosgi.api.communication.Communicator;
import io.dataxosgi.api.communication.Reporter;
import io.dataxosgi.engine.log.RunLog;
import io.dataxosgi.spi.Sealed;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** A task group, wherever its tasks run: it merges their status, and reports that to the job. */
public abstract class TaskGroup {
    protected final GroupPlan plan;
    protected final Pipeline pipeline;
    protected final RunLog log;
    protected final Address address;
    protected final Collector collector;
    protected final Reporter reporter;
    protected final Map<Integer, Sealed> sealed = new ConcurrentHashMap<>();

    protected TaskGroup(GroupPlan plan, Pipeline pipeline, Communicator communicator, Reporter upstream) {
        this.plan = plan;
        this.pipeline = pipeline;
        this.log = pipeline.job().log();
        this.address = Address.ofJob(pipeline.job().environment().runId()).group(plan.id());
        this.collector = communicator.collector(address);
        this.reporter = communicator.reporter(address, upstream);
        plan.tasks().forEach(task -> collector.register(address.task(task.id())));
    }

    /** Returns once every task has ended, and the final status is reported. */
    public abstract void run();

    /** Stops the group from any thread. */
    public abstract void cancel();

    /** The last checkpoints of the tasks that succeeded, by task id. */
    public final Map<Integer, Sealed> sealed() {
        return sealed;
    }
}
