package io.dataxosgi.kit.jdbc;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table or query, as the driver describes it.
 *
 * @param type the database's name for the type, in lower case
 * @param automatic whether the database numbers rows that have no value here
 */
public record Column(String name, String type, int size, int scale, boolean nullable, boolean automatic) {
    /** The columns of a result; none for a statement that has no result. */
    public static List<Column> all(@Nullable ResultSetMetaData result) throws SQLException {
        List<Column> columns = new ArrayList<>();
        for (int i = 1; result != null && i <= result.getColumnCount(); i++) {
            int size = result.getPrecision(i);
            columns.add(new Column(
                    result.getColumnLabel(i),
                    result.getColumnTypeName(i).toLowerCase(Locale.ROOT),
                    size == Integer.MAX_VALUE ? 0 : Math.max(0, size),
                    result.getScale(i),
                    result.isNullable(i) != ResultSetMetaData.columnNoNulls,
                    result.isAutoIncrement(i)));
        }
        return columns;
    }
}
