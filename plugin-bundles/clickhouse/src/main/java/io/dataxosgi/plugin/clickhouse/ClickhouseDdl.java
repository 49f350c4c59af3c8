package io.dataxosgi.plugin.clickhouse;

import io.dataxosgi.kit.jdbc.catalog.TableDdl;
import java.util.List;

/** Creates tables of the MergeTree engine. A column takes no null unless its type says so. */
final class ClickhouseDdl extends TableDdl {

    @Override
    public String notNull() {
        return "";
    }

    /** The key only sorts the rows, and nothing keeps it unique. */
    @Override
    public String creation(String table, List<String> columns, List<String> key) {
        return super.creation(table, columns, List.of()) + " ENGINE = MergeTree() ORDER BY "
                + (key.isEmpty() ? "tuple()" : "(" + String.join(", ", key) + ")");
    }

    @Override
    public String addition(String table, String column) {
        return "ALTER TABLE " + table + " ADD COLUMN " + column;
    }
}
