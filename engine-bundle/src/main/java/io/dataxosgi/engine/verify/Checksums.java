package io.dataxosgi.engine.verify;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Schema;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The first pass: counts the rows and adds up their hashes, for each table and for each bucket of keys. */
final class Checksums implements ComparisonPass {
    private static final int MOST_SUSPECT_BUCKETS = 256;

    private record Sum(LongAdder rows, LongAdder hashes) {
        Sum() {
            this(new LongAdder(), new LongAdder());
        }

        String text() {
            return String.format(
                    Locale.ROOT, "%,d %s, checksum %016x", rows.sum(), rows.sum() == 1 ? "row" : "rows", hashes.sum());
        }
    }

    private final List<Schema> tables;
    private final Map<RowOrigin, List<Sum>> sums = new EnumMap<>(RowOrigin.class);
    private final AtomicLongArray buckets = new AtomicLongArray(RowHasher.BUCKETS);

    Checksums(List<Schema> tables) {
        this.tables = tables;
        for (RowOrigin origin : RowOrigin.values()) {
            sums.put(origin, Stream.generate(Sum::new).limit(tables.size()).toList());
        }
    }

    @Override
    public Consumer<Row> consumer(RowOrigin origin, int table) {
        RowHasher hasher = new RowHasher(table, tables.get(table));
        Sum sum = sum(origin, table);
        return row -> {
            long hash = hasher.hash(row);
            sum.rows().increment();
            sum.hashes().add(hash);
            buckets.addAndGet(hasher.bucket(row, hash), origin.sign * hash);
        };
    }

    boolean isEqual(int table) {
        return sum(RowOrigin.SOURCE, table)
                .text()
                .equals(sum(RowOrigin.TARGET, table).text());
    }

    boolean differs(int bucket) {
        return buckets.get(bucket) != 0;
    }

    /** Those of the largest table. */
    long mostRows() {
        return sums.values().stream()
                .flatMap(List::stream)
                .mapToLong(sum -> sum.rows().sum())
                .max()
                .orElse(0);
    }

    /** One line on a table. */
    String describe(int table) {
        String name = tables.get(table).table();
        String source = sum(RowOrigin.SOURCE, table).text();
        return (name.isEmpty() ? "" : name + ": ")
                + (isEqual(table)
                        ? "source and target are equal: " + source
                        : "the source has " + source + "; the target has "
                                + sum(RowOrigin.TARGET, table).text());
    }

    /** The second pass, over as many of the buckets that differ as it can hold. */
    Differences suspects() {
        long rows = sums.values().stream()
                .flatMap(List::stream)
                .mapToLong(sum -> sum.rows().sum())
                .sum();
        long affordable = Differences.mostRows(tables) / (rows / RowHasher.BUCKETS + 1);
        BitSet suspects = new BitSet();
        IntStream.range(0, RowHasher.BUCKETS)
                .filter(bucket -> buckets.get(bucket) != 0)
                .limit(Math.max(1, Math.min(MOST_SUSPECT_BUCKETS, affordable)))
                .forEach(suspects::set);
        return new Differences(tables, suspects);
    }

    private Sum sum(RowOrigin origin, int table) {
        return requireNonNull(sums.get(origin)).get(table);
    }
}
