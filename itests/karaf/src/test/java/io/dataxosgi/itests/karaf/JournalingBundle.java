package io.dataxosgi.itests.karaf;

import java.util.Hashtable;
import java.util.Map;
import java.util.Queue;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/** A test bundle that tells the test what it sees, through a queue that the test registers as a service. */
public abstract class JournalingBundle implements BundleActivator {
    private BundleContext context;
    private Queue<String> journal;

    abstract void registerServices();

    @Override
    @SuppressWarnings("unchecked")
    public final void start(BundleContext bundleContext) {
        context = bundleContext;
        journal = context.getService(context.getServiceReference(Queue.class));
        registerServices();
    }

    @Override
    public final void stop(BundleContext bundleContext) {}

    final <T> void register(Class<T> type, T service, Map<String, Object> properties) {
        context.registerService(type, service, new Hashtable<>(properties));
    }

    final void record(String entry) {
        journal.add(entry);
    }
}
