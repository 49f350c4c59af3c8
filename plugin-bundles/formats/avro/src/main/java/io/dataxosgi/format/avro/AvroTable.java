package io.dataxosgi.format.avro;

import io.dataxosgi.kit.format.columnar.ColumnarTable;
import io.dataxosgi.kit.format.columnar.HiveType;
import io.dataxosgi.kit.format.columnar.TypedValue;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.row.Kind;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/** The columns of the Avro files to write. Each may be null. */
record AvroTable(Schema stored, List<HiveType> columns) implements ColumnarTable {
    /** Nanoseconds would reach only from 1677 to 2262, and few readers know them. */
    static final int SECOND_DIGITS = 6;

    /** Throws {@link IllegalArgumentException} for a type that Avro lacks. */
    static AvroTable of(List<HiveType> columns) {
        return new AvroTable(
                record("Row", columns), columns.stream().map(AvroTable::fitted).toList());
    }

    private static HiveType fitted(HiveType type) {
        boolean timestamp = type.kind() == Kind.DATE_TIME || type.kind() == Kind.INSTANT;
        return new HiveType(
                type.name(),
                type.category(),
                type.size(),
                timestamp ? SECOND_DIGITS : type.scale(),
                true,
                type.children().stream().map(AvroTable::fitted).toList());
    }

    private static Schema record(String name, List<HiveType> members) {
        List<Schema.Field> fields = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (HiveType member : members) {
            String allowed = member.name().replaceAll("\\W", "_").replaceFirst("^(?=\\d)", "_");
            while (!taken.add(allowed)) {
                allowed += "_" + (fields.size() + 1);
            }
            Schema.Field field = new Schema.Field(
                    allowed, nullable(name + "_" + fields.size(), member), null, Schema.Field.NULL_DEFAULT_VALUE);
            if (!allowed.equals(member.name())) {
                field.addProp(AvroTypes.OWN_NAME, member.name());
            }
            fields.add(field);
        }
        return Schema.createRecord(name, null, null, false, fields);
    }

    /** Takes the name for a record within it. */
    private static Schema nullable(String name, HiveType type) {
        Schema value = switch (type.category()) {
            case BOOLEAN, LONG, FLOAT, DOUBLE ->
                Schema.create(Schema.Type.valueOf(type.category().name()));
            case BYTE, SHORT, INT -> Schema.create(Schema.Type.INT);
            case STRING, VARCHAR, CHAR -> Schema.create(Schema.Type.STRING);
            case BINARY -> Schema.create(Schema.Type.BYTES);
            case DECIMAL ->
                LogicalTypes.decimal(type.size(), type.scale()).addToSchema(Schema.create(Schema.Type.BYTES));
            case DATE -> LogicalTypes.date().addToSchema(Schema.create(Schema.Type.INT));
            case TIMESTAMP -> LogicalTypes.localTimestampMicros().addToSchema(Schema.create(Schema.Type.LONG));
            case TIMESTAMP_INSTANT -> LogicalTypes.timestampMicros().addToSchema(Schema.create(Schema.Type.LONG));
            case STRUCT -> record(name, type.children());
            case LIST -> Schema.createArray(nullable(name, type.child(0)));
            case MAP -> {
                if (type.child(0).kind() != Kind.TEXT) {
                    throw new IllegalArgumentException(
                            "the keys of " + type.name() + " must be strings, as Avro has no others");
                }
                yield Schema.createMap(nullable(name, type.child(1)));
            }
        };
        return Schema.createUnion(Schema.create(Schema.Type.NULL), value);
    }

    @Override
    public void checkTimestamp(HiveType type, TypedValue value) {}

    @Override
    public FileFormat.RowWriter open(OutputStream out, String codec, long blockSize, WriteContext context)
            throws IOException {
        return new AvroRowWriter(this, AvroCodec.valueOf(codec), blockSize, out, context);
    }
}
