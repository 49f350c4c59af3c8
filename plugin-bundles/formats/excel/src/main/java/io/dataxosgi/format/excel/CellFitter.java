package io.dataxosgi.format.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.format.columnar.TypedValue;
import io.dataxosgi.spi.Rounding;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Schema;
import io.dataxosgi.spi.row.Slice;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes of each cell what Excel would keep of it. A value that it cannot hold makes the row dirty. */
final class CellFitter {
    private static final int LONGEST_TEXT = 32_767;
    private static final MathContext DIGITS = new MathContext(15);
    private static final long EXACT_WHOLES = 1_000_000_000_000_000L;
    private static final int NANOS_PER_MILLI = 1_000_000;
    private static final long SECONDS_PER_DAY = 86_400;
    private static final long FIRST_DAY = LocalDate.of(1900, 1, 1).toEpochDay();
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

    final TypedValue[] values;
    private final Rounding[] roundings;
    private final WriteContext context;

    CellFitter(List<Schema.Column> columns, WriteContext context) {
        this.context = context;
        values = Stream.generate(TypedValue::new).limit(columns.size()).toArray(TypedValue[]::new);
        roundings = IntStream.range(0, columns.size())
                .mapToObj(index -> context.rounding(index, columns.get(index).name()))
                .toArray(Rounding[]::new);
    }

    /** Fills the values, or else rejects the row and returns false. */
    boolean fit(Row row) {
        int column = -1;
        try {
            if (row.width() != values.length) {
                throw new DataException(
                        "wrong number of columns", "the row has " + row.width() + ", but the header " + values.length);
            }
            for (column = 0; column < values.length; column++) {
                fit(row, column, values[column]);
            }
            return true;
        } catch (DataException e) {
            context.reject(row, e.inColumn(column));
            return false;
        }
    }

    private void fit(Row row, int column, TypedValue value) {
        Kind kind = row.kind(column);
        switch (kind) {
            case NULL -> value.setNull();
            case BOOLEAN -> value.setNumber(kind, row.asBoolean(column) ? 1 : 0);
            case LONG -> {
                value.setNumber(kind, row.asLong(column));
                if (value.number >= EXACT_WHOLES || value.number <= -EXACT_WHOLES) {
                    fitDigits(row, column, value);
                }
            }
            case DECIMAL -> fitDigits(row, column, value);
            case FLOAT -> fitReal(Double.parseDouble(Float.toString(row.asFloat(column))), value);
            case DOUBLE -> fitReal(row.asDouble(column), value);
            case TEXT, BYTES -> fitText(kind, kind == Kind.TEXT ? row.text(column) : row.bytes(column), value);
            case DATE -> value.setNumber(kind, checkDay(row.epochDay(column)));
            case TIME -> value.setNumber(kind, inMillis(row.nanoOfDay(column), row, column));
            case DATE_TIME -> {
                checkDay(Math.floorDiv(row.localSecond(column), SECONDS_PER_DAY));
                value.setTime(kind, row.localSecond(column), (int) inMillis(row.nano(column), row, column));
            }
            case INSTANT -> value.setTime(kind, row.epochSecond(column), row.nano(column));
        }
    }

    private void fitDigits(Row row, int column, TypedValue value) {
        if (row.text(column).length() <= DIGITS.getPrecision()) {
            fitReal(row.asDouble(column), value);
            if (value.kind == Kind.DOUBLE) {
                return;
            }
        }
        BigDecimal number = row.asDecimal(column);
        BigDecimal kept = number.round(DIGITS);
        if (kept.compareTo(number) != 0) {
            roundings[column].round(
                    row,
                    number + " has more than the 15 digits that Excel keeps (to keep them, read the column as text)");
        }
        fitReal(kept.signum() != 0 && kept.doubleValue() == 0 ? Double.MIN_VALUE : kept.doubleValue(), value);
    }

    private static void fitReal(double number, TypedValue value) {
        if (!Double.isFinite(number) || (number != 0 && Math.abs(number) < Double.MIN_NORMAL)) {
            throw new DataException(
                    "out of range",
                    "Excel has no NaN, no infinity, and no number beyond 1e308 or nearer to zero than 1e-307");
        }
        NumberFormat.GENERAL.fill(number, false, value);
    }

    private static void fitText(Kind kind, Slice text, TypedValue value) {
        value.copyBytes(kind, text);
        boolean tooLong = kind == Kind.BYTES
                ? 2L * value.length + 2 > LONGEST_TEXT
                : value.length > LONGEST_TEXT
                        && new String(value.bytes, 0, value.length, UTF_8).length() > LONGEST_TEXT;
        if (tooLong) {
            throw new DataException(
                    "too long",
                    "a cell of Excel's holds at most 32,767 characters; leave the column out, or choose another format");
        }
    }

    private static long checkDay(long day) {
        if (day < FIRST_DAY || day > LAST_DAY) {
            throw new DataException(
                    "out of range",
                    "Excel's dates reach from 1900 to 9999, so not to " + LocalDate.ofEpochDay(day)
                            + "; read the column as text");
        }
        return day;
    }

    private long inMillis(long nanos, Row row, int column) {
        if (nanos % NANOS_PER_MILLI != 0) {
            roundings[column].round(row, "Excel keeps 3 digits of a second");
        }
        return nanos - nanos % NANOS_PER_MILLI;
    }
}
