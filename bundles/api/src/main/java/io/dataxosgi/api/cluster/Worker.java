package io.dataxosgi.api.cluster;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.osgi.annotation.versioning.ProviderType;

/** An engine as a node of a cluster. */
@ProviderType
public interface Worker {
    /**
     * What a node is doing for distributed jobs, and what it can do.
     *
     * @param plugins the versions that new task groups can have, by name
     * @param drivers the jars of its plain JDBC drivers
     */
    record Standing(
            boolean draining, int groups, int channels, Map<String, List<String>> plugins, List<String> drivers) {}

    Standing standing();

    /**
     * Runs a task group until it has ended or is handed back. An interrupt does not stop it; its supervisor does.
     *
     * @throws JobException if this node cannot take it
     */
    void work(String order, Supervisor supervisor);

    /** Hands the task groups back as soon as that is safe, and takes no more; or takes them again. */
    void drain(boolean draining);

    /** Returns whether no task group is left, as soon as that is so or the time is up. */
    boolean awaitIdle(Duration patience) throws InterruptedException;

    /** Limits the rows per second of all task groups that start from now on, together. 0 is no limit. */
    void limit(long recordsPerSecond);
}
