package io.dataxosgi.engine.settings;

import static io.dataxosgi.spi.config.Parameter.object;

import io.dataxosgi.engine.channel.ChannelLimits;
import io.dataxosgi.engine.jobfile.ObjectConfig;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.time.Duration;

/**
 * The {@code core} section, of the job or of {@code etc/core.json}.
 *
 * @param capacity the most rows in a channel
 * @param bufferSize the most rows in a batch
 * @param shownDirtyRows for each task and side
 */
public record CoreSettings(
        Speed channelSpeed,
        Duration flowWindow,
        int capacity,
        int bufferSize,
        long byteCapacity,
        int channelsPerGroup,
        Duration reportInterval,
        Failover failover,
        long shownDirtyRows,
        boolean trace) {

    /**
     * When a failed task starts again.
     *
     * @param attempts in all, so 1 means no retry
     * @param maxWait how long a cancelled attempt has to stop
     */
    public record Failover(int attempts, Duration pause, Duration maxWait) {}

    private static final long SMALLEST_BATCH = 16 << 10;
    private static final long LARGEST_BATCH = 256 << 10;
    private static final int HEAP_SHARES_PER_CHANNEL = 32;

    private static final Parameter<Integer> FLOW_WINDOW =
            count("flowControlInterval", "The longest burst, in ms.", 1, 20);
    private static final Parameter<Integer> CAPACITY = count("capacity", "The most rows in a channel.", 1, 4096);
    private static final Parameter<Long> BYTE_CAPACITY = Parameter.longInteger(
                    "byteCapacity", "The most bytes in a channel; a larger row is dirty.", 1, Long.MAX_VALUE)
            .orElse(64L << 20);
    private static final Parameter<Config> CHANNEL =
            object("channel", "", Speed.PER_CHANNEL, FLOW_WINDOW, CAPACITY, BYTE_CAPACITY, ignored("class"));
    private static final Parameter<Integer> BUFFER_SIZE = count("bufferSize", "The most rows in a batch.", 1, 1024);
    private static final Parameter<Config> EXCHANGER = object("exchanger", "", BUFFER_SIZE, ignored("class"));
    private static final Parameter<Config> TRANSPORT = object("transport", "", CHANNEL, EXCHANGER, ignored("record"));

    private static final Parameter<Integer> REPORT_INTERVAL =
            count("reportInterval", "The least time between progress lines, in ms.", 0, 10_000);
    private static final Parameter<Config> JOB =
            object("job", "", REPORT_INTERVAL, ignored("sleepInterval"), ignored("id"), ignored("mode"));
    private static final Parameter<Integer> GROUP_CHANNELS = count("channel", "The channels of a task group.", 1, 5);
    private static final Parameter<Config> TASK_GROUP =
            object("taskGroup", "", GROUP_CHANNELS, ignored("sleepInterval"), ignored("reportInterval"), ignored("id"));
    private static final Parameter<Integer> ATTEMPTS = count("maxRetryTimes", "The attempts at a task, in all.", 0, 1);
    private static final Parameter<Integer> RETRY_PAUSE =
            count("retryIntervalInMsec", "The pause before another attempt.", 0, 10_000);
    private static final Parameter<Integer> MAX_WAIT =
            count("maxWaitInMsec", "How long a cancelled task has to stop.", 0, 60_000);
    private static final Parameter<Config> FAILOVER = object("failOver", "", ATTEMPTS, RETRY_PAUSE, MAX_WAIT);
    private static final Parameter<Config> TASK = object("task", "", FAILOVER);
    private static final Parameter<Boolean> ENABLE =
            Parameter.flag("enable", "Time each phase.").orElse(false);
    private static final Parameter<Config> TRACE = object("trace", "", ENABLE);
    private static final Parameter<Config> CONTAINER =
            object("container", "", JOB, TASK_GROUP, TASK, TRACE, ignored("model"));

    private static final Parameter<Integer> SHOWN_DIRTY_ROWS = count(
            "maxDirtyNumber", "Dirty rows shown for each task and side; negative for all.", Integer.MIN_VALUE, 10);
    private static final Parameter<Config> PLUGIN = object("plugin", "", SHOWN_DIRTY_ROWS, ignored("taskClass"));
    private static final Parameter<Config> COLLECTOR = object("collector", "", PLUGIN);
    private static final Parameter<Config> STATISTICS = object("statistics", "", COLLECTOR);

    private static final Parameter<Integer> URL_TIMEOUT =
            count("timeout", "In etc/core.json: how long a job's URL may keep silent, in ms.", 1, 10_000);
    private static final Parameter<Config> SERVER = object(
            "dataXServer", "", URL_TIMEOUT, ignored("address"), ignored("reportDataxLog"), ignored("reportPerfLog"));

    static final Parameter<Config> DECLARATION = object(
                    "core", "The engine's settings.", TRANSPORT, CONTAINER, STATISTICS, SERVER)
            .harmless();

    /** A key that copied DataX configurations carry, and that has no meaning here. */
    static Parameter<Object> ignored(String name) {
        return Parameter.json(name, "Accepted for DataX's sake, and ignored.");
    }

    private static Parameter<Integer> count(String name, String description, int min, int byDefault) {
        return Parameter.integer(name, description, min, Integer.MAX_VALUE).orElse(byDefault);
    }

    /** How long to wait for a job that is given as a URL. */
    public static Duration urlTimeout(ObjectConfig root) {
        return Duration.ofMillis(root.section(DECLARATION).section(SERVER).get(URL_TIMEOUT));
    }

    /** Reads the {@code core} member of a job file. */
    public static CoreSettings in(ObjectConfig root) {
        ObjectConfig core = root.section(DECLARATION);
        ObjectConfig transport = core.section(TRANSPORT);
        ObjectConfig channel = transport.section(CHANNEL);
        ObjectConfig container = core.section(CONTAINER);
        ObjectConfig failover = container.section(TASK).section(FAILOVER);
        int shown = core.section(STATISTICS).section(COLLECTOR).section(PLUGIN).get(SHOWN_DIRTY_ROWS);
        return new CoreSettings(
                Speed.in(channel),
                Duration.ofMillis(channel.get(FLOW_WINDOW)),
                channel.get(CAPACITY),
                transport.section(EXCHANGER).get(BUFFER_SIZE),
                channel.get(BYTE_CAPACITY),
                container.section(TASK_GROUP).get(GROUP_CHANNELS),
                Duration.ofMillis(container.section(JOB).get(REPORT_INTERVAL)),
                new Failover(
                        Math.max(1, failover.get(ATTEMPTS)),
                        Duration.ofMillis(failover.get(RETRY_PAUSE)),
                        Duration.ofMillis(failover.get(MAX_WAIT))),
                shown < 0 ? Long.MAX_VALUE : shown,
                container.section(TRACE).get(ENABLE));
    }

    /** The size of each channel. Batches shrink where many channels share a small heap. */
    public ChannelLimits channelLimits(int channels, long heapBytes) {
        long share = heapBytes / channels / HEAP_SHARES_PER_CHANNEL;
        long batchBytes = Math.min(byteCapacity, Math.max(SMALLEST_BATCH, Math.min(LARGEST_BATCH, share)));
        int batchRows = Math.min(bufferSize, capacity);
        return new ChannelLimits(batchRows, batchBytes, capacity / batchRows, byteCapacity);
    }
}
