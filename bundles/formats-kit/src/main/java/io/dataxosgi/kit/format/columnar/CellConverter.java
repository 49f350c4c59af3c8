package io.dataxosgi.kit.format.columnar;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.format.columnar.HiveType.Category;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Rounding;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Schema;
import io.dataxosgi.spi.row.Slice;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Converts cells to the declared types, for every format. What a type cannot hold makes the row dirty. */
public final class CellConverter {
    private static final long[] POWERS_OF_TEN = LongStream.iterate(1, power -> power * 10)
            .limit(TypedValue.LONG_DIGITS + 1)
            .toArray();

    /** Microseconds in a long reach a little further. */
    private static final long LAST_SECOND = 9_000_000_000_000L;

    private final List<HiveType> columns;
    private final BiConsumer<HiveType, TypedValue> timestampCheck;
    private final List<Rounding> roundings;
    private final JsonValues json;

    /** The column that is being fitted. */
    private int current;

    public CellConverter(ColumnarTable table, Context context) {
        this(table.columns(), table::checkTimestamp, context);
    }

    public CellConverter(List<HiveType> columns, BiConsumer<HiveType, TypedValue> timestampCheck, Context context) {
        this.columns = columns;
        this.timestampCheck = timestampCheck;
        json = new JsonValues(this, context);
        roundings = IntStream.range(0, columns.size())
                .mapToObj(index -> context.rounding(index, columns.get(index).name()))
                .toList();
    }

    /** Tells the engine the columns' names, and fails if one of them needs a time zone that the job does not name. */
    public static void check(List<HiveType> columns, JobContext context) {
        for (int index = 0; index < columns.size(); index++) {
            HiveType type = columns.get(index);
            boolean hasDigits = EnumSet.of(Kind.LONG, Kind.DECIMAL, Kind.DATE_TIME, Kind.INSTANT)
                    .contains(type.kind());
            context.checkColumn(index, type.name(), type.kind(), hasDigits ? type.scale() : -1);
            for (Schema source : context.sourceSchemas()) {
                if (source.columns().size() == columns.size()) {

                    context.checkZone(
                            source.columns().get(index),
                            type.kind(),
                            type.kind() == Kind.INSTANT && type.scale() == HiveType.NANO_DIGITS
                                    ? type.name() + " (in Parquet, unless \"parquetUtcTimestamp\": true)"
                                    : type.name());
                }
            }
        }
    }

    public TypedValue[] newRow() {
        return Stream.generate(TypedValue::new).limit(columns.size()).toArray(TypedValue[]::new);
    }

    /** Fills the values, or else rejects the row and returns false. */
    public boolean fit(Row row, TypedValue[] values, WriteContext rejections) {
        int column = -1;
        try {
            checkWidth(row);
            for (column = 0; column < values.length; column++) {
                fit(row, column, values[column]);
            }
            return true;
        } catch (DataException e) {
            rejections.reject(row, e.inColumn(column));
            return false;
        }
    }

    public void checkWidth(Row row) {
        if (row.width() != columns.size()) {
            throw new DataException(
                    "wrong number of columns",
                    "the row has " + row.width() + ", but the writer's column lists " + columns.size());
        }
    }

    public void fit(Row row, int column, TypedValue value) {
        HiveType type = columns.get(column);
        current = column;
        if (row.isNull(column)) {
            if (!type.nullable()) {
                throw new DataException("null not allowed", "the schema has " + type.name() + " as required");
            }
            value.setNull();
            return;
        }
        switch (type.category()) {
            case BOOLEAN -> value.setNumber(Kind.BOOLEAN, row.asBoolean(column) ? 1 : 0);
            case BYTE, SHORT, INT, LONG -> fitWhole(type, row.asLong(column), value);
            case FLOAT, DOUBLE -> fitReal(type, row.asDouble(column), value);
            case DECIMAL -> {
                if (!fitShortDecimal(type, row.literal(column, Kind.DECIMAL), value)) {
                    fitDecimal(type, row.kind(column), row.asDecimal(column), value);
                }
            }
            case BINARY -> value.copyBytes(Kind.BYTES, row.bytes(column));
            case DATE -> fitDate(type, row.epochDay(column), value);
            case TIMESTAMP -> fitTime(type, row.localSecond(column), row.nano(column), value);
            case TIMESTAMP_INSTANT -> fitTime(type, row.epochSecond(column), row.nano(column), value);
            case LIST, MAP, STRUCT -> json.parse(type, row.text(column), value);
            default -> {
                value.copyBytes(Kind.TEXT, row.text(column));
                checkLength(type, value);
            }
        }
    }

