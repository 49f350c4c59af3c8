package io.dataxosgi.format.json;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.dataxosgi.kit.bytes.ByteWords;
import io.dataxosgi.kit.bytes.Utf8;
import io.dataxosgi.kit.bytes.WriteBuffer;
import java.util.HexFormat;

/** The texts of JSON, in UTF-8. */
final class JsonStrings {
    private static final long QUOTES = ByteWords.repeat('"');
    private static final long BACKSLASHES = ByteWords.repeat('\\');
    private static final long SPACES = ByteWords.repeat(' ');
    private static final String LETTERS = "\"\\/bfnrt";
    private static final String CHARACTERS = "\"\\/\b\f\n\r\t";
    private static final int HEX_ESCAPE = 6;

    private JsonStrings() {}

    /** The first index with a quote, a backslash or a control character, or the end. */
    static int plainEnd(byte[] text, int from, int end) {
        int at = from;
        for (; at < end && at <= text.length - Long.BYTES; at += Long.BYTES) {
            long word = ByteWords.at(text, at);
            long hits =
                    ByteWords.hits(word, QUOTES) | ByteWords.hits(word, BACKSLASHES) | ByteWords.below(word, SPACES);
            if (hits != 0) {
                return Math.min(end, at + ByteWords.first(hits));
            }
        }
        while (at < end && text[at] != '"' && text[at] != '\\' && (text[at] & 0xff) >= ' ') {
            at++;
        }
        return Math.min(at, end);
    }

    /** The length of the escape at an index, or 0 if there is no valid one. */
    static int escapeLength(byte[] text, int at, int end) {
        if (end - at < 2 || text[at] != '\\') {
            return 0;
        }
        if (text[at + 1] == 'u') {
            return end - at >= HEX_ESCAPE && unit(text, at) >= 0 ? HEX_ESCAPE : 0;
        }
        return LETTERS.indexOf(text[at + 1]) < 0 ? 0 : 2;
    }

    /** Writes a valid text without its escapes. Returns false if one of them spells half of a surrogate pair. */
    static boolean unescape(byte[] text, int from, int end, WriteBuffer out) {
        boolean whole = true;
        int at = from;
        while (at < end) {
            if (text[at] != '\\') {
                int next = plainEnd(text, at, end);
                out.write(text, at, next - at);
                at = next;
            } else if (text[at + 1] != 'u') {
                out.write(CHARACTERS.charAt(LETTERS.indexOf(text[at + 1])));
                at += 2;
            } else {
                char first = (char) unit(text, at);
                at += HEX_ESCAPE;
                boolean pair = Character.isHighSurrogate(first)
                        && escapeLength(text, at, end) == HEX_ESCAPE
                        && Character.isLowSurrogate((char) unit(text, at));
                whole &= pair || !Character.isSurrogate(first);
                Utf8.write(pair ? Character.toCodePoint(first, (char) unit(text, at)) : first, out);
                at += pair ? HEX_ESCAPE : 0;
            }
        }
        return whole;
    }

    /** Negative unless all four digits are hexadecimal. */
    private static int unit(byte[] text, int escape) {
        int unit = 0;
        for (int at = escape + 2; at < escape + HEX_ESCAPE; at++) {
            unit = unit << 4 | (HexFormat.isHexDigit(text[at]) ? HexFormat.fromHexDigit(text[at]) : -1);
        }
        return unit;
    }

    /** Writes a text in quotes. */
    static void quote(byte[] text, int from, int end, WriteBuffer out) {
        out.write('"');
        int at = from;
        for (int next = plainEnd(text, at, end); next < end; next = plainEnd(text, at, end)) {
            out.write(text, at, next - at);
            out.write('\\');
            int letter = CHARACTERS.indexOf(text[next]);
            if (letter >= 0) {
                out.write(LETTERS.charAt(letter));
            } else {
                out.write(("u00" + HexFormat.of().withUpperCase().toHexDigits(text[next])).getBytes(US_ASCII));
            }
            at = next + 1;
        }
        out.write(text, at, end - at);
        out.write('"');
    }

    /** Writes valid JSON as it is, without the blanks between its tokens. */
    static void compact(byte[] json, int from, int end, WriteBuffer out) {
        boolean quoted = false;
        boolean escaped = false;
        for (int at = from; at < end; at++) {
            int next = json[at] & 0xff;
            quoted ^= next == '"' && !escaped;
            escaped = next == '\\' && !escaped;
            if (quoted || next > ' ') {
                out.write(next);
            }
        }
    }
}
