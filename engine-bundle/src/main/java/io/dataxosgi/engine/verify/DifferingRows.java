package io.dataxosgi.engine.verify;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Repairs;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowSpool;
import io.dataxosgi.spi.row.Schema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A pass that keeps the rows of all buckets that differ, on disk, and then pairs them by their keys. */
final class DifferingRows implements ComparisonPass, Repairs, AutoCloseable {
    /** About so many keys are in memory at once. */
    private static final int ROWS_OF_PART = 100_000;

    /** The target's rows are kept twice: to learn their keys, and to find those that no row of the source has met. */
    private static final int SOURCE = 0;

    private static final int TARGET = 1;
    private static final int TARGET_AGAIN = 2;

    private final List<Schema> tables;
    private final IntPredicate differs;
    private final int parts;
    private final RowSpool suspects;
    private final RowSpool changes;
    private final Map<List<Integer>, Integer> groups = new HashMap<>();
    private final Map<List<Object>, Integer> changeGroups = new HashMap<>();
    private final Map<List<Object>, Long> counts = new HashMap<>();

    /** The target's rows with one key. A table without a key has the whole row for one. */
    private static final class Held {
        long hash;
        long unmatched;
        boolean met;
    }

    DifferingRows(List<Schema> tables, Checksums checksums, Supplier<RowSpool> spools) {
        this.tables = tables;
        this.differs = checksums::differs;
        this.parts = (int) Math.min(RowHasher.BUCKETS, checksums.mostRows() / ROWS_OF_PART + 1);
        this.suspects = spools.get();
        this.changes = spools.get();
    }

    @Override
    public Consumer<Row> consumer(RowOrigin origin, int table) {
        RowHasher hasher = new RowHasher(table, tables.get(table));
        return row -> {
            int bucket = hasher.bucket(row, hasher.hash(row));
            if (differs.test(bucket)) {
                keep(origin, table, bucket % parts, row);
            }
        };
    }

    private synchronized void keep(RowOrigin origin, int table, int part, Row row) {
        int group = 3 * groups.computeIfAbsent(List.of(table, part), added -> groups.size());
        try {
            suspects.add(group + (origin == RowOrigin.SOURCE ? SOURCE : TARGET), row);
            if (origin == RowOrigin.TARGET) {
                suspects.add(group + TARGET_AGAIN, row);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** For once both sides are read. */
    synchronized void pair() throws IOException {
        for (Map.Entry<List<Integer>, Integer> group : groups.entrySet()) {
            pair(group.getKey().get(0), 3 * group.getValue());
        }
    }

    private void pair(int table, int group) throws IOException {
        RowHasher hasher = new RowHasher(table, tables.get(table));
        Map<Long, Held> byKey = new HashMap<>();
        Function<Row, Held> held =
                row -> byKey.computeIfAbsent(hasher.keyHash(row, hasher.hash(row)), key -> new Held());
        suspects.drain(
                group + TARGET,
                batch -> batch.forEach(row -> {
                    Held target = held.apply(row);
                    target.hash = hasher.hash(row);
                    target.unmatched++;
                }));
        suspects.drain(group + SOURCE, batch -> {
            for (Row row : batch) {
                Held target = held.apply(row);
                if (target.met && hasher.key().length > 0) {
                    throw new JobException("nothing was repaired, as the source has several rows for "
                            + tables.get(table).table() + " with "
                            + IntStream.of(hasher.key())
                                    .mapToObj(column -> tables.get(table)
                                                    .columns()
                                                    .get(column)
                                                    .name() + " = " + Differences.show(row, column))
                                    .collect(joining(", "))
                            + "; leave only one of them");
                }
                target.met = true;
                if (--target.unmatched < 0 || target.hash != hasher.hash(row)) {
                    add(table, target.unmatched < 0 ? Change.INSERT : Change.UPDATE, row);
                }
            }
        });
        suspects.drain(group + TARGET_AGAIN, batch -> {
            for (Row row : batch) {
                if (held.apply(row).unmatched-- > 0) {
                    add(table, Change.DELETE, row);
                }
            }
        });
    }

    private void add(int table, Change change, Row row) throws IOException {
        List<Object> kind = List.of(tables.get(table).table(), change);
        changes.add(changeGroups.computeIfAbsent(kind, added -> changeGroups.size()), row);
        counts.merge(kind, 1L, Long::sum);
    }

    @Override
    public long count(String table, Change change) {
        return counts.getOrDefault(List.of(table, change), 0L);
    }

    @Override
    public void drain(String table, Change change, RowSpool.Sink sink) throws IOException {
        Integer group = changeGroups.get(List.of(table, change));
        if (group != null) {
            changes.drain(group, sink);
        }
    }

    @Override
    public void close() throws IOException {
        try (changes) {
            suspects.close();
        }
    }
}
