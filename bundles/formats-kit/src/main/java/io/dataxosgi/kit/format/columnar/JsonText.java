package io.dataxosgi.kit.format.columnar;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.DateTimeException;
import java.util.Arrays;
import java.util.Base64;

/** Spells a file's nested values as JSON. Binary values are in base64, and a map's keys are their texts. */
public final class JsonText {
    private final JsonFactory factory = new JsonFactory();
    private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();

    /** Walks one nested value. */
    public interface Walk {
        void into(JsonGenerator json) throws IOException;
    }

    public void spell(Walk walk, TypedValue value) throws IOException {
        buffer.reset();
        value.fault = null;
        try (JsonGenerator json = factory.createGenerator(buffer)) {
            walk.into(json);
        } catch (DataException e) {
            value.fault = e;
        } catch (DateTimeException e) {
            value.fault = new DataException("out of range", String.valueOf(e.getMessage()));
        }
        value.setBytes(Kind.TEXT, buffer.toByteArray(), 0, buffer.size());
    }

    public static void key(TypedValue leaf, JsonGenerator json) throws IOException {
        leaf.checkFault();
        if (leaf.kind == Kind.TEXT) {
            leaf.checkText();
        }
        json.writeFieldName(leaf.kind == Kind.BYTES ? base64(leaf) : String.valueOf(leaf.text()));
    }

    public static void leaf(TypedValue leaf, JsonGenerator json) throws IOException {
        leaf.checkFault();
        leaf.spell();
        switch (leaf.kind) {
            case NULL -> json.writeNull();
            case BOOLEAN -> json.writeBoolean(leaf.number != 0);
            case LONG, DECIMAL -> json.writeNumber(leaf.text());
            case FLOAT -> json.writeNumber((float) leaf.real);
            case DOUBLE -> json.writeNumber(leaf.real);
            case BYTES -> json.writeString(base64(leaf));
            default -> json.writeUTF8String(leaf.bytes, leaf.offset, leaf.length);
        }
    }

    private static String base64(TypedValue leaf) {
        return Base64.getEncoder()
                .encodeToString(Arrays.copyOfRange(leaf.bytes, leaf.offset, leaf.offset + leaf.length));
    }
}
