package io.dataxosgi.plugin.postgresql.binary;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.spi.row.Slice;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Looks at a row of binary COPY, without decoding it, for values that their columns might round or cut. */
final class BinaryLimits {
    private static final int MICRO_DIGITS = 6;
    private static final int NONE = Integer.MAX_VALUE;

    private final BinaryType[] types;

    /** A scale, a length, or a step in microseconds. */
    private final int[] limits;

    /** No later column has a limit. */
    private final int limited;

    BinaryLimits(List<Column> columns, List<BinaryType> types) {
        this.types = types.toArray(BinaryType[]::new);
        limits = IntStream.range(0, columns.size())
                .map(i -> limit(columns.get(i), types.get(i)))
                .toArray();
        limited =
                IntStream.range(0, limits.length).filter(i -> limits[i] != NONE).reduce(0, (before, i) -> i + 1);
    }

    private static int limit(Column column, BinaryType type) {
        return switch (type) {
            case NUMERIC -> column.size() == 0 ? NONE : BinaryNumeric.scale(column.scale());
            case TEXT -> column.size() == 0 ? NONE : column.size();
            case TIME, TIMESTAMP, TIMESTAMPTZ ->
                column.scale() < MICRO_DIGITS ? (int) Math.pow(10, MICRO_DIGITS - column.scale()) : NONE;
            default -> NONE;
        };
    }

    /** Names rows whose own columns have these very limits, so that no value of theirs needs a look. */
    String format() {
        return BinaryType.format(List.of(types)) + " within " + Arrays.toString(limits);
    }

    /** If false, the cells have to be judged one by one. */
    boolean surelyKeep(Slice row) {
        byte[] bytes = row.array();
        int at = row.offset();
        for (int i = 0; i < limited; i++) {
            int length = BigEndian.getInt(bytes, at);
            at += Integer.BYTES;
            if (length > 0) {
                if (limits[i] != NONE && !keeps(types[i], limits[i], bytes, at, length)) {
                    return false;
                }
                at += length;
            }
        }
        return true;
    }

    private static boolean keeps(BinaryType type, int limit, byte[] bytes, int at, int length) {
        return switch (type) {
            case NUMERIC -> BinaryNumeric.places(bytes, at) <= limit;
            case TEXT -> length <= limit || bytes[at + length - 1] != ' ';
            default -> BigEndian.getLong(bytes, at) % limit == 0;
        };
    }
}
