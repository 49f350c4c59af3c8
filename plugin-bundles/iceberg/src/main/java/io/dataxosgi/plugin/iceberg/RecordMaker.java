package io.dataxosgi.plugin.iceberg;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.kit.format.columnar.CellConverter;
import io.dataxosgi.kit.format.columnar.HiveType;
import io.dataxosgi.kit.format.columnar.TypedValue;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Rounding;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** Makes Iceberg's records of rows. What a column cannot hold makes the row dirty. */
final class RecordMaker {
    private final List<Types.NestedField> fields;
    private final int[] places;
    private final int width;
    private final CellConverter converter;
    private final Rounding[] roundings;
    private final TypedValue value = new TypedValue();
    private final GenericRecord record;

    /** Takes the place of each of the table's columns in the rows, or -1. */
    RecordMaker(Schema schema, List<Integer> places, Context context) {
        this.fields = schema.columns();
        this.places = places.stream().mapToInt(Integer::intValue).toArray();
        List<HiveType> types = typesOfRows(schema, places);
        this.width = types.size();
        this.converter = new CellConverter(types, RecordMaker::checkNanos, context);
        this.roundings = IntStream.range(0, width)
                .mapToObj(cell -> context.rounding(cell, types.get(cell).name()))
                .toArray(Rounding[]::new);
        this.record = GenericRecord.create(schema);
    }

    static List<HiveType> typesOfRows(Schema schema, List<Integer> places) {
        return IntStream.rangeClosed(0, Collections.max(places))
                .mapToObj(cell -> IcebergTypes.fitted(schema.columns().get(places.indexOf(cell))))
                .toList();
    }

    private static void checkNanos(HiveType type, TypedValue time) {
        if (type.scale() == HiveType.NANO_DIGITS && Math.abs(time.number) >= Long.MAX_VALUE / 1_000_000_000) {
            throw new DataException("out of range", "nanoseconds in " + type.name() + " reach only from 1677 to 2262");
        }
    }

    /** The record is reused. */
    Record of(Row row) {
        for (int field = 0; field < places.length; field++) {
            fill(row, field);
        }
        return record;
    }

    /** The same with only some fields filled. */
    Record of(Row row, int[] some) {
        for (int field : some) {
            fill(row, field);
        }
        return record;
    }

    private void fill(Row row, int field) {
        int cell = places[field];
        if (row.width() != width) {
            throw new DataException(
                    "wrong number of columns", "the row has " + row.width() + ", but the writer expects " + width);
        }
        try {
            record.set(field, cell < 0 ? null : valueOf(row, cell, fields.get(field)));
        } catch (DataException e) {
            throw e.inColumn(cell);
        }
    }

    private @Nullable Object valueOf(Row row, int cell, Types.NestedField field) {
        if (field.type().typeId() == Type.TypeID.TIME && !row.isNull(cell)) {
            LocalTime time = row.asTime(cell);
            if (time.toNanoOfDay() % 1000 != 0) {
                roundings[cell].round(row, field.name() + " keeps 6 digits of a second");
            }
            return time.truncatedTo(ChronoUnit.MICROS);
        }
        converter.fit(row, cell, value);
        return box(field, value);
    }

    private static @Nullable Object box(Types.NestedField field, TypedValue fitted) {
        if (fitted.kind == Kind.NULL) {
            if (field.isRequired()) {
                throw new DataException("null not allowed", "the schema has " + field.name() + " as required");
            }
            return null;
        }
        Type type = field.type();
        return switch (type.typeId()) {
            case BOOLEAN -> fitted.number != 0;
            case INTEGER -> (int) fitted.number;
            case LONG -> fitted.number;
            case FLOAT -> (float) fitted.real;
            case DOUBLE -> fitted.real;
            case DECIMAL -> fitted.decimal();
            case DATE -> LocalDate.ofEpochDay(fitted.number);
            case TIMESTAMP, TIMESTAMP_NANO -> {
                LocalDateTime time = LocalDateTime.ofEpochSecond(fitted.number, fitted.nano, ZoneOffset.UTC);
                yield fitted.kind == Kind.INSTANT ? time.atOffset(ZoneOffset.UTC) : time;
            }
            case BINARY, FIXED ->
                bytes(field, Arrays.copyOfRange(fitted.bytes, fitted.offset, fitted.offset + fitted.length));
            case LIST, MAP, STRUCT -> nested(type.asNestedType(), fitted.children);
            default -> parsed(field, requireNonNull(fitted.text()));
        };
    }

    private static Object bytes(Types.NestedField field, byte[] bytes) {
        if (field.type() instanceof Types.FixedType fixed && fixed.length() != bytes.length) {
            throw new DataException(
                    "wrong length", field.name() + " takes exactly " + fixed.length() + " bytes, not " + bytes.length);
        }
        return field.type() instanceof Types.FixedType ? bytes : ByteBuffer.wrap(bytes);
    }

    private static Object parsed(Types.NestedField field, String text) {
        if (field.type().typeId() == Type.TypeID.STRING) {
            return text;
        }
        if (field.type().typeId() == Type.TypeID.UUID
                && text.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")) {
            return UUID.fromString(text);
        }
        if (field.type().typeId() == Type.TypeID.TIME
                && text.matches("([01]\\d|2[0-3]):[0-5]\\d(:[0-5]\\d(\\.\\d{1,6})?)?")) {
            return LocalTime.parse(text);
        }
        throw new DataException(
                "wrong type",
                field.name() + " is of the type " + field.type() + ", which " + Settings.show(text) + " is not");
    }

    private static Object nested(Type.NestedType type, List<TypedValue> children) {
        List<@Nullable Object> values = new ArrayList<>();
        for (TypedValue child : children) {
            values.add(box(type.fields().get(values.size() % type.fields().size()), child));
        }
        if (type.isStructType()) {
            GenericRecord struct = GenericRecord.create(type.asStructType());
            IntStream.range(0, values.size()).forEach(field -> struct.set(field, values.get(field)));
            return struct;
        }
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (int key = 0; type.isMapType() && key < values.size(); key += 2) {
            map.put(values.get(key), values.get(key + 1));
        }
        return type.isMapType() ? map : values;
    }
}
