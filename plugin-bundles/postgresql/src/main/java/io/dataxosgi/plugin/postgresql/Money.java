package io.dataxosgi.plugin.postgresql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.connect.Session;
import io.dataxosgi.kit.jdbc.types.Capacity;
import io.dataxosgi.kit.jdbc.types.CellSink;
import io.dataxosgi.kit.jdbc.types.DecimalPlaces;
import io.dataxosgi.kit.jdbc.types.Decoder;
import io.dataxosgi.kit.jdbc.types.Encoders;
import io.dataxosgi.kit.jdbc.types.LongOrDouble;
import io.dataxosgi.kit.jdbc.types.TypedValues;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a session writes and reads {@code money}, which {@code lc_monetary} decides.
 *
 * @param point stands before the fraction
 */
record Money(int scale, String point) {
    private static final int DIGITS = 19;

    static boolean is(Column column) {
        return column.type().equals("money");
    }

    /** Asks the server only if one of the columns needs it. */
    static Money of(Session session, List<Column> columns) throws SQLException {
        return columns.stream().anyMatch(Money::is) ? of(session) : new Money(0, "");
    }

    static Money of(Session session) throws SQLException {
        Matcher zero = Pattern.compile("0(\\D+)(0+)")
                .matcher(session.texts("SELECT 0::numeric::money::text").get(0));
        return zero.find() ? new Money(zero.group(2).length(), zero.group(1)) : new Money(0, "");
    }

    /** Gives a column of money the size and scale that the driver does not know. */
    Column sized(Column column) {
        return is(column)
                ? new Column(column.name(), column.type(), column.jdbcType(), DIGITS, scale, column.nullable(), false)
                : column;
    }

    /** The server always writes the whole fraction. */
    static Decoder decoder(int scale) {
        return (value, offset, length, out) -> {
            String text = new String(value, offset, length, UTF_8);
            BigDecimal amount = new BigDecimal(new BigInteger(text.replaceAll("\\D", "")), scale);
            out.add(text.contains("-") || text.contains("(") ? amount.negate() : amount);
        };
    }

    /** A text that is no plain number, such as $1,234.50, is the server's to read. */
    void encode(Row row, int column, CellSink out) {
        if (row.kind(column) == Kind.TEXT && !LongOrDouble.isNumber(row.asString(column))) {
            // The server would make 0 of a text without digits.
            if (row.asString(column).chars().noneMatch(Character::isDigit)) {
                throw new DataException("not a number", Capacity.quoted(row.asString(column)));
            }
            Encoders.text(row, column, out);
        } else {
            out.putText(TypedValues.decimal(row, column, DIGITS, scale)
                    .toPlainString()
                    .replace(".", point));
        }
    }

    Capacity capacity() {
        DecimalPlaces places = new DecimalPlaces(scale);
        return new Capacity() {
            @Override
            public @Nullable String loss(String text) {
                return places.loss(LongOrDouble.isNumber(text) ? text : plain(text));
            }

            @Override
            public @Nullable String loss(Row row, int column, Kind kind) {
                return kind == Kind.TEXT ? loss(row.asString(column)) : places.loss(row, column, kind);
            }
        };
    }

    private String plain(String text) {
        String mark = point.isEmpty() ? "." : point;
        return text.replaceAll("[^\\d" + Pattern.quote(mark) + "]", "").replace(mark, ".");
    }
}
