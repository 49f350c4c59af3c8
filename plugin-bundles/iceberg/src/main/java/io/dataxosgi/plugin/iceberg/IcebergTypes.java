package io.dataxosgi.plugin.iceberg;

import io.dataxosgi.kit.format.columnar.HiveType;
import io.dataxosgi.kit.format.columnar.HiveType.Category;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema.Column;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** Iceberg's types as those of rows, and back. */
final class IcebergTypes {
    private static final int MICRO_DIGITS = 6;

    private IcebergTypes() {}

    static Column describe(Types.NestedField field) {
        Type type = field.type();
        if (type.isNestedType() || type.typeId() == Type.TypeID.TIME || type.typeId() == Type.TypeID.UUID) {
            boolean time = type.typeId() == Type.TypeID.TIME;
            return new Column(
                    field.name(),
                    time ? Kind.TIME : Kind.TEXT,
                    0,
                    time ? MICRO_DIGITS : -1,
                    field.isOptional(),
                    time ? "" : type.isNestedType() ? "json" : "uuid");
        }
        HiveType fitted = fitted(field);
        boolean scaled = fitted.kind() == Kind.DECIMAL || fitted.scale() > 0;
        return new Column(
                field.name(),
                fitted.kind(),
                fitted.size() + fitted.bits(),
                scaled ? fitted.scale() : -1,
                field.isOptional(),
                fitted.kind() == Kind.DATE_TIME ? "datetime" : "");
    }

    /** The type to which a cell is converted first. A time and a UUID are then parsed from their texts. */
    static HiveType fitted(Types.NestedField field) {
        Type type = field.type();
        Category category = switch (type.typeId()) {
            case BOOLEAN, LONG, FLOAT, DOUBLE, DECIMAL, DATE, STRING, BINARY, LIST, MAP, STRUCT ->
                Category.valueOf(type.typeId().name());
            case INTEGER -> Category.INT;
            case TIME, UUID -> Category.STRING;
            case FIXED -> Category.BINARY;
            case TIMESTAMP, TIMESTAMP_NANO ->
                type.toString().startsWith("timestamptz") ? Category.TIMESTAMP_INSTANT : Category.TIMESTAMP;
            default ->
                throw new JobException("the column " + field.name() + " is of the type " + type
                        + ", which rows cannot carry; leave it out of column");
        };
        int scale = type.typeId() == Type.TypeID.TIMESTAMP
                ? MICRO_DIGITS
                : type.typeId() == Type.TypeID.TIMESTAMP_NANO ? HiveType.NANO_DIGITS : 0;
        List<HiveType> children = type.isNestedType()
                ? type.asNestedType().fields().stream()
                        .map(IcebergTypes::fitted)
                        .toList()
                : List.of();
        return type instanceof Types.DecimalType decimal
                ? new HiveType(field.name(), category, decimal.precision(), decimal.scale(), field.isOptional())
                : new HiveType(field.name(), category, 0, scale, field.isOptional(), children);
    }

    /** The schema of a new table. Each column may be null. */
    static Schema holding(List<String> names, List<Column> columns) {
        return new Schema(IntStream.range(0, columns.size())
                .mapToObj(index -> Types.NestedField.optional(index + 1, names.get(index), holding(columns.get(index))))
                .toList());
    }

    private static Type holding(Column column) {
        HiveType hive = HiveType.holding(column, MICRO_DIGITS);
        return switch (column.kind()) {
            case BOOLEAN -> Types.BooleanType.get();
            case LONG ->
                column.size() > 0 && column.size() <= Integer.SIZE ? Types.IntegerType.get() : Types.LongType.get();
            case FLOAT -> Types.FloatType.get();
            case DOUBLE -> Types.DoubleType.get();
            case DECIMAL -> Types.DecimalType.of(hive.size(), hive.scale());
            case TEXT, NULL -> Types.StringType.get();
            case BYTES -> Types.BinaryType.get();
            case DATE -> Types.DateType.get();
            case TIME -> Types.TimeType.get();
            case DATE_TIME -> Types.TimestampType.withoutZone();
            case INSTANT -> Types.TimestampType.withZone();
        };
    }
}
