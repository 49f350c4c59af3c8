package io.dataxosgi.engine.registry;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.osgi.framework.Version;

/** The service registry. It keeps the framework out of the containers, so that they also run under plain JUnit. */
public interface Services {
    /** The services of a type, highest ranking first. */
    <T> List<Offer<T>> offers(Class<T> type);

    /**
     * A registered service.
     *
     * @param version that of its bundle
     * @param acquire gets the service; empty if it has gone, or failed to start
     * @param release undoes one {@code acquire} that gave the service
     */
    record Offer<T>(
            long id,
            long bundleId,
            Version version,
            Function<String, List<String>> properties,
            Supplier<Optional<T>> acquire,
            Runnable release) {
        /** The values of a service property. */
        List<String> property(String key) {
            return properties.apply(key);
        }
    }
}
