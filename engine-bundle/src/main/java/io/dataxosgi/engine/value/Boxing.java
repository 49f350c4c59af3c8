package io.dataxosgi.engine.value;

import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.RowSender;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Moves values between cells and Java objects, unchanged. */
public final class Boxing {
    private static final int MOST_PLAIN_SCALE = 20_000;

    private Boxing() {}

    public static @Nullable Object box(Cell cell) {
        long bits = cell.bits();
        return switch (cell.kind()) {
            case NULL -> null;
            case BOOLEAN -> Boolean.valueOf(bits != 0);
            case LONG -> Long.valueOf(bits);
            case FLOAT -> Float.valueOf(cell.floatValue());
            case DOUBLE -> Double.valueOf(cell.doubleValue());
            case DECIMAL -> new BigDecimal(cell.string());
            case TEXT -> cell.string();
            case BYTES -> Arrays.copyOfRange(cell.array(), cell.offset(), cell.offset() + cell.length());
            case DATE -> LocalDate.ofEpochDay(bits);
            case TIME -> LocalTime.ofNanoOfDay(bits);
            case DATE_TIME -> LocalDateTime.ofEpochSecond(bits, cell.nano(), ZoneOffset.UTC);
            case INSTANT -> Instant.ofEpochSecond(bits, cell.nano());
        };
    }

    /** Puts one of the types that {@link RowSender#add} takes into a cell. */
    public static Cell unbox(@Nullable Object value, Cell cell) {
        if (value == null) {
            return cell.set(Kind.NULL, 0);
        }
        if (value instanceof String text) {
            return cell.set(Kind.TEXT, wellFormed(text));
        }
        if (value instanceof Number number) {
            return unboxNumber(number, cell);
        }
        if (value instanceof Boolean truth) {
            return cell.set(Kind.BOOLEAN, truth ? 1 : 0);
        }
        if (value instanceof byte[] bytes) {
            return cell.set(Kind.BYTES, bytes, 0, bytes.length);
        }
        return unboxDate(value, cell);
    }

    private static Cell unboxNumber(Number value, Cell cell) {
        if (value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return cell.set(Kind.LONG, value.longValue());
        }
        if (value instanceof Double number) {
            return cell.setDouble(number);
        }
        if (value instanceof Float number) {
            return cell.setFloat(number);
        }
        if (value instanceof BigInteger whole) {
            return whole.bitLength() < Long.SIZE
                    ? cell.set(Kind.LONG, whole.longValue())
                    : cell.set(Kind.DECIMAL, whole.toString());
        }
        if (value instanceof BigDecimal decimal) {
            if (Math.abs((long) decimal.scale()) > MOST_PLAIN_SCALE) {
                throw new DataException("number out of range", "its scale is " + decimal.scale());
            }
            return cell.set(Kind.DECIMAL, decimal.toPlainString());
        }
        throw unsupported(value);
    }

    @SuppressWarnings("JavaLocalDateTimeGetNano") // The seconds come from toEpochSecond.
    private static Cell unboxDate(Object value, Cell cell) {
        if (value instanceof LocalDateTime local) {
            return cell.set(Kind.DATE_TIME, local.toEpochSecond(ZoneOffset.UTC), local.getNano());
        }
        if (value instanceof LocalDate date) {
            return cell.set(Kind.DATE, date.toEpochDay());
        }
        if (value instanceof LocalTime time) {
            return cell.set(Kind.TIME, time.toNanoOfDay());
        }
        if (value instanceof Instant instant) {
            return cell.set(Kind.INSTANT, instant.getEpochSecond(), instant.getNano());
        }
        if (value instanceof OffsetDateTime zoned) {
            return unboxDate(zoned.toInstant(), cell);
        }
        throw unsupported(value);
    }

    /** Encoding would turn half a surrogate pair into a question mark. */
    private static String wellFormed(String text) {
        int i = 0;
        while (i < text.length()) {
            int codePoint = text.codePointAt(i);
            if (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE) {
                throw new DataException("text is not valid Unicode", "half a surrogate pair at index " + i);
            }
            i += Character.charCount(codePoint);
        }
        return text;
    }

    private static IllegalArgumentException unsupported(Object value) {
        return new IllegalArgumentException(
                "a cell cannot hold a " + value.getClass().getName());
    }
}
