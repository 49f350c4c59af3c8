package io.dataxosgi.kit.jdbc.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.jdbc.connect.Session;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** The statements that create a table, and add a column to it. */
public class TableDdl {
    private final int longestName;
    private final String options;

    public TableDdl() {
        this(Integer.MAX_VALUE, "");
    }

    /**
     * For a database that differs.
     *
     * @param longestName in bytes, past which it would cut a name
     * @param options what follows the columns
     */
    public TableDdl(int longestName, String options) {
        this.longestName = longestName;
        this.options = options;
    }

    /** Whether the database would keep a name whole. */
    public boolean keeps(String name) {
        return name.getBytes(UTF_8).length <= longestName;
    }

    /** What follows the type of a column that takes no null. */
    public String notNull() {
        return " NOT NULL";
    }

    /** The statement that creates a table, from the definitions of its columns and the names in its key, if any. */
    public String creation(String table, List<String> columns, List<String> key) {
        String primaryKey = key.isEmpty() ? "" : ",\n  PRIMARY KEY (" + String.join(", ", key) + ")";
        return "CREATE TABLE " + table + " (\n  " + String.join(",\n  ", columns) + primaryKey + ")" + options;
    }

    /** The statement that gives a column a wider type, and leaves all else of it. Empty if it has none. */
    public Optional<String> widening(Session session, String table, String column, String type) throws SQLException {
        return Optional.empty();
    }

    /** The statement that adds a column. */
    public String addition(String table, String column) {
        return "ALTER TABLE " + table + " ADD " + column;
    }
}
