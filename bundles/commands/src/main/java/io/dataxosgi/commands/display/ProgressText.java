package io.dataxosgi.commands.display;

import io.dataxosgi.api.communication.Communication;
import java.time.Duration;

/** The progress of a transfer, as one line. */
final class ProgressText {
    private static final int BAR_WIDTH = 20;
    private static final Duration ESTIMATE_AFTER = Duration.ofSeconds(2);

    private ProgressText() {}

    static String line(Communication totals, Duration elapsed) {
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
    static String bar(Communication totals, Duration elapsed, int columns) {
        int width = Math.min(BAR_WIDTH, columns / 6);
        int filled = (int) (Math.min(1, totals.progress()) * width);
        String text = "[" + "#".repeat(filled) + "-".repeat(width - filled) + "] " + line(totals, elapsed);
        return text.substring(0, Math.min(text.length(), columns - 1));
    }
}
