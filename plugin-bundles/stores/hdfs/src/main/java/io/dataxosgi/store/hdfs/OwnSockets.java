package io.dataxosgi.store.hdfs;

import org.apache.hadoop.net.StandardSocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * Hadoop keeps one RPC client for all socket factories that are equal, with the settings of whoever came first. These
 * are never equal, so one job's time-outs and authentication cannot become another's.
 */
final class OwnSockets extends StandardSocketFactory {
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(this);
    }
}
