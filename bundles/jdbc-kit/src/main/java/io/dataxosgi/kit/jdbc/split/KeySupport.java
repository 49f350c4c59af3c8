package io.dataxosgi.kit.jdbc.split;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.spi.Context;
import java.sql.SQLException;
import java.util.Optional;

/** How a database spells the values of keys, to split a table by them and to go on from one. Every string is SQL. */
public interface KeySupport {

    /**
     * Tells how to cut a table by a key.
     *
     * @param key an SQL expression
     * @param type what the catalog says of it
     * @throws SQLException if the database cannot order the type
     */
    KeyOrder splitKey(Session session, String table, String key, Column type) throws SQLException;

    /** SQL that spells a column's value as a constant that equals it and no other; empty if the type has none. */
    default Optional<String> literal(String column, Column type) {
        return Optional.empty();
    }

    /** SQL that gives a number or a time as a text that means the same in every session. */
    default String watermark(String value, Column type) {
        return value;
    }

    /**
     * For a database that keeps times as text in several spellings: SQL that gives them in one that sorts rightly, and
     * null for any other value. {@link #constant} must then give that spelling.
     */
    default Optional<String> normalTime(String value) {
        return Optional.empty();
    }

    /** The constant for a {@link #watermark}. It has no quote or backslash. */
    default String constant(String text, Column type, Context context) {
        return "'" + text + "'";
    }
}
