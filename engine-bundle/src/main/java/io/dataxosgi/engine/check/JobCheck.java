package io.dataxosgi.engine.check;

import io.dataxosgi.engine.cluster.ClusterPlacement;
import io.dataxosgi.engine.cluster.NodeWorker;
import io.dataxosgi.engine.execution.RunContext;
import io.dataxosgi.engine.job.Job;
import io.dataxosgi.engine.job.JobOpener;
import io.dataxosgi.engine.load.JobState;
import io.dataxosgi.engine.run.DirtyRowRetry;
import io.dataxosgi.engine.run.JobContainer;
import io.dataxosgi.engine.stream.StreamRun;
import io.dataxosgi.engine.task.Placement;
import io.dataxosgi.spi.JobException;
import java.util.List;
import java.util.function.Function;

/** Finds what would stop a job, and changes nothing. */
public final class JobCheck {
    private JobCheck() {}

    /** Takes each entry of the content as far as a dry run, whatever became of the others. */
    public static void run(RunContext run, NodeWorker worker) {
        JobOpener opener = JobOpener.open(run);
        opener.refusals().forEach(refusal -> run.outcome().fail(new JobException(refusal)));
        if (StreamRun.isOne(run, opener)) {
            StreamRun.run(run, opener, () -> {});
            return;
        }
        List<JobState> jobs = JobState.ofEach(run, opener);
        Function<Job, Placement> placement = ClusterPlacement.forMode(run, opener, worker);
        jobs.forEach(job -> new JobContainer(run, placement, DirtyRowRetry.NONE).loadAll(List.of(job), loads -> {}));
    }
}
