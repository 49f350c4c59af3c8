package io.dataxosgi.plugin.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import io.dataxosgi.spi.change.Change;
import io.dataxosgi.spi.change.ChangeSender;
import io.dataxosgi.spi.change.Operation;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.RowSender;
import java.io.IOException;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Makes a row of each message. One that does not parse is dirty. */
final class MessageDecoder {
    private static final List<String> PARTS = List.of("value", "key", "partition", "offset", "timestamp");

    private final Config config;
    private final String topic;
    private final List<MessageColumn> columns;
    private final boolean parses;
    private final Change insert;
    private int partition = -1;

    MessageDecoder(Config config) {
        this.config = config;
        this.topic = config.get(KafkaReader.TOPIC);
        this.columns = MessageColumn.allOf(config);
        this.parses = !config.get(KafkaReader.FORMAT).equals("text");
        this.insert = new Change(topic, Operation.INSERT);
    }

    void send(ConsumerRecord<byte[], byte[]> message, RowSender out) {
        guarded(message, out, () -> {
            addCells(message, parses ? objectOf(message.value()) : new JsonObject(), Map.of(), out);
            out.send();
        });
    }

    /** Takes how many partitions the topic has. */
    void sendChange(ConsumerRecord<byte[], byte[]> message, int partitions, ChangeSender out) {
        out.change(insert);
        if (!config.get(KafkaReader.FORMAT).equals("debezium")) {
            send(message, out);
        } else if (message.value() != null) {
            // One without a value follows each delete, for compaction.
            guarded(message, out, () -> send(message, Envelope.of(objectOf(message.value())), partitions, out));
        }
    }

    private void send(ConsumerRecord<byte[], byte[]> message, Envelope change, int partitions, ChangeSender out) {
        Set<Integer> unsent = IntStream.range(0, columns.size())
                .filter(at -> Envelope.isUnsent(change.row().get(columns.get(at).field())))
                .boxed()
                .collect(toSet());
        boolean lacksCells = change.row().asMap().values().stream().anyMatch(Envelope::isUnsent);
        if (change.operation() == Operation.TRUNCATE) {
            if (partitions > 1) {
                throw config.error(
                        KafkaReader.TOPIC,
                        "it has a truncation at offset " + message.offset() + " of partition " + message.partition()
                                + ", and nothing tells which messages of the other partitions came before it; use a topic with one partition");
            }
        } else if (change.operation() == Operation.INSERT && !unsent.isEmpty()) {
            throw new DataException(
                            "value is missing", "the source has not sent it; give its table REPLICA IDENTITY FULL")
                    .inColumn(unsent.iterator().next());
        } else {
            if (change.operation() == Operation.UPDATE && change.before() != null && lacksCells) {
                // Only such an update can change a key: any other that does comes as a delete and an insert.
                addCells(message, Envelope.withNullForUnsent(change.before()), change.types(), out);
                out.change(new Change(topic, Operation.BEFORE_UPDATE));
                out.send();
            }
            addCells(message, Envelope.withNullForUnsent(change.row()), change.types(), out);
        }
        out.change(new Change(topic, change.operation(), unsent, false));
        out.send();
    }

    private void guarded(ConsumerRecord<byte[], byte[]> message, RowSender out, Runnable sending) {
        if (message.partition() != partition) {
            partition = message.partition();
            out.source(topic + "-" + partition, PARTS);
        }
        out.line(message.offset());
        try {
            sending.run();
        } catch (DataException e) {
            out.reject(
                    e,
                    Arrays.asList(
                            shown(message.value()),
                            shown(message.key()),
                            String.valueOf(partition),
                            String.valueOf(message.offset()),
                            String.valueOf(message.timestamp())));
        }
    }

    private static @Nullable String shown(byte @Nullable [] bytes) {
        return bytes == null ? null : new String(bytes, UTF_8);
    }

    /** For the parts of a message that was rejected. */
    void replay(List<String> names, List<@Nullable String> values, RowSender out) {
        if (config.get(KafkaReader.FORMAT).equals("debezium")) {
            throw config.error(
                    KafkaReader.FORMAT,
                    "a change cannot be replayed out of its order; change the row again in its source");
        }
        if (values.size() != PARTS.size()
                || !values.stream().skip(2).allMatch(number -> number != null && number.matches("-?\\d{1,18}"))) {
            throw new DataException("not a message", "keep its " + String.join(", ", PARTS));
        }
        List<byte @Nullable []> bytes = values.stream()
                .<byte @Nullable []>map(text -> text == null ? null : text.getBytes(UTF_8))
                .toList();
        long[] numbers = values.stream().skip(2).mapToLong(Long::parseLong).toArray();
        addCells(
                bytes.get(0), bytes.get(1), numbers, parses ? objectOf(bytes.get(0)) : new JsonObject(), Map.of(), out);
    }

