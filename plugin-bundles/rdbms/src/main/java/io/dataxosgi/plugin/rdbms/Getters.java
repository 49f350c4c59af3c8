package io.dataxosgi.plugin.rdbms;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.read.ResultCursor.Getter;
import io.dataxosgi.kit.jdbc.types.Decoder;
import io.dataxosgi.kit.jdbc.types.ReadOptions;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.RowSender;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;

/** Reads values through the calls that lose nothing, and that do not go by the JVM's zone. */
final class Getters {
    private Getters() {}

    static Getter of(Column column, Vendor vendor, ReadOptions options) {
        if (options.encoding().isPresent() && RdbmsTypes.isCharacter(column)) {
            return Getter.raw(Decoder.text(options.encoding().get()));
        }
        Getter text = (row, index, out) -> out.add(row.getString(index));
        if (!vendor.hasTypedColumns()) {
            return column.type().matches("date|time|datetime|timestamp") ? Getters::storedDate : plainOr(text);
        }
        Kind kind = RdbmsTypes.kind(column);
        return switch (kind) {
            case BOOLEAN ->
                (row, index, out) -> {
                    boolean value = row.getBoolean(index);
                    out.add(row.wasNull() ? null : value);
                };
            case LONG, FLOAT, DOUBLE, DECIMAL -> plainOr(spelled(kind, options));
            case BYTES -> (row, index, out) -> out.add(row.getBytes(index));
            // As objects, infinity and 838:59:59 would become other values.
            case DATE, TIME -> spelled(kind, options);
            case DATE_TIME, INSTANT -> new TimestampGetter(kind);
            default -> column.jdbcType() == Types.BIT ? plainOr(text) : text;
        };
    }

    private static void storedDate(ResultSet row, int index, RowSender out) throws SQLException {
        Object value = row.getObject(index);
        if (value instanceof Number) {
            throw new DataException(
                    "a number in place of a date",
                    value + " has no unit; use sqlitereader, and name one in its dateUnit");
        }
        out.add(value);
    }

    /** Takes the driver's own object if it is of a type that a cell holds. */
    private static Getter plainOr(Getter other) {
        return (row, index, out) -> {
            Object value = row.getObject(index);
            if (value == null || value instanceof byte[] || value instanceof String || isPlainNumber(value)) {
                out.add(value);
            } else {
                other.add(row, index, out);
            }
        };
    }

    private static boolean isPlainNumber(Object value) {
        return value instanceof Number && value.getClass().getPackageName().startsWith("java.");
    }

    private static Getter spelled(Kind kind, ReadOptions options) {
        Decoder decoder = Decoder.of(kind, options);
        return (row, index, out) -> {
            String text = row.getString(index);
            if (text == null) {
                out.addNull();
            } else {
                byte[] utf8 = text.getBytes(UTF_8);
                decoder.decode(utf8, 0, utf8.length, out);
            }
        };
    }
}
