package io.dataxosgi.kit.format.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.bytes.WriteBuffer;
import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.spi.row.DataException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.Charset;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes UTF-8 lines to a stream, in the encoding of the file. */
public class LineEncoder {
    private final Charset charset;
    private final OutputStream out;
    private final boolean keepsAscii;

    /** Null for a file in UTF-8. */
    private final @Nullable Writer transcoder;

    LineEncoder(Charset charset, OutputStream out) {
        this.charset = charset;
        this.out = out;
        this.transcoder = charset.equals(UTF_8) ? null : new OutputStreamWriter(out, charset.newEncoder());
        this.keepsAscii = transcoder == null
                || keeps(charset, new String(IntStream.range(0, 128).toArray(), 0, 128));
    }

    /** Java calls some characters encodable that it only replaces with a similar one, as the yen sign in Shift_JIS. */
    public static boolean keeps(Charset charset, String text) {
        return new String(text.getBytes(charset), charset).equals(text);
    }

    /** Throws {@link DataException} if the encoding lacks a character of the text. */
    public final void check(byte[] utf8, int offset, int length) {
        if (transcoder != null) {
            checkEncodable(new String(utf8, offset, length, UTF_8), length);
        }
    }

    private void checkEncodable(String text, int bytes) {
        // A decoder may take U+FEFF at the start for a byte-order mark.
        if (!(keepsAscii && text.length() == bytes) && !keeps(charset, " " + text)) {
            throw new DataException(
                    "character not in the encoding",
                    charset.name() + " cannot hold " + Settings.show(text) + "; set \"encoding\": \"UTF-8\"");
        }
    }

    void write(WriteBuffer lines) throws IOException {
        if (transcoder == null) {
            out.write(lines.array(), 0, lines.length());
        } else {
            transcoder.write(new String(lines.array(), 0, lines.length(), UTF_8));
        }
    }

    /** Ends the text, and closes the stream. */
    final void close() throws IOException {
        (transcoder == null ? out : transcoder).close();
    }
}
