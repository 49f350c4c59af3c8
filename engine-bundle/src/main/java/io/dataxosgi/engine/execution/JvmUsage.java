package io.dataxosgi.engine.execution;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;

/** What the whole JVM has used. */
record JvmUsage(Duration cpuTime, long gcCount, Duration gcTime) {
    static JvmUsage now() {
        long count = 0;
        long millis = 0;
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            count += Math.max(0, collector.getCollectionCount());
            millis += Math.max(0, collector.getCollectionTime());
        }
        Duration cpu = ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
        return new JvmUsage(cpu, count, Duration.ofMillis(millis));
    }

    JvmUsage since(JvmUsage earlier) {
        return new JvmUsage(cpuTime.minus(earlier.cpuTime), gcCount - earlier.gcCount, gcTime.minus(earlier.gcTime));
    }
}
