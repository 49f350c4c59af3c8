package io.dataxosgi.kit.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.stream.Stream;

/** A few short texts to look for in UTF-8, such as the delimiters. */
final class Tokens {
    private final byte[][] tokens;
    private final boolean[] starts = new boolean[256];

    /** Empty texts are left out. */
    Tokens(String... texts) {
        tokens = Stream.of(texts)
                .filter(text -> !text.isEmpty())
                .map(text -> text.getBytes(UTF_8))
                .toArray(byte[][]::new);
        for (byte[] token : tokens) {
            starts[token[0] & 0xff] = true;
        }
    }

    /** The index of the first token between two indexes, or the end. */
    int find(byte[] text, int from, int end) {
        for (int index = from; index < end; index++) {
            if (starts[text[index] & 0xff] && isAt(text, index, end)) {
                return index;
            }
        }
        return end;
    }

    boolean occurIn(byte[] text, int offset, int length) {
        return find(text, offset, offset + length) < offset + length;
    }

    boolean isAt(byte[] text, int index, int end) {
        for (byte[] token : tokens) {
            if (token.length <= end - index
                    && text[index] == token[0]
                    && Arrays.equals(text, index, index + token.length, token, 0, token.length)) {
                return true;
            }
        }
        return false;
    }
}
