package io.dataxosgi.engine;

import io.dataxosgi.api.cluster.Node;
import io.dataxosgi.api.cluster.Scheduler;
import io.dataxosgi.api.cluster.Worker;
import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.api.job.CopyRequest;
import io.dataxosgi.api.job.JobListener;
import io.dataxosgi.api.job.JobReport;
import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.api.job.JobRun;
import io.dataxosgi.api.job.JobService;
import io.dataxosgi.api.job.RefusedException;
import io.dataxosgi.api.job.RunStatus;
import io.dataxosgi.api.job.WatermarkEdit;
import io.dataxosgi.api.plugin.Deployment;
import io.dataxosgi.api.plugin.PluginInfo;
import io.dataxosgi.engine.check.JobCheck;
import io.dataxosgi.engine.cluster.NodeWorker;
import io.dataxosgi.engine.copy.CopyJob;
import io.dataxosgi.engine.execution.Folders;
import io.dataxosgi.engine.execution.Purpose;
import io.dataxosgi.engine.execution.RunContext;
import io.dataxosgi.engine.execution.RunHandle;
import io.dataxosgi.engine.history.RunHistory;
import io.dataxosgi.engine.history.RunIds;
import io.dataxosgi.engine.job.JobOpener;
import io.dataxosgi.engine.jobfile.JobFile;
import io.dataxosgi.engine.plugin.Threads;
import io.dataxosgi.engine.preview.Preview;
import io.dataxosgi.engine.registry.Catalog;
import io.dataxosgi.engine.registry.Leases;
import io.dataxosgi.engine.registry.Services;
import io.dataxosgi.engine.replay.Replay;
import io.dataxosgi.engine.run.JobContainer;
import io.dataxosgi.engine.settings.CoreSettings;
import io.dataxosgi.engine.stream.StreamRun;
import io.dataxosgi.engine.template.JobTemplate;
import io.dataxosgi.engine.verify.Verification;
import io.dataxosgi.engine.watermarks.WatermarkEditor;
import io.dataxosgi.spi.JobException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes jobs in, starts each on a thread of its own when its turn comes, and keeps track of them. */
public class Engine implements JobService, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Engine.class);
    private static final Duration SHUTDOWN_WAIT = Duration.ofSeconds(30);
    private static final long LOOK_MILLIS = 100;

    private final Catalog catalog;
    private final Folders folders;
    private final RunHistory history;
    private final NodeWorker worker;
    private final RunIds ids = new RunIds();
    private final RunQueue queue = new RunQueue(this::launch);
    private final Map<String, RunHandle> unfinished = new ConcurrentHashMap<>();
    private final Optional<FollowingJobs> following;
    private volatile boolean closed;

    public Engine(Services services, Folders folders) {
        this(services, folders, false);
    }

    Engine(Services services, Folders folders, boolean server) {
        this.following = server ? Optional.of(new FollowingJobs(folders)) : Optional.empty();
        this.catalog = new Catalog(services);
        this.folders = folders;
        this.worker = new NodeWorker(catalog, folders.pluginState());
        this.history = new RunHistory(folders.history(), folders::logFile, this::cancelOwn);
    }

    public final void limit(EngineLimits limits) {
        queue.limit(limits);
    }

    final EngineLimits limits() {
        return queue.limits();
    }

    @Override
    public JobRun run(JobRequest request) {
        if (request.key().isEmpty()) {
            return queueNew(request);
        }
        JobRequest loaded = withText(request).withRetry();
        return once(loaded, earlier -> repeat(earlier, loaded), () -> queueNew(loaded));
    }

    private JobRun queueNew(JobRequest request) {
        RunHandle run = enqueue(newRun(request));
        if (run.tracker().isQueued()) {
            request.listener().log(Level.INFO, "Run " + run.id() + " is queued until another job ends.");
        }
        return run;
    }

    private static JobRun repeat(RunStatus earlier, JobRequest request) {
        if (earlier.state() != RunState.SUCCEEDED) {
            throw new RefusedException(
                    RefusedException.Reason.KEY_REUSED,
                    List.of("run " + earlier.id() + " has this idempotency key and is still under way;"
                            + " repeat the command when it has ended"));
        }
        return RunHandle.repeating(earlier, request);
    }

    @Override
    public String submit(JobRequest request) {
        JobRequest loaded = withText(request);
        // A repeat is answered even if the job would no longer pass.
        return history.earlierRun(loaded).map(RunStatus::id).orElseGet(() -> {
            RunHandle check =
                    start(loaded.withListener(new JobListener() {}), Purpose.SUBMISSION_CHECK, JobOpener::checkFile);
            List<String> errors =
                    check.completion().toCompletableFuture().join().errors();
            if (!errors.isEmpty()) {
                throw new RefusedException(RefusedException.Reason.INVALID, errors);
            }
            return once(loaded, RunStatus::id, () -> {
                RunHandle run = newRun(loaded);
                run.tracker().named(check.tracker().name());
                return enqueue(run).id();
            });
        });
    }

    private JobRequest withText(JobRequest request) {
        try {
            return request.withText(JobFile.textOf(request, folders.siteSettings(), CoreSettings::urlTimeout));
        } catch (JobException e) {
            throw new RefusedException(RefusedException.Reason.INVALID, List.of(String.valueOf(e.getMessage())));
        }
    }

    private synchronized <T> T once(JobRequest request, Function<RunStatus, T> repeat, Supplier<T> begin) {
        return history.holdingKey(
                request, () -> history.earlierRun(request).map(repeat).orElseGet(begin));
    }

    @Override
    public JobRun check(JobRequest request, boolean offline) {
        return offline
                ? start(request, Purpose.OFFLINE_CHECK, JobOpener::checkFile)
                : start(request, Purpose.CHECK, run -> JobCheck.run(run, worker));
    }

    @Override
    public JobRun preview(JobRequest request, int rows) {
        return start(request, Purpose.INSPECTION, run -> new Preview(run, rows).show());
    }

    @Override
    public List<RunStatus> runs(Set<RunState> states, Optional<String> before, int limit) {
        return history.list(states, before, limit);
    }

    @Override
    public Optional<RunStatus> status(String id) {
        return history.find(id);
    }

    @Override
    public void cancel(String id, String reason) {
        cancelOwn(id, reason);
        history.requestCancel(id, reason);
    }

    @Override
    public Optional<RunStatus> await(String id, Duration patience) throws InterruptedException {
        RunHandle run = unfinished.get(id);
        if (run != null) {
            run.await(patience);
            return status(id);
        }
        // Another process has only its files to answer with.
        long deadline = System.nanoTime() + patience.toNanos();
        Optional<RunStatus> status = status(id);
        while (status.isPresent() && !status.get().state().isFinal() && System.nanoTime() - deadline < 0) {
            Thread.sleep(LOOK_MILLIS);
            status = status(id);
        }
        return status;
    }

    private void cancelOwn(String id, String reason) {
        Optional.ofNullable(unfinished.get(id)).ifPresent(run -> run.cancel(reason));
    }

    @Override
    public Load load() {
        return queue.load();
    }

    @Override
    public List<Node> nodes() {
        try (Leases leases = catalog.lease(reason -> {})) {
            return leases.scheduler(Scheduler.DISTRIBUTE)
                    .orElseThrow(() -> new JobException(Leases.NO_CLUSTER + "."))
                    .nodes();
        }
    }

    @Override
    public Worker worker() {
        return worker;
    }

    @Override
    public JobRun verify(JobRequest request) {
        return start(request, Purpose.INSPECTION, run -> Verification.run(run, Verification.Goal.COMPARE));
    }

    @Override
    public JobRun repair(JobRequest request, boolean onlyPlan) {
        return start(
                request,
                Purpose.INSPECTION,
                run -> Verification.run(run, onlyPlan ? Verification.Goal.PLAN : Verification.Goal.REPAIR));
    }

    @Override
    public JobRun watermarks(JobRequest request, WatermarkEdit edit) {
        return start(request, Purpose.INSPECTION, run -> new WatermarkEditor(run, edit).apply());
    }

    @Override
    public String copyJob(CopyRequest request) {
        List<PluginInfo> plugins = catalog.describePlugins(Deployment::loadServing);
        try (Leases leases = catalog.lease(reason -> {})) {
            return new CopyJob(request, plugins, leases, folders).text();
        }
    }

    @Override
    public List<PluginInfo> plugins() {
        return catalog.describePlugins(Deployment::loadAll);
    }

    @Override
    public List<Deployment.Refusal> refusedJars() {
        return catalog.refusals();
    }

    @Override
    public String template(String reader, String writer) {
        try (Leases leases = catalog.lease(reason -> {})) {
            return JobTemplate.of(leases, reader, writer);
        }
    }

    /** Fails the jobs that need a service which is being unregistered. */
    final void withdraw(long serviceId) {
        catalog.withdraw(serviceId);
    }

    private RunHandle newRun(JobRequest request) {
        Consumer<RunContext> action = request.replay().isPresent() ? Replay::run : this::runJob;
        return new RunHandle(ids.next(), request, Purpose.RUN, action, queue::expedite);
    }

    private void runJob(RunContext run) {
        JobOpener opener = JobOpener.open(run);
        if (StreamRun.isOne(run, opener)) {
            String text = opener.jobs().get(0).file().text();
            StreamRun.run(
                    run,
                    opener,
                    () -> following.ifPresent(jobs -> jobs.remember(run.handle().id(), run.request(), text)));
        } else {
            JobContainer.run(run, opener, worker, Replay::retry);
        }
    }

    /** For a server: starts the jobs that were following when it stopped, and returns once it has. */
    final void followAgain(BooleanSupplier hostIsReady) {
        following
                .orElseThrow()
                .startAll(
                        request -> hostIsReady.getAsBoolean()
                                && start(request, Purpose.SUBMISSION_CHECK, JobOpener::checkFile)
                                        .completion()
                                        .toCompletableFuture()
                                        .join()
                                        .errors()
                                        .isEmpty(),
                        (request, naming) -> {
                            RunHandle run = newRun(request);
                            naming.accept(run.id());
                            enqueue(run);
                        });
    }

    private synchronized RunHandle enqueue(RunHandle run) {
        queue.add(run, () -> {
            history.begin(run.tracker(), run.request());
            track(run);
        });
        return run;
    }

    /** Checks and previews are brief, and someone waits for them, so they pass the queue. */
    private synchronized RunHandle start(JobRequest request, Purpose purpose, Consumer<RunContext> action) {
        RunHandle run = new RunHandle(ids.next(), request, purpose, action, queue::expedite);
        track(run);
        launch(run);
        return run;
    }

    private void track(RunHandle run) {
        unfinished.put(run.id(), run);
        if (closed) {
            run.cancel("the engine has stopped");
        }
    }

    private void launch(RunHandle run) {
        run.tracker().started(folders.logFile(run.id()));
        Threads.start("job-" + run.id(), Engine.class.getClassLoader(), () -> execute(run));
    }

    /** Whoever learns of the end finds the run in the history, and its place free. */
    private void execute(RunHandle run) {
        JobReport report;
        try (RunContext context = RunContext.of(run, folders, history, catalog)) {
            report = context.execute();
            if (!closed && !run.wasWithdrawn()) {
                following.ifPresent(jobs -> jobs.forget(run.id()));
            }
            tellEnd(run, report);
            if (run.purpose() == Purpose.RUN) {
                history.end(run.tracker(), report, limits().history(), context::close);
            }
        } finally {
            queue.ended(run);
            unfinished.remove(run.id());
        }
        run.complete(report);
    }

    private static void tellEnd(RunHandle run, JobReport report) {
        try {
            run.request().listener().ended(report);
        } catch (RuntimeException | LinkageError e) {
            LOG.warn("{}: {}", run.id(), e.toString());
        }
    }

    /** Cancels the queued and the running jobs, and gives them a while to close their plugins. */
    @Override
    public void close() {
        List<RunHandle> left;
        synchronized (this) {
            closed = true;
            left = List.copyOf(unfinished.values());
        }
        // The queued ones first, or they would take the places that the others give up.
        left.stream()
                .filter(run -> run.tracker().isQueued())
                .forEach(run -> run.cancel("the engine was stopped while the job was queued; run it again"));
        left.forEach(run -> run.cancel("the engine was stopped while the job ran; run it again"));
        CompletableFuture.allOf(left.stream()
                        .map(run -> run.completion().toCompletableFuture())
                        .toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, SHUTDOWN_WAIT.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }
}