    void fitWhole(HiveType type, long number, TypedValue value) {
        long sign = number >> (type.bits() - 1);
        if (sign != 0 && sign != -1) {
            throw outOfRange(type, number);
        }
        value.setNumber(Kind.LONG, number);
    }

    void fitReal(HiveType type, double number, TypedValue value) {
        double kept = type.category() == Category.FLOAT ? (float) number : number;
        if (Double.isInfinite(kept) && Double.isFinite(number)) {
            throw outOfRange(type, number);
        }
        if (kept == 0 && number != 0) {
            roundings.get(current).round(number + " would become 0 as a " + type.word());
        }
        value.setReal(type.kind(), kept);
    }

    void fitDecimal(HiveType type, Kind source, BigDecimal number, TypedValue value) {
        // Both ends are settled first, since rescaling 1e999999999 would take for ever.
        long wholeDigits = number.signum() == 0 ? 0 : (long) number.precision() - number.scale();
        if (wholeDigits > type.size() - type.scale()) {
            throw outOfRange(type, number);
        }
        BigDecimal kept =
                (wholeDigits < -type.scale() ? BigDecimal.ZERO : number).setScale(type.scale(), RoundingMode.HALF_UP);
        if (kept.precision() > type.size()) {
            throw outOfRange(type, number);
        }
        if (Rounding.changes(source, number, kept)) {
            roundings.get(current).round(number + " does not fit " + type.word());
        }
        value.setDecimal(kept.unscaledValue(), type.scale());
    }

    void fitDate(HiveType type, long day, TypedValue value) {
        if (day != (int) day) {
            throw outOfRange(type, LocalDate.ofEpochDay(day));
        }
        value.setNumber(Kind.DATE, day);
    }

    void checkLength(HiveType type, TypedValue value) {
        if (type.size() > 0 && value.length > type.size()) {
            String text = new String(value.bytes, value.offset, value.length, UTF_8);
            if (text.codePointCount(0, text.length()) > type.size()) {
                throw new DataException("too long", type.name() + " is a " + type.word() + "; widen it, or use string");
            }
        }
    }

    static DataException outOfRange(HiveType type, Object value) {
        return new DataException(
                "out of range", value + " does not fit " + type.name() + ", which is of the type " + type.word());
    }

    void fitTime(HiveType type, long second, int nano, TypedValue value) {
        int lost = (int) (nano % POWERS_OF_TEN[HiveType.NANO_DIGITS - type.scale()]);
        value.setTime(type.kind(), second, nano - lost);
        if (Math.abs(second) > LAST_SECOND) {
            throw outOfRange(type, String.valueOf(value.text()));
        }
        timestampCheck.accept(type, value);
        if (lost != 0) {
            roundings.get(current).round(type.name() + " keeps " + type.scale() + " digits of a second");
        }
    }

    /** Takes plain digits that need no rounding and fit a long, which nearly all do, without making an object. */
    private static boolean fitShortDecimal(HiveType type, Slice text, TypedValue value) {
        byte[] bytes = text.array();
        int end = text.offset() + text.length();
        boolean negative = bytes[text.offset()] == '-';
        long unscaled = 0;
        int digits = 0;
        int point = end - 1;
        for (int at = text.offset() + (negative ? 1 : 0); at < end; at++) {
            int digit = bytes[at] - '0';
            if (digit >= 0 && digit <= 9) {
                unscaled = unscaled * 10 + digit;
                digits++;
            } else if (bytes[at] == '.') {
                point = at;
            } else {
                return false;
            }
        }
        int padding = type.scale() - (end - 1 - point);
        if (padding < 0 || digits + padding > Math.min(type.size(), TypedValue.LONG_DIGITS)) {
            return false;
        }
        value.setDecimal((negative ? -unscaled : unscaled) * POWERS_OF_TEN[padding], type.scale());
        return true;
    }
}
