package io.dataxosgi.api.cluster;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A service that takes task groups to the nodes of a cluster. A job takes the highest-ranked one whose {@code
 * datax.mode} property holds its execution mode; with none, it runs in its own process. The texts that it carries are
 * the engines' own, and hold the job's secrets.
 */
@ConsumerType
public interface Scheduler {
    /** The mode in which a job runs on a cluster. */
    String DISTRIBUTE = "distribute";

    /**
     * Asks every node how it stands, this one included.
     *
     * @throws JobException if this node is not in a cluster
     */
    List<Node> nodes();

    /**
     * Chooses a node for each task group.
     *
     * @param channels of each group
     * @param candidates at least one
     */
    List<Node> spread(List<Integer> channels, List<Node> candidates);

    /**
     * Has another node's {@link Worker} work on an order, at most once, and returns when that has returned.
     *
     * @throws JobException if the node refuses, or is lost. A lost node may still be at work
     */
    void run(Node node, String order, Supervisor supervisor);
}
