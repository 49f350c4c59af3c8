package io.dataxosgi.plugin.mysql;

import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.spi.row.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** MySQL limits the bytes that a row declares. A column without a length is stored elsewhere, and counts little. */
final class RowSize {

    /** All of a row's {@code varchar} columns share 65,535 bytes. */
    private static final int LONGEST_VARCHAR = 4000;

    private static final int LONGEST_KEY = 768;
    private static final int USUAL_KEY = 255;
    private static final int ROW_BYTES = 65_000;
    /** InnoDB keeps columns of up to 255 bytes in the row's page, of which a row may fill half. */
    private static final int PAGE_ROW_BYTES = 8000;

    private static final int LONGEST_IN_PAGE = 255;
    /** What any column may take of either, even if its value is stored elsewhere. */
    private static final int COLUMN_BYTES = 40;

    private RowSize() {}

    static TypeMappings.Lengths lengths(String type, String unbounded) {
        return new TypeMappings.Lengths(type + "(?)", LONGEST_VARCHAR, LONGEST_KEY, USUAL_KEY, unbounded);
    }

    static List<Schema.Column> fitted(List<Schema.Column> columns, List<Integer> key) {
        List<Schema.Column> fitted = new ArrayList<>(columns);
        unbound(fitted, key, Integer.MAX_VALUE, ROW_BYTES);
        unbound(fitted, key, LONGEST_IN_PAGE, PAGE_ROW_BYTES);
        return fitted;
    }

    /** Takes the lengths from the longest columns that count against a limit, until the rest keep it. */
    private static void unbound(List<Schema.Column> columns, List<Integer> key, int longest, int limit) {
        IntToLongFunction extra = i -> {
            long bytes = declaredBytes(columns.get(i), key.contains(i));
            return bytes > longest ? 0 : Math.max(0, bytes - COLUMN_BYTES);
        };
        long excess = IntStream.range(0, columns.size()).mapToLong(extra).sum()
                + (long) COLUMN_BYTES * columns.size()
                - limit;
        List<Integer> longestFirst = IntStream.range(0, columns.size())
                .filter(i -> !key.contains(i) && extra.applyAsLong(i) > 0)
                .boxed()
                .sorted(Comparator.<Integer>comparingLong(extra::applyAsLong).reversed())
                .toList();
        for (int n = 0; n < longestFirst.size() && excess > 0; n++) {
            int i = longestFirst.get(n);
            excess -= extra.applyAsLong(i);
            Schema.Column column = columns.get(i);
            columns.set(i, new Schema.Column(column.name(), column.kind(), 0, 0, column.nullable(), column.type()));
        }
    }

    private static long declaredBytes(Schema.Column column, boolean key) {
        int length = column.size() > 0 && column.size() <= (key ? LONGEST_KEY : LONGEST_VARCHAR)
                ? column.size()
                : key ? USUAL_KEY : 0;
        return switch (column.kind()) {
            case TEXT, NULL -> 4L * length;
            case BYTES -> length;
            default -> 0;
        };
    }
}
