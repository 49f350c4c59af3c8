package io.dataxosgi.kit.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.format.bytes.LineBuffer;
import io.dataxosgi.spi.row.DataException;
import java.util.List;

/** The punctuation of a {@code fileFormat}. An instance serves one file. */
interface LineFormat {
    /** Writes what comes before the first row. */
    default void startFile(List<String> header, LineBuffer out) {
        if (header.isEmpty()) {
            return;
        }
        startRow(header.size(), out);
        for (int column = 0; column < header.size(); column++) {
            byte[] name = header.get(column).getBytes(UTF_8);
            value(column, name, 0, name.length, out);
        }
        endRow(out);
    }

    /** Throws {@link DataException} if the format cannot hold a row of this width. */
    default void startRow(int width, LineBuffer out) {}

    void value(int column, byte[] utf8, int offset, int length, LineBuffer out);

    /** Takes a text that must be quoted, where the format has quotes. */
    default void quotedValue(int column, byte[] utf8, int offset, int length, LineBuffer out) {
        value(column, utf8, offset, length, out);
    }

    /** Takes a number or a boolean, which few dialects need to look into. */
    default void number(int column, byte[] ascii, int offset, int length, LineBuffer out) {
        value(column, ascii, offset, length, out);
    }

    /** Whether a text that equals {@code nullFormat} is written otherwise than null. */
    default boolean tellsNullFromText() {
        return true;
    }

    /** Whether a null with nothing else in its row is written as the empty text is. */
    default boolean writesLoneNullAsText() {
        return false;
    }

    void nullValue(int column, LineBuffer out);

    /** Called only for a row that is kept. */
    void endRow(LineBuffer out);

    /** Writes what comes after the last row. */
    default void endFile(LineBuffer out) {}
}
