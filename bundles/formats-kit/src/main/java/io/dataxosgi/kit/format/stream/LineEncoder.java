package io.dataxosgi.kit.format.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.kit.format.bytes.LineBuffer;
import io.dataxosgi.spi.row.DataException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.Charset;
import java.util.stream.IntStream;

/** Takes UTF-8 lines to a stream, in the encoding of the file. */
public interface LineEncoder {
    static LineEncoder of(Charset charset, OutputStream out) {
        return charset.equals(UTF_8)
                ? new Unchanged(out)
                : new Transcoded(new OutputStreamWriter(out, charset.newEncoder()), charset, keeps(charset, ascii()));
    }

    /** Java calls some characters encodable that it only replaces with a similar one, as the yen sign in Shift_JIS. */
    static boolean keeps(Charset charset, String text) {
        return new String(text.getBytes(charset), charset).equals(text);
    }

    private static String ascii() {
        return new String(IntStream.range(0, 128).toArray(), 0, 128);
    }

    /** Throws {@link DataException} if the encoding lacks a character of the text. */
    void check(byte[] utf8, int offset, int length);

    void write(LineBuffer lines) throws IOException;

    /** Ends the text, and closes the stream. */
    void close() throws IOException;

    /** For a file in UTF-8. */
    record Unchanged(OutputStream out) implements LineEncoder {
        @Override
        public void check(byte[] utf8, int offset, int length) {}

        @Override
        public void write(LineBuffer lines) throws IOException {
            out.write(lines.bytes(), 0, lines.size());
        }

        @Override
        public void close() throws IOException {
            out.close();
        }
    }

    /** For a file in another encoding. */
    record Transcoded(Writer out, Charset charset, boolean keepsAscii) implements LineEncoder {
        @Override
        public void check(byte[] utf8, int offset, int length) {
            String text = new String(utf8, offset, length, UTF_8);
            // A decoder may take U+FEFF at the start for a byte-order mark.
            if (!(keepsAscii && text.length() == length) && !keeps(charset, " " + text)) {
                throw new DataException(
                        "character not in the encoding",
                        charset.name() + " cannot hold " + Settings.show(text) + "; set \"encoding\": \"UTF-8\"");
            }
        }

        @Override
        public void write(LineBuffer lines) throws IOException {
            out.write(new String(lines.bytes(), 0, lines.size(), UTF_8));
        }

        @Override
        public void close() throws IOException {
            out.close();
        }
    }
}
