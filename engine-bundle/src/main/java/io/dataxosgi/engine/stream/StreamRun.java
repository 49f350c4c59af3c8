package io.dataxosgi.engine.stream;

import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.api.job.MirrorOrder;
import io.dataxosgi.engine.execution.RunContext;
import io.dataxosgi.engine.job.Job;
import io.dataxosgi.engine.job.JobOpener;
import io.dataxosgi.engine.load.JobIdentity;
import io.dataxosgi.engine.load.JobState;
import io.dataxosgi.engine.rejected.RejectedRows;
import io.dataxosgi.engine.settings.ErrorLimit;
import io.dataxosgi.engine.settings.FaultSettings;
import io.dataxosgi.engine.task.DirtyRows;
import io.dataxosgi.engine.task.LoadInfo;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.TransientException;
import io.dataxosgi.spi.change.ChangeReader;
import io.dataxosgi.spi.change.SurveyException;
import io.dataxosgi.spi.change.TakenOverException;
import java.lang.System.Logger.Level;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** The run of a job whose reader sends changes. It opens one session after another, each from the position in the target. */
public final class StreamRun {
    /** A pause doubles with each failure, up to some seconds. */
    private static final int LONGEST_PAUSE = 4;

    /** A commit may hold one row, so a share of dirty rows is of at least so many until the run ends. */
    private static final int LEAST_SAMPLE = 1000;

    /** What the next survey is asked for, until a target has stored it. */
    record Demands(boolean restart, List<String> recopy, List<String> stale) {
        static final Demands NONE = new Demands(false, List.of(), List.of());
    }

    private final RunContext run;
    private final Upgrades upgrades;
    private final JobIdentity identity;
    private final MirrorOrder.Action action;
    private final boolean follows;
    private final StreamFigures figures;
    private final CommitPolicy policy = new CommitPolicy();
    private final RejectedRows rejected;
    private final DirtyRows dirtyRows;
    private final Set<String> notes = new HashSet<>();
    private final Runnable onFollowing;
    private Demands demands;
    private boolean hasConnected;
    private int failures;

    private StreamRun(RunContext run, JobOpener opener, JobState state, Runnable onFollowing) {
        Job job = state.job();
        MirrorOrder order = run.request().mirror().orElse(new MirrorOrder(MirrorOrder.Action.RUN, List.of()));
        this.run = run;
        this.upgrades = new Upgrades(run, opener);
        this.identity = state.identity();
        this.action = order.action();
        this.follows = !job.dryRun()
                && (action == MirrorOrder.Action.FOLLOW
                        || (action == MirrorOrder.Action.RUN && job.mode() == ChangeReader.Mode.FOLLOW));
        this.figures = new StreamFigures(run.status());
        this.rejected =
                new RejectedRows(run.folders().rejectedRows(), run.handle().id(), 0, !job.dryRun());
        this.dirtyRows = new DirtyRows(job, rejected, job.settings().errorLimit());
        this.onFollowing = onFollowing;
        this.demands = new Demands(run.request().restart(), order.recopy(), List.of());
        // A job that a server starts again has been right once, so its servers are only late.
        this.hasConnected = run.request().retries();
    }

    /** Whether a job file is one of these. */
    public static boolean isOne(RunContext run, JobOpener opener) {
        boolean streams = opener.jobs().get(0).mode() != ChangeReader.Mode.LOAD;
        if (!streams && run.request().mirror().isPresent()) {
            throw new JobException("this job is no mirror; give its reader \"mirror\": \"once\"");
        }
        return streams;
    }

    /** Tells {@code onFollowing} once a job that follows has a position in its target. */
    public static void run(RunContext run, JobOpener opener, Runnable onFollowing) {
        try (JobState state = new JobState(run, opener.jobs().get(0), "stream")) {
            if (!state.job().dryRun()) {
                state.journals().shared().lock();
            }
            StreamRun stream = new StreamRun(run, opener, state, onFollowing);
            try (Upgrades same = stream.upgrades) {
                stream.runSessions();
                stream.checkShareOfDirtyRows();
            } finally {
                stream.conclude();
            }
            if (!state.job().dryRun()) {
                run.phases().run("postHandle", opener::postHandle);
                run.phases().run("hooks", () -> opener.invokeHooks(run.status().totals()));
            }
        }
    }

    private void runSessions() {
        boolean done = false;
        for (int number = 1; !done; number++) {
            StreamSession session = new StreamSession(this, upgrades.job(), number);
            StreamSession.Ending ending;
            try (session) {
                ending = runSession(session);
            } catch (RuntimeException e) {
                recover(session, e);
                continue;
            }
            policy.widen();
            if (ending == StreamSession.Ending.STOPPED) {
                upgrades.upgrade();
            }
            done = session.job.dryRun()
                    || ending == StreamSession.Ending.CAUGHT_UP
                    || (ending == StreamSession.Ending.COPIED && !follows && action != MirrorOrder.Action.CUT_OVER);
        }
    }

