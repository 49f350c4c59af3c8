package io.dataxosgi.engine.cluster;

import io.dataxosgi.api.cluster.Supervisor;
import io.dataxosgi.api.communication.Communicator;
import io.dataxosgi.engine.channel.Throttle;
import io.dataxosgi.engine.job.Job;
import io.dataxosgi.engine.job.JobOpener;
import io.dataxosgi.engine.jobfile.Findings;
import io.dataxosgi.engine.jobfile.JobFile;
import io.dataxosgi.engine.jobfile.ObjectConfig;
import io.dataxosgi.engine.plugin.BoundPlugin;
import io.dataxosgi.engine.plugin.Cancellation;
import io.dataxosgi.engine.plugin.Environment;
import io.dataxosgi.engine.plugin.PluginContext;
import io.dataxosgi.engine.registry.Catalog;
import io.dataxosgi.engine.registry.Leases;
import io.dataxosgi.engine.settings.ColumnSettings;
import io.dataxosgi.engine.settings.JobKeys;
import io.dataxosgi.engine.settings.JobSettings;
import io.dataxosgi.engine.settings.RoundingSetting;
import io.dataxosgi.engine.task.Pipeline;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Plugin;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Transformer;
import io.dataxosgi.spi.TransientException;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** What a worker sets up for one request: the job's plugins in the job's versions, and the way back. */
final class WorkerSession implements AutoCloseable {
    private final TaskGroupRequest request;
    private final Path pluginState;
    private final JobFile file;
    private final UpdateSender sender;
    private final Leases leases;
    private final CompletableFuture<WorkerTaskGroup> group = new CompletableFuture<>();

    @SuppressWarnings("FutureReturnValueIgnored") // Aborting cannot fail.
    WorkerSession(TaskGroupRequest request, Supervisor supervisor, Catalog catalog, Path pluginState) {
        this.pluginState = pluginState;
        this.request = request;
        this.file = JobFile.decode(request.file());
        this.sender = new UpdateSender(request.runId() + "-" + request.group().id() + "-updates", supervisor);
        this.leases = catalog.lease(reason -> group.thenAccept(started -> started.abort(reason)));
        leases.pin(request.plugins());
    }

    /**
     * Makes the group ready to run.
     *
     * @param busyChannels those of the other groups on this node, which share its heap
     * @throws JobException if a plugin has been replaced since the node was chosen
     */
    WorkerTaskGroup open(int busyChannels, Optional<Throttle> nodeThrottle) {
        Pipeline pipeline = request.pipeline(job(), new RelayedRejectedRows(request, sender), busyChannels);
        Communicator communicator = leases.communicator(Communicator.STANDALONE)
                .orElseThrow(() -> new JobException("it has no communicator"));
        group.complete(new WorkerTaskGroup(request.group(), pipeline, nodeThrottle, communicator, progress -> {
            sender.add(0, update -> {
                pipeline.dirtyRows().first().ifPresent(update.dirtyRows::add);
                update.progress.add(progress);
            });
            return sender.send();
        }));
        return group.join();
    }

    /** The submitting node has checked it. */
    private Job job() {
        ObjectConfig root = file.config();
        Config content = root.get(JobKeys.JOB).get(JobKeys.CONTENT).get(request.content());
        JobSettings settings = JobSettings.in(root, false);
        Environment environment = new Environment(
                request.runId(),
                settings.faults().guarantee(),
                Path.of(request.workingDirectory()),
                pluginState,
                this::checkShared,
                new RelayedLog(request, sender),
                ColumnSettings.in(root, new Findings()),
                RoundingSetting.in(JobKeys.settingIn(root)),
                leases);
        Context context = new PluginContext(environment, new Cancellation());
        BoundPlugin<Reader> reader = bind(Reader.class, content.get(JobKeys.READER), context);
        List<BoundPlugin<Transformer>> transformers = content.get(JobKeys.TRANSFORMER).stream()
                .map(entry -> bind(Transformer.class, entry, context))
                .toList();
        BoundPlugin<Writer> writer = bind(Writer.class, content.get(JobKeys.WRITER), context);
        return new Job(file, request.content(), environment, reader, transformers, writer, settings);
    }

    private <T extends Plugin> BoundPlugin<T> bind(Class<T> type, Config entry, Context context) {
        return JobOpener.lease(leases, type, entry, Optional.empty()).withUsedPlugins(context);
    }

    /** For a plugin that names its files only in its tasks. As a fault that may pass, this leaves the task waiting. */
    private void checkShared(Path path) {
        if (!NodeRequirements.isShared(path, file, Path.of(request.workingDirectory()))) {
            group.join().returnToSubmitter();
            throw new TransientException(NodeRequirements.advice(path), null);
        }
    }

    @Override
    public void close() {
        sender.close();
        leases.close();
    }
}
