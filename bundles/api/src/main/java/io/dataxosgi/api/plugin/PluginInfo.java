package io.dataxosgi.api.plugin;

import io.dataxosgi.spi.config.PluginSpec;
import org.osgi.annotation.versioning.ProviderType;

/** One version of a plugin. */
@ProviderType
public interface PluginInfo {
    String name();

    /** {@code reader}, {@code writer}, {@code transformer}, {@code store} or {@code format}. */
    String kind();

    /** The version of its bundle. */
    String version();

    /**
     * {@code active} if new jobs get it, {@code standby} if only a job that pins its version does, {@code retiring} if
     * it is kept for running jobs alone.
     */
    String state();

    /** The number of jobs that use it now. */
    int runningJobs();

    PluginSpec spec();
}
