package io.dataxosgi.spi;

import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import java.util.List;
import java.util.Map;
import org.osgi.annotation.versioning.ConsumerType;

/** What readers, writers, transformers, stores and formats share. A plugin is a stateless service that many jobs use at once. */
@ConsumerType
public interface Plugin {
    /** The service property, and the capability namespace, that hold a plugin's name. */
    String NAME = "datax.plugin";

    /** Describes the plugin and declares its parameters. */
    PluginSpec spec();

    /**
     * Asks the {@linkplain Context#plugin context} for each other plugin that a job of this one needs, such as a store.
     * Called before the parameters are checked. The job then holds those versions, on every node, and reports them.
     *
     * @return the parameters that they add to this plugin's; one whose name the spec declares is left out
     */
    default List<Parameter<?>> uses(Config config, Context context) {
        return List.of();
    }

    /**
     * Checks the rules that the declarations cannot express. Called only when every parameter has its declared type.
     * It must open no connection and read no data.
     */
    default void validate(Config config, Validation validation) {}

    /** What the engine and the other side may know of a reader or writer in a valid job. It connects to nothing. */
    default Traits traits(Config config) {
        return Traits.of(config);
    }

    /** The parameters with which {@code copy} reads or writes an address that the plugin's spec serves. It changes nothing. */
    default Map<String, Object> parametersFor(Endpoint endpoint, Context context) throws Exception {
        throw new JobException("this plugin serves no address; use it from a job file");
    }

    /**
     * Called first when {@code job.preHandler} names this plugin.
     *
     * @param job the whole job file as mutable maps and lists; the job runs with the changes made to it
     */
    default void preHandle(Map<String, Object> job, Context context) throws Exception {}

    /** Called after {@code post} when {@code job.postHandler} names this plugin. */
    default void postHandle(Map<String, Object> job, Context context) throws Exception {}
}
