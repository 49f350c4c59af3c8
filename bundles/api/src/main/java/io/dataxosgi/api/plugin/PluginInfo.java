package io.dataxosgi.api.plugin;

import io.dataxosgi.spi.config.PluginSpec;
import org.osgi.annotation.versioning.ProviderType;

/** A plugin in service. */
@ProviderType
public interface PluginInfo {
    String name();

    /** {@code reader}, {@code writer} or {@code transformer}. */
    String kind();

    /** The version of its bundle. */
    String version();

    /** The number of jobs that use it now. */
    int runningJobs();

    PluginSpec spec();
}
