package io.dataxosgi.kit.format.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.file.keys.Settings;
import io.dataxosgi.spi.row.DataException;
import java.util.Base64;
import java.util.HexFormat;

/** Binary values as text: in base64, or in PostgreSQL's hexadecimal, whose backslash tells it from base64. */
public final class BinaryText {
    private static final String PREFIX = "\\x";

    private BinaryText() {}

    public static String hex(byte[] value) {
        return PREFIX + HexFormat.of().formatHex(value);
    }

    public static boolean startsAsHex(byte[] utf8, int offset, int length) {
        return length >= 2 && utf8[offset] == '\\' && utf8[offset + 1] == 'x';
    }

    public static boolean isHex(String text) {
        return text.startsWith(PREFIX)
                && text.length() % 2 == 0
                && text.chars().skip(2).allMatch(HexFormat::isHexDigit);
    }

    static byte[] parse(byte[] utf8, int offset, int length) {
        String text = new String(utf8, offset, length, UTF_8);
        try {
            return text.startsWith(PREFIX)
                    ? HexFormat.of().parseHex(text, PREFIX.length(), text.length())
                    : Base64.getDecoder().decode(text);
        } catch (IllegalArgumentException e) {
            throw new DataException(
                    "not binary", Settings.show(text) + " is neither base64 nor \\x with hexadecimal digits");
        }
    }
}
