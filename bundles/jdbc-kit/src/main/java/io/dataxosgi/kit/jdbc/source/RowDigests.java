package io.dataxosgi.kit.jdbc.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Tells rows apart by short digests of their primary key and their rising column, which are stored as one text. */
record RowDigests(Session session, JdbcSource.Table table, RisingColumn column) {
    /** Of Base64, for 48 bits. */
    private static final int LENGTH = 8;

    /** The digests of the rows that meet a condition, or of as many as are asked for. */
    String of(String condition, int most) throws SQLException {
        return String.join("", digests(condition, most));
    }

    /** Whether a row meets the condition that is not among the known. Rows that are gone do not matter. */
    boolean anyBeyond(String known, String condition) throws SQLException {
        Map<String, Integer> left = new HashMap<>();
        for (int at = 0; at < known.length(); at += LENGTH) {
            left.merge(known.substring(at, at + LENGTH), 1, Integer::sum);
        }
        for (String digest : digests(condition, known.length() / LENGTH + 1)) {
            if (left.merge(digest, -1, Integer::sum) < 0) {
                return true;
            }
        }
        return false;
    }

    private List<String> digests(String condition, int most) throws SQLException {
        Dialect dialect = table.dialect();
        List<String> parts = new ArrayList<>();
        parts.add(dialect.keys().literal(column.sql(), column.type()).orElse(column.sql()) + " AS datax_value");
        for (String key : dialect.catalog().primaryKey(session, table.name())) {
            parts.add(session.quote(key) + " AS datax_" + parts.size());
        }
        String query = table.rows().and(condition).of(String.join(", ", parts)).sql();
        return session.connection().rows(session.syntax().firstRows(query, most), parts.size()).stream()
                .map(RowDigests::digest)
                .toList();
    }

    private static String digest(List<@Nullable String> values) {
        long bits = UUID.nameUUIDFromBytes(values.toString().getBytes(UTF_8)).getMostSignificantBits();
        byte[] bytes = ByteBuffer.allocate(Long.BYTES).putLong(bits).array();
        return Base64.getUrlEncoder().encodeToString(bytes).substring(0, LENGTH);
    }
}
