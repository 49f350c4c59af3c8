package io.dataxosgi.plugin.mysql;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.spi.row.Kind;

/** MySQL's types, by the names that the driver gives them. */
final class MysqlTypes {
    private MysqlTypes() {}

    static String base(Column column) {
        return column.type().replace(" unsigned", "");
    }

    static Kind kind(Column column) {
        return switch (base(column)) {
            case "tinyint", "smallint", "mediumint", "int", "bigint", "year" -> Kind.LONG;
            case "float" -> Kind.FLOAT;
            case "double" -> Kind.DOUBLE;
            case "decimal" -> Kind.DECIMAL;
            case "bit" -> column.size() == 1 ? Kind.BOOLEAN : Kind.BYTES;
            case "binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob", "geometry", "vector" ->
                Kind.BYTES;
            case "date" -> Kind.DATE;
            case "time" -> Kind.TIME;
            case "datetime" -> Kind.DATE_TIME;
            case "timestamp" -> Kind.INSTANT;
            default -> Kind.TEXT;
        };
    }

    /** Many servers take null in such a column for the present time. */
    static boolean replacesNull(Column column) {
        return kind(column) == Kind.INSTANT && !column.nullable();
    }
}
