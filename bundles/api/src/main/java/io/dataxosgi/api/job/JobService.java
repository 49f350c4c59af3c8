package io.dataxosgi.api.job;

import io.dataxosgi.api.cluster.Node;
import io.dataxosgi.api.cluster.Worker;
import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.api.plugin.Deployment;
import io.dataxosgi.api.plugin.PluginInfo;
import io.dataxosgi.spi.JobException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.osgi.annotation.versioning.ProviderType;

/** The engine. A fault of a job never makes {@link #run}, {@link #check} or {@link #preview} throw: the run fails. */
@ProviderType
public interface JobService {
    /** The jobs of this engine alone. */
    record Load(int running, int queued) {}

    /**
     * Starts a job on threads of its own, as soon as the limit on running jobs allows. With the
     * {@linkplain JobRequest#withKey key} of a run that succeeded, it starts nothing and gives that run.
     *
     * @throws RefusedException if the queue is full; with a key, also if the job cannot be read, or the key is that of
     *     another job or of a run that is under way
     */
    JobRun run(JobRequest request);

    /**
     * Starts a job for a caller who will not wait. The job's file is read and checked offline before this returns. A
     * request that repeats a {@linkplain JobRequest#withKey key} starts nothing.
     *
     * @return the id of the run, new or earlier
     * @throws RefusedException if nothing was started
     */
    String submit(JobRequest request);

    /**
     * Starts a check of a job, which writes nothing and is not shown to reporters.
     *
     * @param offline whether to stop short of connecting and probing rights
     */
    JobRun check(JobRequest request, boolean offline);

    /**
     * Starts to compare a job's source with its target. It writes nothing, is not shown to reporters, and fails if the
     * two differ.
     */
    JobRun verify(JobRequest request);

    /** Verifies a job, changes the target's rows that differ, and verifies again. With {@code onlyPlan} it only counts those rows. */
    JobRun repair(JobRequest request, boolean onlyPlan);

    /** Starts reading a job's first rows for {@link JobListener#preview}. The writer is never started. */
    JobRun preview(JobRequest request, int rows);

    /**
     * Lists the runs of every process that shares the state folder, newest first.
     *
     * @param before the id with which the previous page ended
     */
    List<RunStatus> runs(Set<RunState> states, Optional<String> before, int limit);

    /** Finds a run of any process that shares the state folder. */
    Optional<RunStatus> status(String id);

    /** Gives a run's {@link #status} as soon as it has ended, or else once the time is up. */
    Optional<RunStatus> await(String id, Duration patience) throws InterruptedException;

    /** Asks a run of any process that shares the state folder to stop. One that has ended is left as it is. */
    void cancel(String id, String reason);

    Load load();

    /**
     * Lists the nodes of the cluster.
     *
     * @throws JobException if this engine is in none
     */
    List<Node> nodes();

    Worker worker();

    /** Starts to show or change a job's watermarks. The report's notes list them as they then are. */
    JobRun watermarks(JobRequest request, WatermarkEdit edit);

    /**
     * Writes the job file for a copy. It looks at both sides, and changes nothing.
     *
     * @throws JobException if there can be no such job
     */
    String copyJob(CopyRequest request);

    /** Lists the plugins by name. */
    List<PluginInfo> plugins();

    /** Lists the jars of the deploy folder that are not in service. */
    List<Deployment.Refusal> refusedJars();

    /**
     * Writes a job file to fill in.
     *
     * @throws JobException if there is no such reader or writer
     */
    String template(String reader, String writer);
}
