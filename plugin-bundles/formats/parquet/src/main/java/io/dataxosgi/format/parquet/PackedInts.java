package io.dataxosgi.format.parquet;

import io.dataxosgi.kit.bytes.WriteBuffer;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Small numbers as Parquet stores levels and a dictionary's indexes: in runs of one value, or packed in groups of eight. */
final class PackedInts {
    private static final int GROUP = 8;

    /** A shorter run costs readers more than it saves. */
    private static final int SHORTEST_RUN = 32;

    private int[] values = new int[64];
    private int count;

    /** The bits that hold every number up to one. */
    static int width(int largest) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(largest);
    }

    void add(int value) {
        if (count == values.length) {
            values = Arrays.copyOf(values, 2 * count);
        }
        values[count++] = value;
    }

    int get(int index) {
        return values[index];
    }

    int count() {
        return count;
    }

    void clear() {
        count = 0;
    }

    void write(int width, WriteBuffer out) {
        int packed = 0;
        int at = 0;
        while (at < count) {
            int end = at + 1;
            while (end < count && values[end] == values[at]) {
                end++;
            }
            if (end - at >= SHORTEST_RUN) {
                writeGroups(packed, at, width, out);
                writeHeader((end - at) << 1, out);
                out.writeLittleEndian(values[at], (width + 7) / Byte.SIZE);
                packed = end;
            }
            at = packed > at ? packed : at + GROUP;
        }
        writeGroups(packed, count, width, out);
    }

    /** Only the last group of a page may have room to spare. */
    private void writeGroups(int from, int to, int width, WriteBuffer out) {
        if (from < to) {
            writeHeader(2 * ((to - from + GROUP - 1) / GROUP) + 1, out);
            pack(from, to, width, out);
        }
    }

    /** Writes whole groups, with no header. */
    void pack(int from, int to, int width, WriteBuffer out) {
        long bits = 0;
        int filled = 0;
        for (int at = from; at < to || (at - from) % GROUP != 0; at++) {
            bits |= (at < to ? (long) values[at] : 0) << filled;
            filled += width;
            if (filled >= Integer.SIZE) {
                out.writeLittleEndian(bits, Integer.BYTES);
                bits >>>= Integer.SIZE;
                filled -= Integer.SIZE;
            }
        }
        out.writeLittleEndian(bits, filled / Byte.SIZE);
    }

    private static void writeHeader(int header, WriteBuffer out) {
        int rest = header;
        for (; rest > 0x7f; rest >>>= 7) {
            out.write(rest | 0x80);
        }
        out.write(rest);
    }

    /** Replaces the numbers by the first of some runs. Throws if those end too early. */
    void read(ByteBuffer runs, int width, int wanted) {
        clear();
        while (count < wanted) {
            int header = readHeader(runs);
            if ((header & 1) == 1) {
                unpack(runs, width, (int) Math.min(wanted - count, (long) GROUP * (header >>> 1)));
                continue;
            }
            int value = 0;
            for (int bit = 0; bit < width; bit += Byte.SIZE) {
                value |= (runs.get() & 0xff) << bit;
            }
            for (int left = Math.min(wanted - count, header >>> 1); left > 0; left--) {
                add(value);
            }
        }
    }

    /** Adds numbers that are packed with no header. */
    void unpack(ByteBuffer groups, int width, int wanted) {
        long bits = 0;
        int filled = 0;
        for (int left = wanted; left > 0; left--) {
            for (; filled < width; filled += Byte.SIZE) {
                bits |= (groups.get() & 0xffL) << filled;
            }
            add((int) (bits & ~(-1L << width)));
            bits >>>= width;
            filled -= width;
        }
    }

    private static int readHeader(ByteBuffer runs) {
        int header = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = runs.get();
            header |= (next & 0x7f) << shift;
            if (next >= 0) {
                return header;
            }
        }
    }
}
