package io.dataxosgi.deployer;

import io.dataxosgi.deployer.DeployFolder.Stamp;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.osgi.framework.Bundle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** For a server: starts every jar, and follows the folder as jars are added, replaced and removed. */
final class Watching implements Strategy {
    private static final Logger LOG = LoggerFactory.getLogger(Watching.class);
    private static final long PERIOD_MILLIS = 400;

    private final DeployFolder folder;
    private final Copies copies;
    private final Path scratch;
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "datax-deployer"));
    private final Map<Path, Stamp> handled = new HashMap<>();
    private Map<Path, Stamp> lastLook = Map.of();

    /** A jar is copied to the file {@code scratch} while it is checked. */
    Watching(DeployFolder folder, Copies copies, Path scratch) {
        this.folder = folder;
        this.copies = copies;
        this.scratch = scratch;
    }

    /** The first look also brings the bundles that the framework kept from its last run into line with the folder. */
    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // A look logs its own failure.
    public synchronized void open() throws IOException {
        lastLook = folder.jars();
        look();
        timer.scheduleWithFixedDelay(this::look, PERIOD_MILLIS, PERIOD_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Every plugin that can start is in the service registry already. */
    @Override
    public Set<String> names() {
        return Set.of();
    }

    @Override
    public void load(String name) {}

    /** Waits for a look that is under way. The bundles stay. */
    @Override
    public synchronized void close() {
        timer.shutdown();
    }

    /** Acts on what two looks in a row agree on, so never on a file that is being written or swapped. */
    private synchronized void look() {
        if (timer.isShutdown()) {
            return;
        }
        try {
            Map<Path, Stamp> jars = folder.jars();
            handled.keySet().retainAll(jars.keySet());
            List<Path> changed = new ArrayList<>();
            jars.forEach((jar, stamp) -> {
                if (stamp.equals(lastLook.get(jar)) && !stamp.equals(handled.put(jar, stamp))) {
                    changed.add(jar);
                }
            });
            deploy(changed);
            for (Bundle copy : copies.all()) {
                Path jar = jarOf(copy);
                if (!jars.containsKey(jar) && !lastLook.containsKey(jar)) {
                    retire(copy);
                }
            }
            lastLook = jars;
        } catch (IOException | RuntimeException e) {
            // An exception would end the timer.
            LOG.error("Cannot follow {}", folder.path(), e);
        }
    }

    /** Installs all before it starts any, since they may import from each other. */
    private void deploy(List<Path> jars) throws IOException {
        Map<Path, Bundle> installed = new LinkedHashMap<>();
        for (Path jar : jars) {
            try (Snapshot snapshot = Snapshot.take(jar, scratch)) {
                installed.put(jar, copies.install(jar, snapshot.sha256(), snapshot.content()));
            } catch (DeployException e) {
                LOG.warn(e.getMessage());
            }
        }
        installed.forEach(this::putInService);
    }

    /** The older copies of the file go only once the new one has started. */
    private void putInService(Path jar, Bundle fresh) {
        try {
            copies.start(jar, fresh);
        } catch (DeployException e) {
            LOG.warn(e.getMessage(), e.getCause());
            return;
        }
        LOG.info("Started {} {} from {}", fresh.getSymbolicName(), fresh.getVersion(), jar);
        copies.all().stream()
                .filter(copy -> !copy.equals(fresh) && jarOf(copy).equals(jar))
                .forEach(this::retire);
    }

    private void retire(Bundle copy) {
        LOG.info("Retiring {} {} from {}", copy.getSymbolicName(), copy.getVersion(), jarOf(copy));
        copies.retire(copy);
    }

    private Path jarOf(Bundle copy) {
        return folder.path().resolve(Copies.fileName(copy));
    }
}
