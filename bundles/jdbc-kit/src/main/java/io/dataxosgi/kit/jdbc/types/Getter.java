package io.dataxosgi.kit.jdbc.types;

import io.dataxosgi.spi.row.RowSender;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Adds one cell of the current row, null or not. */
@FunctionalInterface
public interface Getter {
    void add(ResultSet row, int index, RowSender out) throws SQLException;

    /** For drivers whose {@code getBytes} gives a value as the server sent it, which spares a string. */
    static Getter raw(Decoder decoder) {
        return (row, index, out) -> {
            byte[] value = row.getBytes(index);
            if (value == null) {
                out.addNull();
            } else {
                decoder.decode(value, 0, value.length, out);
            }
        };
    }
}
