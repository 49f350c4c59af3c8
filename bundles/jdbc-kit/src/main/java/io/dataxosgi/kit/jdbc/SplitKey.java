package io.dataxosgi.kit.jdbc;

/**
 * How a database cuts a table by one key. The database orders the boundaries and spells them itself, so no collation
 * or type is imitated here. Every string is SQL.
 *
 * @param key what is compared with the boundaries
 * @param boundary makes a boundary of a row; its results must sort as {@code key} compares with them
 * @param literal spells the boundary {@code k} as an SQL constant; null to pass it over
 * @param isNull finds the rows whose key is null
 * @param random a random number
 * @param estimatedRows from the table's statistics; 0 if there are none
 */
public record SplitKey(
        String key,
        String boundary,
        String literal,
        String isNull,
        String random,
        long estimatedRows,
        Sampling sampling) {
    /** Narrows a selection to about a fraction of its rows, as cheaply as the database can. */
    @FunctionalInterface
    public interface Sampling {
        Selection narrow(Selection rows, double fraction);
    }
}
