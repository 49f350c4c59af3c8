package io.dataxosgi.kit.bytes;

/** Checks and writes UTF-8, which the JDK can only do by way of characters. */
public final class Utf8 {
    private Utf8() {}

    public static boolean isAscii(byte[] bytes, int from, int end) {
        for (int index = from; index < end; index++) {
            if (bytes[index] < 0) {
                return false;
            }
        }
        return true;
    }

    public static boolean isValid(byte[] bytes, int from, int end) {
        int index = from;
        while (index < end) {
            if (index <= bytes.length - Long.BYTES) {
                long hits = ByteWords.at(bytes, index) & ByteWords.HIGH_BITS;
                index += hits == 0 ? Long.BYTES : ByteWords.first(hits);
            } else if (bytes[index] >= 0) {
                index++;
            }
            while (index < end && bytes[index] < 0) {
                int length = isCommonTriple(bytes, index, end) ? 3 : sequenceLength(bytes, index, end);
                if (length == 0) {
                    return false;
                }
                index += length;
            }
        }
        return true;
    }

    /** A short cut for Chinese, Japanese and most of Korean, whose leading bytes allow any that continue a character. */
    private static boolean isCommonTriple(byte[] bytes, int index, int end) {
        return end - index >= 3
                && bytes[index] > (byte) 0xe0
                && bytes[index] < (byte) 0xed
                && bytes[index + 1] < (byte) 0xc0
                && bytes[index + 2] < (byte) 0xc0;
    }

    public static void write(int codePoint, WriteBuffer out) {
        int following = codePoint < 0x80 ? 0 : codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
        out.write(following == 0 ? codePoint : 0xff80 >> following | codePoint >> (6 * following));
        for (int i = following - 1; i >= 0; i--) {
            out.write(0x80 | (codePoint >> (6 * i) & 0x3f));
        }
    }

    /** 0 if the character is malformed, cut off, overlong, a surrogate or beyond Unicode. */
    private static int sequenceLength(byte[] bytes, int index, int end) {
        int lead = bytes[index] & 0xff;
        int length = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
        if (lead < 0xc2 || lead > 0xf4 || length > end - index) {
            return 0;
        }
        int second = bytes[index + 1] & 0xff;
        int least = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
        int most = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
        boolean continued =
                (length < 3 || (bytes[index + 2] & 0xc0) == 0x80) && (length < 4 || (bytes[index + 3] & 0xc0) == 0x80);
        return continued && second >= least && second <= most ? length : 0;
    }
}
