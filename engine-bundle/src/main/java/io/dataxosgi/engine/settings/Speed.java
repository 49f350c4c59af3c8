package io.dataxosgi.engine.settings;

import io.dataxosgi.engine.channel.Throttle;
import io.dataxosgi.engine.jobfile.ObjectConfig;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.Parameter;
import java.time.Duration;
import java.util.Optional;

/**
 * A {@code speed} object: of the whole job, or of each channel. 0 means not set.
 *
 * @param channels the tasks to run at once
 */
public record Speed(int channels, long recordsPerSecond, long bytesPerSecond) {
    static final int MOST_CHANNELS = 1024;

    private static final Parameter<Integer> CHANNEL = Parameter.integer(
                    "channel",
                    "Tasks that run at once; 0 for one per core, or for one if a rate is set.",
                    Integer.MIN_VALUE,
                    MOST_CHANNELS)
            .orElse(0);
    private static final Parameter<Long> RECORD = rate("record", "The most rows per second; 0 for no limit.");
    private static final Parameter<Long> BYTE = rate("byte", "The most bytes per second; 0 for no limit.");
    static final Parameter<Config> DECLARATION =
            Parameter.object("speed", "How fast to go.", CHANNEL, RECORD, BYTE).harmless();

    /** DolphinScheduler repeats the job's object in {@code core}, where its {@code channel} means nothing. */
    static final Parameter<Config> PER_CHANNEL = Parameter.object(
            "speed",
            "The rates of each channel.",
            Parameter.integer("channel", "Has no effect here.", Integer.MIN_VALUE, MOST_CHANNELS),
            RECORD,
            BYTE);

    private static Parameter<Long> rate(String name, String description) {
        return Parameter.longInteger(name, description, Long.MIN_VALUE, Long.MAX_VALUE)
                .orElse(0L);
    }

    /** Reads the {@code speed} member of an object. */
    public static Speed in(ObjectConfig parent) {
        Config speed = parent.section(DECLARATION);
        return new Speed(Math.max(0, speed.get(CHANNEL)), Math.max(0, speed.get(RECORD)), Math.max(0, speed.get(BYTE)));
    }

    /** The channels of a job with this speed: as many as its rates allow, else as many as it asks for. */
    public int channelCount(Speed perChannel, int cores) {
        long byRates = Math.min(
                share(recordsPerSecond, perChannel.recordsPerSecond), share(bytesPerSecond, perChannel.bytesPerSecond));
        if (byRates != Long.MAX_VALUE) {
            return (int) Math.min(byRates, MOST_CHANNELS);
        }
        if (channels > 0) {
            return channels;
        }
        return isLimited() ? 1 : cores;
    }

    private static long share(long jobRate, long channelRate) {
        return jobRate == 0 || channelRate == 0 ? Long.MAX_VALUE : Math.max(1, jobRate / channelRate);
    }

    private boolean isLimited() {
        return recordsPerSecond > 0 || bytesPerSecond > 0;
    }

    /** A new throttle for these rates, if there are any. */
    public Optional<Throttle> throttle(Duration window) {
        return isLimited()
                ? Optional.of(new Throttle(recordsPerSecond, bytesPerSecond, window, System.nanoTime()))
                : Optional.empty();
    }
}
