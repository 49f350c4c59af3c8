package io.dataxosgi.api.job;

import io.dataxosgi.api.communication.RunState;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/** A run at one moment: queued, under way or ended. It holds no secret. */
@ProviderType
public interface RunStatus {
    /** How far a job, a task group or a task has come. */
    @ProviderType
    interface Figures {
        /** The number of a task group or task; -1 for the job. */
        int number();

        RunState state();

        /** Counts from 1. */
        int attempt();

        long recordsRead();

        long recordsWritten();

        long recordsDirty();

        /** From 0 to 1. */
        double progress();

        /** Over the last seconds. For a job that has ended it is the mean, and for a part that has, 0. */
        long recordsPerSecond();

        /** The {@code reader} or the {@code writer}, if the other side mostly waits for it. */
        Optional<String> bottleneck();

        /** Where a task group of a distributed job runs, or ran last. */
        Optional<String> node();

        /** The task groups of a job, or the tasks of a group. Of very many tasks, those at work come first. */
        List<Figures> parts();
    }

    /** How far the target of a stream is behind its source, as the counters of those names say. */
    record Lag(Duration time, long bytes, long retainedBytes) {}

    String id();

    /** The job's {@code job.setting.name}. */
    Optional<String> name();

    /** What the job's file is called. */
    String job();

    RunState state();

    /** Whether {@code job.setting.dryRun} kept it from moving rows. It is known once the run has ended. */
    boolean dryRun();

    Instant submitted();

    /** When it left the queue. */
    Optional<Instant> started();

    /** The time since the run left the queue, up to its end. */
    Duration elapsed();

    Figures figures();

    /** Present for a job that takes a source's changes. */
    Optional<Lag> lag();

    /** The bundle version of each plugin, by name. */
    Map<String, String> plugins();

    /** Why the run failed. It may quote rows. */
    Optional<String> error();

    Optional<Path> logFile();

    /** The JSON Lines files of its rejected rows: one once it has ended, and until then one for each task that has any. */
    List<Path> rejectedFiles();

    /**
     * The keys of {@link JobReport#toJson}, with the task groups and tasks.
     *
     * @param details whether to include what may quote rows, or name the files that hold them
     */
    String toJson(boolean details);
}
