package io.dataxosgi.kit.jdbc.catalog;

import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.spi.row.Schema;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;

/** How a database declares a table for rows from any source. */
public interface TableDdl {
    /**
     * The type that holds every value of a column.
     *
     * @param key whether it is in the primary key
     * @param narrowing told what is lost, where the database has no such type
     */
    String of(Schema.Column column, boolean key, Consumer<String> narrowing);

    /**
     * The columns with as many of their lengths as one row has room for.
     *
     * @param key the positions of the primary key
     */
    default List<Schema.Column> fitted(List<Schema.Column> columns, List<Integer> key) {
        return columns;
    }

    /** What follows the columns. */
    default String options() {
        return "";
    }

    /** What follows the type of a column that takes no null. */
    default String notNull() {
        return " NOT NULL";
    }

    /** The statement that creates a table, from the definitions of its columns and the names in its key, if any. */
    default String creation(String table, List<String> columns, List<String> key) {
        String primaryKey = key.isEmpty() ? "" : ",\n  PRIMARY KEY (" + String.join(", ", key) + ")";
        return "CREATE TABLE " + table + " (\n  " + String.join(",\n  ", columns) + primaryKey + ")" + options();
    }

    /** The statement that adds a column. */
    default String addition(String table, String column) {
        return "ALTER TABLE " + table + " ADD " + column;
    }

    /** Whether the database would keep a name whole. */
    default boolean keeps(String name) {
        return true;
    }

    /** The types for one server and job. If that names no time zone, an instant has to stay one. */
    default TableDdl in(Session session) throws SQLException {
        return this;
    }

    /** Whether a source's column fills its texts with blanks, which are no part of them. */
    static boolean isPadded(Schema.Column column) {
        return column.size() > 0 && column.type().matches("bpchar|nchar");
    }

    /** The width of a source's column of bits; 0 for any other column. */
    static int bits(Schema.Column column) {
        return column.type().matches("bit\\(\\d{1,9}\\)")
                ? Integer.parseInt(column.type().replaceAll("\\D", ""))
                : 0;
    }

    /** The digits of a second to declare, for a database that keeps microseconds. */
    static int secondDigits(Schema.Column column, Consumer<String> narrowing) {
        if (column.scale() > 6) {
            narrowing.accept("it keeps microseconds, so finer values are dirty");
        }
        return column.scale() < 0 ? 6 : Math.min(6, column.scale());
    }
}
