package io.dataxosgi.engine.plugin;

import io.dataxosgi.spi.Traits;
import io.dataxosgi.spi.Plugin;
import io.dataxosgi.spi.config.Config;
import java.util.concurrent.Callable;

/** A plugin with its name and its parameters in one job. */
public record Bound<T extends Plugin>(String name, T plugin, Config config, ClassLoader loader, Plugin original) {
    public Bound(String name, T plugin, Config config) {
        this(name, plugin, config, plugin.getClass().getClassLoader(), plugin);
    }

    public Traits traits() {
        return call("traits", () -> original.traits(config));
    }

    /** Another plugin in this one's place, which passes calls on to it. */
    public <U extends Plugin> Bound<U> through(U adapter) {
        return new Bound<>(name, adapter, config, loader, original);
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
