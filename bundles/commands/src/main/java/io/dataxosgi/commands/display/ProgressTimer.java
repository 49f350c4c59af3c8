package io.dataxosgi.commands.display;

import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.Counter;
import java.time.Duration;
import java.util.Optional;

/** Times a transfer, tells when its next progress line is due, and words that line. */
final class ProgressTimer {
    private static final int BAR_WIDTH = 20;
    private static final Duration ESTIMATE_AFTER = Duration.ofSeconds(2);

    private final long start = System.nanoTime();
    private final Duration interval;
    private Duration lastLine = Duration.ZERO;

    ProgressTimer(Duration interval) {
        this.interval = interval;
    }

    private Duration elapsed() {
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

    String line(Communication totals) {
        if (totals.get(Counter.STREAMS) > 0) {
            return Units.count(totals.recordsWritten()) + " rows written, "
                    + Units.time(Duration.ofMillis(totals.get(Counter.LAG_MILLIS))) + " behind";
        }
        Duration elapsed = elapsed();
        double done = totals.progress();
        StringBuilder text =
                new StringBuilder().append((int) (done * 100)).append("%  ").append(Units.rows(totals.recordsRead()));
        if (totals.recordsDirty() > 0) {
            text.append(", ").append(Units.count(totals.recordsDirty())).append(" dirty");
        }
        text.append("  ").append(Units.speed(totals, elapsed));
        if (done >= 0.01 && done < 1 && elapsed.compareTo(ESTIMATE_AFTER) > 0) {
            long left = Math.round(elapsed.toSeconds() * (1 - done) / done);
            text.append("  ").append(left < 60 ? left + " s" : Units.time(Duration.ofSeconds(left)));
            text.append(" left");
        }
        return text.toString();
    }

    /** The line behind a bar, cut so that it never wraps: a wrapped line cannot be redrawn. */
    String bar(Communication totals, int columns) {
        int width = Math.min(BAR_WIDTH, columns / 6);
        int filled = (int) (Math.min(1, totals.progress()) * width);
        String text =
                (totals.get(Counter.STREAMS) > 0 ? "" : "[" + "#".repeat(filled) + "-".repeat(width - filled) + "] ")
                        + line(totals);
        return text.substring(0, Math.min(text.length(), columns - 1));
    }
}
