package io.dataxosgi.plugin.iceberg;

import com.fasterxml.jackson.core.JsonGenerator;
import io.dataxosgi.kit.format.columnar.JsonText;
import io.dataxosgi.kit.format.columnar.TypedValue;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.row.RowSender;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.util.ByteBuffers;
import org.jspecify.annotations.Nullable;

/** Sends Iceberg's records as rows. Nested values are JSON. */
final class RecordSender {
    private final JsonText json = new JsonText();
    private final TypedValue nested = new TypedValue();
    private final RowSender out;

    RecordSender(RowSender out) {
        this.out = out;
    }

    /** Takes the record's field for each cell. */
    void send(Record record, int[] fields) throws IOException {
        for (int field : fields) {
            Object value = record.get(field);
            if (value instanceof Record || value instanceof List || value instanceof Map) {
                json.spell(generator -> spell(value, generator), nested);
                out.addText(nested.bytes, nested.offset, nested.length);
            } else {
                out.add(plain(value));
            }
        }
        out.send();
    }

    private static @Nullable Object plain(@Nullable Object value) {
        return value instanceof ByteBuffer bytes
                ? ByteBuffers.toByteArray(bytes)
                : value instanceof UUID ? value.toString() : value;
    }

    private static void spell(@Nullable Object value, JsonGenerator out) throws IOException {
        if (value instanceof Record struct) {
            out.writeStartObject();
            for (int field = 0; field < struct.size(); field++) {
                out.writeFieldName(struct.struct().fields().get(field).name());
                spell(struct.get(field), out);
            }
            out.writeEndObject();
        } else if (value instanceof Map<?, ?> map) {
            out.writeStartObject();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                if (entry.getKey() instanceof Record
                        || entry.getKey() instanceof List
                        || entry.getKey() instanceof Map) {
                    throw new JobException(
                            "a map has keys that are no texts or numbers, so it has no JSON; leave that column out");
                }
                out.writeFieldName(text(entry.getKey()));
                spell(entry.getValue(), out);
            }
            out.writeEndObject();
        } else if (value instanceof List<?> list) {
            out.writeStartArray();
            for (Object element : list) {
                spell(element, out);
            }
            out.writeEndArray();
        } else if (value == null) {
            out.writeNull();
        } else if (value instanceof Boolean
                || (value instanceof Number number && Double.isFinite(number.doubleValue()))) {
            out.writeRawValue(text(value));
        } else {
            out.writeString(text(value));
        }
    }

    /** As the formats spell a value within JSON. */
    private static String text(Object value) {
        if (plain(value) instanceof byte[] bytes) {
            return Base64.getEncoder().encodeToString(bytes);
        } else if (value instanceof OffsetDateTime instant) {
            return instant.toInstant().toString();
        } else if (value instanceof LocalDateTime time) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' ');
        } else if (value instanceof LocalTime time) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        }
        return value instanceof BigDecimal number ? number.toPlainString() : value.toString();
    }
}
