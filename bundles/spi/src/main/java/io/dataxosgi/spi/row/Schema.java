package io.dataxosgi.spi.row;

import java.util.List;

/**
 * The shape of the rows of one table, query or set of files.
 *
 * @param table the name that the splits of these rows carry; may be empty
 * @param name the table's own name, with no schema or quotes, to name a target after; may be empty
 * @param columns empty if they are not known
 * @param key the names of the primary key's columns; empty if there is none
 */
public record Schema(String table, String name, List<Column> columns, List<String> key) {
    public Schema {
        columns = List.copyOf(columns);
        key = List.copyOf(key);
    }

    /** For a table whose name needs no unquoting. */
    public Schema(String table, List<Column> columns, List<String> key) {
        this(table, table, columns, key);
    }

    /**
     * One column.
     *
     * @param name empty if the source has none
     * @param size the most characters of a text, bytes, digits of a decimal, or bits of a signed integer; 0 if there is no
     *     known limit
     * @param scale the most digits after the point, of a decimal that has a size or of a second; -1 if unknown
     * @param type the source's own word for the type, in lower case, such as {@code uuid}; may be empty
     */
    public record Column(String name, Kind kind, int size, int scale, boolean nullable, String type) {
        /** The type of a column whose values depend on the time of the load, and which {@code verify} therefore passes over. */
        public static final String OF_THE_LOAD = "of the load";

        /** A column of which only the kind is known. */
        public Column(String name, Kind kind) {
            this(name, kind, 0, -1, true, "");
        }
    }
}
