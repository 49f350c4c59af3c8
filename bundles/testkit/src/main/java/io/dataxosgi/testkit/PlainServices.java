package io.dataxosgi.testkit;

import io.dataxosgi.api.cluster.Scheduler;
import io.dataxosgi.api.communication.Communicator;
import io.dataxosgi.engine.registry.Services;
import io.dataxosgi.spi.Plugin;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.osgi.framework.Version;

/** A service registry of plain objects. */
final class PlainServices implements Services {
    private final List<Plain<Object>> services = new ArrayList<>();

    PlainServices(Map<String, Plugin> plugins, List<Object> addOns) {
        plugins.forEach((name, plugin) -> services.add(new Plain<>(services.size(), plugin, name)));
        addOns.forEach(addOn -> services.add(new Plain<>(
                services.size(), addOn, addOn instanceof Scheduler ? Scheduler.DISTRIBUTE : Communicator.STANDALONE)));
    }

    @Override
    public <T> List<Offer<T>> offers(Class<T> type) {
        return services.stream()
                .filter(offer -> type.isInstance(offer.service()))
                .<Offer<T>>map(offer -> new Plain<>(offer.id(), type.cast(offer.service()), offer.label()))
                .toList();
    }

    private record Plain<T>(long id, T service, String label) implements Offer<T> {
        @Override
        public long bundleId() {
            return id;
        }

        @Override
        public Version version() {
            return Version.emptyVersion;
        }

        @Override
        public List<String> property(String key) {
            return List.of(label);
        }

        @Override
        public T acquire() {
            return service;
        }

        @Override
        public void release() {}
    }
}
