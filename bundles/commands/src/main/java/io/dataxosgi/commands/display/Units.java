package io.dataxosgi.commands.display;

import io.dataxosgi.api.communication.Communication;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Writes quantities for people, the same in every locale. */
final class Units {
    private static final List<String> SIZES = List.of("B", "KB", "MB", "GB", "TB");

    private Units() {}

    static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    static String rows(long count) {
        return count(count) + (count == 1 ? " row" : " rows");
    }

    /** A size in powers of 1024: whole bytes, or two decimals of a larger unit, rounded as DataX does. */
    static String size(long bytes, String gap) {
        int power = Math.min((63 - Long.numberOfLeadingZeros(bytes | 1)) / 10, SIZES.size() - 1);
        BigDecimal amount = BigDecimal.valueOf(bytes)
                .divide(BigDecimal.valueOf(1L << (10 * power)), power == 0 ? 0 : 2, RoundingMode.HALF_EVEN);
        return amount.toPlainString() + gap + SIZES.get(power);
    }

    static String time(Duration time) {
        if (time.toMinutes() == 0) {
            return String.format(Locale.ROOT, "%.2f s", time.toNanos() / 1e9);
        }
        return time.toHours() == 0
                ? time.toMinutes() + " min " + time.toSecondsPart() + " s"
                : time.toHours() + " h " + time.toMinutesPart() + " min";
    }

    /** The rows and bytes that were read per second. */
    static String speed(Communication totals, Duration time) {
        double seconds = Math.max(time.toNanos(), 1_000_000) / 1e9;
        return count(Math.round(totals.recordsRead() / seconds)) + " rows/s, "
                + size(Math.round(totals.bytesRead() / seconds), " ") + "/s";
    }
}
