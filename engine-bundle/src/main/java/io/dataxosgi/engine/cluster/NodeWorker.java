package io.dataxosgi.engine.cluster;

import io.dataxosgi.api.cluster.Supervisor;
import io.dataxosgi.api.cluster.Worker;
import io.dataxosgi.api.plugin.Deployment;
import io.dataxosgi.api.plugin.PluginInfo;
import io.dataxosgi.engine.channel.Throttle;
import io.dataxosgi.engine.registry.Catalog;
import io.dataxosgi.engine.registry.Leases;
import io.dataxosgi.engine.settings.Speed;
import io.dataxosgi.engine.store.StoredJson;
import io.dataxosgi.spi.JobException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The task groups of distributed jobs that run in this process, whichever node they were submitted on. */
public final class NodeWorker implements Worker {
    private static final Logger LOG = LoggerFactory.getLogger(NodeWorker.class);
    private static final Duration BURST = Duration.ofMillis(20);

    private final Catalog catalog;
    private final Path pluginState;
    /** Each with whether it can be handed back. */
    private final Map<WorkerTaskGroup, Boolean> groups = new HashMap<>();

    private boolean draining;
    private volatile Optional<Throttle> throttle = Optional.empty();

    public NodeWorker(Catalog catalog, Path pluginState) {
        this.pluginState = pluginState;
        this.catalog = catalog;
    }

    @Override
    public Standing standing() {
        Map<String, List<String>> plugins = catalog.describePlugins(Deployment::loadAll).stream()
                .filter(plugin -> !plugin.state().equals("retiring"))
                .collect(Collectors.groupingBy(
                        PluginInfo::name, TreeMap::new, Collectors.mapping(PluginInfo::version, Collectors.toList())));
        List<String> drivers;
        try (Leases leases = catalog.lease(reason -> {})) {
            leases.jdbcDrivers();
            drivers = leases.driverJars();
        }
        synchronized (this) {
            return new Standing(draining, groups.size(), channels(), plugins, drivers);
        }
    }

    @Override
    public void work(String text, Supervisor supervisor) {
        TaskGroupRequest request =
                StoredJson.decode(text, TaskGroupRequest.class, TaskGroupRequest.FORMAT, "the order");
        LOG.info("{} starts", request);
        try (WorkerSession session = new WorkerSession(request, supervisor, catalog, pluginState)) {
            run(session.open(channels(), throttle), true);
            LOG.info("{} has ended", request);
        } catch (JobException e) {
            LOG.warn("{} has stopped: {}", request, e.getMessage());
            throw e;
        }
    }

    /**
     * Runs a group to its end.
     *
     * @param movable false for one that has no other node to go to
     */
    void run(WorkerTaskGroup group, boolean movable) {
        synchronized (this) {
            groups.put(group, movable);
            if (draining && movable) {
                group.handBack();
            }
        }
        try {
            group.run();
        } finally {
            synchronized (this) {
                groups.remove(group);
                notifyAll();
            }
        }
    }

    Optional<Throttle> throttle() {
        return throttle;
    }

    private synchronized int channels() {
        return groups.keySet().stream().mapToInt(WorkerTaskGroup::channels).sum();
    }

    @Override
    public synchronized void drain(boolean wanted) {
        draining = wanted;
        groups.forEach((group, movable) -> {
            if (wanted && movable) {
                group.handBack();
            }
        });
    }

    @Override
    public synchronized boolean awaitIdle(Duration patience) throws InterruptedException {
        long deadline = System.nanoTime() + patience.toNanos();
        for (long left = patience.toNanos(); !groups.isEmpty() && left > 0; left = deadline - System.nanoTime()) {
            TimeUnit.NANOSECONDS.timedWait(this, left);
        }
        return groups.isEmpty();
    }

    @Override
    public void limit(long recordsPerSecond) {
        throttle = new Speed(0, recordsPerSecond, 0).throttle(BURST);
    }
}
