package io.dataxosgi.plugin.stream;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.dataxosgi.spi.row.DatePattern;
import io.dataxosgi.spi.row.Kind;
import java.math.BigInteger;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.Temporal;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.LongSupplier;

/** The two halves of a column's {@code random}, which each type reads in its own way. Bounds are inclusive. */
record RandomRange(String first, String second) {
    private static final byte[] ALPHABET =
            "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz".getBytes(US_ASCII);
    private static final int MAX_LENGTH = 1 << 24;

    static RandomRange parse(String text) {
        String[] halves = text.split(",", -1);
        if (halves.length != 2) {
            throw new IllegalArgumentException(
                    "random must be two values with a comma between them, such as \"1, 10\", not \"" + text + "\"");
        }
        return new RandomRange(halves[0].strip(), halves[1].strip());
    }

    GeneratedColumn longs() {
        LongSupplier values = integers(Long.MAX_VALUE - 1);
        return new GeneratedColumn(Kind.LONG, out -> out.addLong(values.getAsLong()));
    }

    GeneratedColumn doubles() {
        double min = (double) integer(first, Long.MAX_VALUE);
        double max = (double) integer(second, Long.MAX_VALUE);
        requireOrdered(min <= max);
        return new GeneratedColumn(
                Kind.DOUBLE,
                out -> out.addDouble(
                        min == max ? min : ThreadLocalRandom.current().nextDouble(min, max)));
    }

    GeneratedColumn booleans() {
        long no = integer(first, Integer.MAX_VALUE);
        long yes = integer(second, Integer.MAX_VALUE);
        return new GeneratedColumn(
                Kind.BOOLEAN,
                out -> out.addBoolean(no == 0 || ThreadLocalRandom.current().nextLong(no + yes) >= no));
    }

    GeneratedColumn letters(Kind kind) {
        LongSupplier lengths = integers(MAX_LENGTH);
        return new GeneratedColumn(kind, out -> {
            byte[] letters = new byte[(int) lengths.getAsLong()];
            for (int i = 0; i < letters.length; i++) {
                letters[i] = ALPHABET[ThreadLocalRandom.current().nextInt(ALPHABET.length)];
            }
            if (kind == Kind.BYTES) {
                out.addBytes(letters, 0, letters.length);
            } else {
                out.addText(letters, 0, letters.length);
            }
        });
    }

    GeneratedColumn dates(DatePattern pattern) {
        Temporal min = pattern.parse(first);
        Temporal max = pattern.parse(second);
        // Bounds in whole seconds give whole seconds, so that the values print as the bounds are written.
        boolean whole = min.get(ChronoField.NANO_OF_SECOND) == 0 && max.get(ChronoField.NANO_OF_SECOND) == 0;
        ChronoUnit unit = whole ? ChronoUnit.SECONDS : ChronoUnit.MILLIS;
        long span = unit.between(min, max);
        requireOrdered(span >= 0);
        return new GeneratedColumn(
                min instanceof Instant ? Kind.INSTANT : Kind.DATE_TIME,
                out -> out.add(min.plus(ThreadLocalRandom.current().nextLong(span + 1), unit)));
    }

    private LongSupplier integers(long limit) {
        long min = integer(first, limit);
        long max = integer(second, limit);
        requireOrdered(min <= max);
        return () -> ThreadLocalRandom.current().nextLong(min, max + 1);
    }

    private void requireOrdered(boolean ordered) {
        if (!ordered) {
            throw new IllegalArgumentException(
                    "random runs from " + first + " down to " + second + "; put the lower bound first");
        }
    }

    private static long integer(String text, long limit) {
        if (!text.matches("\\+?[0-9]{1,19}") || new BigInteger(text).compareTo(BigInteger.valueOf(limit)) > 0) {
            throw new IllegalArgumentException(
                    "random needs whole numbers from 0 to " + limit + ", not \"" + text + "\"");
        }
        return Long.parseLong(text);
    }
}
