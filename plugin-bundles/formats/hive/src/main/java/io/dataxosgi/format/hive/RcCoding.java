package io.dataxosgi.format.hive;

import io.dataxosgi.spi.JobException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;

/**
 * Makes sure that the values of an RCFile are text. The file does not say, and Hive's default is a binary coding in
 * which 49 is the byte of "1", and null is empty.
 */
final class RcCoding {
    /** So many rows are looked at even if an earlier one has passed for text. */
    static final int SAMPLE = 1000;

    private static final ByteBuffer NULL = ByteBuffer.wrap(new byte[] {'\\', 'N'});

    private final String label;
    private final List<Integer> figures;
    private final BitSet longerThanNumbers = new BitSet();
    private boolean provenText;
    private boolean hasEmpty;
    private int width;
    private long rows;

    /** Takes the indexes of the fields that the job reads as numbers or times. */
    RcCoding(String label, List<Integer> figures) {
        this.label = label;
        this.figures = figures;
    }

    /** Fails at a value that looks binary. */
    void see(List<ByteBuffer> row) {
        if (rows++ >= SAMPLE && provenText) {
            return;
        }
        width = row.size();
        for (int field = 0; field < width; field++) {
            ByteBuffer value = row.get(field);
            if (looksBinary(value)) {
                throw refusal("holds binary values");
            }
            hasEmpty |= !value.hasRemaining();
            if (value.remaining() > Short.BYTES) {
                longerThanNumbers.set(field);
            }
            provenText |= value.equals(NULL) || (figures.contains(field) && isFigures(value));
        }
    }

    /** Fails unless the rows so far are surely text, or mean the same in both codings. */
    void conclude() {
        if (!provenText && (hasEmpty || longerThanNumbers.cardinality() < width)) {
            throw refusal("may hold binary values");
        }
    }

    private static boolean looksBinary(ByteBuffer value) {
        if (!value.hasRemaining()) {
            return false;
        }
        int first = value.get(value.position()) & 0xff;
        boolean binary = (first < ' ' && first != '\t' && first != '\n' && first != '\r')
                || (first >= 0x80 && (first < 0xc0 || value.remaining() == 1));
        for (int at = value.position(); at < value.limit(); at++) {
            binary |= value.get(at) == 0;
        }
        return binary;
    }

    private static boolean isFigures(ByteBuffer value) {
        for (int at = value.position(); at < value.limit(); at++) {
            if ("0123456789-.: ".indexOf(value.get(at)) < 0) {
                return false;
            }
        }
        return value.remaining() > 1;
    }

    private JobException refusal(String finding) {
        return new JobException(
                label + " " + finding + ", as LazyBinaryColumnarSerDe writes them, which cannot be read;"
                        + " have Hive store the table as ORC, or if its SerDe is ColumnarSerDe, set \"rcValuesAreText\": true");
    }
}
