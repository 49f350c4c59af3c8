package io.dataxosgi.api.plugin;

import java.util.Set;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A host's service that starts plugin bundles on demand. The engine asks it before it looks in the service registry,
 * which stays the only place where plugins are found.
 */
@ConsumerType
public interface PluginLoader {
    /** The names of the plugins that it has, started or not. */
    Set<String> names();

    /**
     * Returns once the named plugin is registered; at once if it has no such plugin.
     *
     * @throws io.dataxosgi.spi.JobException if the plugin's bundle cannot start
     */
    void load(String name);

    /** Returns once its plain JDBC drivers are registered, as {@link io.dataxosgi.spi.JdbcDriver} services. */
    default void loadJdbcDrivers() {}
}
