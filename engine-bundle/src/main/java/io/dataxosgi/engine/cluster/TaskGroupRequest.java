package io.dataxosgi.engine.cluster;

import io.dataxosgi.engine.job.Job;
import io.dataxosgi.engine.plugin.Environment;
import io.dataxosgi.engine.rejected.RejectedRowStore;
import io.dataxosgi.engine.task.Checkpoints;
import io.dataxosgi.engine.task.DirtyRows;
import io.dataxosgi.engine.task.GroupPlan;
import io.dataxosgi.engine.task.LoadInfo;
import io.dataxosgi.engine.task.Pipeline;
import io.dataxosgi.engine.task.SharedSnapshot;
import io.dataxosgi.engine.task.TaskBudget;
import io.dataxosgi.engine.task.TaskPlan;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.Sealed;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.Writer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The unfinished tasks of a group, with all that another node needs to run them. It holds the job's secrets, and is
 * never stored.
 *
 * @param file as {@code JobFile} encodes it
 * @param finished the last checkpoints of tasks that an earlier run completed. No other checkpoint travels: the node
 *     that sealed it may come back and write on, and only a ledger can fence it off
 * @param columns by task
 */
record TaskGroupRequest(
        int format,
        String runId,
        String file,
        int content,
        Map<String, String> plugins,
        List<String> secrets,
        String workingDirectory,
        String jobId,
        String loadId,
        String signingKey,
        Guarantee guarantee,
        State snapshot,
        Writer.Delivery delivery,
        GroupPlan group,
        Map<Integer, Sealed> finished,
        Map<Integer, List<String>> columns) {
    /** Also that of the updates and answers that follow. */
    static final int FORMAT = 1;

    static TaskGroupRequest of(GroupPlan group, Map<String, String> plugins, Pipeline pipeline) {
        Environment environment = pipeline.job().environment();
        Map<Integer, Sealed> finished = new HashMap<>();
        Map<Integer, List<String>> columns = new HashMap<>();
        for (TaskPlan task : group.tasks()) {
            pipeline.checkpoints().last(task.id()).ifPresent(last -> finished.put(task.id(), last));
            columns.put(task.id(), pipeline.dirtyRows().store().columns(task.id()));
        }
        return new TaskGroupRequest(
                FORMAT,
                environment.runId(),
                pipeline.job().file().encode(),
                pipeline.job().content(),
                plugins,
                environment.log().secrets().all(),
                environment.workingDirectory().toString(),
                pipeline.load().jobId(),
                pipeline.load().id(),
                pipeline.load().signingKey(),
                pipeline.load().guarantee(),
                pipeline.snapshot().state(),
                pipeline.delivery(),
                group,
                finished,
                columns);
    }

    /** The reverse of {@link #of}, on a node whose other groups have so many channels. */
    Pipeline pipeline(Job job, RejectedRowStore rejected, int busyChannels) {
        return new Pipeline(
                job,
                new LoadInfo(jobId, loadId, signingKey, guarantee),
                delivery,
                SharedSnapshot.of(snapshot),
                new Checkpoints(finished, (task, last) -> {}),
                new DirtyRows(job, rejected, job.settings().errorLimit()),
                new TaskBudget(job.core(), busyChannels + group.channels()));
    }

    @Override
    public String toString() {
        return "task group " + group.id() + " of run " + runId;
    }
}
