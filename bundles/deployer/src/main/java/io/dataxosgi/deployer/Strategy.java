package io.dataxosgi.deployer;

import io.dataxosgi.api.plugin.PluginLoader;
import java.io.IOException;

/** When the jars of the folder become bundles. */
sealed interface Strategy extends PluginLoader permits OnDemand, Watching {
    /** Returns once every bundle that a job may need is started, or can be by {@link #load}. */
    void open() throws IOException;

    default void close() {}
}
