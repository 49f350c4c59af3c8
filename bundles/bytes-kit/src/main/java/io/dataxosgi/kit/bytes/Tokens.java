package io.dataxosgi.kit.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A few short texts to look for in UTF-8, such as the delimiters. */
public final class Tokens {
    private final byte[][] tokens;
    private final boolean[] starts = new boolean[256];

    /** The tokens' first bytes, {@linkplain ByteWords#repeat repeated}; empty if there are more than four. */
    private final long[] words;

    /** Empty texts are left out. */
    public Tokens(String... texts) {
        List<byte[]> filled = new ArrayList<>();
        List<Long> firsts = new ArrayList<>();
        for (String text : texts) {
            byte[] token = text.getBytes(UTF_8);
            if (token.length > 0) {
                filled.add(token);
                if (!starts[token[0] & 0xff]) {
                    firsts.add(ByteWords.repeat(token[0]));
                }
                starts[token[0] & 0xff] = true;
            }
        }
        tokens = filled.toArray(new byte[0][]);
        words = new long[firsts.isEmpty() || firsts.size() > 4 ? 0 : 4];
        for (int i = 0; i < words.length; i++) {
            words[i] = firsts.get(i % firsts.size());
        }
    }

    /** The index of the first token between two indexes, or the end. */
    public int find(byte[] text, int from, int end) {
        for (int index = skip(text, from, end); index < end; index = skip(text, index + 1, end)) {
            if (isAt(text, index, end)) {
                return index;
            }
        }
        return end;
    }

    /** Goes to the next byte with which a token starts, or to the end or beyond. */
    private int skip(byte[] text, int from, int end) {
        int index = from;
        for (; words.length == 4 && index < end && index <= text.length - Long.BYTES; index += Long.BYTES) {
            long word = ByteWords.at(text, index);
            long hits = ByteWords.hits(word, words[0])
                    | ByteWords.hits(word, words[1])
                    | ByteWords.hits(word, words[2])
                    | ByteWords.hits(word, words[3]);
            if (hits != 0) {
                return index + ByteWords.first(hits);
            }
        }
        while (index < end && !starts[text[index] & 0xff]) {
            index++;
        }
        return index;
    }

    public boolean occurIn(byte[] text, int offset, int length) {
        return find(text, offset, offset + length) < offset + length;
    }

    public boolean isAt(byte[] text, int index, int end) {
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
