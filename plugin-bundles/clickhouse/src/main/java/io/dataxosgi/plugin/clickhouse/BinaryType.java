package io.dataxosgi.plugin.clickhouse;

import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonPrimitive;
import io.dataxosgi.kit.bytes.WriteBuffer;
import io.dataxosgi.kit.jdbc.types.TypedValues;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.RowSender;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One of ClickHouse's types, and its values in RowBinary. */
interface BinaryType {
    default Kind kind() {
        return Kind.TEXT;
    }

    /** Reads a value as {@link RowSender#add} takes it. One with parts is its JSON text. */
    @Nullable
    Object read(RowBinaryInput in) throws IOException;

    /**
     * Writes the Java value of this type's kind, or a text that spells it. The server would wrap or cut what does not fit,
     * so this throws {@link DataException} for it.
     */
    void write(Object value, WriteBuffer out);

    /** Writes what stands for null: for most types, zero. */
    void writeNull(WriteBuffer out);

    default void send(RowBinaryInput in, RowSender out) throws IOException {
        out.add(read(in));
    }

    /** Reads a value as a part of another. */
    default JsonElement readPart(RowBinaryInput in) throws IOException {
        Object value = read(in);
        if (value instanceof Boolean flag) {
            return new JsonPrimitive(flag);
        }
        if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            return new JsonPrimitive(number);
        }
        if (value instanceof byte[]) {
            throw new DataException("text is not valid UTF-8", "JSON cannot hold it; read the items through hex()");
        }
        return value == null ? JsonNull.INSTANCE : new JsonPrimitive(value.toString());
    }

    default void writePart(JsonElement part, WriteBuffer out) {
        if (part.isJsonNull()) {
            throw TypedValues.misfit("an item is null, and its type is not Nullable");
        }
        write(part.isJsonPrimitive() ? part.getAsString() : part.toString(), out);
    }

    static void writeInteger(long value, int size, WriteBuffer out) {
        for (int i = 0; i < size; i++) {
            out.write((int) (value >> Math.min(Long.SIZE - 1, Byte.SIZE * i)));
        }
    }

    static void writeCount(int count, WriteBuffer out) {
        int rest = count;
        for (; rest > 0x7f; rest >>>= 7) {
            out.write(rest | 0x80);
        }
        out.write(rest);
    }

    /**
     * What the job says of the values of one column.
     *
     * @param rounding is told what a value would lose, and throws unless the job allows that
     * @param instants places a time that comes as text without a zone
     */
    record Conversions(Consumer<String> rounding, Function<LocalDateTime, Instant> instants) {
        /** For a type that is only read or described. */
        static final Conversions UNUSED = new Conversions(change -> {}, local -> local.toInstant(ZoneOffset.UTC));
    }
}
