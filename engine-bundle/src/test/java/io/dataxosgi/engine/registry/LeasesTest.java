package io.dataxosgi.engine.registry;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.spi.Plugin;
import io.dataxosgi.spi.config.PluginSpec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.osgi.framework.Version;

class LeasesTest {
    private final Catalog catalog = new Catalog(new Services() {
        @Override
        public <T> List<Offer<T>> offers(Class<T> type) {
            return type == Plugin.class ? List.of(new Versioned<>(type, 1), new Versioned<>(type, 2)) : List.of();
        }
    });

    @Test
    void nodeGetsTheVersionThatTheSubmittingNodeHasAndNotItsOwnHighest() {
        try (Leases own = catalog.lease(reason -> {});
                Leases pinned = catalog.lease(reason -> {})) {
            pinned.pin(Map.of("p", "1.0.0"));

            assertThat(own.plugin(Plugin.class, "p", "here").spec().description())
                    .isEqualTo("version 2");
            assertThat(pinned.plugin(Plugin.class, "p", "here").spec().description())
                    .isEqualTo("version 1");
            assertThat(pinned.plugin(Plugin.class, "p", Optional.empty(), "here")
                            .spec()
                            .description())
                    .isEqualTo("version 1");
        }
    }

    private record Versioned<T>(Class<T> type, long id) implements Services.Offer<T> {
        @Override
        public long bundleId() {
            return id;
        }

        @Override
        public Version version() {
            return new Version((int) id, 0, 0);
        }

        @Override
        public List<String> property(String key) {
            return List.of("p");
        }

        @Override
        public T acquire() {
            Plugin plugin = () -> PluginSpec.of("version " + id);
            return type.cast(plugin);
        }

        @Override
        public void release() {}
    }
}
