package io.dataxosgi.deployer;

import java.io.IOException;
import java.util.function.Predicate;

/** When the jars of the folder become bundles. */
sealed interface DeployMode permits OnDemandInstaller, FolderWatcher {
    /** Returns once every bundle that a job may need is started, or can be by {@link #load}. */
    void open() throws IOException;

    /** Starts the wanted jars, unless {@link #open} has started all. */
    default void load(Predicate<JarManifest> wanted) {}

    default void close() {}
}
