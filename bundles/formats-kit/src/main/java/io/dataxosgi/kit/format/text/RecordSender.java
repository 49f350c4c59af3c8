package io.dataxosgi.kit.format.text;

import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.RowSender;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes rows that a container format has cut already. Their fields are never quoted or trimmed. */
public final class RecordSender {
    private final Fields fields;
    private final RowMapper mapper;
    private final Pattern delimiter;
    private final CharsetDecoder decoder;

    RecordSender(RowLayout layout, Charset charset, Context context) {
        this.fields = new Fields(layout.syntax());
        this.mapper = new RowMapper(layout, new Header("a file with no header", List.of()), context);
        this.delimiter = Pattern.compile(layout.syntax().delimiter(), Pattern.LITERAL);
        this.decoder = charset.newDecoder();
    }

    /** Sends or rejects a row whose fields are delimited. */
    public void sendLine(ByteBuffer line, RowSender out) {
        send(List.of(line), text -> delimiter.split(text, -1), out);
    }

    /** Sends or rejects a row whose fields are apart. */
    public void sendFields(List<ByteBuffer> values, RowSender out) {
        send(values, text -> new String[] {text}, out);
    }

    private void send(List<ByteBuffer> parts, Function<String, String[]> cut, RowSender out) {
        List<@Nullable String> values = new ArrayList<>();
        boolean valid = true;
        for (ByteBuffer part : parts) {
            String text;
            try {
                text = decoder.decode(part.duplicate()).toString();
            } catch (CharacterCodingException e) {
                text = decoder.charset().decode(part).toString();
                valid = false;
            }
            Collections.addAll(values, cut.apply(text));
        }
        fields.fill(values);
        try {
            if (!valid) {
                throw new DataException(
                        DataException.INVALID_BYTES,
                        "the row is not valid " + decoder.charset().name() + "; set encoding to its character set");
            }
            mapper.map(fields, out);
        } catch (DataException e) {
            out.reject(e, fields.values());
            return;
        }
        out.send();
    }
}
