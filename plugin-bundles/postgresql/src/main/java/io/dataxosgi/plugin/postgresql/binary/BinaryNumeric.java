package io.dataxosgi.plugin.postgresql.binary;

import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.RowSender;

/**
 * Converts between decimal text and the binary {@code numeric}: four shorts (the number of groups, the weight of the
 * first, the sign, and the digits shown after the point), then groups of four digits.
 */
public final class BinaryNumeric {
    private static final int HEADER = 8;
    private static final int NEGATIVE = 0x4000;
    private static final int NAN = 0xc000;
    private static final int INFINITY = 0xd000;

    /** Well within the server's limits, so that it judges what is near them by its text. */
    private static final int MOST_CHARACTERS = 1000;

    private byte[] text = new byte[64];

    /** A column's scale. Newer servers keep one below 0 in eleven bits. */
    public static int scale(int stored) {
        return ((stored & 0x7ff) ^ 0x400) - 0x400;
    }

    /** The most bytes that {@link #encode} writes for a text. */
    static int room(int characters) {
        return HEADER + characters / 2 + 4;
    }

    /** Returns the end of the value, or -1 if the text is more than digits, a minus and a point. */
    static int encode(byte[] text, int from, int end, byte[] out, int start) {
        int first = from < end && text[from] == '-' ? from + 1 : from;
        int point = first;
        while (point < end && text[point] != '.') {
            point++;
        }
        int scale = Math.max(0, end - point - 1);
        if (point - first + scale == 0 || end - from > MOST_CHARACTERS) {
            return -1;
        }
        // The server drops the groups of zeros at both ends.
        int at = start + HEADER;
        int group = 0;
        int filled = -(point - first) & 3;
        for (int i = first; i < end || filled > 0; i++) {
            if (i == point && i < end) {
                continue;
            }
            int digit = i < end ? text[i] - '0' : 0;
            if (digit < 0 || digit > 9) {
                return -1;
            }
            group = 10 * group + digit;
            if (++filled == 4) {
                at = BigEndian.putShort(out, at, group);
                group = 0;
                filled = 0;
            }
        }
        BigEndian.putShort(out, start, (at - start - HEADER) / 2);
        BigEndian.putShort(out, start + 2, (point - first + 3) / 4 - 1);
        BigEndian.putShort(out, start + 4, first > from ? NEGATIVE : 0);
        BigEndian.putShort(out, start + 6, scale);
        return at;
    }

    /** The place of a value's last digit that is not 0, counted from the point to the right. */
    static int places(byte[] in, int start) {
        int groups = BigEndian.getShort(in, start) & 0xffff;
        if (groups == 0) {
            return Integer.MIN_VALUE;
        }
        int last = BigEndian.getShort(in, start + HEADER + 2 * (groups - 1));
        int zeros = last % 10 != 0 ? 0 : last % 100 != 0 ? 1 : last % 1000 != 0 ? 2 : 3;
        return 4 * (groups - 1 - BigEndian.getShort(in, start + 2)) - zeros;
    }

    /** Adds a value with the digits that the server would print. */
    void decode(byte[] in, int start, RowSender out) {
        int sign = BigEndian.getShort(in, start + 4) & 0xffff;
        if (sign >= NAN) {
            out.addDouble(
                    sign == NAN ? Double.NaN : sign == INFINITY ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY);
            return;
        }
        int groups = BigEndian.getShort(in, start) & 0xffff;
        int weight = BigEndian.getShort(in, start + 2);
        int scale = BigEndian.getShort(in, start + 6);
        int point = 1 + 4 * (Math.max(0, weight) + 1);
        int end = scale == 0 ? point : point + 1 + scale;
        if (text.length < end + 4) {
            text = new byte[end + 4];
        }
        for (int at = 1, index = Math.min(0, weight); at < end; at += at + 4 == point ? 5 : 4, index++) {
            putGroup(index >= 0 && index < groups ? BigEndian.getShort(in, start + HEADER + 2 * index) : 0, at);
        }
        text[point] = '.';
        int first = 1;
        while (first < point - 1 && text[first] == '0') {
            first++;
        }
        if (sign == NEGATIVE) {
            text[--first] = '-';
        }
        out.addLiteral(Kind.DECIMAL, text, first, end - first);
    }

    private void putGroup(int group, int at) {
        text[at] = (byte) ('0' + group / 1000);
        text[at + 1] = (byte) ('0' + group / 100 % 10);
        text[at + 2] = (byte) ('0' + group / 10 % 10);
        text[at + 3] = (byte) ('0' + group % 10);
    }
}
