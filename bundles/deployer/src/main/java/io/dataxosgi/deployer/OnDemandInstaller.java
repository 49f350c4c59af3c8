package io.dataxosgi.deployer;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.osgi.framework.Bundle;

/** For a host that runs one job: installs only what the job needs, so start-up stays flat as connectors are added. */
final class OnDemandInstaller implements DeployMode {
    private final DeployFolder folder;
    private final BundleCopies copies;
    private final BundleStates states;
    private final Consumer<String> warnings;
    private final Map<Path, JarManifest> offers = new TreeMap<>();
    private final Set<Path> started = new HashSet<>();

    OnDemandInstaller(DeployFolder folder, BundleCopies copies, BundleStates states, Consumer<String> warnings) {
        this.folder = folder;
        this.copies = copies;
        this.states = states;
        this.warnings = warnings;
    }

    @Override
    public synchronized void open() throws IOException {
        for (Path jar : folder.jars().keySet()) {
            try {
                offers.put(jar, JarManifest.read(jar, jar));
            } catch (DeployException e) {
                refuse(jar, e, Set.of());
            }
        }
        load(JarManifest::addOn);
    }

    /** Starts every version of a plugin, as a server would have them; the engine chooses. */
    @Override
    public synchronized void load(Predicate<JarManifest> wanted) {
        offers.forEach((jar, offer) -> {
            if (wanted.test(offer) && started.add(jar)) {
                try {
                    Bundle copy = install(jar, offer);
                    if (!copies.resolve(copy)) {
                        installLibraries();
                    }
                    states.putOnTrial(copy.getBundleId());
                    copies.start(jar, copy);
                    copies.tryPlugins(jar, copy, offer.plugins());
                    states.admit(copy.getBundleId(), List.of());
                } catch (DeployException e) {
                    refuse(jar, e, offer.plugins());
                }
            }
        });
    }

    private void installLibraries() {
        offers.forEach((jar, offer) -> {
            try {
                if (offer.library()) {
                    install(jar, offer);
                }
            } catch (DeployException e) {
                refuse(jar, e, Set.of());
            }
        });
    }

    /** The cache lasts for one launch, so a file has one revision and no time goes into hashing it. */
    private Bundle install(Path jar, JarManifest offer) throws DeployException {
        return copies.install(jar, "launch", jar, offer);
    }

    private void refuse(Path jar, DeployException cause, Set<String> plugins) {
        if (states.refuse(jar, cause, plugins)) {
            warnings.accept(cause.getMessage());
        }
    }
}
