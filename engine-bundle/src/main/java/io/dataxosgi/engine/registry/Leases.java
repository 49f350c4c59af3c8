package io.dataxosgi.engine.registry;

import io.dataxosgi.api.cluster.Scheduler;
import io.dataxosgi.api.communication.Communicator;
import io.dataxosgi.engine.plugin.JobServices;
import io.dataxosgi.spi.JdbcDriver;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Plugin;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Version;
import org.osgi.framework.VersionRange;

/** The services that one job holds, from when it finds them until it ends. */
public final class Leases implements JobServices, AutoCloseable {
    /** The highest version first, and the newest bundle on a tie. */
    static final Comparator<Services.Offer<?>> PREFERENCE = Comparator.<Services.Offer<?>, Version>comparing(
                    Services.Offer::version)
            .thenComparingLong(Services.Offer::bundleId)
            .reversed();

    /** Why there is no scheduler, and how to get one. */
    public static final String NO_CLUSTER =
            "this process is no node of a cluster. Set the nodes up with \"datax cluster"
                    + " init\", and in the server of each run \"feature:install datax-cluster\"";

    private final HeldServices heldServices;
    private final Consumer<String> abort;
    private final Consumer<Leases> onClose;
    private final Map<Long, String> needed = new ConcurrentHashMap<>();
    private final Set<Long> failed = new HashSet<>();
    private Generation plugins;
    private final Map<String, VersionRange> pins = new HashMap<>();
    private final CountDownLatch ended = new CountDownLatch(1);
    private @Nullable List<JdbcDriver> jdbcDrivers;

    Leases(HeldServices heldServices, Consumer<String> abort, Consumer<Leases> onClose) {
        this.heldServices = heldServices;
        this.abort = abort;
        this.onClose = onClose;
        this.plugins = new Generation();
    }

    /** The plugins that a job holds at one time. Only one that follows a stream ever takes others. */
    public final class Generation implements AutoCloseable {
        private final HeldServices services = heldServices.another();
        private final Map<String, Found> found = new HashMap<>();
        private final Map<String, String> versions = new TreeMap<>();

        /** Lets the bundles retire that the job no longer uses. */
        @Override
        public void close() {
            synchronized (Leases.this) {
                found.values().stream()
                        .map(Found::id)
                        .filter(id -> !plugins.holds(id))
                        .forEach(needed::remove);
            }
            services.close();
        }

        private boolean holds(long serviceId) {
            return found.values().stream().anyMatch(each -> each.id() == serviceId);
        }
    }

    /** A plugin, and how to find the one that a new job would get. */
    private record Found(HeldServices.Held<? extends Plugin> held, Supplier<Optional<Long>> preferred) {
        long id() {
            return held.offer().id();
        }
    }

    /** Whether a new job would get other plugins, of which this one has not seen any fail. */
    public synchronized boolean areOutdated() {
        return plugins.found.values().stream()
                .anyMatch(each -> each.preferred()
                        .get()
                        .filter(id -> id != each.id() && !failed.contains(id))
                        .isPresent());
    }

    /** From now on gives the plugins that a new job would get. Those so far stay leased until they are closed. */
    public synchronized Generation renew() {
        Generation earlier = plugins;
        plugins = new Generation();
        return earlier;
    }

    /** Undoes a {@link #renew}. */
    public void goBackTo(Generation earlier) {
        Generation later;
        synchronized (this) {
            later = plugins;
            plugins = earlier;
            earlier.found.values().forEach(each -> each.preferred().get().ifPresent(failed::add));
        }
        later.close();
    }

    /** Every service of a type, highest ranking first. The job goes on if one is taken away. */
    public <T> List<T> all(Class<T> type) {
        return holdAll(type).stream().map(HeldServices.Held::service).toList();
    }

    /** The highest-ranked communicator for an execution mode. */
    public Optional<Communicator> communicator(String mode) {
        return forMode(Communicator.class, mode, "the communicator");
    }

