package io.dataxosgi.plugin.mysql.binlog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.bytes.WriteBuffer;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.RowSender;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns text in one of the server's charsets into UTF-8. Java's charsets differ from those in some characters, so it asks the
 * server for each character once.
 */
final class Transcoder {
    private static final int LONGEST_CHARACTER = 4;

    private final Session session;
    private final String charset;
    private final boolean isUtf8;
    private final byte[] @Nullable [] ofOneByte = new byte[256][];
    /** By the bytes of a character, behind a one. */
    private final Map<Long, byte[]> ofMoreBytes = new HashMap<>();

    private final WriteBuffer utf8 = new WriteBuffer();

    Transcoder(Session session, String charset) {
        this.session = session;
        this.charset = charset;
        this.isUtf8 = charset.startsWith("utf8") || charset.equals("binary");
    }

    void add(byte[] text, int start, int length, RowSender out) throws SQLException {
        if (isUtf8) {
            out.addText(text, start, length);
        } else {
            convert(text, start, length);
            out.addText(utf8.array(), 0, utf8.length());
        }
    }

    String text(byte[] text) throws SQLException {
        if (isUtf8) {
            return new String(text, UTF_8);
        }
        convert(text, 0, text.length);
        return new String(utf8.array(), 0, utf8.length(), UTF_8);
    }

    private void convert(byte[] text, int start, int length) throws SQLException {
        utf8.truncate(0);
        for (int at = start, end = start + length; at < end; ) {
            byte[] known = ofOneByte[text[at] & 0xff];
            int size = 1;
            while (known == null && size < Math.min(LONGEST_CHARACTER, end - at)) {
                known = ofMoreBytes.get(keyOf(text, at, ++size));
            }
            if (known == null) {
                learn(text, at, end);
            } else {
                utf8.write(known);
                at += size;
            }
        }
    }

    private static long keyOf(byte[] text, int start, int size) {
        return 1L << (8 * size) | Bytes.big(text, start, size);
    }

    /** The character is the shortest run of bytes that the server takes for a whole one. */
    private void learn(byte[] text, int start, int end) throws SQLException {
        for (int size = 1; size <= Math.min(LONGEST_CHARACTER, end - start); size++) {
            String hex = HexFormat.of().withUpperCase().formatHex(text, start, start + size);
            String character = "CONVERT(x'" + hex + "' USING " + charset + ")";
            List<String> converted = session.texts("SELECT HEX(CONVERT(" + character
                    + " USING utf8mb4)) FROM DUAL WHERE HEX(" + character + ") = '" + hex + "'");
            if (!converted.isEmpty() && converted.get(0) != null) {
                byte[] bytes = HexFormat.of().parseHex(converted.get(0));
                if (size == 1) {
                    ofOneByte[text[start] & 0xff] = bytes;
                } else {
                    ofMoreBytes.put(keyOf(text, start, size), bytes);
                }
                return;
            }
        }
        throw new DataException("text is not valid " + charset, "");
    }
}
