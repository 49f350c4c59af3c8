package io.dataxosgi.spi.row;

import java.util.List;

/**
 * The shape of the rows of one table, query or set of files.
 *
 * @param table the name that the splits of these rows carry; may be empty
 * @param key the names of the primary key's columns; empty if there is none
 */
public record Schema(String table, List<Column> columns, List<String> key) {
    public Schema {
        columns = List.copyOf(columns);
        key = List.copyOf(key);
    }

    /**
     * One column.
     *
     * @param name empty if the source has none
     * @param size the most characters, bytes or digits of a value; 0 if unbounded or unknown
     * @param scale the digits after the point, of a number or of a second
     */
    public record Column(String name, Kind kind, int size, int scale, boolean nullable) {}
}
