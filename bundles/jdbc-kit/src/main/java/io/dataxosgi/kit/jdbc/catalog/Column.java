package io.dataxosgi.kit.jdbc.catalog;

import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.sql.TableNames;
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
            int size = result.getPrecision(i);
            columns.add(new Column(
                    result.getColumnLabel(i),
                    Objects.requireNonNullElse(result.getColumnTypeName(i), "").toLowerCase(Locale.ROOT),
                    result.getColumnType(i),
                    size == Integer.MAX_VALUE ? 0 : Math.max(0, size),
                    result.getScale(i),
                    result.isNullable(i) != ResultSetMetaData.columnNoNulls,
                    result.isAutoIncrement(i)));
        }
        return columns;
    }

    /** Describes rows to the engine. A key that is not among the columns is left out. */
    public static Schema schema(String table, Dialect dialect, List<Column> columns, List<String> key) {
        List<Schema.Column> described = columns.stream().map(dialect::portable).toList();
        boolean keyIsRead = columns.stream().map(Column::name).toList().containsAll(key);
        return new Schema(table, TableNames.unqualified(table), described, keyIsRead ? key : List.of());
    }
}
