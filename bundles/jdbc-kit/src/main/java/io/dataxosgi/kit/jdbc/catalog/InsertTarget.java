package io.dataxosgi.kit.jdbc.catalog;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A table, the columns of it that get rows, and the mode in which they do.
 *
 * @param table as the job file spells it
 * @param names the quoted names of the columns
 * @param query gives the rows, in place of a list of values; else empty
 * @param leftOut where a row may have cells for generated columns, which are not among the others
 * @param exact the names of the texts in the source's key, which the table's collation may take for equal when they are not
 */
public record InsertTarget(
        String table,
        List<Column> columns,
        List<String> names,
        WriteMode mode,
        String query,
        List<Integer> leftOut,
        List<String> exact) {
    public InsertTarget(String table, List<Column> columns, List<String> names, WriteMode mode) {
        this(table, columns, names, mode, "", List.of(), List.of());
    }

    /** The same columns in another table. */
    public InsertTarget inTable(String other) {
        return new InsertTarget(other, columns, names, mode);
    }

    /** The same target, for an insert from a query. */
    public InsertTarget takingRowsOf(String select) {
        return new InsertTarget(table, columns, names, mode, select, leftOut, exact);
    }

    /** The same target, for rows that may have further cells at some positions. */
    public InsertTarget leavingOut(List<Integer> cells) {
        return new InsertTarget(table, columns, names, mode, query, cells, exact);
    }

    /** The same target, for a source with such texts in its key. */
    public InsertTarget withExact(List<String> keys) {
        return new InsertTarget(table, columns, names, mode, query, leftOut, keys);
    }

    /** The target without some columns, whose cells a row may or may not have. */
    public InsertTarget without(List<String> generated) {
        List<Integer> cells = IntStream.range(0, columns.size())
                .filter(i -> generated.contains(columns.get(i).name()))
                .boxed()
                .toList();
        return new InsertTarget(table, skipping(cells, columns), skipping(cells, names), mode, query, cells, exact);
    }

    /** Of something for each cell of a row, those for the columns. */
    public <T> List<T> written(List<T> cells) {
        return cells.size() == columns.size() ? cells : skipping(leftOut, cells);
    }

    private static <T> List<T> skipping(List<Integer> positions, List<T> cells) {
        return IntStream.range(0, cells.size())
                .filter(cell -> !positions.contains(cell))
                .mapToObj(cells::get)
                .toList();
    }

    /** Picks the columns' types from those of all of the table's, by name. */
    public List<String> typesAmong(Map<String, String> types) throws SQLException {
        List<String> picked = new ArrayList<>();
        for (Column column : columns) {
            String type = types.get(column.name());
            if (type == null) {
                throw new SQLException(column.name() + " is not a column of " + table);
            }
            picked.add(type);
        }
        return picked;
    }

    /** Whether the job writes a column, in whatever case its name is given. */
    public boolean writes(String column) {
        return Column.names(columns).stream().anyMatch(column::equalsIgnoreCase);
    }

    /** The table and its columns: {@code t (a, b)}. */
    public String withColumns() {
        return table + " (" + String.join(", ", names) + ")";
    }

    /** The list of values, {@code VALUES (?, ?)}, or else the query. */
    public String values(String value) {
        return query.isEmpty() ? "VALUES (" + String.join(", ", Collections.nCopies(names.size(), value)) + ")" : query;
    }

    /**
     * The clause for taken keys that PostgreSQL and SQLite share.
     *
     * @param key the key's columns; empty for any key
     * @param changed the columns that take the new row's values
     */
    public static String onConflict(List<String> key, List<String> changed) {
        String changes =
                changed.stream().map(name -> name + " = excluded." + name).collect(joining(", "));
        return " ON CONFLICT " + (key.isEmpty() ? "" : "(" + String.join(", ", key) + ") ")
                + (changed.isEmpty() ? "DO NOTHING" : "DO UPDATE SET " + changes);
    }
}