    /** The highest-ranked scheduler for an execution mode. */
    public Optional<Scheduler> scheduler(String mode) {
        return forMode(Scheduler.class, mode, "the cluster");
    }

    private <T> Optional<T> forMode(Class<T> type, String mode, String label) {
        return heldServices.hold(() -> offers(type, Communicator.MODE, mode).toList(), 1).stream()
                .map(held -> need(held, label))
                .findFirst();
    }

    /** From now on gives exactly these versions, by name: those that the job has on the node where it was submitted. */
    public synchronized void pin(Map<String, String> versions) {
        versions.forEach((name, version) -> pins.put(name, new VersionRange("[" + version + "," + version + "]")));
    }

    /** The highest version, unless one is pinned. */
    @Override
    public <T extends Plugin> T plugin(Class<T> type, String name, String place) {
        return plugin(type, name, Optional.empty(), place);
    }

    /** The same, within a range of versions. The same question gets the same plugin throughout a job. */
    public synchronized <T extends Plugin> T plugin(
            Class<T> type, String name, Optional<VersionRange> range, String place) {
        Optional<VersionRange> pin = Optional.ofNullable(pins.get(name)).or(() -> range);
        Supplier<List<Services.Offer<T>>> candidates = () -> offers(type, Plugin.NAME, name)
                .filter(offer -> pin.isEmpty() || pin.get().includes(offer.version()))
                .sorted(PREFERENCE)
                .toList();
        HeldServices.Held<? extends Plugin> held = plugins.found
                .computeIfAbsent(type + " " + name + " " + pin, key -> {
                    heldServices.deployment().load(name);
                    return new Found(
                            plugins.services.hold(candidates, 1).stream()
                                    .findFirst()
                                    .orElseThrow(() -> new JobException(
                                            place + ": " + MissingPlugin.explain(heldServices, type, name, pin))),
                            () -> candidates.get().stream().findFirst().map(Services.Offer::id));
                })
                .held();
        plugins.versions.put(name, held.offer().version().toString());
        return type.cast(need(held, name));
    }

    @Override
    public synchronized List<JdbcDriver> jdbcDrivers() {
        if (jdbcDrivers == null) {
            heldServices.deployment().loadJdbcDrivers();
            jdbcDrivers = holdAll(JdbcDriver.class).stream()
                    .map(held -> need(held, held.service().jar()))
                    .toList();
        }
        return jdbcDrivers;
    }

    /** The jars of the plain drivers, if a plugin has asked for them. */
    public synchronized List<String> driverJars() {
        return jdbcDrivers == null
                ? List.of()
                : jdbcDrivers.stream().map(JdbcDriver::jar).distinct().toList();
    }

    /** The bundle version of each plugin that was found. */
    public Map<String, String> pluginVersions() {
        return Collections.unmodifiableMap(plugins.versions);
    }

    static String kindOf(Class<? extends Plugin> type) {
        return type.getSimpleName().replace("File", "").toLowerCase(Locale.ROOT);
    }

    boolean needs(long serviceId) {
        return needed.containsKey(serviceId);
    }

    void withdraw(long serviceId) {
        abort.accept("the bundle of " + needed.get(serviceId) + " was stopped, updated or refreshed while the job used"
                + " it. Run the job again; to upgrade under running jobs, copy the new jar into deploy/");
    }

    void awaitEnd(long deadline) {
        try {
            ended.await(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private <T> T need(HeldServices.Held<T> held, String name) {
        needed.put(held.offer().id(), name);
        return held.service();
    }

    private <T> List<HeldServices.Held<T>> holdAll(Class<T> type) {
        return heldServices.hold(() -> heldServices.inService(type), Integer.MAX_VALUE);
    }

    private <T> Stream<Services.Offer<T>> offers(Class<T> type, String key, String value) {
        return heldServices.inService(type).stream()
                .filter(offer -> offer.property(key).contains(value));
    }

    @Override
    public void close() {
        onClose.accept(this);
        // Before releasing, which may need a lock of the thread that waits for this.
        ended.countDown();
        plugins.services.close();
        heldServices.close();
    }
}
