package io.dataxosgi.kit.format.columnar;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import io.dataxosgi.kit.format.columnar.HiveType.Category;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Slice;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes arrays, maps and structs of their JSON, in the notation that {@link JsonText} writes. */
final class JsonValues {
    private static final Pattern OFFSET = Pattern.compile(".*T.*(Z|[+-]\\d\\d:\\d\\d)");

    private final CellConverter converter;
    private final Context context;
    private @Nullable JsonFactory factory;

    JsonValues(CellConverter converter, Context context) {
        this.context = context;
        this.converter = converter;
    }

    void parse(HiveType type, Slice text, TypedValue value) {
        if (factory == null) {
            factory = JsonFactory.builder()
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .build();
        }
        try (JsonParser json = factory.createParser(new String(text.array(), text.offset(), text.length(), UTF_8))) {
            json.nextToken();
            read(type, json, value);
            if (json.nextToken() != null) {
                throw new DataException("not JSON", "there is more after the value of " + type.name());
            }
        } catch (JsonProcessingException e) {
            throw new DataException(
                    "not JSON", type.name() + " takes its " + type.word() + " as JSON: " + e.getOriginalMessage());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private TypedValue read(HiveType type, JsonParser json, TypedValue value) throws IOException {
        JsonToken token = json.currentToken();
        if (token == JsonToken.VALUE_NULL) {
            value.setNull();
        } else if (type.category().isPrimitive() && token != null && token.isScalarValue()) {
            scalar(type, json.getText(), value);
        } else if (!type.category().isPrimitive()
                && token == (type.category() == Category.LIST ? JsonToken.START_ARRAY : JsonToken.START_OBJECT)) {
            value.kind = Kind.TEXT;
            value.children = type.category() == Category.STRUCT ? fields(type, json) : entries(type, json);
        } else {
            throw new DataException("wrong shape", "the JSON of " + type.name() + " is not of the type " + type.word());
        }
        return value;
    }

    private List<TypedValue> entries(HiveType type, JsonParser json) throws IOException {
        List<TypedValue> children = new ArrayList<>();
        while (!json.nextToken().isStructEnd()) {
            children.add(
                    json.currentToken() == JsonToken.FIELD_NAME
                            ? scalar(type.child(0), json.getText(), new TypedValue())
                            : read(type.child(children.size()), json, new TypedValue()));
        }
        return children;
    }

    private List<TypedValue> fields(HiveType type, JsonParser json) throws IOException {
        List<TypedValue> children =
                Stream.generate(TypedValue::new).limit(type.children().size()).toList();
        while (json.nextToken() != JsonToken.END_OBJECT) {
            String key = json.getText();
            int index = IntStream.range(0, children.size())
                    .filter(field -> type.child(field).name().equalsIgnoreCase(key))
                    .findFirst()
                    .orElseThrow(() -> new DataException(
                            "unknown field", "the struct " + type.name() + " has no " + key + "; add it to the type"));
            json.nextToken();
            read(type.child(index), json, children.get(index));
        }
        return children;
    }

    private TypedValue scalar(HiveType type, String text, TypedValue value) {
        try {
            switch (type.kind()) {
                case BOOLEAN ->
                    value.setNumber(
                            Kind.BOOLEAN,
                            Objects.checkIndex(List.of("false", "true").indexOf(text), 2));
                case LONG -> converter.fitWhole(type, new BigDecimal(text).longValueExact(), value);
                case FLOAT, DOUBLE -> converter.fitReal(type, real(type, text), value);
                case DECIMAL -> converter.fitDecimal(type, Kind.DECIMAL, new BigDecimal(text), value);
                case DATE -> converter.fitDate(type, LocalDate.parse(text).toEpochDay(), value);
                case DATE_TIME, INSTANT -> time(type, text.replace(' ', 'T'), value);
                case BYTES -> {
                    byte[] bytes = Base64.getDecoder().decode(text);
                    value.setBytes(Kind.BYTES, bytes, 0, bytes.length);
                }
                default -> {
                    if (!UTF_8.newEncoder().canEncode(text)) {
                        throw new DataException(
                                "invalid text", "a text in " + type.name() + " has half of a surrogate pair");
                    }
                    value.setText(text);
                    converter.checkLength(type, value);
                }
            }
            return value;
        } catch (IllegalArgumentException | IndexOutOfBoundsException | ArithmeticException | DateTimeException e) {
            throw new DataException(
                    "wrong type", type.name() + " is of the type " + type.word() + ", which " + text + " is not");
        }
    }

    private static double real(HiveType type, String text) {
        if (text.matches("NaN|-?Infinity")) {
            return Double.parseDouble(text);
        }
        double number = new BigDecimal(text).doubleValue();
        if (Double.isInfinite(number)) {
            throw CellConverter.outOfRange(type, text);
        }
        return number;
    }

    private void time(HiveType type, String text, TypedValue value) {
        boolean instant = type.kind() == Kind.INSTANT;
        Instant time;
        if (OFFSET.matcher(text).matches()) {
            Instant given = OffsetDateTime.parse(text).toInstant();
            time = instant
                    ? given
                    : LocalDateTime.ofInstant(given, context.zone()).toInstant(ZoneOffset.UTC);
        } else {
            LocalDateTime given = LocalDateTime.parse(text);
            time = instant ? context.instantOf(given) : given.toInstant(ZoneOffset.UTC);
        }
        converter.fitTime(type, time.getEpochSecond(), time.getNano(), value);
    }
}
