package io.dataxosgi.kit.jdbc.types;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Slice;

/** Takes the values of a row one by one, for a bulk stream or for an insert. Arrays are copied. */
public interface CellSink {
    /**
     * Offers a cell that is not null before its encoder runs, to a sink that has a shorter way to the same value.
     *
     * @return whether the sink took it
     */
    default boolean putDirectly(Row row, int column, Kind kind) {
        return false;
    }

    void putNull();

    /** Takes UTF-8 text, which the database reads as its column's type. */
    void putText(byte[] utf8, int offset, int length);

    void putBytes(byte[] bytes, int offset, int length);

    default void putText(Slice utf8) {
        putText(utf8.array(), utf8.offset(), utf8.length());
    }

    default void putText(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        putText(utf8, 0, utf8.length);
    }

    /** For a database that keeps a number apart from its text. */
    default void putNumber(Number value) {
        putValue(value);
    }

    /** Takes a value that the dialect's {@link Binder} passes to the driver. A bulk stream gets its text. */
    default void putValue(Object value) {
        putText(value.toString());
    }
}
