package io.dataxosgi.kit.jdbc.write;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.dataxosgi.kit.bytes.ByteWords;
import io.dataxosgi.kit.bytes.WriteBuffer;
import io.dataxosgi.kit.jdbc.types.CellSink;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Row;
import java.util.BitSet;

/** Rows in the text that COPY and LOAD DATA share: tabs, line feeds, backslash escapes, and hexadecimal bytes. */
public final class TabbedRows extends WriteBuffer implements CellSink {
    private static final byte[] HEX = "0123456789abcdef".getBytes(US_ASCII);
    private static final long BACKSLASHES = ByteWords.repeat('\\');
    private static final long PAST_RETURN = ByteWords.repeat('\r' + 1);
    private static final byte[] ESCAPES = new byte[256];

    static {
        ESCAPES['\t'] = 't';
        ESCAPES['\n'] = 'n';
        ESCAPES['\r'] = 'r';
        ESCAPES['\\'] = '\\';
    }

    private final RowEncoder encoder;
    private final byte[] hexPrefix;

    /** The columns in which the last row has a null. */
    private final BitSet nulls = new BitSet();

    private int column;

    /** The prefix goes, as it is, before the digits of a binary value. */
    public TabbedRows(RowEncoder encoder, String hexPrefix) {
        this.encoder = encoder;
        this.hexPrefix = hexPrefix.getBytes(US_ASCII);
    }

    /** Appends a row, or throws {@link DataException} and appends none of it. */
    public void add(Row row) {
        int start = length;
        column = 0;
        nulls.clear();
        try {
            encoder.encode(row, this);
        } catch (DataException e) {
            length = start;
            throw e;
        }
        buffer[length - 1] = '\n';
    }

    /** Whether the last row has a null in one of some columns. */
    public boolean hasNullIn(BitSet columns) {
        return nulls.intersects(columns);
    }

    @Override
    public void putNull() {
        nulls.set(column++);
        reserve(3);
        buffer[length++] = '\\';
        buffer[length++] = 'N';
        buffer[length++] = '\t';
    }

    @Override
    public void putText(byte[] utf8, int offset, int count) {
        column++;
        reserve(2L * count + Long.BYTES);
        byte[] out = buffer;
        int plain = copyPlain(utf8, offset, count);
        int at = length + plain;

        for (int i = offset + plain; i < offset + count; i++) {
            byte next = utf8[i];
            byte escape = ESCAPES[next & 0xff];
            if (escape != 0) {
                out[at++] = '\\';
                next = escape;
            }
            out[at++] = next;
        }
        out[at] = '\t';
        length = at + 1;
    }

    /** Copies whole words up to the first that may need an escape, and returns how many of the text's bytes that has served. */
    private int copyPlain(byte[] utf8, int offset, int count) {
        int done = 0;
        for (; done < count && offset + done <= utf8.length - Long.BYTES; done += Long.BYTES) {
            long word = ByteWords.at(utf8, offset + done);
            long hits = ByteWords.hits(word, BACKSLASHES) | ByteWords.below(word, PAST_RETURN);
            ByteWords.put(buffer, length + done, word);
            if (hits != 0) {
                return Math.min(count, done + ByteWords.first(hits));
            }
        }
        return Math.min(count, done);
    }

    @Override
    public void putBytes(byte[] bytes, int offset, int count) {
        column++;
        reserve(hexPrefix.length + 2L * count + 1);
        System.arraycopy(hexPrefix, 0, buffer, length, hexPrefix.length);
        length += hexPrefix.length;
        for (int i = offset; i < offset + count; i++) {
            buffer[length++] = HEX[(bytes[i] >> 4) & 15];
            buffer[length++] = HEX[bytes[i] & 15];
        }
        buffer[length++] = '\t';
    }
}
