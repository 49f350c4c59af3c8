package io.dataxosgi.plugin.clickhouse;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.Strictness;
import io.dataxosgi.kit.bytes.WriteBuffer;
import io.dataxosgi.kit.http.Quotes;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.RowSender;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The types that hold others. But for Nullable, their values travel as JSON. */
final class Composites {
    private static final Gson JSON =
            new GsonBuilder().setStrictness(Strictness.STRICT).create();

    private Composites() {}

    record OrNull(BinaryType inner) implements BinaryType {
        @Override
        public Kind kind() {
            return inner.kind();
        }

        @Override
        public @Nullable Object read(RowBinaryInput in) throws IOException {
            return in.signed(1) == 0 ? inner.read(in) : null;
        }

        @Override
        public void send(RowBinaryInput in, RowSender out) throws IOException {
            if (in.signed(1) == 0) {
                inner.send(in, out);
            } else {
                out.addNull();
            }
        }

        @Override
        public void write(Object value, WriteBuffer out) {
            out.write(0);
            inner.write(value, out);
        }

        @Override
        public void writeNull(WriteBuffer out) {
            out.write(1);
        }

        @Override
        public void writePart(JsonElement part, WriteBuffer out) {
            if (part.isJsonNull()) {
                writeNull(out);
            } else {
                out.write(0);
                inner.writePart(part, out);
            }
        }
    }

    interface Json extends BinaryType {
        @Override
        default Object read(RowBinaryInput in) throws IOException {
            return readPart(in).toString();
        }

        @Override
        default void write(Object value, WriteBuffer out) {
            try {
                JsonElement parsed = JSON.fromJson(Quotes.doubled(value.toString()), JsonElement.class);
                writePart(parsed == null ? JsonNull.INSTANCE : parsed, out);
            } catch (JsonParseException e) {
                throw new DataException("not JSON", "write an array as [1, 2], and a map as {\"a\": 1}");
            }
        }

        @Override
        default void writeNull(WriteBuffer out) {
            BinaryType.writeCount(0, out);
        }
    }

    record Array(BinaryType item) implements Json {
        @Override
        public JsonElement readPart(RowBinaryInput in) throws IOException {
            JsonArray items = new JsonArray();
            for (int left = in.count(); left > 0; left--) {
                items.add(item.readPart(in));
            }
            return items;
        }

        @Override
        public void writePart(JsonElement part, WriteBuffer out) {
            if (!(part instanceof JsonArray items)) {
                throw new DataException("not a JSON array", "");
            }
            BinaryType.writeCount(items.size(), out);
            items.forEach(each -> item.writePart(each, out));
        }
    }

    record Tuple(List<BinaryType> members) implements Json {
        @Override
        public JsonElement readPart(RowBinaryInput in) throws IOException {
            JsonArray values = new JsonArray();
            for (BinaryType member : members) {
                values.add(member.readPart(in));
            }
            return values;
        }

        @Override
        public void writePart(JsonElement part, WriteBuffer out) {
            if (!(part instanceof JsonArray values) || values.size() != members.size()) {
                throw new DataException("not a JSON array of " + members.size() + " values", "");
            }
            for (int i = 0; i < members.size(); i++) {
                members.get(i).writePart(values.get(i), out);
            }
        }

        @Override
        public void writeNull(WriteBuffer out) {
            members.forEach(member -> member.writeNull(out));
        }
    }

    record Mapping(BinaryType key, BinaryType value) implements Json {
        @Override
        public JsonElement readPart(RowBinaryInput in) throws IOException {
            JsonObject entries = new JsonObject();
            for (int left = in.count(); left > 0; left--) {
                String name = key.readPart(in).getAsString();
                JsonElement entry = value.readPart(in);
                if (entries.has(name)) {
                    throw new DataException(
                            "a map has a key twice", "JSON cannot hold it; read the column through toString()");
                }
                entries.add(name, entry);
            }
            return entries;
        }

        @Override
        public void writePart(JsonElement part, WriteBuffer out) {
            if (!(part instanceof JsonObject entries)) {
                throw new DataException("not a JSON object", "");
            }
            BinaryType.writeCount(entries.size(), out);
            entries.asMap().forEach((name, entry) -> {
                key.write(name, out);
                value.writePart(entry, out);
            });
        }
    }
}
