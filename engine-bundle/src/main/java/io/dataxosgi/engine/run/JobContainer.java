package io.dataxosgi.engine.run;

import io.dataxosgi.engine.cluster.ClusterPlacement;
import io.dataxosgi.engine.cluster.NodeWorker;
import io.dataxosgi.engine.connector.Connectors;
import io.dataxosgi.engine.execution.Phases;
import io.dataxosgi.engine.execution.RunContext;
import io.dataxosgi.engine.job.Job;
import io.dataxosgi.engine.job.JobOpener;
import io.dataxosgi.engine.journal.JournalEntry.Phase;
import io.dataxosgi.engine.load.JobState;
import io.dataxosgi.engine.load.LoadJournal;
import io.dataxosgi.engine.task.Placement;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Takes a job through its life, on the job's own thread. Each entry of the job's content is one load. */
public final class JobContainer {
    private final RunContext run;
    private final Phases phases;
    private final Function<Job, Placement> placement;
    private final DirtyRowRetry retry;
    private final RunningLoads loads;

    public JobContainer(RunContext run, Function<Job, Placement> placement, DirtyRowRetry retry) {
        this.run = run;
        this.phases = run.phases();
        this.placement = placement;
        this.retry = retry;
        this.loads = new RunningLoads(run);
    }

    /** Runs the job file that the user has given. */
    public static void run(RunContext run, JobOpener opener, NodeWorker worker, DirtyRowRetry retry) {
        List<JobState> jobs = JobState.ofEach(run, opener);
        Function<Job, Placement> placement = ClusterPlacement.forMode(run, opener, worker);
        new JobContainer(run, placement, jobs.size() == 1 ? retry : DirtyRowRetry.NONE).loadAll(jobs, loads -> {
            run.phases().run("postHandle", opener::postHandle);
            run.phases().run("hooks", () -> opener.invokeHooks(loads.totals()));
        });
    }

    /** Loads each job in turn. A failure goes to the run's outcome, and the plugins are closed whatever happens. */
    public RunningLoads loadAll(List<JobState> jobs, Consumer<RunningLoads> afterPost) {
        try {
            for (JobState job : jobs) {
                load(loads.add(job));
            }
            if (!jobs.get(0).job().dryRun()) {
                loads.warnOfDirtyRows();
                afterPost.accept(loads);
            }
        } catch (Throwable e) {
            run.outcome().fail(e);
        } finally {
            phases.runRegardless("destroy", loads::destroy);
        }
        return loads;
    }

    /** A resumed load skips what it is past. The journal is written between phases, where nothing interrupts it. */
    private void load(RunningLoad load) {
        LoadJournal journal = load.journal();
        Connectors connectors = load.connectors;

        phases.run("recover", load.recovery::recover);
        phases.run("init", load::init);
        if (load.job.dryRun()) {
            phases.run("preCheck", connectors::preCheck);
            return;
        }
        if (journal.isResumed()) {
            load.reportResumption();
            phases.run("resume", connectors.writer()::resume);
        } else {
            journal.begin();
            phases.run("prepare", connectors::prepare);
            journal.planned(phases.call("split", connectors::split));
        }
        if (!journal.hasReached(Phase.COMMITTING)) {
            journal.committing(load.schedule(placement, retry));
        }
        load.endSnapshot();
        if (!journal.hasReached(Phase.COMMITTED)) {
            phases.runWhole("commit", load.protection()::commit);
            journal.reach(Phase.COMMITTED);
        }
        load.reportTables();
        if (!journal.hasReached(Phase.POSTED)) {
            load.protection().post(() -> phases.run("post", connectors::post), load.incremental::advanceWatermarks);
        }
        journal.reach(Phase.POSTED);
        phases.run("post", load.incremental::rememberFilledTables);
    }
}
