package io.dataxosgi.deployer;

import io.dataxosgi.api.plugin.PluginLoader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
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
public final class Deployer implements PluginLoader {
    private final Strategy strategy;

    @Activate
    public Deployer(BundleContext context) throws IOException {
        String home = Objects.requireNonNullElseGet(
                context.getProperty("datax.home"), () -> context.getProperty("karaf.base"));
        DeployFolder folder = new DeployFolder(Path.of(home, "deploy"));
        Copies copies = new Copies(context);
        strategy = Boolean.parseBoolean(context.getProperty("datax.deploy.onDemand"))
                ? new OnDemand(folder, copies, warning -> System.err.println("Warning: " + warning))
                : new Watching(
                        folder, copies, context.getDataFile("snapshot.jar").toPath());
        strategy.open();
    }

    @Deactivate
    void deactivate() {
        strategy.close();
    }

    @Override
    public Set<String> names() {
        return strategy.names();
    }

    @Override
    public void load(String name) {
        strategy.load(name);
    }
}
