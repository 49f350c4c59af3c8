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
            return type == Plugin.class ? List.of(versioned(type, 1), versioned(type, 2)) : List.of();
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

    private static <T> Services.Offer<T> versioned(Class<T> type, int id) {
        Plugin plugin = () -> PluginSpec.of("version " + id);
        return new Services.Offer<>(
                id, id, new Version(id, 0, 0), key -> List.of("p"), () -> Optional.of(type.cast(plugin)), () -> {});
    }
}
