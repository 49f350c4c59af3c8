package io.dataxosgi.deployer;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.wiring.FrameworkWiring;

/**
 * The bundles that were installed from the deploy folder. Each is an immutable copy in the framework's cache, beside
 * any other copy of the same file. None is ever updated or refreshed, which would pull the classes from under a job.
 */
final class Copies {
    private static final String SCHEME = "datax-deploy:";

    private final BundleContext context;

    Copies(BundleContext context) {
        this.context = context;
    }

    static boolean isCopy(Bundle bundle) {
        return bundle.getLocation().startsWith(SCHEME);
    }

    /** The name of the file from which a copy was made. */
    static String fileName(Bundle copy) {
        String location = copy.getLocation();
        return location.substring(SCHEME.length(), location.lastIndexOf('#'));
    }

    List<Bundle> all() {
        return Arrays.stream(context.getBundles()).filter(Copies::isCopy).toList();
    }

    /**
     * Installs a copy, or finds it installed.
     *
     * @param revision what tells this content from others under the same file name
     */
    Bundle install(Path jar, String revision, Path content) throws DeployException {
        try (InputStream in = Files.newInputStream(content)) {
            return context.installBundle(SCHEME + jar.getFileName() + "#" + revision, in);
        } catch (IOException | BundleException e) {
            throw new DeployException(jar, "cannot be installed: " + reason(e), e);
        }
    }

    /** Whether the installed bundles have all that a copy imports. */
    boolean resolve(Bundle copy) {
        return context.getBundle(Constants.SYSTEM_BUNDLE_ID)
                .adapt(FrameworkWiring.class)
                .resolveBundles(List.of(copy));
    }

    /** Starts a copy, and removes it if it cannot start. */
    void start(Path jar, Bundle copy) throws DeployException {
        try {
            if (copy.getHeaders().get(Constants.FRAGMENT_HOST) == null) {
                copy.start();
            }
        } catch (BundleException e) {
            retire(copy);
            throw new DeployException(jar, "cannot start: " + reason(e), e);
        }
    }

    /** Takes a copy out of service. */
    void retire(Bundle copy) {
        try {
            copy.uninstall();
        } catch (BundleException e) {
            throw new IllegalStateException("Cannot uninstall " + copy.getLocation(), e);
        }
    }

    /** The resolver says everything twice. */
    private static String reason(Exception e) {
        String message = String.valueOf(e.getMessage()).replaceFirst(" Unresolved requirements:.*", "");
        return e.getCause() == null ? message : message + " " + e.getCause();
    }
}
