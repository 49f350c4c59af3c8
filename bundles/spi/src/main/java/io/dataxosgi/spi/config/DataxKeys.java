package io.dataxosgi.spi.config;

import java.util.Set;

/** The keys that DataX's connectors share. A parameter with such a name starts with the marks that go with it. */
final class DataxKeys {
    private static final Set<String> HARMLESS = Set.of("""
            batchByteSize batchSize blockSize blockSizeInMB bufferSize bulk captureRawRecord comment commitSize
            connectPattern context fetchSize flushInterval flushQueueLength hint labelPrefix masterTimeout maxBatchRows
            name print recordNumBeforeSleep retries retryTimes safetySwitch samplePercentage scroll sleepTime
            sleepTimeInMilliSecond splitFactor splitPk splitSize timeout tryInterval trySize userName username version
            """.strip().split("\\s+"));

    private static final Set<String> USUAL = Set.of(
            "column fieldDelimiter postSql preSql print skipHeader splitPk type username value where".split(" "));

    private DataxKeys() {}

    static boolean isHarmless(String name) {
        return HARMLESS.contains(name);
    }

    /** A database's tables are a list; a file writer's one table serves only its SQL format. */
    static boolean isUsual(String name, ValueType type) {
        return USUAL.contains(name) || (name.equals("table") && type instanceof ValueType.ListOf);
    }
}
