package io.dataxosgi.engine.cluster;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.Communicator;
import io.dataxosgi.api.communication.Reporter;
import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.engine.plugin.Failures;
import io.dataxosgi.engine.task.GroupPlan;
import io.dataxosgi.engine.task.Pipeline;
import io.dataxosgi.engine.task.TaskGroup;
import io.dataxosgi.engine.task.TaskPlan;
import io.dataxosgi.spi.JobException;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows one task group from the submitting node, and moves what is left of it when its node is lost or drained. */
final class RemoteTaskGroup extends TaskGroup {
    /** A task that brings down whichever node runs it must not go round for ever. */
    private static final int MOST_LOSSES = 10;

    private final ClusterPlacement placement;
    private final ClusterPlacement.ChosenNode firstNode;
    private final Communicator communicator;
    private final Map<Integer, Communication> latest = new HashMap<>();
    private volatile boolean cancelled;
    private volatile boolean needsDisk;
    private volatile @Nullable String error;

    RemoteTaskGroup(
            ClusterPlacement placement,
            GroupPlan plan,
            ClusterPlacement.ChosenNode firstNode,
            Pipeline pipeline,
            Communicator communicator,
            Reporter upstream) {
        super(plan, pipeline, communicator, upstream);
        this.placement = placement;
        this.firstNode = firstNode;
        this.communicator = communicator;
        plan.tasks().forEach(task -> note(task.waitingIn(address)));
    }

    @Override
    public void run() {
        report(false);
        Set<String> left = new HashSet<>();
        ClusterPlacement.ChosenNode chosen = firstNode;
        int losses = 0;
        while (!isOver()) {
            Optional<String> loss = runOn(chosen);
            if (isOver()) {
                break;
            }
            String what = chosen.address()
                    + loss.map(cause -> " was lost (" + cause + ")")
                            .orElse(needsDisk ? " lacks the job's files" : " is drained");
            losses += loss.isPresent() ? 1 : 0;
            refusalToMove(losses).ifPresent(reason -> fail(new JobException(what + ", and " + reason)));
            if (error == null) {
                left.add(chosen.id());
                chosen = needsDisk ? ClusterPlacement.ChosenNode.LAST_RESORT : placement.chooseAgain(this, left);
                log.warn(what + "; task group " + plan.id() + " moves to " + chosen.address());
            }
        }
        report(true);
    }

    /** Returns why the node was lost, if it was. */
    private Optional<String> runOn(ClusterPlacement.ChosenNode chosen) {
        try {
            placement.run(this, remainder(), chosen, pipeline, communicator);
            return Optional.empty();
        } catch (JobException e) {
            log.log(Level.DEBUG, "task group " + plan.id() + " on " + chosen.address(), e);
            return Optional.of(String.valueOf(e.getMessage()));
        } finally {
            placement.arrived(this);
        }
    }

    /** An attempt that was admitted keeps its number for good, as its node may yet come back. */
    private synchronized GroupPlan remainder() {
        List<TaskPlan> tasks = new ArrayList<>();
        for (TaskPlan task : plan.tasks()) {
            if (!sealed.containsKey(task.id())) {
                Communication last = requireNonNull(latest.get(task.id()));
                TaskPlan next = task.from(last.attempt() + (last.state() == RunState.WAITING ? 0 : 1));
                note(next.waitingIn(address));
                tasks.add(next);
            }
        }
        return new GroupPlan(plan.id(), plan.stage(), channelsInUse(), tasks);
    }

    private synchronized Optional<String> refusalToMove(int losses) {
        if (losses > MOST_LOSSES) {
            return Optional.of(
                    "task group " + plan.id() + " has now lost " + losses + " nodes; see their logs for the cause");
        }
        return latest.values().stream()
                .filter(task -> task.state() == RunState.RUNNING && !pipeline.isRepeatable())
                .findFirst()
                .map(
                        task -> "task " + task.address().task() + " cannot start again on another node, as "
                                + pipeline.job().writer().name()
                                + " would write its rows twice. The rows that were committed stay in the"
                                + " target; to have tasks moved, set job.setting.guarantee to resumable or atomic, or use a writeMode that updates by key");
    }

    synchronized void accept(GroupProgress progress) {
        placement.arrived(this);
        progress.tasks().forEach(this::note);
        progress.sealed().forEach((task, last) -> {
            if (pipeline.load().isGuaranteed()) {
                pipeline.checkpoints().record(task, last);
            }
            sealed.put(task, last);
        });
        needsDisk |= progress.needsDisk();
        if (error == null) {
            error = progress.error();
        }
        // Merging takes a look at every task, which for each one that starts would be quadratic.
        if (!progress.admission()) {
            report(false);
        }
    }

    GroupProgress.Answer answer() {
        return new GroupProgress.Answer(TaskGroupRequest.FORMAT, cancelled || error != null, placement.rateShare(this));
    }

    synchronized void fail(Throwable cause) {
        if (error == null) {
            log.log(Level.ERROR, "task group " + plan.id() + " failed", cause);
            error = log.secrets().mask(Failures.describe(cause));
        }
    }

    int stage() {
        return plan.stage();
    }

    int channelsInUse() {
        return Math.min(plan.channels(), plan.tasks().size() - sealed.size());
    }

    private boolean isOver() {
        return cancelled || error != null || channelsInUse() == 0;
    }

    private void note(Communication task) {
        latest.put(task.address().task(), task);
        collector.accept(task);
    }

    /** As in one process, the state is final only in the last report. */
    private synchronized void report(boolean last) {
        RunState state = error != null ? RunState.FAILED : channelsInUse() == 0 ? RunState.SUCCEEDED : RunState.KILLED;
        reporter.report(collector.collect().withState(last ? state : RunState.RUNNING, error));
    }

    /** The node learns of it in the answer to its next report. */
    @Override
    public void cancel() {
        cancelled = true;
    }
}
