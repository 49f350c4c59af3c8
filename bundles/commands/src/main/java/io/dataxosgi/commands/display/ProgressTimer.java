package io.dataxosgi.commands.display;

import java.time.Duration;
import java.util.Optional;

/** Times a transfer, and tells when its next progress line is due. */
final class ProgressTimer {
    private final long start = System.nanoTime();
    private final Duration interval;
    private Duration lastLine = Duration.ZERO;

    ProgressTimer(Duration interval) {
        this.interval = interval;
    }

    Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - start);
    }

    /** The time since the last line, if the next one is due now. */
    synchronized Optional<Duration> due() {
        Duration gap = elapsed().minus(lastLine);
        if (gap.compareTo(interval) < 0) {
            return Optional.empty();
        }
        lastLine = lastLine.plus(gap);
        return Optional.of(gap);
    }
}
