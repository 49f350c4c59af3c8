package io.dataxosgi.engine.registry;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Version;

/** The service registry. It keeps the framework out of the containers, so that they also run under plain JUnit. */
public interface Services {
    /** The services of a type, highest ranking first. */
    <T> List<Offer<T>> offers(Class<T> type);

    /** A registered service. */
    interface Offer<T> {
        long id();

        long bundleId();

        /** The version of its bundle. */
        Version version();

        /** The values of a service property. */
        List<String> property(String key);

        /** Gets the service; null if it has gone, or failed to start. */
        @Nullable
        T acquire();

        /** Undoes one {@link #acquire} that gave the service. */
        void release();
    }
}
