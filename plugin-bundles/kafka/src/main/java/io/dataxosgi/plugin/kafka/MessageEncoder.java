package io.dataxosgi.plugin.kafka;

import com.google.gson.JsonObject;
import com.google.gson.stream.JsonWriter;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Row;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes the keys and values of messages of one table's rows. Dates are in ISO 8601, and bytes in Base64. */
final class MessageEncoder {
    private final List<String> names;
    private final List<Integer> all;
    private final List<Integer> key;

    MessageEncoder(List<String> names, List<String> keyNames) {
        this.names = names;
        this.all = IntStream.range(0, names.size()).boxed().toList();
        this.key = keyNames.stream().map(names::indexOf).toList();
    }

    /** An object of the key's columns; null if there are none. */
    @Nullable
    String keyOf(Row row) {
        checkWidth(row);
        return key.isEmpty() ? null : objectOf(row, key, Set.of(), false);
    }

    /** Text needs no names. */
    private void checkWidth(Row row) {
        if (!names.isEmpty() && row.width() != names.size()) {
            throw new DataException(
                    "wrong number of columns",
                    "the row has " + row.width() + ", but the writer expects " + names.size());
        }
    }

    /** For text: the row's first cell that is not its key. */
    @Nullable
    String textOf(Row row) {
        int cell = IntStream.range(0, row.width())
                .filter(at -> !key.contains(at))
                .findFirst()
                .orElse(0);
        if (row.width() > key.size() + 1) {
            throw new DataException(
                    "wrong number of columns",
                    "a text is one column, and the row has " + row.width() + "; write \"format\": \"json\"");
        }
        return row.isNull(cell) ? null : row.asString(cell);
    }

    /** For text: the key's one cell as it is. */
    @Nullable
    String plainKeyOf(Row row) {
        checkWidth(row);
        return key.size() != 1 ? keyOf(row) : row.isNull(key.get(0)) ? null : row.asString(key.get(0));
    }

    String objectOf(Row row) {
        return objectOf(row, Set.of(), false);
    }

    /** A cell that was not sent is left out, or else {@code marked} as Debezium does. */
    String objectOf(Row row, Set<Integer> unsent, boolean marked) {
        checkWidth(row);
        return objectOf(row, all, unsent, marked);
    }

    private String objectOf(Row row, List<Integer> cells, Set<Integer> unsent, boolean marked) {
        StringWriter text = new StringWriter();
        try (JsonWriter json = new JsonWriter(text)) {
            json.beginObject();
            for (int cell : cells) {
                if (!unsent.contains(cell)) {
                    write(row, cell, json.name(names.get(cell)));
                } else if (marked) {
                    json.name(names.get(cell)).value(Envelope.UNSENT);
                }
            }
            json.endObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void write(Row row, int cell, JsonWriter json) throws IOException {
        Object value = row.value(cell);
        if (value == null) {
            json.nullValue();
        } else if (value instanceof Boolean truth) {
            json.value(truth);
        } else if (value instanceof Number number
                && (number instanceof BigDecimal || Double.isFinite(number.doubleValue()))) {
            json.jsonValue(number instanceof BigDecimal decimal ? decimal.toPlainString() : number.toString());
        } else if (value instanceof byte[] bytes) {
            json.value(Base64.getEncoder().encodeToString(bytes));
        } else if (value instanceof LocalDateTime || value instanceof LocalTime) {
            json.value((value instanceof LocalTime
                            ? DateTimeFormatter.ISO_LOCAL_TIME
                            : DateTimeFormatter.ISO_LOCAL_DATE_TIME)
                    .format((TemporalAccessor) value));
        } else {
            json.value(value.toString());
        }
    }

    /** Takes rows as {@link #objectOf} gives them. */
    static String envelope(
            String op, @Nullable String before, @Nullable String after, String schema, String table, long millis) {
        JsonObject source = new JsonObject();
        source.addProperty("connector", "datax");
        source.addProperty("schema", schema);
        source.addProperty("table", table);
        source.addProperty("ts_ms", millis);
        return "{\"before\":" + before + ",\"after\":" + after + ",\"source\":" + source + ",\"op\":\"" + op
                + "\",\"ts_ms\":" + System.currentTimeMillis() + "}";
    }
}
