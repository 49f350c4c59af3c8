package io.dataxosgi.kit.jdbc.sql;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;

/** How a database spells names, and the few clauses of the kit's own queries on which databases differ. */
public class Syntax {
    /** Oracle takes no longer list. */
    private static final int LONGEST_LIST = 1000;

    private final String quote;
    private final RowLimit limit;

    /** The ways to narrow a query to its first rows. */
    public enum RowLimit {
        LIMIT,
        FETCH,
        TOP,
        ROWNUM
    }

    /** With double quotes and {@code LIMIT}. */
    public Syntax() {
        this("\"", RowLimit.LIMIT);
    }

    public Syntax(String quote, RowLimit limit) {
        this.quote = quote;
        this.limit = limit;
    }

    /** Makes an identifier of a name that the database gave. */
    public String quote(String name) {
        return quote + name.replace(quote, quote + quote) + quote;
    }

    /** Narrows a query that starts with {@code SELECT}. */
    public String firstRows(String query, int count) {
        return switch (limit) {
            case LIMIT -> query + " LIMIT " + count;
            case FETCH -> query + " FETCH FIRST " + count + " ROWS ONLY";
            case TOP -> "SELECT TOP " + count + query.substring("SELECT".length());
            case ROWNUM -> "SELECT * FROM (" + query + ") WHERE ROWNUM <= " + count;
        };
    }

    /** The condition that some columns have one of at least one list of constants. */
    public String among(List<String> columns, List<List<String>> keys) {
        return keys.stream()
                .map(key -> "(" + String.join(", ", key) + ")")
                .collect(joining(", ", "(" + String.join(", ", columns) + ") IN (", ")"));
    }

    /** A selection's columns, in a form that further ones may follow. */
    public String extensible(Selection rows) {
        return rows.columns();
    }

    /** Cuts values into lists that any database takes after {@code IN}. */
    public static <T> List<List<T>> inLists(List<T> values) {
        return IntStream.iterate(0, from -> from < values.size(), from -> from + LONGEST_LIST)
                .mapToObj(from -> values.subList(from, Math.min(values.size(), from + LONGEST_LIST)))
                .toList();
    }
}
