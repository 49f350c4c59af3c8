package io.dataxosgi.engine.task;

import io.dataxosgi.spi.Guarantee;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/**
 * What names a load to its plugins, on any node.
 *
 * @param signingKey see {@link CheckpointToken}
 */
public record LoadInfo(String jobId, String id, String signingKey, Guarantee guarantee) {
    public boolean isGuaranteed() {
        return guarantee != Guarantee.NONE;
    }

    /** A run's id starts with its time in UTC. */
    Instant began() {
        return DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT)
                .withZone(ZoneOffset.UTC)
                .parse(id.substring(0, "yyyyMMdd-HHmmss".length()), Instant::from);
    }
}
