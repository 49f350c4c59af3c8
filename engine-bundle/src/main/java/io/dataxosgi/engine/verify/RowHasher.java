package io.dataxosgi.engine.verify;

import io.dataxosgi.kit.bytes.WordHash;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Schema;
import io.dataxosgi.spi.row.Slice;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Hashes the rows of one table, on one thread. */
final class RowHasher {
    static final int BUCKETS = 1 << 18;

    private final int table;
    private final int[] key;

    /** The columns that no second run would give alike. */
    private final BitSet ignored = new BitSet();

    RowHasher(int table, Schema schema) {
        this.table = table;
        List<String> names = schema.columns().stream().map(Schema.Column::name).toList();
        this.key = schema.key().stream().mapToInt(names::indexOf).toArray();
        IntStream.range(0, names.size())
                .filter(column -> schema.columns().get(column).type().equals(Schema.Column.OF_THE_LOAD))
                .forEach(ignored::set);
    }

    long hash(Row row) {
        long hash = WordHash.add(0, table);
        for (int column = 0; column < row.width(); column++) {
            hash = ignored.get(column) ? hash : add(hash, row, column);
        }
        return hash;
    }

    /** By the key, if there is one, so that both versions of a changed row fall into the same bucket. */
    int bucket(Row row, long hash) {
        return (int) keyHash(row, hash) & (BUCKETS - 1);
    }

    /** That of the whole row, if there is no key. */
    long keyHash(Row row, long hash) {
        long ofKey = key.length == 0 ? hash : WordHash.add(0, table);
        for (int column : key) {
            ofKey = add(ofKey, row, column);
        }
        return ofKey;
    }

    int[] key() {
        return key;
    }

    /** With its kind and length, so that no two rows give the same words. */
    @SuppressWarnings("EnumOrdinal") // Both sides are hashed by the same process.
    private static long add(long before, Row row, int column) {
        Kind kind = row.kind(column);
        long hash = WordHash.add(before, kind.ordinal());
        return switch (kind) {
            case NULL -> hash;
            case BOOLEAN -> WordHash.add(hash, row.asBoolean(column) ? 1 : 0);
            case LONG -> WordHash.add(hash, row.asLong(column));
            case FLOAT -> WordHash.add(hash, Float.floatToIntBits(row.asFloat(column)));
            case DOUBLE -> WordHash.add(hash, Double.doubleToLongBits(row.asDouble(column)));
            case DATE -> WordHash.add(hash, row.epochDay(column));
            case TIME -> WordHash.add(hash, row.nanoOfDay(column));
            case DATE_TIME -> WordHash.add(WordHash.add(hash, row.localSecond(column)), row.nano(column));
            case INSTANT -> WordHash.add(WordHash.add(hash, row.epochSecond(column)), row.nano(column));
            case DECIMAL, TEXT, BYTES -> {
                Slice value = row.literal(column, kind);
                yield WordHash.add(
                        WordHash.add(hash, value.length()),
                        value.array(),
                        value.offset(),
                        value.offset() + value.length());
            }
        };
    }
}
