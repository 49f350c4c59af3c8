package io.dataxosgi.commands.shell;

import io.dataxosgi.api.job.JobService;
import io.dataxosgi.commands.Command;
import io.dataxosgi.spi.JobException;
import java.time.Duration;
import java.util.List;
import org.apache.karaf.shell.api.console.Registry;
import org.apache.karaf.shell.api.console.SessionFactory;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.util.tracker.ServiceTracker;

/**
 * Puts the commands into Karaf's shell. They are there as soon as the shell is, which is before the engine has
 * started, so one that is typed during the boot waits for it.
 */
@Component(service = {})
public final class ShellCommands {
    private static final Duration ENGINE_WAIT = Duration.ofSeconds(30);

    private final Registry registry;
    private final ServiceTracker<JobService, JobService> engine;
    private final List<ShellCommand> commands;

    @Activate
    public ShellCommands(@Reference SessionFactory shell, BundleContext context) {
        registry = shell.getRegistry();
        engine = new ServiceTracker<>(context, JobService.class, null);
        engine.open();
        commands = Command.all(true).stream()
                .map(command -> new ShellCommand(command, this::awaitEngine))
                .toList();
        commands.forEach(registry::register);
    }

    @Deactivate
    void deactivate() {
        commands.forEach(registry::unregister);
        engine.close();
    }

    private JobService awaitEngine() {
        try {
            JobService service = engine.waitForService(ENGINE_WAIT.toMillis());
            if (service == null) {
                throw new JobException("the engine is not running. Start it with: bundle:start io.dataxosgi.engine");
            }
            return service;
        } catch (InterruptedException e) {
            throw new JobException("interrupted while waiting for the engine to start.", e);
        }
    }
}
