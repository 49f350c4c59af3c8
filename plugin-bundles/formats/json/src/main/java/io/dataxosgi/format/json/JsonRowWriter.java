package io.dataxosgi.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.file.keys.JsonKeys;
import io.dataxosgi.kit.format.column.BinaryText;
import io.dataxosgi.kit.format.stream.LineWriter;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Schema;
import io.dataxosgi.spi.row.Slice;
import java.io.IOException;
import java.util.Arrays;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;

/** Spells rows as JSON objects: numbers with every digit, times as in ISO 8601, and binary values as text. */
final class JsonRowWriter extends LineWriter {
    private static final byte[] NULL = "null".getBytes(UTF_8);

    /** Between these, Java writes a double with no exponent, as a row does. */
    private static final double LEAST_PLAIN = 1e-3;

    private static final double MOST_PLAIN = 1e7;

    private final JsonScanner json = new JsonScanner();

    /** What stands before each value. */
    private final byte[][] keys;

    private final BitSet nested = new BitSet();
    private final BitSet typedAsJson = new BitSet();
    private final boolean hex;
    private final boolean array;
    private boolean empty = true;

    /** Takes whether the lines make up one array. */
    JsonRowWriter(List<Schema.Column> columns, Config config, boolean array, Parts parts, WriteContext context)
            throws IOException {
        super(parts, context);
        List<String> keys = columns.stream().map(Schema.Column::name).toList();
        this.array = array;
        this.hex = config.get(JsonKeys.BYTE_ENCODING).equals("hex");
        this.keys = new byte[keys.size()][];
        for (int column = 0; column < keys.size(); column++) {
            lines.write(column == 0 ? '{' : ',');
            quote(keys.get(column));
            lines.write(':');
            this.keys[column] = Arrays.copyOf(lines.array(), lines.length());
            lines.truncate(0);
            typedAsJson.set(
                    column,
                    config.get(JsonKeys.NEST_JSON) && columns.get(column).type().matches("jsonb?"));
        }
        config.get(JsonKeys.NESTED).forEach(key -> nested.set(keys.indexOf(key)));
        write(array ? "[\n" : "");
    }

    @Override
    protected void add(Row row) {
        if (row.width() != keys.length) {
            throw new DataException(
                    "wrong number of columns",
                    "the row has " + row.width() + ", but there are " + keys.length + " keys");
        }
        if (array && !empty) {
            lines.write(',');
            lines.write('\n');
        }
        for (int column = 0; column < keys.length; column++) {
            lines.write(keys[column]);
            try {
                spell(row, column);
            } catch (DataException e) {
                throw e.inColumn(column);
            }
        }
        lines.write('}');
        if (!array) {
            lines.write('\n');
        }
        empty = false;
    }

    @Override
    protected void endFile() {
        write(array ? "\n]\n" : "");
    }

    private void spell(Row row, int column) {
        Kind kind = row.kind(column);
        switch (kind) {
            case NULL -> lines.write(NULL);
            case BOOLEAN, LONG -> write(row.text(column));
            case FLOAT, DOUBLE -> spellReal(row, column, kind);
            case DECIMAL -> spellDecimal(row, column);
            case BYTES ->
                quote(
                        hex
                                ? BinaryText.hex(row.asBytes(column))
                                : Base64.getEncoder().encodeToString(row.asBytes(column)));
            case DATE, TIME, DATE_TIME, INSTANT -> spellDate(row.literal(column, kind), kind);
            case TEXT -> {
                Slice text = row.text(column);
                if (nested.get(column) || (typedAsJson.get(column) && hasMembers(text))) {
                    nest(text);
                } else {
                    JsonStrings.quote(text.array(), text.offset(), text.offset() + text.length(), lines);
                }
            }
        }
    }

    private void spellReal(Row row, int column, Kind kind) {
        double value = row.asDouble(column);
        if (!Double.isFinite(value)) {
            quote(Double.toString(value));
        } else if (kind == Kind.FLOAT || (Math.abs(value) >= LEAST_PLAIN && Math.abs(value) < MOST_PLAIN)) {
            write(row.literal(column, kind));
        } else {
            write(Double.toString(value));
        }
    }

    /** JSON has no plus, no leading zero and no bare point. */
    private void spellDecimal(Row row, int column) {
        Slice digits = row.text(column);
        json.start(digits.array(), digits.offset(), digits.offset() + digits.length());
        if (json.number() != null && json.peek() == JsonScanner.END) {
            write(digits);
        } else {
            write(row.asDecimal(column).toString());
        }
    }

    /** A row's fraction has three, six or nine digits, which only an instant keeps. */
    private void spellDate(Slice literal, Kind kind) {
        lines.write('"');
        int start = lines.length();
        write(literal);
        byte[] text = lines.array();
        int end = lines.length();
        if (kind == Kind.DATE_TIME || kind == Kind.INSTANT) {
            int blank = start + "2024-03-10".length();
            while (text[blank] != ' ') {
                blank++;
            }
            text[blank] = 'T';
        }
        if (kind == Kind.INSTANT) {
            lines.write('Z');
        } else if (kind != Kind.DATE && text[end - 3] != ':') {
            while (text[end - 1] == '0') {
                end--;
            }
            lines.truncate(end);
        }
        lines.write('"');
    }

    /** A bare value stays in its quotes, or a reader could not tell JSON's null from none, or its text from any other. */
    private boolean hasMembers(Slice text) {
        json.start(text.array(), text.offset(), text.offset() + text.length());
        return json.peek() == '{' || json.peek() == '[';
    }

    /** Unchecked, a text could end its row and add keys or rows of its own. */
    private void nest(Slice text) {
        String advice = "; to write it as a string, leave its key out of jsonColumns";
        int end = text.offset() + text.length();
        json.start(text.array(), text.offset(), end);
        boolean blank = json.peek() == JsonScanner.END;
        try {
            if (!blank) {
                json.skipValue();
            }
        } catch (DataException e) {
            int place = new String(text.array(), text.offset(), json.position() - text.offset(), UTF_8).length();
            throw new DataException(JsonScanner.NOT_JSON, "the text is damaged at character " + place + advice);
        }
        if (blank || json.peek() != JsonScanner.END) {
            throw new DataException(JsonScanner.NOT_JSON, "the text is not one value" + advice);
        }
        JsonStrings.compact(text.array(), text.offset(), end, lines);
    }

    private void quote(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        JsonStrings.quote(utf8, 0, utf8.length, lines);
    }

    private void write(Slice text) {
        lines.write(text.array(), text.offset(), text.length());
    }

    private void write(String text) {
        lines.write(text.getBytes(UTF_8));
    }
}
