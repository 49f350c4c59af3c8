package io.dataxosgi.format.parquet;

import io.dataxosgi.kit.bytes.ByteWords;
import io.dataxosgi.kit.format.columnar.HiveType;
import io.dataxosgi.kit.format.columnar.HiveType.Category;
import io.dataxosgi.kit.format.columnar.TypedValue;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Schema;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.EnumLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntervalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/** What the stored numbers and bytes of one primitive Parquet column mean. */
final class ParquetLeaf {
    static final int JULIAN_EPOCH_DAY = 2_440_588;
    static final int SECONDS_PER_DAY = 86_400;
    static final int NANOS_PER_SECOND = 1_000_000_000;

    private static final long MICROS_PER_SECOND = 1_000_000;

    private final ParquetTimes times;
    private final PrimitiveType type;
    private final PrimitiveTypeName physical;
    private final @Nullable LogicalTypeAnnotation logical;
    private final Kind kind;
    private final int scale;
    private final long unitsPerSecond;
    private final boolean unsigned;

    ParquetLeaf(PrimitiveType type, ParquetTimes times) {
        this.times = times;
        this.type = type;
        this.physical = type.getPrimitiveTypeName();
        this.logical = type.getLogicalTypeAnnotation();
        this.unsigned = logical instanceof IntLogicalTypeAnnotation whole && !whole.isSigned();
        if (logical instanceof DecimalLogicalTypeAnnotation decimal) {
            kind = Kind.DECIMAL;
            scale = decimal.getScale();
        } else if (logical instanceof TimestampLogicalTypeAnnotation stamp) {
            kind = stamp.isAdjustedToUTC() ? Kind.INSTANT : Kind.DATE_TIME;
            scale = digits(stamp.getUnit());
        } else if (logical instanceof TimeLogicalTypeAnnotation time) {
            kind = Kind.TIME;
            scale = digits(time.getUnit());
        } else if (physical == PrimitiveTypeName.INT96) {
            kind = times.wallClock() ? Kind.DATE_TIME : Kind.INSTANT;
            scale = HiveType.NANO_DIGITS;
        } else {
            kind = plainKind();
            scale = 0;
        }
        unitsPerSecond = kind == Kind.DECIMAL ? 1 : Math.round(Math.pow(10, scale));
    }

    long unitsPerSecond() {
        return unitsPerSecond;
    }

    Schema.Column described() {
        String name = type.getName();
        return switch (kind) {
            case DECIMAL -> new Schema.Column(name, kind, precision(), scale, true, "");
            case LONG ->
                unsigned && bits() == Long.SIZE
                        ? new Schema.Column(name, Kind.DECIMAL, 20, 0, true, "")
                        : new Schema.Column(name, kind, unsigned ? 2 * bits() : bits(), -1, true, "");
            case TIME, DATE_TIME, INSTANT ->
                new Schema.Column(
                        name,
                        kind,
                        0,
                        physical == PrimitiveTypeName.INT96 ? -1 : scale,
                        true,
                        kind == Kind.DATE_TIME ? "datetime" : "");
            default ->
                new Schema.Column(name, kind, 0, -1, true, logical instanceof UUIDLogicalTypeAnnotation ? "uuid" : "");
        };
    }

    /** The type to which cells are fitted for writing; throws {@link IllegalArgumentException} if there is none. */
    HiveType hiveType() {
        boolean odd = unsigned || (physical == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY && kind != Kind.DECIMAL);
        if (odd || kind == Kind.TIME || type.isRepetition(Repetition.REPEATED)) {
            throw new IllegalArgumentException("\"" + type + "\" cannot be written");
        }
        Category category = kind == Kind.LONG
                ? List.of(Category.BYTE, Category.SHORT, Category.INT, Category.LONG)
                        .get(Integer.numberOfTrailingZeros(bits() / Byte.SIZE))
                : Category.holding(kind);
        return new HiveType(type.getName(), category, precision(), scale, !type.isRepetition(Repetition.REQUIRED));
    }

    /** Takes the current value of a column, which is not null. */
    void read(ColumnReader column, TypedValue value) {
        switch (physical) {
            case BOOLEAN -> value.setNumber(kind, column.getBoolean() ? 1 : 0);
            case INT32 -> fromInt(column.getInteger(), value);
            case INT64 -> fromLong(column.getLong(), value);
            case FLOAT -> value.setReal(kind, column.getFloat());
            case DOUBLE -> value.setReal(kind, column.getDouble());
            case INT96, BINARY, FIXED_LEN_BYTE_ARRAY -> fromBinary(column.getBinary(), value);
        }
    }

    /** Takes a value in the plain encoding, without its length. It is no boolean. */
    void read(byte[] plain, int from, int end, TypedValue value) {
        switch (physical) {
            case INT32 -> fromInt((int) ByteWords.upTo(plain, from, end), value);
            case INT64 -> fromLong(ByteWords.at(plain, from), value);
            case FLOAT -> value.setReal(kind, Float.intBitsToFloat((int) ByteWords.upTo(plain, from, end)));
            case DOUBLE -> value.setReal(kind, Double.longBitsToDouble(ByteWords.at(plain, from)));
            default -> fromBytes(plain, from, end - from, value);
        }
    }

    /** Takes a value of a record that Parquet has assembled. */
    void read(Group group, int field, int index, TypedValue value) {
        switch (physical) {
            case BOOLEAN -> value.setNumber(kind, group.getBoolean(field, index) ? 1 : 0);
            case INT32 -> fromInt(group.getInteger(field, index), value);
            case INT64 -> fromLong(group.getLong(field, index), value);
            case FLOAT -> value.setReal(kind, group.getFloat(field, index));
            case DOUBLE -> value.setReal(kind, group.getDouble(field, index));
            case INT96 -> fromBinary(group.getInt96(field, index), value);
            case BINARY, FIXED_LEN_BYTE_ARRAY -> fromBinary(group.getBinary(field, index), value);
        }
    }

