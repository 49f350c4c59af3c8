package io.dataxosgi.deployer;

import io.dataxosgi.api.plugin.Deployment.Lease;
import io.dataxosgi.api.plugin.Deployment.Refusal;
import io.dataxosgi.api.plugin.Deployment.Standing;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Which copies new jobs may use, which are leased, and which jars were refused. Jobs wait on its lock, so nothing
 * slow happens under it.
 */
final class BundleStates {
    // A bundle that is absent is in service.
    private final Map<Long, Standing> standings = new HashMap<>();
    private final Map<Long, Integer> leases = new HashMap<>();
    private final Map<Path, Refusal> refusals = new TreeMap<>();

    synchronized <T> T steadily(Supplier<T> lookUp) {
        return lookUp.get();
    }

    synchronized Standing standing(long bundle) {
        return standings.getOrDefault(bundle, Standing.IN_SERVICE);
    }

    synchronized Lease lease(long bundle) {
        leases.merge(bundle, 1, Integer::sum);
        AtomicBoolean open = new AtomicBoolean(true);
        return () -> {
            if (open.getAndSet(false)) {
                release(bundle);
            }
        };
    }

    private synchronized void release(long bundle) {
        leases.computeIfPresent(bundle, (id, count) -> count == 1 ? null : count - 1);
    }

    synchronized void putOnTrial(long bundle) {
        standings.put(bundle, Standing.ON_TRIAL);
    }

    /** In one step, so that every job finds the one or the others. */
    synchronized void admit(long bundle, List<Long> replaced) {
        standings.remove(bundle);
        replaced.forEach(this::retire);
    }

    synchronized void retire(long bundle) {
        standings.put(bundle, Standing.RETIRING);
    }

    /** Takes the retiring bundles that no job holds out of every listing, to be uninstalled and then forgotten. */
    synchronized List<Long> drained() {
        List<Long> drained = standings.keySet().stream()
                .filter(bundle -> standing(bundle) == Standing.RETIRING && !leases.containsKey(bundle))
                .toList();
        drained.forEach(this::putOnTrial);
        return drained;
    }

    synchronized void forget(long bundle) {
        standings.remove(bundle);
    }

    /** Returns whether this is news. */
    synchronized boolean refuse(Path jar, DeployException cause, Set<String> plugins) {
        Refusal refusal = new Refusal(jar, cause.getMessage(), plugins);
        return !refusal.equals(refusals.put(jar, refusal));
    }

    synchronized void dropRefusals(Predicate<Path> outdated) {
        refusals.keySet().removeIf(outdated);
    }

    synchronized List<Refusal> refusals() {
        return List.copyOf(refusals.values());
    }
}
