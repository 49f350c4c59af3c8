package io.dataxosgi.engine.registry;

import io.dataxosgi.api.plugin.Deployment;
import java.util.List;
import java.util.function.Supplier;

/** Stands in where a host has no deployer: whatever is registered is in service. */
final class NoDeployer implements Deployment {
    @Override
    public void load(String name) {}

    @Override
    public void loadAll() {}

    @Override
    public void loadServing() {}

    @Override
    public void loadJdbcDrivers() {}

    @Override
    public <T> T steadily(Supplier<T> lookUp) {
        return lookUp.get();
    }

    @Override
    public Standing standing(long bundleId) {
        return Standing.IN_SERVICE;
    }

    @Override
    public Lease lease(long bundleId) {
        return () -> {};
    }

    @Override
    public List<Refusal> refusals() {
        return List.of();
    }
}
