package io.dataxosgi.deployer;

import io.dataxosgi.spi.JobException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.osgi.framework.Bundle;

/** For a host that runs one job: installs only what the job needs, so start-up stays flat as connectors are added. */
final class OnDemand implements Strategy {
    private final DeployFolder folder;
    private final Copies copies;
    private final Consumer<String> warnings;
    private final Map<Path, Offer> offers = new TreeMap<>();

    OnDemand(DeployFolder folder, Copies copies, Consumer<String> warnings) {
        this.folder = folder;
        this.copies = copies;
        this.warnings = warnings;
    }

    @Override
    public synchronized void open() throws IOException {
        for (Path jar : folder.jars().keySet()) {
            try {
                offers.put(jar, Offer.read(jar, jar));
            } catch (DeployException e) {
                warnings.accept(e.getMessage());
            }
        }
        start(jars(Offer::addOn)).forEach(failure -> warnings.accept(failure.getMessage()));
    }

    @Override
    public synchronized Set<String> names() {
        return offers.values().stream()
                .flatMap(offer -> offer.plugins().stream())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** Starts every version of the plugin, as a server would have them; the engine chooses. */
    @Override
    public synchronized void load(String name) {
        List<Path> jars = jars(offer -> offer.plugins().contains(name));
        List<DeployException> failures = start(jars);
        if (!jars.isEmpty() && failures.size() == jars.size()) {
            throw new JobException("plugin " + name + ": " + failures.get(0).getMessage(), failures.get(0));
        }
        failures.forEach(failure -> warnings.accept(failure.getMessage()));
    }

    private List<Path> jars(Predicate<Offer> wanted) {
        return offers.entrySet().stream()
                .filter(entry -> wanted.test(entry.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    private List<DeployException> start(List<Path> jars) {
        List<DeployException> failures = new ArrayList<>();
        for (Path jar : jars) {
            try {
                Bundle copy = install(jar);
                if (!copies.resolve(copy)) {
                    installLibraries();
                }
                copies.start(jar, copy);
            } catch (DeployException e) {
                failures.add(e);
            }
        }
        return failures;
    }

    private void installLibraries() {
        for (Path library : jars(Offer::library)) {
            try {
                install(library);
            } catch (DeployException e) {
                warnings.accept(e.getMessage());
            }
        }
    }

    /** The cache lasts for one launch, so a file has one revision and no time goes into hashing it. */
    private Bundle install(Path jar) throws DeployException {
        return copies.install(jar, "launch", jar);
    }
}
