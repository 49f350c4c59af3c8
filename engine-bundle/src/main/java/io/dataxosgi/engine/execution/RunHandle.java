package io.dataxosgi.engine.execution;

import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.api.job.JobReport;
import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.api.job.JobRun;
import io.dataxosgi.api.job.RunStatus;
import io.dataxosgi.engine.history.RunTracker;
import io.dataxosgi.engine.jobfile.JobFile;
import io.dataxosgi.engine.plugin.Cancellation;
import io.dataxosgi.spi.TransientException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A started job, as its caller holds it. */
public final class RunHandle implements JobRun {
    /** Why a run was stopped from outside, and the state in which it therefore ends. */
    record Stop(RunState state, String reason) {}

    private final String id;
    private final JobRequest request;
    private final Purpose purpose;
    private final Consumer<RunContext> action;
    private final Consumer<RunHandle> onStop;
    private final RunTracker tracker;
    private final Cancellation cancellation = new Cancellation();
    private final AtomicReference<@Nullable Stop> stop = new AtomicReference<>();
    private final CompletableFuture<JobReport> report = new CompletableFuture<>();

    /**
     * Starts nothing.
     *
     * @param action does what the user has asked for, on the run's own thread
     * @param onStop is told when the run is stopped from outside, which a queued one would not notice
     */
    public RunHandle(
            String id, JobRequest request, Purpose purpose, Consumer<RunContext> action, Consumer<RunHandle> onStop) {
        this.id = id;
        this.request = request;
        this.purpose = purpose;
        this.action = action;
        this.onStop = onStop;
        this.tracker = new RunTracker(id, JobFile.nameOf(request));
    }

    /** The answer to a request whose key has succeeded before: that run, from the history, with no work of its own. */
    public static JobRun repeating(RunStatus earlier, JobRequest request) {
        RunHandle run = new RunHandle(earlier.id(), request, Purpose.RUN, context -> {}, stopped -> {});
        run.complete(Report.repeating(earlier));
        return run;
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public CompletionStage<JobReport> completion() {
        return report.minimalCompletionStage();
    }

    @Override
    public void cancel(String reason) {
        stop(RunState.KILLED, reason);
    }

    /** Stops a run that cannot go on. Nobody asked for that, so it ends as failed. */
    public void abort(String reason) {
        stop(RunState.FAILED, reason);
    }

    private void stop(RunState state, String reason) {
        stop.compareAndSet(null, new Stop(state, reason));
        cancellation.cancel();
        onStop.accept(this);
    }

    public void complete(JobReport result) {
        report.complete(result);
    }

    /** Returns once the run has ended, or the time is up. */
    public void await(Duration patience) throws InterruptedException {
        try {
            report.get(patience.toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException | ExecutionException e) {
            // The caller looks at the run's status either way.
        }
    }

    public RunTracker tracker() {
        return tracker;
    }

    /** The characters of the job's text, which the run holds while it is queued. */
    public int size() {
        return request.text().map(String::length).orElse(0);
    }

    Consumer<RunContext> action() {
        return action;
    }

    public JobRequest request() {
        return request;
    }

    public Purpose purpose() {
        return purpose;
    }

    public boolean isStopped() {
        return stop.get() != null;
    }

    /** Whether it was stopped because a service went away, as they all do when a server stops. */
    public boolean wasWithdrawn() {
        return stopped().filter(why -> why.state() == RunState.FAILED).isPresent();
    }

    /** Whether a failure says nothing about the job itself, so that the next run may not meet it. */
    public boolean isTransient(RuntimeException failure) {
        return failure instanceof TransientException || isStopped();
    }

    public Cancellation cancellation() {
        return cancellation;
    }

    Optional<Stop> stopped() {
        return Optional.ofNullable(stop.get());
    }
}
