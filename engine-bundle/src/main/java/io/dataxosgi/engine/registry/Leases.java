package io.dataxosgi.engine.registry;

import io.dataxosgi.api.communication.Communicator;
import io.dataxosgi.api.plugin.PluginLoader;
import io.dataxosgi.engine.jobfile.Spelling;
import io.dataxosgi.spi.JdbcDriver;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Plugin;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The services that one job holds, from when it finds them until it ends. It belongs to the job's thread. */
public final class Leases implements AutoCloseable {
    private final Services services;
    private final Map<Long, Integer> holders;
    private final Map<Long, Services.Offer<?>> held = new HashMap<>();
    private final Map<String, String> pluginVersions = new TreeMap<>();

    private @Nullable List<JdbcDriver> jdbcDrivers;

    Leases(Services services, Map<Long, Integer> holders) {
        this.services = services;
        this.holders = holders;
    }

    /** Every service of a type, highest ranking first. */
    public <T> List<T> all(Class<T> type) {
        return services.offers(type).stream()
                .flatMap(offer -> hold(offer).stream())
                .toList();
    }

    /** The highest-ranked communicator for an execution mode. */
    public Optional<Communicator> communicator(String mode) {
        return offers(Communicator.class, Communicator.MODE, mode).stream()
                .flatMap(offer -> hold(offer).stream())
                .findFirst();
    }

    /**
     * The highest-ranked plugin of a name.
     *
     * @param place where the job names it
     */
    public <T extends Plugin> T plugin(Class<T> type, String name, String place) {
        all(PluginLoader.class).forEach(loader -> loader.load(name));
        List<Services.Offer<T>> offers = offers(type, Plugin.NAME, name);
        for (Services.Offer<T> offer : offers) {
            Optional<T> plugin = hold(offer);
            if (plugin.isPresent()) {
                pluginVersions.put(name, offer.version());
                return plugin.get();
            }
        }
        if (!offers.isEmpty()) {
            throw new JobException(
                    place + ": " + name + " is installed but failed to start; replace its jar in deploy/");
        }
        throw unknown(type, name, place);
    }

    /** Unlike the other methods, tasks call it too. */
    public synchronized List<JdbcDriver> jdbcDrivers() {
        if (jdbcDrivers == null) {
            all(PluginLoader.class).forEach(PluginLoader::loadJdbcDrivers);
            jdbcDrivers = all(JdbcDriver.class);
        }
        return jdbcDrivers;
    }

    /** The bundle version of each plugin that was found. */
    public Map<String, String> pluginVersions() {
        return Collections.unmodifiableMap(pluginVersions);
    }

    private JobException unknown(Class<? extends Plugin> type, String name, String place) {
        loadAllPlugins();
        Set<String> names = new TreeSet<>();
        services.offers(type).forEach(offer -> names.addAll(offer.property(Plugin.NAME)));
        String kind = kindOf(type);
        return new JobException(place + ": there is no " + kind + " \"" + name + '"'
                + Spelling.suggest(name, names).orElse("") + "; "
                + (names.isEmpty() ? "put" : "use one of " + String.join(", ", names) + ", or put")
                + " its bundle into deploy/");
    }

    void loadAllPlugins() {
        for (PluginLoader loader : all(PluginLoader.class)) {
            for (String name : loader.names()) {
                try {
                    loader.load(name);
                } catch (JobException e) {
                    LoggerFactory.getLogger(Leases.class).warn("{} is left out of the list of plugins", name, e);
                }
            }
        }
    }

    static String kindOf(Class<? extends Plugin> type) {
        return type.getSimpleName().toLowerCase(Locale.ROOT);
    }

    private <T> List<Services.Offer<T>> offers(Class<T> type, String key, String value) {
        return services.offers(type).stream()
                .filter(offer -> offer.property(key).contains(value))
                .toList();
    }

    <T> Optional<T> hold(Services.Offer<T> offer) {
        T service = offer.acquire();
        if (service != null) {
            if (held.putIfAbsent(offer.id(), offer) == null) {
                holders.merge(offer.id(), 1, Integer::sum);
            } else {
                offer.release();
            }
        }
        return Optional.ofNullable(service);
    }

    @Override
    public void close() {
        held.forEach((id, offer) -> {
            holders.computeIfPresent(id, (key, count) -> count == 1 ? null : count - 1);
            offer.release();
        });
        held.clear();
    }
}
