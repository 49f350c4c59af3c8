package io.dataxosgi.deployer;

import io.dataxosgi.deployer.DeployFolder.Stamp;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.osgi.framework.BundleContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** For a server: starts every jar, and follows the folder as jars are added, replaced and removed. */
final class FolderWatcher implements DeployMode {
    private static final Logger LOG = LoggerFactory.getLogger(FolderWatcher.class);
    private static final long PERIOD_MILLIS = 250;

    private final DeployFolder folder;
    private final BundleContext context;
    private final Rollout rollout;
    private final ArrivalListener arrivals;
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "datax-deployer"));
    private final Map<Path, Stamp> handled = new HashMap<>();
    private Map<Path, Stamp> lastLook = Map.of();

    FolderWatcher(DeployFolder folder, BundleContext context, BundleStates states) {
        this.folder = folder;
        this.context = context;
        this.rollout = new Rollout(folder, new BundleCopies(context), states);
        this.arrivals = new ArrivalListener(states);
    }

    /** The first look also brings the bundles that the framework kept from its last run into line with the folder. */
    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A look logs its own failure.
    public synchronized void open() throws IOException {
        String etc = context.getProperty("karaf.etc");
        if (etc != null) {
            KarafSettings.missing(Path.of(etc)).forEach(LOG::warn);
        }
        context.addBundleListener(arrivals);
        context.addServiceListener(arrivals);
        lastLook = folder.jars();
        rollout.recover(lastLook.keySet());
        look();
        timer.scheduleWithFixedDelay(this::look, PERIOD_MILLIS, PERIOD_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Waits for a look that is under way. The bundles stay. */
    @Override
    public synchronized void close() {
        timer.shutdown();
        context.removeBundleListener(arrivals);
        context.removeServiceListener(arrivals);
    }

    /** Acts on what two looks in a row agree on, so never on a file that is being written or swapped. */
    private synchronized void look() {
        if (timer.isShutdown()) {
            return;
        }
        try {
            Map<Path, Stamp> jars = folder.jars();
            Map<Path, Stamp> before = lastLook;
            lastLook = jars;
            handled.keySet().retainAll(jars.keySet());
            List<Path> changed = new ArrayList<>();
            jars.forEach((jar, stamp) -> {
                if (stamp.equals(before.get(jar)) && !stamp.equals(handled.put(jar, stamp))) {
                    changed.add(jar);
                }
            });
            rollout.deploy(changed);
            if (arrivals.take()) {
                rollout.retryWaiting();
            }
            // A renamed jar is a removal and an arrival: the old name must outlast the wait for the new one.
            if (jars.equals(before)) {
                rollout.removeAllBut(jars.keySet());
            }
            rollout.uninstallDrained();
        } catch (IOException | RuntimeException | Error e) {
            // Anything thrown would end the timer for good, even a moment's lack of memory.
            LOG.error("Cannot follow {}", folder.path(), e);
        }
    }
}
