package io.dataxosgi.engine;

import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.api.job.JobRun;
import io.dataxosgi.api.job.JobService;
import io.dataxosgi.api.plugin.Deployment;
import io.dataxosgi.api.plugin.PluginInfo;
import io.dataxosgi.engine.job.Folders;
import io.dataxosgi.engine.job.JobContainer;
import io.dataxosgi.engine.job.Purpose;
import io.dataxosgi.engine.job.Run;
import io.dataxosgi.engine.plugin.Threads;
import io.dataxosgi.engine.registry.Catalog;
import io.dataxosgi.engine.registry.Services;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;

/** Starts jobs, each on a thread of its own, and keeps track of them until they end. */
public final class Engine implements JobService, AutoCloseable {
    private static final DateTimeFormatter ID_TIME =
            DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final Duration SHUTDOWN_WAIT = Duration.ofSeconds(30);

    private final Catalog catalog;
    private final Folders folders;
    private final Set<Run> running = new HashSet<>();
    private boolean closed;

    public Engine(Services services, Folders folders) {
        this.catalog = new Catalog(services);
        this.folders = folders;
    }

    @Override
    public JobRun run(JobRequest request) {
        return start(request, Purpose.RUN);
    }

    @Override
    public JobRun check(JobRequest request, boolean offline) {
        return start(request, offline ? Purpose.OFFLINE_CHECK : Purpose.CHECK);
    }

    @Override
    public List<PluginInfo> plugins() {
        return catalog.describePlugins();
    }

    @Override
    public List<Deployment.Refusal> refusedJars() {
        return catalog.refusals();
    }

    /** Fails the jobs that need a service which is being unregistered. */
    void withdraw(long serviceId) {
        catalog.withdraw(serviceId);
    }

    private synchronized JobRun start(JobRequest request, Purpose purpose) {
        String id = ID_TIME.format(Instant.now()) + "-"
                + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
        Run run = new Run(id, request, purpose);
        if (closed) {
            run.cancel("the engine has stopped");
        }
        Threads.start("job-" + id, Engine.class.getClassLoader(), () -> {
            try {
                run.complete(new JobContainer(run, catalog, folders).execute());
            } finally {
                forget(run);
            }
        });
        running.add(run);
        return run;
    }

    private synchronized void forget(Run run) {
        running.remove(run);
    }

    /** Cancels the running jobs, and gives them a while to close their plugins. */
    @Override
    public void close() {
        List<Run> left;
        synchronized (this) {
            closed = true;
            left = List.copyOf(running);
        }
        left.forEach(run -> run.cancel("the engine was stopped while the job ran; run it again"));
        CompletableFuture.allOf(left.stream()
                        .map(run -> run.completion().toCompletableFuture())
                        .toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, SHUTDOWN_WAIT.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }
}
