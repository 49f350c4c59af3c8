package io.dataxosgi.format.parquet;

import io.dataxosgi.kit.format.columnar.ColumnarTable;
import io.dataxosgi.kit.format.columnar.HiveType;
import io.dataxosgi.kit.format.columnar.TypedValue;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.util.List;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;

/** The columns of the Parquet files to write: as they are stored, and as cells are fitted to them. */
record ParquetTable(MessageType stored, List<HiveType> columns, BufferPool buffers) implements ColumnarTable {
    private ParquetTable(MessageType stored, List<HiveType> columns) {
        this(stored, columns, new BufferPool());
    }
    /** Nanoseconds in a long reach from 1677 to 2262. */
    private static final long LAST_NANO_SECOND = Long.MAX_VALUE / ParquetLeaf.NANOS_PER_SECOND - 1;

    /** An INT96 counts its days from here, and has no sign. */
    private static final long FIRST_JULIAN_SECOND = -2_440_588L * 86_400;

    /** Lays the types out as Hive does. Takes whether INT96 is a clock's reading, and not an instant. */
    static ParquetTable of(List<HiveType> declared, boolean wallClock) {
        List<Type> fields = declared.stream()
                .map(column -> stored(column, Repetition.OPTIONAL))
                .toList();
        return new ParquetTable(
                new MessageType("hive_schema", fields),
                declared.stream().map(column -> fitted(column, wallClock)).toList());
    }

    /** Throws {@link IllegalArgumentException} unless the text is a message of flat columns that can be written. */
    static ParquetTable parse(String message, boolean wallClock) {
        MessageType schema;
        try {
            schema = MessageTypeParser.parseMessageType(message);
        } catch (RuntimeException e) {
            throw new IllegalArgumentException(String.valueOf(e.getMessage()).replace('\n', ' '), e);
        }
        if (schema.getFieldCount() == 0 || !schema.getFields().stream().allMatch(Type::isPrimitive)) {
            throw new IllegalArgumentException("it must have columns, and no groups; declare nested types in column");
        }
        return new ParquetTable(
                schema,
                schema.getFields().stream()
                        .map(field -> hiveType(field, wallClock))
                        .toList());
    }

    @Override
    public void checkTimestamp(HiveType type, TypedValue value) {
        if (type.scale() == HiveType.NANO_DIGITS && value.number < FIRST_JULIAN_SECOND) {
            throw new DataException("out of range", "readers take no day before 4713 BC in " + type.name());
        }
        if (type.scale() == HiveType.NANO_DIGITS
                && Math.abs(value.number) > LAST_NANO_SECOND
                && columns.contains(type)
                && stored.getType(type.name()).asPrimitiveType().getPrimitiveTypeName() == PrimitiveTypeName.INT64) {
            throw new DataException(
                    "out of range", "nanoseconds in " + type.name() + " reach only from 1677 to 2262; use MICROS");
        }
    }

    @Override
    public FileFormat.RowWriter open(OutputStream out, String codec, long blockSize, WriteContext context)
            throws IOException {
        return new ParquetRowWriter(
                this, CompressionCodecName.valueOf(codec.replace("NONE", "UNCOMPRESSED")), blockSize, out, context);
    }

    private static HiveType hiveType(Type primitive, boolean wallClock) {
        return new ParquetLeaf(primitive.asPrimitiveType(), ParquetTimes.gregorian(wallClock)).hiveType();
    }

    private static HiveType fitted(HiveType type, boolean wallClock) {
        if (type.kind() == Kind.DATE_TIME || type.kind() == Kind.INSTANT) {
            return hiveType(stored(type, Repetition.OPTIONAL), wallClock);
        }
        List<HiveType> children =
                type.children().stream().map(child -> fitted(child, wallClock)).toList();
        return new HiveType(type.name(), type.category(), type.size(), type.scale(), true, children);
    }

    private static Type stored(HiveType type, Repetition repetition) {
        Types.Builder<?, ? extends Type> builder = switch (type.category()) {
            case BOOLEAN -> Types.primitive(PrimitiveTypeName.BOOLEAN, repetition);
            case BYTE, SHORT ->
                Types.primitive(PrimitiveTypeName.INT32, repetition)
                        .as(LogicalTypeAnnotation.intType(type.bits(), true));
            case INT -> Types.primitive(PrimitiveTypeName.INT32, repetition);
            case LONG -> Types.primitive(PrimitiveTypeName.INT64, repetition);
            case FLOAT -> Types.primitive(PrimitiveTypeName.FLOAT, repetition);
            case DOUBLE -> Types.primitive(PrimitiveTypeName.DOUBLE, repetition);
            case DECIMAL ->
                Types.primitive(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY, repetition)
                        .length(BigInteger.TEN.pow(type.size()).bitLength() / Byte.SIZE + 1)
                        .as(LogicalTypeAnnotation.decimalType(type.scale(), type.size()));
            case BINARY -> Types.primitive(PrimitiveTypeName.BINARY, repetition);
            case DATE -> Types.primitive(PrimitiveTypeName.INT32, repetition).as(LogicalTypeAnnotation.dateType());
            case TIMESTAMP, TIMESTAMP_INSTANT ->
                type.kind() == Kind.DATE_TIME && type.scale() == HiveType.NANO_DIGITS
                        ? Types.primitive(PrimitiveTypeName.INT96, repetition)
                        : Types.primitive(PrimitiveTypeName.INT64, repetition)
                                .as(LogicalTypeAnnotation.timestampType(
                                        type.kind() == Kind.INSTANT, LogicalTypeAnnotation.TimeUnit.MICROS));
            case LIST ->
                Types.buildGroup(repetition)
                        .as(LogicalTypeAnnotation.listType())
                        .addField(
                                new GroupType(Repetition.REPEATED, "list", stored(type.child(0), Repetition.OPTIONAL)));
            case MAP ->
                Types.buildGroup(repetition)
                        .as(LogicalTypeAnnotation.mapType())
                        .addField(new GroupType(
                                Repetition.REPEATED,
                                "key_value",
                                stored(type.child(0), Repetition.REQUIRED),
                                stored(type.child(1), Repetition.OPTIONAL)));
            case STRUCT ->
                Types.buildGroup(repetition)
                        .addFields(type.children().stream()
                                .map(child -> stored(child, Repetition.OPTIONAL))
                                .toArray(Type[]::new));
            default -> Types.primitive(PrimitiveTypeName.BINARY, repetition).as(LogicalTypeAnnotation.stringType());
        };
        return builder.named(type.name());
    }
}
