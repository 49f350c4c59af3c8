package io.dataxosgi.format.parquet;

import io.dataxosgi.kit.bytes.ByteWords;
import java.util.Objects;
import org.apache.parquet.schema.PrimitiveType;

/** Where the values of one type lie in Parquet's plain encoding. */
record PlainValues(int width) {
    /** A width of 0 is that of values which each stand behind their length. */
    static PlainValues of(PrimitiveType type) {
        return new PlainValues(
                switch (type.getPrimitiveTypeName()) {
                    case BOOLEAN -> 1;
                    case INT32, FLOAT -> Integer.BYTES;
                    case INT64, DOUBLE -> Long.BYTES;
                    case INT96 -> Long.BYTES + Integer.BYTES;
                    case FIXED_LEN_BYTE_ARRAY -> type.getTypeLength();
                    case BINARY -> 0;
                });
    }

    /** The index of the first byte after a value's length, if it has one. */
    int start(int at) {
        return width > 0 ? at : at + Integer.BYTES;
    }

    /** The index after the value at an index. Throws unless that is within a limit. */
    int end(byte[] values, int at, int limit) {
        int length = width > 0 ? width : (int) ByteWords.upTo(values, at, at + Integer.BYTES);
        return Objects.checkFromIndexSize(start(at), length, limit) + length;
    }
}
