package io.dataxosgi.plugin.clickhouse;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.catalog.TableDdl;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** ClickHouse's types for other databases' columns, and the other way round. */
final class ClickhouseTypes implements TableDdl {
    private static final int MOST_DIGITS = 76;
    private static final int USUAL_SCALE = 30;

    /** Before the name of a type of ClickHouse's own, which another table of it takes as it is. */
    private static final String OWN = "clickhouse ";

    static Schema.Column portable(Column column) {
        BinaryType type = TypeNames.bare(TypeNames.of(column));
        int size = 0;
        int scale = -1;
        if (type instanceof Scalars.Exact exact) {
            int bits = Byte.SIZE * exact.size() + (exact.signed() ? 0 : 1);
            size = exact.kind() == Kind.LONG
                    ? bits
                    : exact.digits() > 0
                            ? exact.digits()
                            : BigInteger.TWO.pow(bits - 1).toString().length();
            scale = exact.scale();
        } else if (type instanceof Scalars.Moment moment) {
            scale = moment.scale();
        }
        String word = type instanceof Scalars.Uuid
                ? "uuid"
                : type instanceof Scalars.Day || type instanceof Scalars.Moment
                        ? OWN
                                + column.type()
                                        .replaceAll("^(\\w+\\()*?(Date\\w*).*", "$2")
                                        .toLowerCase(Locale.ROOT)
                        : "";
        return new Schema.Column(column.name(), type.kind(), size, scale, column.nullable(), word);
    }

    @Override
    public String of(Schema.Column column, boolean key, Consumer<String> narrowing) {
        int size = column.size();
        String type = switch (column.kind()) {
            case BOOLEAN -> "Bool";
            case LONG ->
                size > Long.SIZE
                        ? "UInt64"
                        : size == 0 || size > Integer.SIZE ? "Int64" : size > Short.SIZE ? "Int32" : "Int16";
            case FLOAT -> "Float32";
            case DOUBLE -> "Float64";
            case DECIMAL -> decimal(column, narrowing);
            case DATE -> column.type().equals(OWN + "date") ? "Date" : withinCenturies("Date32", column, narrowing);
            case DATE_TIME, INSTANT ->
                column.type().equals(OWN + "datetime")
                        ? "DateTime"
                        : withinCenturies(
                                "DateTime64(" + (column.scale() < 0 ? 6 : column.scale()) + ")", column, narrowing);
            case TEXT, NULL, BYTES, TIME -> column.type().equals("uuid") ? "UUID" : "String";
        };
        return column.nullable() ? "Nullable(" + type + ")" : type;
    }

    @Override
    public String notNull() {
        return "";
    }

    /** The key only sorts the rows, and nothing keeps it unique. */
    @Override
    public String creation(String table, List<String> columns, List<String> key) {
        return TableDdl.super.creation(table, columns, List.of()) + " ENGINE = MergeTree() ORDER BY "
                + (key.isEmpty() ? "tuple()" : "(" + String.join(", ", key) + ")");
    }

    @Override
    public String addition(String table, String column) {
        return "ALTER TABLE " + table + " ADD COLUMN " + column;
    }

    private static String withinCenturies(String type, Schema.Column column, Consumer<String> narrowing) {
        if (!column.type().startsWith(OWN)) {
            narrowing.accept("years before 1900 or after 2299 are dirty");
        }
        return type;
    }

    private static String decimal(Schema.Column column, Consumer<String> narrowing) {
        if (column.size() > 0 && column.size() <= MOST_DIGITS) {
            return "Decimal(" + column.size() + ", " + column.scale() + ")";
        }
        narrowing.accept("more than 30 digits after the point, or 46 before it, are dirty");
        return "Decimal(" + MOST_DIGITS + ", " + USUAL_SCALE + ")";
    }
}
