package io.dataxosgi.engine;

import io.dataxosgi.engine.registry.Services;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.Version;

/** The OSGi service registry, as the rest of the engine sees it. */
record OsgiServices(BundleContext context) implements Services {

    @Override
    public <T> List<Offer<T>> offers(Class<T> type) {
        List<ServiceReference<T>> references;
        try {
            references = new ArrayList<>(context.getServiceReferences(type, null));
        } catch (InvalidSyntaxException e) {
            throw new AssertionError("there is no filter", e);
        }
        references.sort(Comparator.reverseOrder());
        List<Offer<T>> offers = new ArrayList<>();
        for (ServiceReference<T> reference : references) {
            Bundle bundle = reference.getBundle();
            if (bundle != null) {
                offers.add(new Registered<>(context, reference, bundle.getBundleId(), bundle.getVersion()));
            }
        }
        return offers;
    }

    private record Registered<T>(BundleContext context, ServiceReference<T> reference, long bundleId, Version version)
            implements Offer<T> {
        @Override
        public long id() {
            return (Long) reference.getProperty(Constants.SERVICE_ID);
        }

        @Override
        public List<String> property(String key) {
            Object value = reference.getProperty(key);
            if (value instanceof String[] values) {
                return List.of(values);
            }
            if (value instanceof Collection<?> values) {
                return values.stream().map(String::valueOf).toList();
            }
            return value == null ? List.of() : List.of(value.toString());
        }

        @Override
        public @Nullable T acquire() {
            return context.getService(reference);
        }

        @Override
        public void release() {
            try {
                context.ungetService(reference);
            } catch (IllegalStateException stopped) {
                // The engine's bundle has stopped, and the framework has released all that it held.
            }
        }
    }
}