    private static String text(byte[] bytes) {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw new DataException(DataException.INVALID_BYTES, "the message is not UTF-8");
        }
    }

    private static JsonObject objectOf(byte @Nullable [] value) {
        if (value == null) {
            throw new DataException("not JSON", "the message has no value");
        }
        try (JsonReader json = new JsonReader(new StringReader(text(value)))) {
            json.setStrictness(Strictness.STRICT);
            if (JsonParser.parseReader(json) instanceof JsonObject object && json.peek() == JsonToken.END_DOCUMENT) {
                return object;
            }
        } catch (IOException | JsonParseException e) {
            throw new DataException(
                    "not JSON",
                    String.valueOf(e.getMessage())
                            .replaceAll("(?s).*( at line \\d+ column \\d+).*", "it breaks off$1"));
        }
        throw new DataException("not JSON", "the message must be one object");
    }

    private void addCells(
            ConsumerRecord<byte[], byte[]> message, JsonObject object, Map<String, JsonObject> types, RowSender out) {
        long[] numbers = {message.partition(), message.offset(), message.timestamp()};
        addCells(message.value(), message.key(), numbers, object, types, out);
    }

    private void addCells(
            byte @Nullable [] value,
            byte @Nullable [] key,
            long[] numbers,
            JsonObject object,
            Map<String, JsonObject> types,
            RowSender out) {
        if (parses
                && object.size() > 0
                && columns.stream().anyMatch(column -> !column.isPart())
                && columns.stream().allMatch(column -> column.isPart() || member(object, column.field()) == null)) {
            throw new DataException(
                    "no column found",
                    "the message has the members "
                            + object.keySet().stream().limit(10).toList());
        }
        for (int at = 0; at < columns.size(); at++) {
            try {
                add(columns.get(at), value, key, numbers, object, types, out);
            } catch (DataException e) {
                throw e.inColumn(at);
            }
        }
    }

    private static void add(
            MessageColumn column,
            byte @Nullable [] value,
            byte @Nullable [] key,
            long[] numbers,
            JsonObject object,
            Map<String, JsonObject> types,
            RowSender out) {
        switch (column.field()) {
            case MessageColumn.VALUE, "$key" -> {
                byte[] part = column.field().equals("$key") ? key : value;
                if (part == null || column.kind() == Kind.BYTES) {
                    out.add(part);
                } else {
                    addText(column.kind(), text(part), out);
                }
            }
            case "$partition" -> out.addLong(numbers[0]);
            case "$offset" -> out.addLong(numbers[1]);
            case "$timestamp" -> out.add(Instant.ofEpochMilli(numbers[2]));
            default -> add(column.kind(), member(object, column.field()), types.get(column.field()), out);
        }
    }

    /** A name may have dots of its own. */
    private static @Nullable JsonElement member(JsonObject object, String path) {
        int dot = path.indexOf('.');
        return object.has(path) || dot < 0
                ? object.get(path)
                : object.get(path.substring(0, dot)) instanceof JsonObject inner
                        ? member(inner, path.substring(dot + 1))
                        : null;
    }

    private static void add(Kind kind, @Nullable JsonElement value, @Nullable JsonObject type, RowSender out) {
        if (value == null || value.isJsonNull()) {
            out.addNull();
            return;
        }
        try {
            Optional<Object> logical = type == null ? Optional.empty() : Envelope.logicalValue(value, type);
            boolean moment = kind == Kind.DATE || kind == Kind.TIME || kind == Kind.DATE_TIME || kind == Kind.INSTANT;
            if (logical.isPresent()) {
                out.add(logical.get());
            } else if (moment && value instanceof JsonPrimitive number && number.isNumber()) {
                throw new DataException(
                        "not a date or time",
                        "a number does not tell its unit; read it as a long, or have the messages carry their schema");
            } else if (kind == Kind.BYTES) {
                out.add(Base64.getDecoder().decode(value.getAsString()));
            } else {
                addText(kind, value.isJsonPrimitive() ? value.getAsString() : value.toString(), out);
            }
        } catch (IllegalArgumentException
                | IllegalStateException
                | UnsupportedOperationException
                | ArithmeticException
                | DateTimeException e) {
            throw new DataException("wrong type", "the value is not what its column or schema says");
        }
    }

    private static void addText(Kind kind, String text, RowSender out) {
        if (kind == Kind.TEXT) {
            out.add(text);
        } else {
            byte[] utf8 = text.getBytes(UTF_8);
            out.addParsed(kind, utf8, 0, utf8.length);
        }
    }
}