    private void fromInt(int stored, TypedValue value) {
        fromLong(unsigned ? Integer.toUnsignedLong(stored) : stored, value);
    }

    private void fromLong(long stored, TypedValue value) {
        // DuckDB's infinite dates are the largest numbers. They go on as text, as PostgreSQL's do.
        long infinite = kind == Kind.DATE ? Integer.MAX_VALUE : Long.MAX_VALUE;
        if ((stored == infinite || stored == -infinite)
                && (kind == Kind.DATE || logical instanceof TimestampLogicalTypeAnnotation)) {
            value.setText(stored < 0 ? "-infinity" : "infinity");
            return;
        }
        switch (kind) {
            case DECIMAL -> value.setDecimal(stored, scale);
            case TIME -> value.setNumber(kind, stored * (NANOS_PER_SECOND / unitsPerSecond));
            case DATE -> {
                value.setNumber(kind, stored);
                times.annotated().correct(value, times.zone());
            }
            case DATE_TIME, INSTANT -> {
                value.setTime(kind, Math.floorDiv(stored, unitsPerSecond), (int)
                        (Math.floorMod(stored, unitsPerSecond) * (NANOS_PER_SECOND / unitsPerSecond)));
                times.annotated().correct(value, times.zone());
            }
            default -> {
                if (unsigned && stored < 0) {
                    value.setDecimal(new BigInteger(Long.toUnsignedString(stored)), 0);
                } else {
                    value.setNumber(kind, stored);
                }
            }
        }
    }

    private void fromBinary(Binary stored, TypedValue value) {
        fromBytes(stored.getBytesUnsafe(), 0, stored.length(), value);
    }

    private void fromBytes(byte[] bytes, int at, int length, TypedValue value) {
        if (physical == PrimitiveTypeName.INT96) {
            long day = (int) ByteWords.upTo(bytes, at + Long.BYTES, at + length) - (long) JULIAN_EPOCH_DAY;
            fromInt96(day, ByteWords.at(bytes, at), value);
        } else if (kind == Kind.DECIMAL) {
            value.setTwosComplement(bytes, at, length, scale);
        } else if (logical instanceof UUIDLogicalTypeAnnotation) {
            value.setUuid(bytes, at);

        } else if (logical instanceof IntervalLogicalTypeAnnotation) {
            value.setText(
                    "P" + (int) ByteWords.upTo(bytes, at, at + 4) + "M" + (int) ByteWords.upTo(bytes, at + 4, at + 8)
                            + "DT" + BigDecimal.valueOf(ByteWords.upTo(bytes, at + 8, at + 12), 3) + "S");
        } else if (kind == Kind.FLOAT) {
            value.setReal(kind, half((short) ByteWords.upTo(bytes, at, at + length)));
        } else {
            value.setBytes(kind, bytes, at, length);
        }
    }

    private void fromInt96(long day, long nanos, TypedValue value) {
        long second = day * SECONDS_PER_DAY + Math.floorDiv(nanos, NANOS_PER_SECOND);
        int nano = Math.floorMod(nanos, NANOS_PER_SECOND);
        if (second < Long.MIN_VALUE / MICROS_PER_SECOND
                && day + JULIAN_EPOCH_DAY >= Long.MIN_VALUE / MICROS_PER_SECOND / SECONDS_PER_DAY) {
            // Spark counts microseconds from the Julian epoch in a long, which wraps after the year 287564. This wraps
            // back.
            long micros = second * MICROS_PER_SECOND + nano / 1000;
            second = Math.floorDiv(micros, MICROS_PER_SECOND);
            nano = (int) Math.floorMod(micros, MICROS_PER_SECOND) * 1000;
        }
        value.setTime(kind, second, nano);
        times.int96().correct(value, times.zone());
    }

    private static float half(short bits) {
        int exponent = bits >> 10 & 0x1f;
        int fraction = bits & 0x3ff;
        float size;
        if (exponent == 0x1f) {
            size = fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
        } else {
            size = exponent == 0
                    ? Math.scalb((float) fraction, -24)
                    : Math.scalb((float) (0x400 | fraction), exponent - 25);
        }
        return bits < 0 ? -size : size;
    }

    private Kind plainKind() {
        if (logical instanceof StringLogicalTypeAnnotation
                || logical instanceof EnumLogicalTypeAnnotation
                || logical instanceof JsonLogicalTypeAnnotation
                || logical instanceof IntervalLogicalTypeAnnotation
                || logical instanceof UUIDLogicalTypeAnnotation) {
            return Kind.TEXT;
        }
        return switch (physical) {
            case BOOLEAN -> Kind.BOOLEAN;
            case INT32, INT64 -> logical instanceof DateLogicalTypeAnnotation ? Kind.DATE : Kind.LONG;
            case FLOAT -> Kind.FLOAT;
            case DOUBLE -> Kind.DOUBLE;
            default -> logical instanceof Float16LogicalTypeAnnotation ? Kind.FLOAT : Kind.BYTES;
        };
    }

    private int precision() {
        return logical instanceof DecimalLogicalTypeAnnotation decimal ? decimal.getPrecision() : 0;
    }

    private int bits() {
        if (logical instanceof IntLogicalTypeAnnotation whole) {
            return whole.getBitWidth();
        }
        return physical == PrimitiveTypeName.INT32 ? Integer.SIZE : Long.SIZE;
    }

    private static int digits(LogicalTypeAnnotation.TimeUnit unit) {
        return switch (unit) {
            case MILLIS -> 3;
            case MICROS -> 6;
            case NANOS -> 9;
        };
    }
}
