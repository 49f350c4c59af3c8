package io.dataxosgi.kit.jdbc.types;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.spi.row.RowSender;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.function.UnaryOperator;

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

    /** For drivers whose {@code getString} loses nothing. */
    static Getter spelled(UnaryOperator<String> tidying, Decoder decoder) {
        return (row, index, out) -> {
            String text = row.getString(index);
            if (text == null) {
                out.addNull();
            } else {
                byte[] utf8 = tidying.apply(text).getBytes(UTF_8);
                decoder.decode(utf8, 0, utf8.length, out);
            }
        };
    }
}
