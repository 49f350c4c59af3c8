package io.dataxosgi.engine.registry;

import io.dataxosgi.api.plugin.PluginInfo;
import io.dataxosgi.spi.Plugin;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Transformer;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.PluginSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The services that jobs can lease, and how many jobs hold each. */
public final class Catalog {
    private static final List<Class<? extends Plugin>> KINDS = List.of(Reader.class, Writer.class, Transformer.class);

    private final Services services;
    private final Map<Long, Integer> holders = new ConcurrentHashMap<>();

    public Catalog(Services services) {
        this.services = services;
    }

    /** Starts the leases of one job. */
    public Leases lease() {
        return new Leases(services, holders);
    }

    public List<PluginInfo> describePlugins() {
        List<PluginInfo> plugins = new ArrayList<>();
        try (Leases leases = new Leases(services, new HashMap<>())) {
            leases.loadAllPlugins();
            for (Class<? extends Plugin> type : KINDS) {
                for (Services.Offer<? extends Plugin> offer : services.offers(type)) {
                    int jobs = holders.getOrDefault(offer.id(), 0);
                    leases.hold(offer)
                            .ifPresent(plugin -> offer.property(Plugin.NAME)
                                    .forEach(name -> plugins.add(new Info(
                                            name, Leases.kindOf(type), offer.version(), jobs, plugin.spec()))));
                }
            }
        }
        plugins.sort(Comparator.comparing(PluginInfo::name));
        return plugins;
    }

    private record Info(String name, String kind, String version, int runningJobs, PluginSpec spec)
            implements PluginInfo {}
}
