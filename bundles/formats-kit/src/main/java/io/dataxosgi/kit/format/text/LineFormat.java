package io.dataxosgi.kit.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.bytes.WriteBuffer;
import io.dataxosgi.spi.row.DataException;
import java.util.List;

/** The punctuation of a {@code fileFormat}. An instance serves one file. */
abstract class LineFormat {
    final byte[] delimiter;
    final byte[] lineEnd;
    final byte[] nullFormat;

    LineFormat(Punctuation punctuation) {
        delimiter = punctuation.delimiter().getBytes(UTF_8);
        lineEnd = punctuation.lineEnd().getBytes(UTF_8);
        nullFormat = punctuation.nullFormat().getBytes(UTF_8);
    }

    /** Comes before each value. */
    final void separate(int column, WriteBuffer out) {
        if (column > 0) {
            out.write(delimiter);
        }
    }

    /** Writes what comes before the first row. */
    void startFile(List<String> header, WriteBuffer out) {
        if (header.isEmpty()) {
            return;
        }
        startRow(header.size(), out);
        for (int column = 0; column < header.size(); column++) {
            byte[] name = header.get(column).getBytes(UTF_8);
            separate(column, out);
            value(column, name, 0, name.length, out);
        }
        endRow(out);
    }

    /** Throws {@link DataException} if the format cannot hold a row of this width. */
    void startRow(int width, WriteBuffer out) {}

    abstract void value(int column, byte[] utf8, int offset, int length, WriteBuffer out);

    /** Takes a text that must be quoted, where the format has quotes. */
    void quotedValue(int column, byte[] utf8, int offset, int length, WriteBuffer out) {
        value(column, utf8, offset, length, out);
    }

    /** Takes a number or a boolean, which few dialects need to look into. */
    void number(int column, byte[] ascii, int offset, int length, WriteBuffer out) {
        value(column, ascii, offset, length, out);
    }

    /** Whether a text that equals {@code nullFormat} is written otherwise than null. */
    boolean tellsNullFromText() {
        return true;
    }

    /** Whether a null with nothing else in its row is written as the empty text is. */
    boolean writesLoneNullAsText() {
        return false;
    }

    void nullValue(int column, WriteBuffer out) {
        out.write(nullFormat);
    }

    /** Called only for a row that is kept. */
    void endRow(WriteBuffer out) {
        out.write(lineEnd);
    }

    /** Writes what comes after the last row. */
    void endFile(WriteBuffer out) {}
}
