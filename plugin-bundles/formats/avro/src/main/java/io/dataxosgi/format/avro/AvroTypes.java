package io.dataxosgi.format.avro;

import static java.util.Objects.requireNonNullElse;

import io.dataxosgi.kit.format.column.ColumnUnion;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema.Column;
import java.util.List;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/** What Avro's types are as columns. */
final class AvroTypes {
    /** The property of a field whose column has a name that Avro does not allow. */
    static final String OWN_NAME = "datax.name";

    private AvroTypes() {}

    static Column describe(Schema.Field field) {
        String name = requireNonNullElse(field.getProp(OWN_NAME), field.name());
        List<Schema> branches = field.schema().isUnion() ? field.schema().getTypes() : List.of(field.schema());
        return branches.stream()
                .map(branch -> describe(name, branch))
                .reduce(ColumnUnion::wider)
                .orElse(new Column(name, Kind.NULL));
    }

    /** For a type that is no union. A logical type that does not fit its type is passed over, as Avro prescribes. */
    static Column describe(String name, Schema type) {
        LogicalType logical = type.getLogicalType();
        if (logical instanceof LogicalTypes.Decimal decimal) {
            return new Column(name, Kind.DECIMAL, decimal.getPrecision(), decimal.getScale(), true, "");
        }
        String word = logical == null ? "" : logical.getName();
        int digits = word.endsWith("millis") ? 3 : word.endsWith("micros") ? 6 : 9;
        if (word.matches("(local-)?time(stamp)?-.*")) {
            Kind kind =
                    word.startsWith("local") ? Kind.DATE_TIME : word.startsWith("timestamp") ? Kind.INSTANT : Kind.TIME;
            return new Column(name, kind, 0, digits, true, kind == Kind.DATE_TIME ? "datetime" : "");
        }
        if (word.equals("date") || word.equals("uuid") || word.equals("big-decimal")) {
            return new Column(
                    name,
                    word.equals("date") ? Kind.DATE : word.equals("uuid") ? Kind.TEXT : Kind.DECIMAL,
                    0,
                    -1,
                    true,
                    word.equals("uuid") ? word : "");
        }
        return switch (type.getType()) {
            case NULL, BOOLEAN, FLOAT, DOUBLE ->
                new Column(name, Kind.valueOf(type.getType().name()));
            case INT -> new Column(name, Kind.LONG, Integer.SIZE, -1, true, "");
            case LONG -> new Column(name, Kind.LONG, Long.SIZE, -1, true, "");
            case STRING, ENUM -> new Column(name, Kind.TEXT);
            case BYTES, FIXED -> new Column(name, Kind.BYTES);
            case RECORD, ARRAY, MAP, UNION -> new Column(name, Kind.TEXT, 0, -1, true, "json");
        };
    }
}
