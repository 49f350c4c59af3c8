package io.dataxosgi.engine.task;

import io.dataxosgi.spi.Guarantee;

/**
 * What names a load to its plugins, on any node.
 *
 * @param signingKey see {@link CheckpointToken}
 */
public record LoadInfo(String jobId, String id, String signingKey, Guarantee guarantee) {
    public boolean isGuaranteed() {
        return guarantee != Guarantee.NONE;
    }
}
