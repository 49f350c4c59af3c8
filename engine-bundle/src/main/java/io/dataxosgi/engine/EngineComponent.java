package io.dataxosgi.engine;

import io.dataxosgi.api.communication.Communicator;
import io.dataxosgi.api.job.JobService;
import io.dataxosgi.api.plugin.Deployment;
import io.dataxosgi.engine.execution.Folders;
import io.dataxosgi.engine.plugin.Threads;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceEvent;
import org.osgi.framework.ServiceListener;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Publishes the engine, once there is a communicator to run jobs with. */
@Component(
        immediate = true,
        configurationPid = EngineLimits.PID,
        reference =
                @Reference(
                        name = "communicator",
                        service = Communicator.class,
                        cardinality = ReferenceCardinality.AT_LEAST_ONE,
                        policy = ReferencePolicy.DYNAMIC))
public final class EngineComponent extends Engine implements JobService {
    private final ServiceListener withdrawals;
    private @Nullable Thread restarter;

    @Activate
    public EngineComponent(BundleContext context, Map<String, Object> settings) throws IOException {
        super(new OsgiServices(context), new Folders(home(context), stateFolder(context)), isServer(context));
        limit(limits().changedBy(settings.containsKey(Constants.SERVICE_PID) ? settings : settingsFile(context)));
        withdrawals = event -> {
            if (event.getType() == ServiceEvent.UNREGISTERING) {
                withdraw((Long) event.getServiceReference().getProperty(Constants.SERVICE_ID));
            }
        };
        context.addServiceListener(withdrawals);
        if (isServer(context)) {
            // Without the deployer, a job would take plugins that it does not lease.
            restarter = Threads.create(
                    "datax-following",
                    getClass().getClassLoader(),
                    () -> followAgain(() -> context.getServiceReference(Deployment.class) != null));
            restarter.start();
        }
    }

    private static boolean isServer(BundleContext context) {
        return context.getProperty("karaf.base") != null;
    }

    /** Takes new settings without a restart, which would end the jobs. */
    @Modified
    void modified(Map<String, Object> settings) {
        limit(limits().changedBy(settings));
    }

    /** Plain Felix has no Configuration Admin, yet it must not prune the history that the server is told to keep. */
    private static Properties settingsFile(BundleContext context) throws IOException {
        Properties settings = new Properties();
        Path file = home(context).resolve("etc").resolve(EngineLimits.PID + ".cfg");
        if (Files.isReadable(file)) {
            try (InputStream in = Files.newInputStream(file)) {
                settings.load(in);
            }
        }
        return settings;
    }

    private static Path home(BundleContext context) {
        return Path.of(Objects.requireNonNullElse(context.getProperty("datax.home"), ""));
    }

    /** The default is outside the installation, which may be read-only, cleaned or replaced. */
    private static Path stateFolder(BundleContext context) {
        return Stream.of(context.getProperty("datax.state"), System.getenv("DATAX_STATE"))
                .filter(folder -> folder != null && !folder.isBlank())
                .map(Path::of)
                .findFirst()
                .orElse(Path.of(System.getProperty("user.home"), ".local", "state", "datax"));
    }

    @Deactivate
    void stop(BundleContext context) {
        if (restarter != null) {
            restarter.interrupt();
        }
        context.removeServiceListener(withdrawals);
        close();
    }
}
