package io.dataxosgi.engine.plugin;

import io.dataxosgi.spi.Plugin;
import io.dataxosgi.spi.config.Config;
import java.util.concurrent.Callable;

/** A plugin with its name and its parameters in one job. */
public record Bound<T extends Plugin>(String name, T plugin, Config config) {
    /** A call into a plugin that gives nothing back. */
    public interface Action {
        void run() throws Exception;
    }

    public ClassLoader loader() {
        return plugin.getClass().getClassLoader();
    }

    public <R> R call(String phase, Callable<R> call) {
        return callInto(plugin, name, phase, call);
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

    public void run(String phase, Action action) {
        call(phase, () -> {
            action.run();
            return this;
        });
    }
}