    private StreamSession.Ending runSession(StreamSession session) {
        if (action == MirrorOrder.Action.DROP && !session.job.dryRun()) {
            run.phases().run("drop", session::drop);
            return StreamSession.Ending.CAUGHT_UP;
        }
        StreamSession.Ending ending = session.run(demands, this::supervise);
        if (ending == StreamSession.Ending.CAUGHT_UP
                && action == MirrorOrder.Action.CUT_OVER
                && !session.job.dryRun()) {
            if (session.pump().orElseThrow().written() > 0) {
                note("Waiting for a pass in which the source has no change");
                pause(1);
                return StreamSession.Ending.COPIED;
            }
            session.cutOver();
        }
        return ending;
    }

    private void supervise(Pump pump) {
        if (pump.hasCommitted()) {
            failures = 0;
        }
        publish(RunState.RUNNING, pump.underWay());
        if (follows && upgrades.isDue(pump)) {
            pump.stop();
        }
    }

    /** Returns if another session may get past a failure. */
    private void recover(StreamSession session, RuntimeException failure) {
        figures.disconnected();
        if (run.handle().isStopped() || session.job.dryRun() || failure instanceof TakenOverException) {
            throw failure;
        }
        if (failure instanceof SurveyException change) {
            run.log().tell(Level.INFO, String.valueOf(change.getMessage()));
            demands = new Demands(demands.restart(), demands.recopy(), change.stale());
        } else if (failure instanceof TransientException passing) {
            if (++failures > session.job.faults().retries()
                    && !upgrades.goBack(passing)
                    && !(follows && hasConnected)) {
                throw passing;
            }
            run.log().log(Level.DEBUG, "a session failed", passing);
            run.log().warn("trying again: " + passing.getMessage());
            pause(failures);
        } else if (!upgrades.goBack(failure)
                && !policy.narrow(session.pump().map(Pump::transactionsUnderWay).orElse(0L))) {
            throw failure;
        }
    }

    /** The lag goes on growing meanwhile. */
    private void pause(int inARow) {
        CountDownLatch cancelled = new CountDownLatch(1);
        publish(RunState.RUNNING, 0);
        try (Context.Registration wake = run.handle().cancellation().onCancel(cancelled::countDown, run.log())) {
            if (cancelled.await(
                    FaultSettings.pause(Math.min(inARow, LONGEST_PAUSE)).toMillis(), TimeUnit.MILLISECONDS)) {
                throw new CancellationException("the job was cancelled");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the job was cancelled");
        }
    }

    private void publish(RunState state, long underWay) {
        figures.publish(state, underWay, upgrades.job().core().reportInterval());
    }

    private void conclude() {
        if (upgrades.job().dryRun() || action == MirrorOrder.Action.DROP) {
            return;
        }
        publish(RunState.SUCCEEDED, 0);
        if (figures.committed().recordsDirty() > 0) {
            run.outcome().rejected(rejected.join(), rejected.reasons());
            run.log().warn(figures.committed().recordsDirty() + " rows were dirty and NOT written");
        }
        rejected.deleteParts(run.log());
    }

    /** The target has stored a survey, or a whole first copy. */
    void prepared() {
        demands = Demands.NONE;
        hasConnected = true;
        run.handle().tracker().rejectsInto(rejected.partsFolder());
        if (follows) {
            onFollowing.run();
        }
    }

    /** Fails if some further counts would be more than the job bears. */
    void checkErrorLimit(Map<Counter, Long> more) {
        if (more.getOrDefault(Counter.READ_DIRTY_RECORDS, 0L) + more.getOrDefault(Counter.WRITE_DIRTY_RECORDS, 0L)
                == 0) {
            return;
        }
        Map<Counter, Long> counters = new HashMap<>(figures.committed().counters());
        more.forEach((counter, count) -> counters.merge(counter, count, Long::sum));
        Communication totals = new Communication(run.status().address(), 1, RunState.RUNNING, counters, Map.of(), null);
        ErrorLimit limit = dirtyRows.limit();
        if (limit.records().isEmpty()
                && totals.recordsRead() < LEAST_SAMPLE
                && totals.recordsDirty() <= limit.fraction().orElse(0.0) * LEAST_SAMPLE) {
            return;
        }
        Optional<String> breach = limit.records().isPresent()
                ? limit.breachSoFar(totals)
                : limit.breachAtEnd(totals, ErrorLimit.Advice.REPEAT, warning -> {});
        if (breach.isPresent()) {
            throw dirtyRows.failure(breach.get());
        }
    }

    private void checkShareOfDirtyRows() {
        ErrorLimit limit = dirtyRows.limit();
        Optional<String> breach = limit.records().isPresent()
                ? Optional.empty()
                : limit.breachAtEnd(figures.committed(), ErrorLimit.Advice.STREAM_GOES_ON, warning -> {});
        if (breach.isPresent()) {
            throw dirtyRows.failure(breach.get());
        }
    }

    /** A job that follows has no summary to wait for. */
    synchronized void note(String line) {
        if (follows) {
            run.log().tell(Level.INFO, line);
        } else if (notes.add(line) || upgrades.job().dryRun()) {
            run.outcome().note(line);
        }
    }

    LoadInfo info() {
        return new LoadInfo(identity.ofJob(), run.handle().id(), "", Guarantee.RESUMABLE);
    }

    RunContext run() {
        return run;
    }

    JobIdentity identity() {
        return identity;
    }

    boolean follows() {
        return follows;
    }

    StreamFigures figures() {
        return figures;
    }

    CommitPolicy policy() {
        return policy;
    }

    DirtyRows dirtyRows() {
        return dirtyRows;
    }
}
