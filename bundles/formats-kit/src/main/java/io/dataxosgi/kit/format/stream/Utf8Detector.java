package io.dataxosgi.kit.format.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.spi.JobException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;

/**
 * Fails if a text of another encoding is valid UTF-8 where it first leaves ASCII. UTF-8 is mostly valid in other
 * encodings too, so no row would be dirty; the reverse is rare.
 */
final class Utf8Detector extends PushbackInputStream {
    private final String name;
    private final Charset declared;
    private boolean decided;

    Utf8Detector(String name, InputStream in, Charset declared) {
        super(in, FileSignature.LENGTH);
        this.name = name;
        this.declared = declared;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        if (decided) {
            return super.read(target, offset, length);
        }
        int count = super.read(target, offset, Math.min(length, FileSignature.LENGTH));
        int ascii = 0;
        while (ascii < count && target[offset + ascii] >= 0) {
            ascii++;
        }
        if (ascii >= count) {
            return count;
        }
        unread(target, offset + ascii, count - ascii);
        decided = true;
        byte[] next = readNBytes(FileSignature.LENGTH);
        unread(next);
        if (!UTF_8.newDecoder()
                .decode(ByteBuffer.wrap(next), CharBuffer.allocate(next.length), next.length < FileSignature.LENGTH)
                .isError()) {
            throw new JobException(name + ": the file looks like UTF-8, which read as " + declared.name()
                    + " would come out garbled; set \"encoding\": \"UTF-8\"" + TextStreams.OR_TRUST);
        }
        return ascii > 0 ? ascii : super.read(target, offset, length);
    }
}
