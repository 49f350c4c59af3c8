package io.dataxosgi.kit.jdbc.types;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Looks at text without decoding it, where that can be avoided. */
public final class Utf8 {
    private Utf8() {}

    public static boolean isAscii(byte[] bytes, int offset, int length) {
        for (int i = offset; i < offset + length; i++) {
            if (bytes[i] < 0) {
                return false;
            }
        }
        return true;
    }

    public static boolean isValid(byte[] bytes, int offset, int length) {
        if (isAscii(bytes, offset, length)) {
            return true;
        }
        // Bytes that are not valid come back as others.
        byte[] again = new String(bytes, offset, length, UTF_8).getBytes(UTF_8);
        return Arrays.equals(again, 0, again.length, bytes, offset, offset + length);
    }
}
