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
public final class Checksums implements Pass {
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
    private final Map<Side, List<Sum>> sums = new EnumMap<>(Side.class);
    private final AtomicLongArray buckets = new AtomicLongArray(RowHasher.BUCKETS);

    public Checksums(List<Schema> tables) {
        this.tables = tables;
        for (Side side : Side.values()) {
            sums.put(side, Stream.generate(Sum::new).limit(tables.size()).toList());
        }
    }

    @Override
    public Consumer<Row> taker(Side side, int table) {
        RowHasher hasher = new RowHasher(table, tables.get(table));
        Sum sum = sum(side, table);
        return row -> {
            long hash = hasher.hash(row);
            sum.rows().increment();
            sum.hashes().add(hash);
            buckets.addAndGet(hasher.bucket(row, hash), side.sign * hash);
        };
    }

    public boolean isEqual(int table) {
        return sum(Side.SOURCE, table).text().equals(sum(Side.TARGET, table).text());
    }

    /** One line on a table. */
    public String describe(int table) {
        String name = tables.get(table).table();
        String source = sum(Side.SOURCE, table).text();
        return (name.isEmpty() ? "" : name + ": ")
                + (isEqual(table)
                        ? "source and target are equal: " + source
                        : "the source has " + source + "; the target has "
                                + sum(Side.TARGET, table).text());
    }

    /** The second pass, over as many of the buckets that differ as it can hold. */
    public Differences suspects() {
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

    private Sum sum(Side side, int table) {
        return requireNonNull(sums.get(side)).get(table);
    }
}
