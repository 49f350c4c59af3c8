package io.dataxosgi.engine;

import io.dataxosgi.engine.registry.Services;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;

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
                offers.add(new Offer<>(
                        (Long) reference.getProperty(Constants.SERVICE_ID),
                        bundle.getBundleId(),
                        bundle.getVersion(),
                        key -> texts(reference.getProperty(key)),
                        () -> Optional.ofNullable(context.getService(reference)),
                        () -> release(reference)));
            }
        }
        return offers;
    }

    private static List<String> texts(@Nullable Object property) {
        if (property instanceof String[] values) {
            return List.of(values);
        }
        if (property instanceof Collection<?> values) {
            return values.stream().map(String::valueOf).toList();
        }
        return property == null ? List.of() : List.of(property.toString());
    }

    private void release(ServiceReference<?> reference) {
        try {
            context.ungetService(reference);
        } catch (IllegalStateException stopped) {
            // The engine's bundle has stopped, and the framework has released all that it held.
        }
    }
}
