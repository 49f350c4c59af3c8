package io.dataxosgi.kit.jdbc.write;

import java.util.List;

/** Some rows of a staging table. Every part is SQL. */
public record StagedRows(List<String> columns, String table, String condition) {
    /** The query for them, in the order in which they were read. */
    public String inOrder() {
        return "SELECT " + String.join(", ", columns) + " FROM " + table + " WHERE " + condition + " ORDER BY "
                + StagingColumns.ROW;
    }
}
