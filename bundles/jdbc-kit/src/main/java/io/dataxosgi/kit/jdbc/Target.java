package io.dataxosgi.kit.jdbc;

import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A table that gets rows.
 *
 * @param table as the job file spells it
 * @param names the quoted names of the columns
 */
public record Target(String table, List<Column> columns, List<String> names, WriteMode mode) {
    /** The table and its columns: {@code t (a, b)}. */
    public String withColumns() {
        return table + " (" + String.join(", ", names) + ")";
    }

    /** The list of values: {@code VALUES (?, ?)}. */
    public String values(String value) {
        return "VALUES (" + String.join(", ", Collections.nCopies(names.size(), value)) + ")";
    }

    /**
     * The clause for taken keys that PostgreSQL and SQLite share.
     *
     * @param key the key's columns; empty for any key
     * @param changed the columns that take the new row's values
     */
    public static String onConflict(List<String> key, List<String> changed) {
        return " ON CONFLICT " + (key.isEmpty() ? "" : "(" + String.join(", ", key) + ") ")
                + (changed.isEmpty()
                        ? "DO NOTHING"
                        : changed.stream()
                                .map(name -> name + " = excluded." + name)
                                .collect(Collectors.joining(", ", "DO UPDATE SET ", "")));
    }
}
