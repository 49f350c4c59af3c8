package io.dataxosgi.engine.value;

import io.dataxosgi.spi.row.Kind;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Random;

/** Values of every kind, over their whole ranges. */
public final class RandomValues {
    private static final long SECONDS = 400_000_000_000L;

    private RandomValues() {}

    public static Object next(Random random) {
        return switch (Kind.values()[random.nextInt(Kind.values().length)]) {
            case NULL -> null;
            case BOOLEAN -> random.nextBoolean();
            case LONG -> random.nextLong() >> random.nextInt(64);
            case FLOAT -> Float.intBitsToFloat(random.nextInt());
            case DOUBLE -> Double.longBitsToDouble(random.nextLong());
            case DECIMAL -> new BigDecimal(new BigInteger(random.nextInt(200), random).negate(), random.nextInt(40));
            case TEXT -> "a\t北🌬\\".repeat(random.nextInt(30));
            case BYTES -> new BigInteger(random.nextInt(500), random).toByteArray();
            case DATE -> instant(random).atOffset(ZoneOffset.UTC).toLocalDate();
            case TIME -> instant(random).atOffset(ZoneOffset.UTC).toLocalTime();
            case DATE_TIME -> instant(random).atOffset(ZoneOffset.UTC).toLocalDateTime();
            case INSTANT -> instant(random);
        };
    }

    private static Instant instant(Random random) {
        int unit = (int) Math.pow(10, random.nextInt(10));
        return Instant.ofEpochSecond(random.nextLong(-SECONDS, SECONDS), random.nextInt(1_000_000_000) / unit * unit);
    }
}
