package io.dataxosgi.engine;

import io.dataxosgi.api.communication.Communicator;
import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.api.job.JobRun;
import io.dataxosgi.api.job.JobService;
import io.dataxosgi.api.plugin.Deployment;
import io.dataxosgi.api.plugin.PluginInfo;
import io.dataxosgi.engine.job.Folders;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceEvent;
import org.osgi.framework.ServiceListener;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Publishes the engine, once there is a communicator to run jobs with. */
@Component(
        immediate = true,
        reference =
                @Reference(
                        name = "communicator",
                        service = Communicator.class,
                        cardinality = ReferenceCardinality.AT_LEAST_ONE,
                        policy = ReferencePolicy.DYNAMIC))
public final class EngineComponent implements JobService {
    private final Engine engine;
    private final ServiceListener withdrawals;

    @Activate
    public EngineComponent(BundleContext context) {
        String home = Objects.requireNonNullElse(context.getProperty("datax.home"), "");
        engine = new Engine(new OsgiServices(context), new Folders(Path.of(home), stateFolder(context)));
        withdrawals = event -> {
            if (event.getType() == ServiceEvent.UNREGISTERING) {
                engine.withdraw((Long) event.getServiceReference().getProperty(Constants.SERVICE_ID));
            }
        };
        context.addServiceListener(withdrawals);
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
        context.removeServiceListener(withdrawals);
        engine.close();
    }

    @Override
    public JobRun run(JobRequest request) {
        return engine.run(request);
    }

    @Override
    public JobRun check(JobRequest request, boolean offline) {
        return engine.check(request, offline);
    }

    @Override
    public List<PluginInfo> plugins() {
        return engine.plugins();
    }

    @Override
    public List<Deployment.Refusal> refusedJars() {
        return engine.refusedJars();
    }
}
