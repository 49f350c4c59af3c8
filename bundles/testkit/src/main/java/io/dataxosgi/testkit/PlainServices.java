package io.dataxosgi.testkit;

import io.dataxosgi.api.cluster.Scheduler;
import io.dataxosgi.api.communication.Communicator;
import io.dataxosgi.engine.registry.Services;
import io.dataxosgi.spi.Plugin;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.osgi.framework.Version;

/** A service registry of plain objects. */
final class PlainServices implements Services {
    /** Each has one label, which is the value of all its properties. */
    private record Plain(int id, Object service, String label) {
        <T> Offer<T> as(Class<T> type) {
            Optional<T> found = Optional.of(type.cast(service));
            return new Offer<>(id, id, Version.emptyVersion, key -> List.of(label), () -> found, () -> {});
        }
    }

    private final List<Plain> services = new ArrayList<>();

    PlainServices(Map<String, Plugin> plugins, List<Object> addOns) {
        plugins.forEach((name, plugin) -> services.add(new Plain(services.size(), plugin, name)));
        addOns.forEach(addOn -> services.add(new Plain(
                services.size(), addOn, addOn instanceof Scheduler ? Scheduler.DISTRIBUTE : Communicator.STANDALONE)));
    }

    @Override
    public <T> List<Offer<T>> offers(Class<T> type) {
        return services.stream()
                .filter(plain -> type.isInstance(plain.service()))
                .map(plain -> plain.as(type))
                .toList();
    }
}
