package io.dataxosgi.deployer;

import io.dataxosgi.api.plugin.Deployment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/**
 * Owns the jars in {@code deploy/} under the property {@code datax.home}, or else {@code karaf.base}. A host that runs
 * one job sets {@code datax.deploy.onDemand}.
 */
@Component(immediate = true, reference = @Reference(name = "sideBySide", service = SideBySide.class))
public final class Deployer implements Deployment {
    private final BundleStates states = new BundleStates();
    private final DeployMode mode;

    @Activate
    public Deployer(BundleContext context) throws IOException {
        String home = Objects.requireNonNullElseGet(
                context.getProperty("datax.home"), () -> context.getProperty("karaf.base"));
        DeployFolder folder = new DeployFolder(Path.of(home, "deploy"));
        mode = Boolean.parseBoolean(context.getProperty("datax.deploy.onDemand"))
                ? new OnDemandInstaller(
                        folder, new BundleCopies(context), states, warning -> System.err.println("Warning: " + warning))
                : new FolderWatcher(folder, context, states);
        mode.open();
    }

    @Deactivate
    void deactivate() {
        mode.close();
    }

    @Override
    public void load(String name) {
        mode.load(offer -> offer.plugins().contains(name));
    }

    @Override
    public void loadAll() {
        mode.load(offer -> !offer.plugins().isEmpty());
    }

    @Override
    public void loadServing() {
        mode.load(offer -> !offer.plugins().isEmpty() && offer.mayServe());
    }

    @Override
    public void loadJdbcDrivers() {
        mode.load(JarManifest::isDriver);
    }

    @Override
    public <T> T steadily(Supplier<T> lookUp) {
        return states.steadily(lookUp);
    }

    @Override
    public Standing standing(long bundleId) {
        return states.standing(bundleId);
    }

    @Override
    public Lease lease(long bundleId) {
        return states.lease(bundleId);
    }

    @Override
    public List<Refusal> refusals() {
        return states.refusals();
    }
}
