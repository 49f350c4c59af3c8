package io.dataxosgi.kit.jdbc.catalog;

import io.dataxosgi.spi.row.Schema;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table or query, as the driver describes it.
 *
 * @param type the database's name for the type, in lower case
 * @param jdbcType one of {@link Types}, or a number of the driver's own
 * @param automatic whether the database numbers rows that have no value here
 */
public record Column(String name, String type, int jdbcType, int size, int scale, boolean nullable, boolean automatic) {
    /** For a dialect that goes by the name of the type alone. */
    public Column(String name, String type, int size, int scale, boolean nullable, boolean automatic) {
        this(name, type, Types.OTHER, size, scale, nullable, automatic);
    }

    /** The columns of a result; none for a statement that has no result. */
    public static List<Column> all(@Nullable ResultSetMetaData result) throws SQLException {
        List<Column> columns = new ArrayList<>();
        for (int i = 1; result != null && i <= result.getColumnCount(); i++) {
            columns.add(of(result, i, result.getColumnTypeName(i))
                    .with(result.isNullable(i) != ResultSetMetaData.columnNoNulls, result.isAutoIncrement(i)));
        }
        return columns;
    }

    /** One of them, without the questions for which a driver may ask its server. It takes null, and is not automatic. */
    public static Column of(ResultSetMetaData result, int index, @Nullable String type) throws SQLException {
        int size = result.getPrecision(index);
        String name = Objects.requireNonNullElse(type, "").toLowerCase(Locale.ROOT);
        int limit = size == Integer.MAX_VALUE ? 0 : Math.max(0, size);
        String label = result.getColumnLabel(index);
        return new Column(label, name, result.getColumnType(index), limit, result.getScale(index), true, false);
    }

    public Column with(boolean takesNull, boolean isAutomatic) {
        return new Column(name, type, jdbcType, size, scale, takesNull, isAutomatic);
    }

    public static List<String> names(Schema schema) {
        return schema.columns().stream().map(Schema.Column::name).toList();
    }

    public static List<String> names(List<Column> columns) {
        return columns.stream().map(Column::name).toList();
    }
}
