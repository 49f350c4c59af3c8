package io.dataxosgi.engine.registry;

import io.dataxosgi.api.plugin.Deployment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Services that are held together, each with a lease on its bundle, until they are released together. */
final class HeldServices implements AutoCloseable {
    /** A service in hand. */
    record Held<T>(Services.Offer<T> offer, T service) {}

    private record Leased<T>(Services.Offer<T> offer, Deployment.Lease lease) {}

    private final Services services;
    private final List<Runnable> releases = new ArrayList<>();
    private @Nullable Deployment deployment;

    HeldServices(Services services) {
        this.services = services;
    }

    /** An empty one, which is released by itself. */
    HeldServices another() {
        return new HeldServices(services);
    }

    synchronized Deployment deployment() {
        if (deployment == null) {
            deployment = services.offers(Deployment.class).stream()
                    .flatMap(offer -> acquire(new Leased<>(offer, () -> {})).stream())
                    .map(Held::service)
                    .findFirst()
                    .orElseGet(NoDeployer::new);
        }
        return deployment;
    }

    /** The offers that new jobs may use, highest ranking first. */
    <T> List<Services.Offer<T>> inService(Class<T> type) {
        Deployment host = deployment();
        return host.steadily(() -> services.offers(type).stream()
                .filter(offer -> host.standing(offer.bundleId()) == Deployment.Standing.IN_SERVICE)
                .toList());
    }

    /**
     * Holds the first of the candidates that can be had, up to a number. They are listed and leased in one steady
     * look-up, so that an upgrade cannot slip in between. Getting a service may start its component, and comes after.
     */
    synchronized <T> List<Held<T>> hold(Supplier<List<Services.Offer<T>>> candidates, int most) {
        Deployment host = deployment();
        List<Leased<T>> leased = host.steadily(() -> candidates.get().stream()
                .map(offer -> new Leased<>(offer, host.lease(offer.bundleId())))
                .toList());
        List<Held<T>> held = new ArrayList<>();
        for (Leased<T> candidate : leased) {
            if (held.size() < most) {
                acquire(candidate).ifPresent(held::add);
            } else {
                candidate.lease().close();
            }
        }
        return held;
    }

    private <T> Optional<Held<T>> acquire(Leased<T> candidate) {
        releases.add(candidate.lease()::close);
        Optional<T> service = candidate.offer().acquire().get();
        if (service.isPresent()) {
            releases.add(candidate.offer().release());
        }
        return service.map(got -> new Held<>(candidate.offer(), got));
    }

    @Override
    public synchronized void close() {
        while (!releases.isEmpty()) {
            releases.remove(releases.size() - 1).run();
        }
    }
}
