package io.dataxosgi.engine.cluster;

import io.dataxosgi.api.cluster.Node;
import io.dataxosgi.api.cluster.Scheduler;
import io.dataxosgi.api.cluster.Worker;
import io.dataxosgi.api.communication.Communicator;
import io.dataxosgi.api.communication.Reporter;
import io.dataxosgi.engine.execution.RunContext;
import io.dataxosgi.engine.history.RunTracker;
import io.dataxosgi.engine.job.Job;
import io.dataxosgi.engine.job.JobOpener;
import io.dataxosgi.engine.log.RunLog;
import io.dataxosgi.engine.store.StoredJson;
import io.dataxosgi.engine.task.GroupPlan;
import io.dataxosgi.engine.task.Pipeline;
import io.dataxosgi.engine.task.Placement;
import io.dataxosgi.engine.task.TaskGroup;
import io.dataxosgi.spi.JobException;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Spreads the task groups of one transfer over the nodes of a cluster. It runs on the submitting node. */
public final class ClusterPlacement implements Placement {
    private final Scheduler scheduler;
    private final NodeWorker worker;
    private final NodeRequirements requirements;
    private final RunLog log;
    private final RunTracker tracker;

    private final List<RemoteTaskGroup> groups = new ArrayList<>();
    private final Set<String> excluded = new HashSet<>();
    /** Channels that were sent to a node, which does not count them yet. */
    private final Map<RemoteTaskGroup, ChosenNode> inTransit = new ConcurrentHashMap<>();

    private Optional<String> confinement;
    private List<Node> firstCandidates;

    /**
     * A node that is chosen for a group.
     *
     * @param node empty for this one, where the job's own plugins are always at hand
     * @param movable false if no other node can have the group
     */
    record ChosenNode(Optional<Node> node, String address, String id, boolean movable) {
        static final ChosenNode LAST_RESORT = new ChosenNode(Optional.empty(), "this node", "", false);

        static ChosenNode on(Node node) {
            return new ChosenNode(Optional.of(node).filter(other -> !other.local()), node.address(), node.id(), true);
        }
    }

    /** Places each job as the run's mode says: on a cluster if a scheduler serves that, or else here. */
    public static Function<Job, Placement> forMode(RunContext run, JobOpener opener, NodeWorker worker) {
        Optional<Scheduler> scheduler = run.leases().scheduler(run.request().mode());
        if (scheduler.isEmpty()) {
            return job -> Placement.HERE;
        }
        // A node that is out of its cluster must say so before the target is touched.
        run.phases().call("validate", scheduler.get()::nodes);
        return job -> new ClusterPlacement(run, scheduler.get(), worker, job, opener.paths());
    }

    /** Finds out which nodes can take part. */
    private ClusterPlacement(RunContext run, Scheduler scheduler, NodeWorker worker, Job job, Set<Path> paths) {
        this.tracker = run.handle().tracker();
        this.scheduler = scheduler;
        this.worker = worker;
        this.requirements =
                new NodeRequirements(run.leases().pluginVersions(), run.leases().driverJars(), paths);
        this.log = job.log();
        this.confinement = requirements.privatePath(job).map(NodeRequirements::advice);
        this.firstCandidates = confinement.isPresent() ? List.of() : candidates();
    }

    @Override
    public void confine(String reason) {
        confinement = confinement.or(() -> Optional.of(reason));
        firstCandidates = List.of();
    }

    @Override
    public int nodes() {
        return Math.max(1, firstCandidates.size());
    }

    @Override
    public List<TaskGroup> place(
            List<GroupPlan> plans, Pipeline pipeline, Communicator communicator, Reporter upstream) {
        List<ChosenNode> chosen = firstCandidates.isEmpty()
                ? Collections.nCopies(plans.size(), ChosenNode.LAST_RESORT)
                : scheduler.spread(plans.stream().map(GroupPlan::channels).toList(), firstCandidates).stream()
                        .map(ChosenNode::on)
                        .toList();
        Map<String, Integer> channels = new TreeMap<>();
        for (int i = 0; i < plans.size(); i++) {
            GroupPlan plan = plans.get(i);
            groups.add(new RemoteTaskGroup(this, plan, chosen.get(i), pipeline, communicator, upstream));
            channels.merge(chosen.get(i).address(), plan.channels(), Integer::sum);
        }
        StringJoiner spread = new StringJoiner(", ", "channels: ", "");
        channels.forEach((node, count) -> spread.add(count + " on " + node));
        log.tell(
                Level.INFO,
                confinement
                        .map(reason -> "all tasks run on this node, as " + reason)
                        .orElse(spread.toString()));
        return List.copyOf(groups);
    }

