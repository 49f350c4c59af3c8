package io.dataxosgi.engine.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.gson.JsonPrimitive;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Schema;
import io.dataxosgi.spi.row.Slice;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/** The second pass: keeps the rows of some buckets that differ, and tells how they do. */
final class Differences implements ComparisonPass {
    private static final int MOST_CELLS = 200_000;
    private static final int MOST_SHOWN_ROWS = 20;
    private static final int MOST_SHOWN_COLUMNS = 10;
    private static final int MOST_SHOWN_BYTES = 60;
    /** Puts whole numbers in their order. */
    private static final Comparator<String> SHORTER_FIRST =
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

    /**
     * A row, with how much more often the source has it than the target.
     *
     * @param label its key, or else all of its values
     */
    private record Seen(int table, String label, List<String> cells, AtomicLong surplus) {}

    private final List<Schema> tables;
    private final BitSet suspects;
    private final int mostRows;
    private final Map<Long, Seen> byHash = new HashMap<>();

    Differences(List<Schema> tables, BitSet suspects) {
        this.tables = tables;
        this.suspects = suspects;
        this.mostRows = mostRows(tables);
    }

    static int mostRows(List<Schema> tables) {
        int width =
                tables.stream().mapToInt(table -> table.columns().size()).max().orElse(0);
        return MOST_CELLS / Math.max(10, width);
    }

    @Override
    public Consumer<Row> consumer(RowOrigin origin, int table) {
        RowHasher hasher = new RowHasher(table, tables.get(table));
        return row -> {
            long hash = hasher.hash(row);
            if (suspects.get(hasher.bucket(row, hash))) {
                keep(origin, table, hash, row, hasher.key());
            }
        };
    }

    /** No entry ever leaves, so one that is there has counted every copy of its row. */
    private synchronized void keep(RowOrigin origin, int table, long hash, Row row, int[] key) {
        if (byHash.size() < mostRows && !byHash.containsKey(hash)) {
            List<String> cells = IntStream.range(0, row.width())
                    .mapToObj(column -> show(row, column))
                    .toList();
            String label = (key.length == 0 ? IntStream.range(0, cells.size()) : IntStream.of(key))
                    .limit(MOST_SHOWN_COLUMNS)
                    .mapToObj(column -> name(table, column) + " = " + cells.get(column))
                    .collect(joining(", "));
            byHash.put(hash, new Seen(table, label, cells, new AtomicLong()));
        }
        Seen seen = byHash.get(hash);
        if (seen != null) {
            seen.surplus().addAndGet(origin.sign);
        }
    }

    /** The first differences in a table, one to a line. */
    synchronized List<String> describe(int table) {
        Map<String, List<Seen>> byLabel = byHash.values().stream()
                .filter(seen -> seen.table() == table && seen.surplus().get() != 0)
                .sorted(Comparator.comparingLong(seen -> -seen.surplus().get()))
                .collect(Collectors.groupingBy(Seen::label, () -> new TreeMap<>(SHORTER_FIRST), Collectors.toList()));
        return byLabel.values().stream()
                .flatMap(this::describe)
                .limit(MOST_SHOWN_ROWS)
                .toList();
    }

    private Stream<String> describe(List<Seen> rows) {
        Seen source = rows.get(0);
        Seen target = rows.get(rows.size() - 1);
        if (rows.size() == 2 && source.surplus().get() == 1 && target.surplus().get() == -1) {
            return Stream.of(source.label() + ": " + changes(source, target));
        }
        return rows.stream().map(row -> {
            long surplus = row.surplus().get();
            String times = Math.abs(surplus) == 1 ? "a row" : Math.abs(surplus) + " rows";
            return row.label() + ": the target has " + times + (surplus > 0 ? " too few" : " too many");
        });
    }

    private String changes(Seen source, Seen target) {
        return IntStream.range(0, Math.max(source.cells().size(), target.cells().size()))
                .filter(column -> !cell(source, column).equals(cell(target, column)))
                .limit(MOST_SHOWN_COLUMNS)
                .mapToObj(column -> name(source.table(), column) + " is " + cell(source, column) + " in the source and "
                        + cell(target, column) + " in the target")
                .collect(joining("; "));
    }

    private static String cell(Seen row, int column) {
        return column < row.cells().size() ? row.cells().get(column) : "absent";
    }

    private String name(int table, int column) {
        List<Schema.Column> columns = tables.get(table).columns();
        return column < columns.size() && !columns.get(column).name().isEmpty()
                ? columns.get(column).name()
                : "column[" + column + "]";
    }

    /** A long value ends in a checksum, so that two that differ never look alike. */
    static String show(Row row, int column) {
        Kind kind = row.kind(column);
        if (kind == Kind.NULL) {
            return "NULL";
        }
        Slice value = row.literal(column, kind);
        int shown = Math.min(value.length(), MOST_SHOWN_BYTES);
        String start = kind == Kind.BYTES
                ? "0x" + HexFormat.of().formatHex(value.array(), value.offset(), value.offset() + shown)
                : new String(value.array(), value.offset(), shown, UTF_8);
        String text = kind == Kind.TEXT ? new JsonPrimitive(start).toString() : start;
        if (shown == value.length()) {
            return text;
        }
        CRC32C checksum = new CRC32C();
        checksum.update(value.array(), value.offset(), value.length());
        return text + "... (" + value.length() + " bytes, checksum " + Long.toHexString(checksum.getValue()) + ")";
    }
}
