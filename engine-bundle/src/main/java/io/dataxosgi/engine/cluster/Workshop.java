package io.dataxosgi.engine.cluster;

import io.dataxosgi.api.cluster.Supervisor;
import io.dataxosgi.api.communication.Communicator;
import io.dataxosgi.engine.channel.Throttle;
import io.dataxosgi.engine.jobfile.Findings;
import io.dataxosgi.engine.jobfile.JobFile;
import io.dataxosgi.engine.jobfile.ObjectConfig;
import io.dataxosgi.engine.log.RunLog;
import io.dataxosgi.engine.plugin.Bound;
import io.dataxosgi.engine.plugin.Cancellation;
import io.dataxosgi.engine.plugin.Environment;
import io.dataxosgi.engine.plugin.Load;
import io.dataxosgi.engine.plugin.PluginContext;
import io.dataxosgi.engine.registry.Catalog;
import io.dataxosgi.engine.registry.Leases;
import io.dataxosgi.engine.settings.ColumnSettings;
import io.dataxosgi.engine.settings.CoreSettings;
import io.dataxosgi.engine.settings.ErrorLimit;
import io.dataxosgi.engine.settings.JobKeys;
import io.dataxosgi.engine.settings.RoundingSetting;
import io.dataxosgi.engine.settings.Safety;
import io.dataxosgi.engine.settings.Speed;
import io.dataxosgi.engine.task.Capacity;
import io.dataxosgi.engine.task.Checkpoints;
import io.dataxosgi.engine.task.DirtyRows;
import io.dataxosgi.engine.task.Headroom;
import io.dataxosgi.engine.task.Pipeline;
import io.dataxosgi.engine.task.SharedSnapshot;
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

/** What a worker sets up for one order: the job's plugins in the job's versions, and the line back. */
final class Workshop implements AutoCloseable {
    private final Order order;
    private final Path pluginState;
    private final ObjectConfig root;
    private final Uplink uplink;
    private final Leases leases;
    private final CompletableFuture<Shift> shift = new CompletableFuture<>();

    @SuppressWarnings("FutureReturnValueIgnored") // Aborting cannot fail.
    Workshop(Order order, Supervisor supervisor, Catalog catalog, Path pluginState) {
        this.pluginState = pluginState;
        this.order = order;
        this.root = JobFile.decode(order.file()).config();
        this.uplink = new Uplink(order.runId() + "-" + order.group().id() + "-uplink", supervisor);
        this.leases = catalog.lease(reason -> shift.thenAccept(started -> started.abort(reason)));
        leases.pin(order.plugins());
    }

    /**
     * Makes the group ready to run.
     *
     * @param busyChannels those of the other groups on this node, which share its heap
     * @throws JobException if a plugin has been replaced since the node was chosen
     */
    Shift shift(int busyChannels, Optional<Throttle> nodeThrottle) {
        ObjectConfig setting = root.section(JobKeys.JOB).section(JobKeys.SETTING);
        Pipeline pipeline = pipeline(setting, busyChannels + order.group().channels());
        Optional<Throttle> jobThrottle =
                Speed.in(setting).throttle(pipeline.core().flowWindow());

        Communicator communicator = leases.communicator(Communicator.STANDALONE)
                .orElseThrow(() -> new JobException("it has no communicator"));
        shift.complete(new Shift(
                order.group(), pipeline, new Shift.Throttles(jobThrottle, nodeThrottle), communicator, progress -> {
                    uplink.add(0, update -> {
                        pipeline.dirtyRows().first().ifPresent(update.dirtyRows()::add);
                        update.progress().add(progress);
                    });
                    return uplink.send();
                }));
        return shift.join();
    }

    private Pipeline pipeline(ObjectConfig setting, int channels) {
        Config content = root.get(JobKeys.JOB).get(JobKeys.CONTENT).get(order.content());
        Safety safety = Safety.in(setting).giving(order.guarantee());
        CoreSettings core = CoreSettings.in(root);
        RunLog log = new RelayedLog(order, uplink);
        Environment environment = new Environment(
                        order.runId(),
                        safety.guarantee(),
                        Path.of(order.workingDirectory()),
                        pluginState,
                        this::checkShared,
                        log,
                        ColumnSettings.in(root, new Findings()),
                        RoundingSetting.in(setting),
                        leases);
        return new Pipeline(
                environment,
                new Load(order.jobId(), order.loadId(), order.signingKey(), safety),
                bind(Reader.class, content.get(JobKeys.READER), environment),
                new SharedSnapshot(order.snapshot(), Optional.empty()),
                content.get(JobKeys.TRANSFORMER).stream()
                        .map(entry -> bind(Transformer.class, entry, environment))
                        .toList(),
                bind(Writer.class, content.get(JobKeys.WRITER), environment),
                core,
                core.channelLimits(channels, Runtime.getRuntime().maxMemory()),
                List.of(),
                order.delivery(),
                new Checkpoints(order.finished(), (task, last) -> {}),
                new RelayedRejections(order, uplink),
                ErrorLimit.in(setting).mostRecords(),
                new DirtyRows(log),
                new Headroom(),
                new Capacity());
    }

    private <T extends Plugin> Bound<T> bind(Class<T> type, Config entry, Environment environment) {
        String name = entry.get(JobKeys.NAME);
        T plugin = leases.plugin(type, name, entry.place(JobKeys.NAME));
        return new Bound<>(name, plugin, ((ObjectConfig) entry).section(JobKeys.PARAMETER))
                .withUsedPlugins(new PluginContext(environment, new Cancellation()));
    }

    /** For a plugin that names its files only in its tasks. As a fault that may pass, this leaves the task waiting. */
    private void checkShared(Path path) {
        if (!Terms.isShared(path, root, Path.of(order.workingDirectory()))) {
            shift.join().sendHome();
            throw new TransientException(Terms.advice(path), null);
        }
    }

    @Override
    public void close() {
        uplink.close();
        leases.close();
    }
}
