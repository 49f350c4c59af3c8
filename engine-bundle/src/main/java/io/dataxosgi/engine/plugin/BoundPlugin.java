package io.dataxosgi.engine.plugin;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Plugin;
import io.dataxosgi.spi.Traits;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import io.dataxosgi.spi.config.PluginSpec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A plugin with its name and its parameters in one job. Every call into a plugin goes through here. */
public final class BoundPlugin<T extends Plugin> {
    /** A call into a plugin that gives nothing back. */
    public interface Action {
        void run() throws Exception;
    }

    private final String name;
    private final T plugin;
    private final Config config;
    private final Plugin original;
    private final List<Parameter<?>> added;
    private volatile @Nullable Traits traits;

    public BoundPlugin(String name, T plugin, Config config) {
        this(name, plugin, config, plugin, List.of());
    }

    private BoundPlugin(String name, T plugin, Config config, Plugin original, List<Parameter<?>> added) {
        this.name = name;
        this.plugin = plugin;
        this.config = config;
        this.original = original;
        this.added = added;
    }

    /** Another plugin in this one's place, which keeps its name, parameters, traits and class loader. */
    public <U extends Plugin> BoundPlugin<U> through(U adapter) {
        return new BoundPlugin<>(name, adapter, config, original, added);
    }

    /** Leases the plugins that this one uses, and learns the parameters that they add. */
    public BoundPlugin<T> withUsedPlugins(Context context) {
        return new BoundPlugin<>(name, plugin, config, original, call("uses", () -> plugin.uses(config, context)));
    }

    /** Those of its spec, and then the others of the plugins that it uses. */
    public List<Parameter<?>> parameters() {
        Map<String, Parameter<?>> byName = new LinkedHashMap<>();
        Stream.concat(spec().parameters().stream(), added.stream())
                .forEach(parameter -> byName.putIfAbsent(parameter.name(), parameter));
        return List.copyOf(byName.values());
    }

    public String name() {
        return name;
    }

    public T plugin() {
        return plugin;
    }

    public Config config() {
        return config;
    }

    public ClassLoader loader() {
        return original.getClass().getClassLoader();
    }

    public PluginSpec spec() {
        return call("spec", plugin::spec);
    }

    /** Only for a job that is valid. */
    public Traits traits() {
        Traits known = traits;
        if (known == null) {
            known = call("traits", () -> original.traits(config));
            traits = known;
        }
        return known;
    }

    public <R> R call(String phase, Callable<R> call) {
        return callInto(original, name, phase, call);
    }

    public void run(String phase, Action action) {
        call(phase, () -> {
            action.run();
            return this;
        });
    }

    /** Calls into a service with its class loader as the context's, and names it in any failure. */
    public static <R> R callInto(Object service, String name, String phase, Callable<R> call) {
        Thread thread = Thread.currentThread();
        ClassLoader previous = thread.getContextClassLoader();
        thread.setContextClassLoader(service.getClass().getClassLoader());
        try {
            return call.call();
        } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
            throw Failures.attribute(name, phase, e);
        } finally {
            thread.setContextClassLoader(previous);
        }
    }
}