    /** Chooses again for a group, among the nodes that it has not left. */
    synchronized ChosenNode chooseAgain(RemoteTaskGroup group, Set<String> left) {
        List<Node> candidates;
        try {
            candidates = candidates().stream()
                    .filter(node -> !left.contains(node.id()))
                    .toList();
        } catch (JobException e) {
            log.warn("no other node can be asked: " + e.getMessage());
            return ChosenNode.LAST_RESORT;
        }
        if (candidates.isEmpty()) {
            return ChosenNode.LAST_RESORT;
        }
        ChosenNode chosen = ChosenNode.on(
                scheduler.spread(List.of(group.channelsInUse()), candidates).get(0));
        inTransit.put(group, chosen);
        return chosen;
    }

    void arrived(RemoteTaskGroup group) {
        inTransit.remove(group);
    }

    private List<Node> candidates() {
        Map<RemoteTaskGroup, ChosenNode> uncounted = Map.copyOf(inTransit);
        List<Node> candidates = new ArrayList<>();
        for (Node node : scheduler.nodes()) {
            node.standing()
                    .filter(standing -> !standing.draining() && hasPlugins(node, standing))
                    .ifPresent(standing -> {
                        int coming = uncounted.entrySet().stream()
                                .filter(group -> group.getValue().id().equals(node.id()))
                                .mapToInt(group -> group.getKey().channelsInUse())
                                .sum();
                        candidates.add(busier(node, standing, coming));
                    });
            // Later, the warning of the loss says as much.
            if (node.standing().isEmpty() && groups.isEmpty()) {
                exclude(node, node.id().isEmpty() ? "it is not in the cluster" : "it does not answer");
            }
        }
        return candidates;
    }

    private static Node busier(Node node, Worker.Standing now, int channels) {
        Worker.Standing soon =
                new Worker.Standing(false, now.groups(), now.channels() + channels, now.plugins(), now.drivers());
        return new Node(node.id(), node.address(), node.local(), node.capacity(), Optional.of(soon));
    }

    /** This node holds the job's plugins, even if it has replaced them for new jobs. */
    private boolean hasPlugins(Node node, Worker.Standing standing) {
        List<String> lacking = node.local() ? List.of() : requirements.lackedBy(standing);
        if (!lacking.isEmpty()) {
            exclude(
                    node,
                    "it lacks " + String.join(" and ", lacking) + "; give its deploy/ the same jars as this node's");
        }
        return lacking.isEmpty();
    }

    private void exclude(Node node, String reason) {
        if (excluded.add(node.address())) {
            log.warn(node.address() + " gets no share of the job: " + reason);
        }
    }

    /** The job's speed limits are shared out by channel, among the channels that still have a task. */
    double rateShare(RemoteTaskGroup group) {
        int all = groups.stream()
                .filter(other -> other.stage() == group.stage())
                .mapToInt(RemoteTaskGroup::channelsInUse)
                .sum();
        return Math.min(1, (double) Math.max(1, group.channelsInUse()) / Math.max(1, all));
    }

    /** Runs the tasks on the chosen node, until they have ended or the node gives them back. */
    void run(RemoteTaskGroup group, GroupPlan plan, ChosenNode chosen, Pipeline pipeline, Communicator communicator) {
        tracker.assigned(plan.id(), chosen.address());
        if (chosen.node().isPresent()) {
            try (UpdateReceiver receiver = new UpdateReceiver(pipeline, chosen.address(), group)) {
                scheduler.run(
                        chosen.node().get(),
                        StoredJson.encode(TaskGroupRequest.of(plan, requirements.plugins(), pipeline)),
                        receiver);
            }
            return;
        }
        worker.run(
                new WorkerTaskGroup(plan, pipeline, worker.throttle(), communicator, progress -> {
                    group.accept(progress);
                    return group.answer();
                }),
                chosen.movable());
    }
}
