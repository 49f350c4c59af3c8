package io.dataxosgi.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.SerializedString;
import io.dataxosgi.kit.format.stream.LineWriter;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Slice;
import java.io.IOException;
import java.time.format.DateTimeFormatter;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;

/** Spells rows as JSON objects: numbers with every digit, times as in ISO 8601, and binary values in base64. */
final class JsonRowWriter extends LineWriter {
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][+-]?\\d+)?");

    private final JsonFactory factory = new JsonFactoryBuilder()
            .rootValueSeparator("")
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();
    private final SerializedString[] keys;
    private final BitSet nested = new BitSet();
    private final boolean array;
    private JsonGenerator json;
    private boolean empty = true;

    /** Takes whether the lines make up one array. */
    JsonRowWriter(List<String> keys, List<String> nestedKeys, boolean array, Parts parts, WriteContext context)
            throws IOException {
        super(parts, context);
        this.array = array;
        this.keys = keys.stream().map(SerializedString::new).toArray(SerializedString[]::new);
        nestedKeys.forEach(key -> nested.set(keys.indexOf(key)));
        this.json = factory.createGenerator(lines);
        lines.write((array ? "[\n" : "").getBytes(UTF_8));
    }

    @Override
    protected void add(Row row) throws IOException {
        if (row.width() != keys.length) {
            throw new DataException(
                    "wrong number of columns",
                    "the row has " + row.width() + ", but there are " + keys.length + " keys");
        }
        json.writeRaw(array && !empty ? ",\n" : "");
        json.writeStartObject();
        for (int column = 0; column < keys.length; column++) {
            json.writeFieldName(keys[column]);
            try {
                spell(row, column);
            } catch (DataException e) {
                json = factory.createGenerator(lines);
                throw e.inColumn(column);
            }
        }
        json.writeEndObject();
        json.writeRaw(array ? "" : "\n");
        json.flush();
        empty = false;
    }

    @Override
    protected void endFile() {
        lines.write((array ? "\n]\n" : "").getBytes(UTF_8));
    }

    private void spell(Row row, int column) throws IOException {
        switch (row.kind(column)) {
            case NULL -> json.writeNull();
            case BOOLEAN -> json.writeBoolean(row.asBoolean(column));
            case LONG -> json.writeNumber(row.asLong(column));
            case FLOAT -> json.writeNumber((float) row.asDouble(column));
            case DOUBLE -> json.writeNumber(row.asDouble(column));
            case DECIMAL -> {
                String digits = row.asString(column);
                json.writeNumber(
                        NUMBER.matcher(digits).matches()
                                ? digits
                                : row.asDecimal(column).toString());
            }
            case BYTES -> json.writeBinary(row.asBytes(column));
            case DATE -> json.writeString(row.asDate(column).toString());
            case TIME -> json.writeString(DateTimeFormatter.ISO_LOCAL_TIME.format(row.asTime(column)));
            case DATE_TIME -> json.writeString(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(row.asDateTime(column)));
            case INSTANT -> json.writeString(row.asInstant(column).toString());
            case TEXT -> {
                if (nested.get(column)) {
                    json.writeRawValue(checked(row.asString(column).toCharArray()));
                } else {
                    Slice utf8 = row.text(column);
                    json.writeUTF8String(utf8.array(), utf8.offset(), utf8.length());
                }
            }
        }
    }

    /** Unchecked, a text could end its row and add keys or rows of its own. */
    private String checked(char[] value) throws IOException {
        try (JsonParser parser = factory.createParser(value)) {
            if (parser.nextToken() != null && parser.skipChildren().nextToken() == null) {
                return RowParser.compact(value, 0, value.length);
            }
        } catch (JsonProcessingException e) {
            throw new DataException(
                    RowParser.NOT_JSON,
                    "the text is damaged at character "
                            + (e.getLocation() == null ? 0 : e.getLocation().getCharOffset())
                            + "; to write it as a string, leave its key out of jsonColumns");
        }
        throw new DataException(
                RowParser.NOT_JSON,
                "the text is not one value; to write it as a string, leave its key out of jsonColumns");
    }
}
