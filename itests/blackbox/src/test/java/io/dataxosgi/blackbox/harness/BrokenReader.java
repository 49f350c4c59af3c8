package io.dataxosgi.blackbox.harness;

import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import java.util.ServiceConfigurationError;

/** Activates, and then fails as a plugin does whose library was left out of its jar. */
public final class BrokenReader implements Reader {
    @Override
    public PluginSpec spec() {
        throw new ServiceConfigurationError("org/example/Library");
    }

    @Override
    public Task task(Config config, State split, TaskContext context) {
        throw new NoClassDefFoundError("org/example/Library");
    }
}
