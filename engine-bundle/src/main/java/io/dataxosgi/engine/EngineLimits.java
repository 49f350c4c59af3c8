package io.dataxosgi.engine;

import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The engine's own settings.
 *
 * @param running the most jobs that run at once
 * @param queued the most jobs that wait for their turn
 * @param history the number of ended runs that are kept, with their logs
 */
public record EngineLimits(int running, int queued, int history) {
    static final String PID = "io.dataxosgi.engine";
    static final EngineLimits DEFAULT = new EngineLimits(16, 2000, 10_000);

    private static final Logger LOG = LoggerFactory.getLogger(EngineLimits.class);

    /** A bad value leaves the limit as it is: a typing error must neither stop the engine nor empty the history. */
    EngineLimits changedBy(Map<?, ?> settings) {
        return new EngineLimits(
                value(settings, "maxRunningJobs", 1, DEFAULT.running, running),
                value(settings, "maxQueuedJobs", 0, DEFAULT.queued, queued),
                value(settings, "maxHistory", 1, DEFAULT.history, history));
    }

    private static int value(Map<?, ?> settings, String key, int least, int absent, int current) {
        Object value = settings.get(key);
        if (value == null) {
            return absent;
        }
        String text = value.toString().strip();
        if (text.matches("[0-9]{1,9}") && Integer.parseInt(text) >= least) {
            return Integer.parseInt(text);
        }
        LOG.warn("{}: {} = {} is not a whole number of at least {}, so it stays {}", PID, key, text, least, current);
        return current;
    }
}
