package io.dataxosgi.format.avro;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonGenerator;
import io.dataxosgi.kit.bytes.Utf8;
import io.dataxosgi.kit.format.columnar.FileCalendar;
import io.dataxosgi.kit.format.columnar.JsonText;
import io.dataxosgi.kit.format.columnar.TypedValue;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema.Column;
import java.io.EOFException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Optional;
import org.apache.avro.Conversions;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/** Decodes the values of one block at a time. A text borrows the block, and a nested value is spelt as JSON. */
final class AvroValues {
    private static final int DEEPEST = 500;
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    /** The most entries of one value. Those that are null take no bytes, so a block's size does not bound them. */
    private static final int MOST_ENTRIES = 10_000_000;

    private final FileCalendar calendar;
    private final Optional<ZoneId> zone;
    private final JsonText json = new JsonText();
    private final TypedValue leaf = new TypedValue();
    private final TypedValue unwanted = new TypedValue();
    private final IdentityHashMap<Schema, Field> leaves = new IdentityHashMap<>();
    private byte[] block = {};
    private BinaryDecoder in = DecoderFactory.get().binaryDecoder(block, null);
    private long entries;

    /** The first fault within a nested value, which must still be read to its end. */
    private @Nullable DataException fault;

    /** Reads the values of one type. */
    interface Field {
        /** Takes null for a value that is not wanted. */
        void read(@Nullable TypedValue value) throws IOException;
    }

    private interface Decoding {
        void into(TypedValue value) throws IOException;
    }

    AvroValues(FileCalendar calendar, Optional<ZoneId> zone) {
        this.calendar = calendar;
        this.zone = zone;
    }

    void start(byte[] next) {
        block = next;
        in = DecoderFactory.get().binaryDecoder(next, in);
    }

    boolean isAtEnd() throws IOException {
        return in.isEnd();
    }

    Field field(Schema type) {
        if (type.isUnion()) {
            Field[] branches = type.getTypes().stream().map(this::field).toArray(Field[]::new);
            return value -> branches[in.readIndex()].read(value);
        }
        Decoding decoding = decoding(type, AvroTypes.describe("", type));
        return value -> {
            TypedValue target = value == null ? unwanted : value;
            // The last row may have had another branch of a union.
            target.fault = null;
            decoding.into(target);
        };
    }

    private Decoding decoding(Schema type, Column column) {
        Kind kind = column.kind();
        return switch (type.getType()) {
            case NULL -> TypedValue::setNull;
            case BOOLEAN -> value -> value.setNumber(kind, in.readBoolean() ? 1 : 0);
            case INT, LONG ->
                kind == Kind.LONG ? value -> value.setNumber(kind, in.readLong()) : time(kind, column.scale());
            case FLOAT -> value -> value.setReal(kind, in.readFloat());
            case DOUBLE -> value -> value.setReal(kind, in.readDouble());
            case ENUM -> value -> value.setText(type.getEnumSymbols().get(in.readEnum()));
            case STRING -> value -> borrow(kind, in.readLong(), value);
            case BYTES, FIXED -> value -> binary(type, column, value);
            case RECORD, ARRAY, MAP, UNION -> value -> nested(type, value);
        };
    }

    private Decoding time(Kind kind, int digits) {
        long perSecond = Math.round(Math.pow(10, Math.max(0, digits)));
        return value -> {
            long stored = in.readLong();
            if (kind == Kind.TIME) {
                value.setNumber(kind, stored * (NANOS_PER_SECOND / perSecond));
            } else {
                value.setTime(kind, Math.floorDiv(stored, perSecond), (int)
                        (Math.floorMod(stored, perSecond) * (NANOS_PER_SECOND / perSecond)));
                calendar.correct(value, zone);
            }
        };
    }

    private void borrow(Kind kind, long length, TypedValue value) throws IOException {
        int left = in.inputStream().available();
        if (length < 0 || length > left) {
            throw new EOFException("a value is longer than its block");
        }
        value.setBytes(kind, block, block.length - left, (int) length);
        in.skipFixed((int) length);
    }

    private void binary(Schema type, Column column, TypedValue value) throws IOException {
        borrow(Kind.BYTES, type.getType() == Schema.Type.FIXED ? type.getFixedSize() : in.readLong(), value);
        if (column.kind() == Kind.TEXT) {
            value.setUuid(value.bytes, value.offset);
        } else if (column.kind() == Kind.DECIMAL && column.scale() >= 0) {
            value.setTwosComplement(value.bytes, value.offset, value.length, column.scale());
        } else if (column.kind() == Kind.DECIMAL) {
            BigDecimal number = new Conversions.BigDecimalConversion()
                    .fromBytes(
                            ByteBuffer.wrap(Arrays.copyOfRange(value.bytes, value.offset, value.offset + value.length)),
                            type,
                            type.getLogicalType());
            value.setDecimal(number.unscaledValue(), number.scale());
        }
    }

    private void nested(Schema type, TypedValue value) throws IOException {
        entries = 0;
        fault = null;
        json.spell(out -> walk(type, 0, out), value);
        value.fault = fault;
    }

    private void walk(Schema type, int depth, JsonGenerator out) throws IOException {
        if (depth > DEEPEST || ++entries > MOST_ENTRIES) {
            throw new IOException(
                    "a value is nested more than " + DEEPEST + " deep, or has more than " + MOST_ENTRIES + " entries");
        }
        switch (type.getType()) {
            case UNION -> walk(type.getTypes().get(in.readIndex()), depth, out);
            case RECORD -> {
                out.writeStartObject();
                for (Schema.Field field : type.getFields()) {
                    out.writeFieldName(requireNonNullElse(field.getProp(AvroTypes.OWN_NAME), field.name()));
                    walk(field.schema(), depth + 1, out);
                }
                out.writeEndObject();
            }
            case ARRAY -> {
                out.writeStartArray();
                walkEntries(type.getElementType(), false, depth, out);
                out.writeEndArray();
            }
            case MAP -> {
                out.writeStartObject();
                walkEntries(type.getValueType(), true, depth, out);
                out.writeEndObject();
            }
            default -> spellLeaf(type, out);
        }
    }

    private void walkEntries(Schema type, boolean keyed, int depth, JsonGenerator out) throws IOException {
        for (long count = in.readLong(); count != 0; count = in.readLong()) {
            if (count < 0) {
                // The size of these entries.
                in.readLong();
            }
            for (long entry = 0; entry < Math.abs(count); entry++) {
                if (keyed) {
                    borrow(Kind.TEXT, in.readLong(), leaf);
                    out.writeFieldName(new String(leaf.bytes, leaf.offset, leaf.length, UTF_8));
                    if (!Utf8.isValid(leaf.bytes, leaf.offset, leaf.offset + leaf.length)) {
                        fault = new DataException(DataException.INVALID_BYTES, "a map's key is not UTF-8");
                    }
                }
                walk(type, depth + 1, out);
            }
        }
    }

    private void spellLeaf(Schema type, JsonGenerator out) throws IOException {
        leaf.fault = null;
        leaves.computeIfAbsent(type, this::field).read(leaf);
        try {
            JsonText.leaf(leaf, out);
        } catch (DataException | DateTimeException e) {
            fault = e instanceof DataException known
                    ? known
                    : new DataException("out of range", String.valueOf(e.getMessage()));
            out.writeNull();
        }
    }
}
