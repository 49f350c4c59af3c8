package io.dataxosgi.kit.jdbc.sql;

import java.util.List;
import java.util.stream.Stream;

/** Some columns of some rows of a table. Every part is SQL. */
public record Selection(String columns, String table, List<String> conditions) {
    /** The empty condition adds nothing. */
    public Selection and(String condition) {
        List<String> all =
                Stream.concat(conditions.stream(), Stream.of(condition)).toList();
        return condition.isEmpty() ? this : new Selection(columns, table, all);
    }

    public Selection from(String source) {
        return new Selection(columns, source, conditions);
    }

    public Selection of(String expressions) {
        return new Selection(expressions, table, conditions);
    }

    /** Line breaks end any comment that a user's part closes with. */
    public String sql() {
        return "SELECT " + columns + "\nFROM " + table + "\n"
                + (conditions.isEmpty() ? "" : "WHERE (" + String.join("\n) AND (", conditions) + "\n)");
    }

    /** The query for some columns of none of a table's rows. */
    public static String none(String columns, String table) {
        return new Selection(columns, table, List.of("1 = 0")).sql();
    }
}
