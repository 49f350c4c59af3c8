package io.dataxosgi.engine.history;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/** Makes ids that sort by time, to the millisecond, and within one engine by order of arrival. */
public final class RunIds {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final Pattern SHAPE = Pattern.compile("[0-9]{8}-[0-9]{6}-[0-9a-f]{8}");
    private static final int RANDOM_BITS = 22;

    private long lastMillis;

    public synchronized String next() {
        lastMillis = Math.max(lastMillis + 1, System.currentTimeMillis());
        int tail = (int) (lastMillis % 1000) << RANDOM_BITS;
        return TIME.format(Instant.ofEpochMilli(lastMillis)) + "-"
                + HexFormat.of().toHexDigits(tail | ThreadLocalRandom.current().nextInt(1 << RANDOM_BITS));
    }

    /** The day in UTC on which an id was made, as in {@code 2025-07-01}. */
    public static String day(String id) {
        return id.substring(0, 4) + "-" + id.substring(4, 6) + "-" + id.substring(6, 8);
    }

    /** Only such a text may become part of a path. */
    static boolean isId(String text) {
        return SHAPE.matcher(text).matches();
    }
}
