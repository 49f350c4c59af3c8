package io.dataxosgi.kit.jdbc.types;

import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.RowSender;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;

/** Turns a value as the server sent it into a cell. */
@FunctionalInterface
public interface Decoder {
    void decode(byte[] value, int offset, int length, RowSender out);

    /** Reads the usual notation of a kind. A date or time that Java has no form for travels as its text. */
    static Decoder of(Kind kind, ReadOptions options) {
        return switch (kind) {
            case TEXT -> options.encoding().map(Decoder::text).orElse(utf8());
            case BYTES -> (value, offset, length, out) -> out.addBytes(value, offset, length);
            case DATE, TIME, DATE_TIME, INSTANT ->
                (value, offset, length, out) -> {
                    try {
                        out.addLiteral(kind, value, offset, length);
                    } catch (DataException e) {
                        out.addText(value, offset, length);
                    }
                };
            default -> (value, offset, length, out) -> out.addLiteral(kind, value, offset, length);
        };
    }

    /** For text that the server has checked. */
    static Decoder utf8() {
        return (value, offset, length, out) -> out.addText(value, offset, length);
    }

    /** For text that may not be valid in its charset. */
    static Decoder text(Charset charset) {
        CharsetDecoder decoder = charset.newDecoder();
        return (value, offset, length, out) -> {
            try {
                out.add(decoder.decode(ByteBuffer.wrap(value, offset, length)).toString());
            } catch (CharacterCodingException e) {
                throw new DataException("text is not valid " + charset, "name its charset in mandatoryEncoding");
            }
        };
    }
}
