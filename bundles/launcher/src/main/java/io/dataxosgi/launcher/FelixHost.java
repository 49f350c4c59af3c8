package io.dataxosgi.launcher;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.apache.felix.framework.Felix;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.launch.Framework;
import org.osgi.framework.wiring.BundleWiring;

/**
 * Felix with the bundles of {@code lib/felix/bundles}, which must be on the class path. It writes only to a temporary
 * cache, which closing removes.
 */
final class FelixHost implements AutoCloseable {
    private static final long STOP_WAIT_MILLIS = 10_000;

    /** These come from the class path, where a provider that prints nothing stands behind them. */
    private static final String SLF4J = "org.slf4j;org.slf4j.event;org.slf4j.helpers;org.slf4j.spi;version=2.0";

    private final Path home;
    private final Path cache;
    private final Framework framework;

    FelixHost(Path home) throws LaunchException {
        this.home = home;
        try {
            cache = Files.createTempDirectory("datax-");
        } catch (IOException e) {
            throw new LaunchException(
                    "cannot write in " + System.getProperty("java.io.tmpdir")
                            + "; set TMPDIR to a folder that allows it",
                    e);
        }
        // Drivers unpack their native code there and leave it to an exit hook, which a signal can skip.
        System.setProperty("java.io.tmpdir", cache.toString());
        framework = new Felix(
                Map.of(
                        Constants.FRAMEWORK_STORAGE,
                        cache.toString(),
                        Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA,
                        SLF4J,
                        // Drivers count on the JDK's internals without importing them, as Karaf allows.
                        Constants.FRAMEWORK_BOOTDELEGATION,
                        "sun.*,com.sun.*,jdk.*",
                        Constants.FRAMEWORK_BUNDLE_PARENT,
                        Constants.FRAMEWORK_BUNDLE_PARENT_FRAMEWORK,
                        "felix.cache.locking",
                        "false",
                        "felix.service.urlhandlers",
                        "false",
                        // The default would create a thread per core for a dozen bundles.
                        "felix.resolver.parallelism",
                        "1",
                        // A plugin that the deployer has tried is then not made again for the job.
                        "ds.delayed.keepInstances",
                        "true",
                        "datax.deploy.onDemand",
                        "true"),
                new ClassPathBundles());
    }

    /** Starts the bundles, and gives the command line that they offer. */
    ToolProvider start() throws LaunchException {
        try (Stream<Path> jars = Files.list(home.resolve("lib/felix/bundles"))) {
            framework.start();
            BundleContext context = framework.getBundleContext();
            List<Bundle> bundles = new ArrayList<>();
            for (Path jar : jars.filter(file -> file.toString().endsWith(".jar"))
                    .sorted()
                    .toList()) {
                bundles.add(context.installBundle(ClassPathBundles.location(jar)));
            }
            for (Bundle bundle : bundles) {
                bundle.start(Bundle.START_TRANSIENT);
            }
            ServiceReference<ToolProvider> reference = context.getServiceReference(ToolProvider.class);
            ToolProvider tool = reference == null ? null : context.getService(reference);
            if (tool == null) {
                throw new LaunchException("the engine did not start. Unpack " + home + " afresh.");
            }
            return tool;
        } catch (IOException | BundleException e) {
            throw new LaunchException(
                    "cannot start the bundles of " + home + "; check for a full disk, or unpack it afresh", e);
        }
    }

    /** The class loader of a bundle that a command has needed from {@code deploy/}. */
    Optional<ClassLoader> loaderOf(String fileName) {
        return Stream.of(framework.getBundleContext().getBundles())
                .filter(bundle -> bundle.getLocation().contains(fileName))
                .map(bundle -> bundle.adapt(BundleWiring.class))
                .filter(Objects::nonNull)
                .map(BundleWiring::getClassLoader)
                .findFirst();
    }

    /** The command's status stands, whatever happens here. */
    @Override
    public void close() {
        try {
            framework.stop();
            framework.waitForStop(STOP_WAIT_MILLIS);
            try (Stream<Path> files = Files.walk(cache)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        } catch (BundleException | InterruptedException | IOException | UncheckedIOException e) {
            System.err.println("Warning: " + cache + " was not removed: " + e);
        }
    }
}
