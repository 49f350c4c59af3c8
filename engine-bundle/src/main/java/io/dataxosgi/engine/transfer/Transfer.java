package io.dataxosgi.engine.transfer;

import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.engine.execution.RunContext;
import io.dataxosgi.engine.execution.StatusFeed;
import io.dataxosgi.engine.job.Job;
import io.dataxosgi.engine.load.LoadJournal;
import io.dataxosgi.engine.plugin.Cancellation;
import io.dataxosgi.engine.plugin.Failures;
import io.dataxosgi.engine.settings.ErrorLimit;
import io.dataxosgi.engine.settings.ErrorLimit.Advice;
import io.dataxosgi.engine.task.GroupPlan;
import io.dataxosgi.engine.task.LiveThreads;
import io.dataxosgi.engine.task.Pipeline;
import io.dataxosgi.engine.task.Placement;
import io.dataxosgi.engine.task.Signal;
import io.dataxosgi.engine.task.TaskGroup;
import io.dataxosgi.engine.task.TaskGroupContainer;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Sealed;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The schedule phase: runs the task groups, follows their reports, and stops them all at the first failure. */
public final class Transfer {
    private final ErrorLimit errorLimit;
    private final List<GroupPlan> plans;
    private final StatusFeed status;
    private final Cancellation cancellation;
    private final Pipeline pipeline;
    private final int channels;
    private final Signal signal = new Signal();
    private final List<TaskGroup> groups = new ArrayList<>();
    private final Set<Integer> groupIds = new HashSet<>();

    private volatile @Nullable String groupError;
    private volatile @Nullable Throwable crash;
    private final LiveThreads threads = new LiveThreads(signal, cause -> crash = cause);

    public Transfer(RunContext run, Pipeline pipeline, TransferPlan plan, Cancellation cancellation) {
        this.pipeline = pipeline;
        this.errorLimit = pipeline.dirtyRows().limit();
        this.plans = plan.groups();
        this.channels = plan.channels();
        this.status = run.status();
        this.cancellation = cancellation;
    }

    /** Moves rows that no target takes, in this process, and counts them from nothing. */
    public static void inspect(Job job, LoadJournal journal, TransferPlan plan, Cancellation cancellation) {
        RunContext run = journal.state().run();
        run.status().startOver();
        Pipeline pipeline = plan.pipeline(job, journal, journal.newDirtyRows(), (task, last) -> {});
        new Transfer(run, pipeline, plan, cancellation).run(Placement.HERE, totals -> {});
        Optional<String> breach = journal.errorLimit().breachAtEnd(run.status().totals(), Advice.REPEAT, warning -> {});
        if (breach.isPresent()) {
            throw pipeline.dirtyRows().failure(breach.get());
        }
    }

    /**
     * Returns the last checkpoint of each task, in the order of the splits. If all tasks succeed, their dirty rows are
     * the caller's to judge.
     */
    public List<Sealed> run(Placement placement, Consumer<Communication> progress) {
        announce();
        List<GroupPlan> numbered = new ArrayList<>();
        for (GroupPlan plan : plans) {
            int id = status.newGroup().group();
            groupIds.add(id);
            numbered.add(new GroupPlan(id, plan.stage(), plan.channels(), plan.tasks()));
        }
        groups.addAll(placement.place(numbered, pipeline, status.communicator(), this::accept));
        try (Context.Registration wake =
                cancellation.onCancel(signal::raise, pipeline.job().log())) {
            supervise(progress);
        }
        conclude();
        Map<Integer, Sealed> sealed = new TreeMap<>();
        groups.forEach(group -> sealed.putAll(group.sealed()));
        return List.copyOf(sealed.values());
    }

    /** The last status of each task, as far as the communicator shows them. */
    public List<Communication> tasks() {
        return status.totals().parts().stream()
                .filter(group -> groupIds.contains(group.address().group()))
                .flatMap(group -> group.parts().stream())
                .toList();
    }

    private void announce() {
        Job job = pipeline.job();
        status.transferStarted(job.core().reportInterval());
        if (job.dryRun()) {
            return;
        }
        int tasks = plans.stream().mapToInt(plan -> plan.tasks().size()).sum();
        String route = job.reader().name() + " to " + job.writer().name();
        String size = tasks
                + (tasks == 1 ? " task on " : " tasks on ")
                + channels
                + (channels == 1 ? " channel" : " channels");
        String zone = job.namedZone().map(id -> ", time zone " + id).orElse("");
        job.log().tell(Level.INFO, route + ": " + size + zone);
    }

    /** Returns only once every group has ended, whatever happens to this thread meanwhile. */
    private void supervise(Consumer<Communication> progress) {
        int started = 0;
        long nextReport = System.nanoTime();
        do {
            try {
                // Asked first, so that the failure of a stage that has ended cancels the next before it starts.
                boolean idle = threads.haveEnded();
                Communication totals = status.totals();
                if (cancellation.isCancelled()
                        || groupError != null
                        || errorLimit.breachSoFar(totals).isPresent()) {
                    cancelGroups();
                } else if (System.nanoTime() - nextReport >= 0) {
                    nextReport = System.nanoTime() + TaskGroupContainer.REPORT_NANOS;
                    progress.accept(totals);
                    status.publish(totals.withState(RunState.RUNNING, null));
                }
                int stage = started < plans.size() ? plans.get(started).stage() : 0;
                while (idle
                        && crash == null
                        && started < plans.size()
                        && plans.get(started).stage() == stage) {
                    threads.start(status.address().run() + "-group-" + started, groups.get(started++)::run);
                }
            } catch (Throwable e) {
                crash = e;
            }
            if (crash != null) {
                cancelGroups();
            }
            if (!threads.haveEnded()) {
                signal.await(System.nanoTime() + TaskGroupContainer.REPORT_NANOS);
            }
        } while (!threads.haveEnded() || (started < groups.size() && crash == null));
    }

    /** By index, as even an iterator may be too much when memory has run out. */
    private void cancelGroups() {
        for (int i = 0; i < groups.size(); i++) {
            groups.get(i).cancel();
        }
    }

    private synchronized void accept(Communication group) {
        status.accept(group);
        if (groupError == null) {
            groupError = group.error();
        }
        signal.raise();
    }

    private void conclude() {
        Communication totals = status.totals();
        Throwable unexpected = crash;
        if (groupError != null) {
            throw new JobException(groupError);
        }
        if (unexpected != null) {
            throw new JobException(Failures.describe(unexpected), unexpected);
        }
        if (cancellation.isCancelled()) {
            throw new CancellationException();
        }
        if (totals.state() != RunState.SUCCEEDED) {
            Optional<String> breach = errorLimit.breachSoFar(totals);
            if (breach.isPresent()) {
                throw pipeline.dirtyRows().failure(breach.get());
            }
            throw new JobException(
                    "the tasks ended, but " + status.communicator().getClass().getName() + " reports them as "
                            + totals.state() + "; this is a fault of that communicator");
        }
        checkBalance(totals);
    }

    /** Fails unless every row that was read is accounted for. */
    private static void checkBalance(Communication totals) {
        if (totals.recordsRead() != totals.recordsWritten() + totals.recordsDirty() + totals.recordsFiltered()) {
            throw new JobException("the counts do not add up: " + totals.recordsRead() + " rows were read, but "
                    + totals.recordsWritten() + " written, " + totals.recordsDirty() + " dirty and "
                    + totals.recordsFiltered() + " filtered; this is a fault of a plugin or communicator, so check the"
                    + " target");
        }
    }
}
