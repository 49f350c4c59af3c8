package io.dataxosgi.spi.row;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * Reads rows in a source's own encoding, for {@link RowSender#sendEncoded}. It is called only if somebody asks for the
 * cells, by one thread at a time, and maybe after the reader's task has ended.
 */
@ConsumerType
public interface RowCodec {
    /** Names the encoding and the columns' types, for {@link Row#encoded}. Equal names must mean the same in every version. */
    String format();

    /** Whether a name fits the rows. Besides their {@link #format}, a narrower one may, such as one with the columns' limits. */
    default boolean hasFormat(String name) {
        return format().equals(name);
    }

    /** The cells of each row. */
    int width();

    /** Adds the cells of a row, without sending it. It must not fail, so a row that may be dirty is not sent encoded. */
    void decode(byte[] row, int offset, int length, RowSender out);
}
