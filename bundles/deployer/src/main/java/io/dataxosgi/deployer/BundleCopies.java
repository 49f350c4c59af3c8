package io.dataxosgi.deployer;

import io.dataxosgi.spi.Plugin;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.startlevel.BundleStartLevel;
import org.osgi.framework.wiring.FrameworkWiring;

/**
 * The bundles that were installed from the deploy folder. Each is an immutable copy in the framework's cache, beside
 * any other copy of the same file. None is ever updated or refreshed, which would pull the classes from under a job.
 */
record BundleCopies(BundleContext context) {
    private static final String SCHEME = "datax-deploy:";
    private static final String PROOF = "datax-proven";

    static boolean isCopy(Bundle bundle) {
        return bundle.getLocation().startsWith(SCHEME);
    }

    /** The name of the file from which a copy was made. */
    static String fileName(Bundle copy) {
        String location = copy.getLocation();
        return location.substring(SCHEME.length(), location.lastIndexOf('#'));
    }

    List<Bundle> all() {
        return Arrays.stream(context.getBundles()).filter(BundleCopies::isCopy).toList();
    }

    /**
     * Installs a copy, or finds it installed.
     *
     * @param revision what tells this content from others under the same file name
     */
    Bundle install(Path jar, String revision, Path content, JarManifest offer) throws DeployException {
        try (InputStream in = offer.isDriver()
                ? DriverBundle.wrap(jar, content, offer, scratch("driver.jar"))
                : Files.newInputStream(content)) {
            Bundle copy = context.installBundle(SCHEME + jar.getFileName() + "#" + revision, in);
            // At a higher level it could not be started, and so not be tried, while the framework boots.
            int level = context.getBundle().adapt(BundleStartLevel.class).getStartLevel();
            copy.adapt(BundleStartLevel.class).setStartLevel(level);
            return copy;
        } catch (IOException | BundleException e) {
            throw new DeployException(jar, "cannot be installed: " + reason(e), e);
        }
    }

    /** A private file for the deployer's one thread. */
    Path scratch(String name) {
        return context.getDataFile(name).toPath();
    }

    /** Whether the installed bundles have all that a copy imports. */
    boolean resolve(Bundle copy) {
        return wiring().resolveBundles(List.of(copy));
    }

    /** Starts a copy for this run of the framework only: after a restart, the deployer decides again. */
    void start(Path jar, Bundle copy) throws DeployException {
        try {
            if (copy.getHeaders().get(Constants.FRAGMENT_HOST) == null) {
                copy.start(Bundle.START_TRANSIENT);
            }
        } catch (BundleException e) {
            String why = UnmetRequirements.unmet(copy, wiring()).orElseGet(() -> "cannot start: " + reason(e));
            throw new DeployException(jar, why, e);
        }
    }

    /** Calls each plugin of a started copy once. An active bundle says nothing about its components. */
    void tryPlugins(Path jar, Bundle copy, Set<String> names) throws DeployException {
        ServiceReference<?>[] registered =
                Objects.requireNonNullElse(copy.getRegisteredServices(), new ServiceReference<?>[0]);
        for (String name : new TreeSet<>(names)) {
            ServiceReference<?> plugin = Arrays.stream(registered)
                    .filter(service -> name.equals(service.getProperty(Plugin.NAME)))
                    .findFirst()
                    .orElseThrow(() -> new DeployException(
                            jar,
                            "does not register " + name
                                    + ". Its component may be waiting for a service or a configuration; see scr:list.",
                            null));
            Object service = context.getService(plugin);
            if (service == null) {
                throw new DeployException(
                        jar, "has a plugin, " + name + ", that fails to activate. A server's log has the cause.", null);
            }
            try {
                trySpec(jar, name, service);
            } finally {
                context.ungetService(plugin);
            }
        }
    }

    /** Every job and every listing asks for it first. */
    private static void trySpec(Path jar, String name, Object service) throws DeployException {
        Thread thread = Thread.currentThread();
        ClassLoader previous = thread.getContextClassLoader();
        thread.setContextClassLoader(service.getClass().getClassLoader());
        try {
            Objects.requireNonNull(((Plugin) service).spec(), "spec() gave null");
        } catch (Throwable e) {
            // Whatever escaped would also keep every jar after this one from being tried.
            throw new DeployException(
                    jar, "has a plugin, " + name + ", that cannot describe itself: " + e + ". Rebuild the plugin.", e);
        } finally {
            thread.setContextClassLoader(previous);
        }
    }

    /** Notes, where it outlives the process, that a copy is now the good one of its file. */
    void markProven(Bundle copy) throws IOException {
        File proof = copy.getDataFile(PROOF);
        if (proof != null) {
            Files.write(proof.toPath(), new byte[] {1});
        }
    }

    /** When a copy was last proven; 0 if never. */
    long provenAt(Bundle copy) {
        File proof = copy.getDataFile(PROOF);
        return proof == null ? 0 : proof.lastModified();
    }

    void uninstall(long bundleId) {
        Bundle copy = context.getBundle(bundleId);
        try {
            if (copy != null) {
                copy.uninstall();
            }
        } catch (BundleException e) {
            throw new IllegalStateException("Cannot uninstall bundle " + bundleId, e);
        }
    }

    private FrameworkWiring wiring() {
        return context.getBundle(Constants.SYSTEM_BUNDLE_ID).adapt(FrameworkWiring.class);
    }

    /** The resolver says everything twice. */
    private static String reason(Exception e) {
        String message = String.valueOf(e.getMessage()).replaceFirst(" Unresolved requirements:.*", "");
        return e.getCause() == null ? message : message + " " + e.getCause();
    }
}
