package io.dataxosgi.commands.shell;

import java.time.Duration;
import org.apache.karaf.shell.api.console.SessionFactory;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.launch.Framework;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Stops Karaf in order at SIGINT and SIGHUP, so that jobs close their plugins. Karaf itself does so only at SIGTERM. */
@Component(
        service = {},
        reference = @Reference(name = "karaf", service = SessionFactory.class))
public final class OrderlyShutdown {
    private static final Duration STOP_WAIT = Duration.ofMinutes(2);

    private final Thread hook;
    private volatile boolean exiting;

    @Activate
    public OrderlyShutdown(BundleContext context) {
        Framework framework = context.getBundle(Constants.SYSTEM_BUNDLE_ID).adapt(Framework.class);
        hook = new Thread(() -> stop(framework), "datax-shutdown");
        Runtime.getRuntime().addShutdownHook(hook);
    }

    @Deactivate
    void deactivate() {
        if (!exiting) {
            Runtime.getRuntime().removeShutdownHook(hook);
        }
    }

    private void stop(Framework framework) {
        exiting = true;
        try {
            framework.stop();
            framework.waitForStop(STOP_WAIT.toMillis());
        } catch (BundleException | InterruptedException e) {
            System.err.println("Karaf did not stop in order: " + e);
        }
    }
}
