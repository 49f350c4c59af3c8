package io.dataxosgi.kit.format.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.spi.file.BulkInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;

/**
 * Gives text of another encoding as UTF-8. Bytes that are invalid in that encoding come out as a byte that is invalid
 * in UTF-8, so that the scanner rejects just the row that holds them.
 */
public final class Utf8Transcoder extends BulkInputStream {
    /** No decoder gives half a surrogate pair for valid input. */
    private static final String INVALID_CHARACTER = String.valueOf(Character.MIN_LOW_SURROGATE);

    private static final byte INVALID_BYTE = (byte) 0xff;
    private static final int CHARACTERS = 1 << 13;

    private final Reader source;
    private final CharsetEncoder encoder = UTF_8.newEncoder();
    private final CharBuffer characters = CharBuffer.allocate(CHARACTERS);
    private final ByteBuffer bytes = ByteBuffer.allocate(3 * CHARACTERS).flip();

    public Utf8Transcoder(InputStream in, Charset charset) {
        source = new InputStreamReader(
                in,
                charset.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(INVALID_CHARACTER));
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (!refill()) {
            return -1;
        }
        int count = Math.min(length, bytes.remaining());
        bytes.get(target, offset, count);
        return count;
    }

    private boolean refill() throws IOException {
        boolean ended = false;
        while (!bytes.hasRemaining() && !ended) {
            ended = source.read(characters) < 0;
            characters.flip();
            bytes.clear();
            encoder.reset();
            while (encoder.encode(characters, bytes, ended).isError()) {
                characters.get();
                bytes.put(INVALID_BYTE);
            }
            characters.compact();
            bytes.flip();
        }
        return bytes.hasRemaining();
    }
}
