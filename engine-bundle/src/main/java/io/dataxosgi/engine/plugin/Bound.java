package io.dataxosgi.engine.plugin;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Plugin;
import io.dataxosgi.spi.Traits;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** A plugin with its name and its parameters in one job. */
public record Bound<T extends Plugin>(
        String name, T plugin, Config config, ClassLoader loader, Plugin original, List<Parameter<?>> added) {
    public Bound(String name, T plugin, Config config) {
        this(name, plugin, config, plugin.getClass().getClassLoader(), plugin, List.of());
    }

    /** Leases the plugins that this one uses, and learns the parameters that they add. */
    public Bound<T> withUsedPlugins(Context context) {
        return new Bound<>(name, plugin, config, loader, original, call("uses", () -> plugin.uses(config, context)));
    }

    /** Those of its spec, and then the others of the plugins that it uses. */
    public List<Parameter<?>> parameters() {
        Map<String, Parameter<?>> byName = new LinkedHashMap<>();
        Stream.concat(call("spec", plugin::spec).parameters().stream(), added.stream())
                .forEach(parameter -> byName.putIfAbsent(parameter.name(), parameter));
        return List.copyOf(byName.values());
    }

    public Traits traits() {
        return call("traits", () -> original.traits(config));
    }

    /** Another plugin in this one's place, which passes calls on to it. */
    public <U extends Plugin> Bound<U> through(U adapter) {
        return new Bound<>(name, adapter, config, loader, original, added);
    }

    /** A call into a plugin that gives nothing back. */
    public interface Action {
        void run() throws Exception;
    }

    public <R> R call(String phase, Callable<R> call) {
        return callWith(loader, name, phase, call);
    }

    /** Calls into a service with its class loader as the context's, and names it in any failure. */
    public static <R> R callInto(Object service, String name, String phase, Callable<R> call) {
        return callWith(service.getClass().getClassLoader(), name, phase, call);
    }

    private static <R> R callWith(ClassLoader loader, String name, String phase, Callable<R> call) {
        Thread thread = Thread.currentThread();
        ClassLoader previous = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            return call.call();
        } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
            throw Failures.attribute(name, phase, e);
        } finally {
            thread.setContextClassLoader(previous);
        }
    }

    public void run(String phase, Action action) {
        call(phase, () -> {
            action.run();
            return this;
        });
    }
}
