package io.dataxosgi.itests.karaf;

import io.dataxosgi.api.communication.Reporter;
import java.util.Map;

/** Adds a reporter, which records final states. */
public final class ReporterBundle extends JournalingBundle {
    @Override
    void registerServices() {
        register(
                Reporter.class,
                totals -> {
                    if (totals.state().isFinal()) {
                        record("reported " + totals.state());
                    }
                },
                Map.of());
    }
}
