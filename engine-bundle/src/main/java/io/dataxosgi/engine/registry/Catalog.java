package io.dataxosgi.engine.registry;

import io.dataxosgi.api.plugin.Deployment;
import io.dataxosgi.api.plugin.PluginInfo;
import io.dataxosgi.engine.plugin.BoundPlugin;
import io.dataxosgi.spi.Plugin;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Transformer;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.file.FileStore;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The services that jobs can lease, and which jobs hold them. */
public final class Catalog {
    private static final List<Class<? extends Plugin>> KINDS =
            List.of(Reader.class, Writer.class, Transformer.class, FileStore.class, FileFormat.class);
    private static final long CLOSING_WAIT_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final Services services;
    private final Set<Leases> jobs = ConcurrentHashMap.newKeySet();

    public Catalog(Services services) {
        this.services = services;
    }

    /**
     * Starts the leases of one job.
     *
     * @param abort fails the job with a reason, when a service that it needs is taken away in spite of its lease
     */
    public Leases lease(Consumer<String> abort) {
        Leases leases = new Leases(new HeldServices(services), abort, jobs::remove);
        jobs.add(leases);
        return leases;
    }

    /**
     * Fails the jobs that need a service which is being unregistered. It holds the caller up while they close their
     * plugins, since the bundle's classes may go next.
     */
    public void withdraw(long serviceId) {
        List<Leases> affected =
                jobs.stream().filter(job -> job.needs(serviceId)).toList();
        affected.forEach(job -> job.withdraw(serviceId));
        long deadline = System.nanoTime() + CLOSING_WAIT_NANOS;
        affected.forEach(job -> job.awaitEnd(deadline));
    }

    /** Lists what is there after {@code loading}: by name, and for each name first the version that new jobs get. */
    public List<PluginInfo> describePlugins(Consumer<Deployment> loading) {
        List<PluginInfo> plugins = new ArrayList<>();
        try (HeldServices heldServices = new HeldServices(services)) {
            loading.accept(heldServices.deployment());
            KINDS.forEach(type -> describe(type, heldServices, plugins));
        }
        plugins.sort(Comparator.comparing(PluginInfo::name));
        return plugins;
    }

    public List<Deployment.Refusal> refusals() {
        try (HeldServices heldServices = new HeldServices(services)) {
            return heldServices.deployment().refusals();
        }
    }

    private <T extends Plugin> void describe(Class<T> type, HeldServices heldServices, List<PluginInfo> plugins) {
        Deployment host = heldServices.deployment();
        Supplier<List<Services.Offer<T>>> tried = () -> services.offers(type).stream()
                .filter(offer -> host.standing(offer.bundleId()) != Deployment.Standing.ON_TRIAL)
                .sorted(Leases.PREFERENCE)
                .toList();
        Set<String> served = new HashSet<>();
        for (HeldServices.Held<T> held : heldServices.hold(tried, Integer.MAX_VALUE)) {
            Services.Offer<T> offer = held.offer();
            int users = (int) jobs.stream().filter(job -> job.needs(offer.id())).count();
            boolean retiring = host.standing(offer.bundleId()) == Deployment.Standing.RETIRING;
            for (String name : offer.property(Plugin.NAME)) {
                String state = retiring ? "retiring" : served.add(name) ? "active" : "standby";
                PluginSpec spec = BoundPlugin.callInto(held.service(), name, "spec", held.service()::spec);
                plugins.add(new Info(name, Leases.kindOf(type), offer.version().toString(), state, users, spec));
            }
        }
    }

    private record Info(String name, String kind, String version, String state, int runningJobs, PluginSpec spec)
            implements PluginInfo {}
}
