package io.dataxosgi.plugin.sqlserver;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.TableDdl;
import io.dataxosgi.kit.jdbc.types.TypedValues;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.util.function.Consumer;

/** SQL Server's types for other databases' columns, and the other way round. */
final class SqlserverTableTypes implements TableDdl {
    private static final int MOST_DIGITS = 38;
    private static final int USUAL_SCALE = 10;
    private static final int SECOND_DIGITS = 7;
    private static final int LONGEST_NAME = 128;
    private static final int LONGEST_NVARCHAR = 4000;

    /** A clustered key has 900 bytes. */
    private static final int LONGEST_KEY = 450;

    static Schema.Column portable(Column column) {
        Kind kind = SqlserverTypes.kind(column);
        int size = switch (kind) {
            case LONG -> TypedValues.bits(column);
            case DECIMAL -> column.size();
            case TEXT, BYTES -> SqlserverTypes.isGuid(column) ? 36 : SqlserverTypes.length(column);
            default -> 0;
        };
        return new Schema.Column(
                column.name(),
                kind,
                size,
                column.scale(),
                column.nullable(),
                SqlserverTypes.isGuid(column) ? "uuid" : column.type().equals("char") ? "bpchar" : column.type());
    }

    @Override
    public String of(Schema.Column column, boolean key, Consumer<String> narrowing) {
        int size = column.size();
        return switch (column.kind()) {
            case BOOLEAN -> "bit";
            case LONG ->
                size > Long.SIZE
                        ? "decimal(20,0)"
                        : size == 0 || size > Integer.SIZE ? "bigint" : size > Short.SIZE ? "int" : "smallint";
            case FLOAT -> "real";
            case DOUBLE -> "float";
            case DECIMAL -> decimal(column, narrowing);
            case BYTES -> sized("varbinary", size, SqlserverTypes.LONGEST, key, narrowing);
            case DATE -> "date";
            case TIME -> "time" + secondDigits(column, narrowing);
            case DATE_TIME -> "datetime2" + secondDigits(column, narrowing);
            case INSTANT -> "datetimeoffset" + secondDigits(column, narrowing);
            case TEXT, NULL -> column.type().equals("uuid") ? "uniqueidentifier" : text(column, key, narrowing);
        };
    }

    @Override
    public boolean keeps(String name) {
        return name.length() <= LONGEST_NAME;
    }

    private static String text(Schema.Column column, boolean key, Consumer<String> narrowing) {
        // The length counts units of UTF-16, of which a character takes up to two.
        int units =
                column.type().matches("n(var)?char") ? column.size() : 2 * Math.min(column.size(), LONGEST_NVARCHAR);
        // Keys that differ in case or accents must stay apart.
        return sized("nvarchar", units, LONGEST_NVARCHAR, key, narrowing)
                + (key ? " COLLATE Latin1_General_100_BIN2" : "");
    }

    private static String sized(String type, int size, int longest, boolean key, Consumer<String> narrowing) {
        if (size > 0 && size <= (key ? LONGEST_KEY : longest)) {
            return type + "(" + size + ")";
        }
        if (key) {
            narrowing.accept("a key needs a length, so longer values are dirty");
        }
        return type + "(" + (key ? String.valueOf(LONGEST_KEY) : "max") + ")";
    }

    private static String decimal(Schema.Column column, Consumer<String> narrowing) {
        if (column.size() > 0 && column.size() <= MOST_DIGITS) {
            return "decimal(" + column.size() + "," + column.scale() + ")";
        }
        narrowing.accept("values with more than 10 digits after the point, or 28 before it, are dirty");
        return "decimal(" + MOST_DIGITS + "," + USUAL_SCALE + ")";
    }

    private static String secondDigits(Schema.Column column, Consumer<String> narrowing) {
        if (column.scale() > SECOND_DIGITS) {
            narrowing.accept("it keeps seven digits of a second, so finer values are dirty");
        }
        return "(" + (column.scale() < 0 ? SECOND_DIGITS : Math.min(SECOND_DIGITS, column.scale())) + ")";
    }
}
