package io.dataxosgi.deployer;

import io.dataxosgi.api.plugin.Deployment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.osgi.framework.Bundle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes each copy from trial into service, and out again. A copy replaces the others of its file only once its plugins
 * have been shown to work, and goes only once no job holds it.
 */
final class Rollout {
    private static final Logger LOG = LoggerFactory.getLogger(Rollout.class);

    private record Candidate(Bundle copy, Set<String> plugins) {}

    private final DeployFolder folder;
    private final BundleCopies copies;
    private final BundleStates states;
    private final Map<Path, Candidate> waiting = new TreeMap<>();

    Rollout(DeployFolder folder, BundleCopies copies, BundleStates states) {
        this.folder = folder;
        this.copies = copies;
        this.states = states;
    }

    /** Starts the last proven copy of each jar, wherever the last process ended, and retires the rest. */
    void recover(Set<Path> jars) {
        Set<Path> served = new HashSet<>();
        List<Bundle> kept = new ArrayList<>(copies.all());
        kept.sort(Comparator.comparingLong(copies::provenAt).reversed());
        kept.removeIf(copy -> {
            boolean good = jars.contains(jarOf(copy)) && copies.provenAt(copy) > 0 && served.add(jarOf(copy));
            if (!good) {
                states.retire(copy.getBundleId());
            }
            return !good;
        });
        // Before any starts, so that none is wired to a copy that is about to go.
        uninstallDrained();
        for (Bundle copy : kept) {
            try {
                copies.start(jarOf(copy), copy);
            } catch (DeployException e) {
                LOG.warn(e.getMessage(), e.getCause());
            }
        }
    }

    /** Installs all before it starts any, since they may import from each other. */
    void deploy(List<Path> jars) throws IOException {
        for (Path jar : jars) {
            giveUp(jar);
            try (CheckedJar checked = CheckedJar.take(jar, copies.scratch("snapshot.jar"))) {
                List<Bundle> known = copies.all();
                Bundle copy = copies.install(jar, checked.sha256(), checked.content(), checked.offer());
                if (!known.contains(copy) || states.standing(copy.getBundleId()) == Deployment.Standing.RETIRING) {
                    states.putOnTrial(copy.getBundleId());
                }
                waiting.put(jar, new Candidate(copy, checked.offer().plugins()));
            } catch (DeployException e) {
                refuse(jar, e, Set.of());
            }
        }
        if (!jars.isEmpty()) {
            retryWaiting();
        }
    }

    void retryWaiting() throws IOException {
        for (Map.Entry<Path, Candidate> entry : List.copyOf(new TreeMap<>(waiting).entrySet())) {
            Path jar = entry.getKey();
            Candidate candidate = entry.getValue();
            if (candidate.copy().getState() == Bundle.UNINSTALLED) {
                waiting.remove(jar);
                continue;
            }
            try {
                copies.start(jar, candidate.copy());
                copies.tryPlugins(jar, candidate.copy(), candidate.plugins());
                admit(jar, candidate.copy());
            } catch (DeployException e) {
                refuse(jar, e, candidate.plugins());
            }
        }
    }

    void removeAllBut(Set<Path> jars) {
        waiting.keySet().retainAll(jars);
        states.dropRefusals(jar -> !jars.contains(jar));
        copies.all().stream()
                .filter(copy -> !jars.contains(jarOf(copy)))
                .forEach(copy -> states.retire(copy.getBundleId()));
    }

    void uninstallDrained() {
        for (long bundle : states.drained()) {
            LOG.info("Uninstalling bundle {}, which is retired and which no job holds", bundle);
            copies.uninstall(bundle);
            states.forget(bundle);
        }
    }

    private void admit(Path jar, Bundle copy) throws IOException {
        copies.markProven(copy);
        List<Long> replaced = copies.all().stream()
                .filter(other -> !other.equals(copy) && jarOf(other).equals(jar))
                .map(Bundle::getBundleId)
                .toList();
        states.admit(copy.getBundleId(), replaced);
        states.dropRefusals(jar::equals);
        waiting.remove(jar);
        String bundle = copy.getSymbolicName() + " " + copy.getVersion();
        LOG.info("Bundle {}, {} from {}, is in service", copy.getBundleId(), bundle, jar);
    }

    /** Drops the candidate of a file that has changed again. */
    private void giveUp(Path jar) {
        Candidate outdated = waiting.remove(jar);
        if (outdated != null && states.standing(outdated.copy().getBundleId()) == Deployment.Standing.ON_TRIAL) {
            states.retire(outdated.copy().getBundleId());
        }
    }

    private void refuse(Path jar, DeployException cause, Set<String> plugins) {
        if (states.refuse(jar, cause, plugins)) {
            LOG.warn(cause.getMessage(), cause.getCause());
        }
    }

    private Path jarOf(Bundle copy) {
        return folder.path().resolve(BundleCopies.fileName(copy));
    }
}
