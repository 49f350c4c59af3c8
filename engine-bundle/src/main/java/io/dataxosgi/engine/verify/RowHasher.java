package io.dataxosgi.engine.verify;

import io.dataxosgi.engine.store.Digests;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Schema;
import io.dataxosgi.spi.row.Slice;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.List;
import java.util.zip.CRC32C;

/** Hashes the rows of one table, on one thread. */
final class RowHasher {
    static final int BUCKETS = 1 << 18;

    private final MessageDigest digest = Digests.sha256();
    private final CRC32C keyDigest = new CRC32C();
    private final int table;
    private final int[] key;
    private ByteBuffer bytes = ByteBuffer.allocate(1 << 10);

    RowHasher(int table, Schema schema) {
        this.table = table;
        List<String> names = schema.columns().stream().map(Schema.Column::name).toList();
        this.key = schema.key().stream().mapToInt(names::indexOf).toArray();
    }

    long hash(Row row) {
        bytes.clear().putInt(table);
        for (int column = 0; column < row.width(); column++) {
            put(row, column);
        }
        digest.update(bytes.flip());
        return ByteBuffer.wrap(digest.digest()).getLong();
    }

    /** By the key, if there is one, so that both versions of a changed row fall into the same bucket. */
    int bucket(Row row, long hash) {
        if (key.length == 0) {
            return (int) hash & (BUCKETS - 1);
        }
        bytes.clear().putInt(table);
        for (int column : key) {
            put(row, column);
        }
        keyDigest.reset();
        keyDigest.update(bytes.flip());
        return (int) keyDigest.getValue() & (BUCKETS - 1);
    }

    int[] key() {
        return key;
    }

    /** With its kind and length, so that no two rows give the same bytes. */
    @SuppressWarnings("EnumOrdinal") // Both sides are hashed by the same process.
    private void put(Row row, int column) {
        Kind kind = row.kind(column);
        Slice value = kind == Kind.NULL ? null : row.literal(column, kind);
        int needed = 1 + Integer.BYTES + (value == null ? 0 : value.length());
        if (bytes.remaining() < needed) {
            bytes = ByteBuffer.allocate(2 * bytes.capacity() + needed).put(bytes.flip());
        }
        bytes.put((byte) kind.ordinal());
        if (value != null) {
            bytes.putInt(value.length()).put(value.array(), value.offset(), value.length());
        }
    }
}
