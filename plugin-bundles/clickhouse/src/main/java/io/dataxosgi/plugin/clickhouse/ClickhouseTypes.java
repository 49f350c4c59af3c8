package io.dataxosgi.plugin.clickhouse;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.types.ColumnMapping;
import io.dataxosgi.kit.jdbc.types.Encoders;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.util.Locale;
import java.util.function.Consumer;

/** ClickHouse's types for other databases' columns, and the other way round. */
final class ClickhouseTypes extends TypeMappings {
    private static final int MOST_DIGITS = 76;
    private static final int USUAL_SCALE = 30;

    /** Before the name of a type of ClickHouse's own, which another table of it takes as it is. */
    private static final String OWN = "clickhouse ";

    /** The encoders give the values that a {@link BinaryType} writes. */
    @Override
    public ColumnMapping of(Column column) {
        BinaryType type = TypeNames.bare(column);
        ColumnMapping mapping =
                ColumnMapping.typed(column, type.kind()).sized(0, -1).named("");
        if (type instanceof Scalars.Exact exact) {
            int bits = Byte.SIZE * exact.size() + (exact.signed() ? 0 : 1);
            int digits = exact.digits() > 0 ? exact.digits() : digits(bits);
            return mapping.sized(exact.kind() == Kind.LONG ? bits : digits, exact.scale());
        }
        String own =
                OWN + column.type().replaceAll("^(\\w+\\()*?(Date\\w*).*", "$2").toLowerCase(Locale.ROOT);
        if (type instanceof Scalars.Moment moment) {
            return mapping.sized(0, moment.scale())
                    .named(own)
                    .encodedBy((row, cell, out) -> out.putValue(row.asInstant(cell)));
        }
        return switch (type.kind()) {
            case BOOLEAN -> mapping;
            case FLOAT, DOUBLE -> mapping.encodedBy((row, cell, out) -> out.putValue(row.asDouble(cell)));
            case DATE -> mapping.named(own);
            default ->
                type instanceof Scalars.Text
                        ? mapping.encodedBy(Encoders::textOrBytes)
                        : mapping.named(type instanceof Scalars.Uuid ? "uuid" : "")
                                .encodedBy((row, cell, out) -> out.putValue(row.asString(cell)));
        };
    }

    @Override
    public String declare(Schema.Column column, boolean key, Consumer<String> narrowing) {
        int size = column.size();
        String moment = "DateTime64(" + (column.scale() < 0 ? MICRO_DIGITS : column.scale()) + ")";
        String type = switch (column.kind()) {
            case BOOLEAN -> "Bool";
            case LONG ->
                size > Long.SIZE
                        ? "UInt64"
                        : size == 0 || size > Integer.SIZE ? "Int64" : size > Short.SIZE ? "Int32" : "Int16";
            case FLOAT -> "Float32";
            case DOUBLE -> "Float64";
            case DECIMAL -> declareDecimal(column, narrowing);
            case DATE -> column.type().equals(OWN + "date") ? "Date" : withinCenturies("Date32", column, narrowing);
            case DATE_TIME, INSTANT ->
                column.type().equals(OWN + "datetime") ? "DateTime" : withinCenturies(moment, column, narrowing);
            case TEXT, NULL, BYTES, TIME -> column.type().equals("uuid") ? "UUID" : "String";
        };
        return column.nullable() ? "Nullable(" + type + ")" : type;
    }

    private static String withinCenturies(String type, Schema.Column column, Consumer<String> narrowing) {
        if (!column.type().startsWith(OWN)) {
            narrowing.accept("years before 1900 or after 2299 are dirty");
        }
        return type;
    }

    private static String declareDecimal(Schema.Column column, Consumer<String> narrowing) {
        if (column.size() > 0 && column.size() <= MOST_DIGITS) {
            return "Decimal(" + column.size() + ", " + column.scale() + ")";
        }
        narrowing.accept("more than 30 digits after the point, or 46 before it, are dirty");
        return "Decimal(" + MOST_DIGITS + ", " + USUAL_SCALE + ")";
    }
}
