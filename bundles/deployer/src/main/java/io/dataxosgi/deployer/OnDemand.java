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
final class OnDemand implements Strategy {
    private final DeployFolder folder;
    private final Copies copies;
    private final Roster roster;
    private final Consumer<String> warnings;
    private final Map<Path, Offer> offers = new TreeMap<>();
    private final Set<Path> started = new HashSet<>();

    OnDemand(DeployFolder folder, Copies copies, Roster roster, Consumer<String> warnings) {
        this.folder = folder;
        this.copies = copies;
        this.roster = roster;
        this.warnings = warnings;
    }

    @Override
    public synchronized void open() throws IOException {
        for (Path jar : folder.jars().keySet()) {
            try {
                offers.put(jar, Offer.read(jar, jar));
            } catch (DeployException e) {
                refuse(jar, e, Set.of());
            }
        }
        load(Offer::addOn);
    }

    /** Starts every version of a plugin, as a server would have them; the engine chooses. */
    @Override
    public synchronized void load(Predicate<Offer> wanted) {
        offers.forEach((jar, offer) -> {
            if (wanted.test(offer) && started.add(jar)) {
                try {
                    Bundle copy = install(jar, offer);
                    if (!copies.resolve(copy)) {
                        installLibraries();
                    }
                    roster.putOnTrial(copy.getBundleId());
                    copies.start(jar, copy);
                    copies.tryPlugins(jar, copy, offer.plugins());
                    roster.admit(copy.getBundleId(), List.of());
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
    private Bundle install(Path jar, Offer offer) throws DeployException {
        return copies.install(jar, "launch", jar, offer);
    }

    private void refuse(Path jar, DeployException cause, Set<String> plugins) {
        if (roster.refuse(jar, cause, plugins)) {
            warnings.accept(cause.getMessage());
        }
    }
}
