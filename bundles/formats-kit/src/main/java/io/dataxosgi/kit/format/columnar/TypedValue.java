package io.dataxosgi.kit.format.columnar;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.bytes.Utf8;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.RowSender;
import io.dataxosgi.spi.row.Slice;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One cell between a file and a row. It is reused, so that no object is made for a cell. */
public final class TypedValue {
    /** The digits that a long always holds. */
    public static final int LONG_DIGITS = 18;

    public Kind kind = Kind.NULL;

    /** A boolean, a whole number, a decimal without its point, a day, a nanosecond of the day, or a second. */
    public long number;

    public int nano;
    public int scale;
    public double real;

    /** In place of {@link #number}, for a decimal that is too large for it. */
    public @Nullable BigInteger big;

    public byte[] bytes = {};
    public int offset;
    public int length;

    /** Of an array or a struct to write; of a map, its keys and values in turn. */
    public List<TypedValue> children = List.of();

    /** Why the value that was read makes its row dirty. */
    public @Nullable DataException fault;

    private byte[] own = new byte[64];

    public void setNull() {
        kind = Kind.NULL;
        fault = null;
    }

    public void setNumber(Kind newKind, long value) {
        kind = newKind;
        number = value;
    }

    public void setReal(Kind newKind, double value) {
        kind = newKind;
        real = value;
    }

    public void setTime(Kind newKind, long second, int nanoOfSecond) {
        kind = newKind;
        number = second;
        nano = nanoOfSecond;
    }

    public void setDecimal(long unscaled, int newScale) {
        kind = Kind.DECIMAL;
        number = unscaled;
        scale = newScale;
        big = null;
    }

    public void setDecimal(BigInteger unscaled, int newScale) {
        setDecimal(unscaled.longValue(), newScale);
        big = unscaled.bitLength() < Long.SIZE ? null : unscaled;
    }

    /** Takes a decimal's digits as a signed number in big-endian bytes. */
    public void setTwosComplement(byte[] digits, int from, int count, int newScale) {
        long unscaled = count > 0 && digits[from] < 0 ? -1 : 0;
        for (int at = from; at < from + count; at++) {
            if (unscaled << Byte.SIZE >> Byte.SIZE != unscaled) {
                setDecimal(new BigInteger(digits, from, count), newScale);
                return;
            }
            unscaled = unscaled << Byte.SIZE | (digits[at] & 0xff);
        }
        setDecimal(unscaled, newScale);
    }

    /** Takes the sixteen bytes of a UUID, as its text. */
    public void setUuid(byte[] array, int from) {
        ByteBuffer halves = ByteBuffer.wrap(array, from, 2 * Long.BYTES);
        setText(new UUID(halves.getLong(), halves.getLong()).toString());
    }

    /** Borrows the bytes. */
    public void setBytes(Kind newKind, byte[] array, int from, int count) {
        kind = newKind;
        bytes = array;
        offset = from;
        length = count;
    }

    public void setText(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        setBytes(Kind.TEXT, utf8, 0, utf8.length);
    }

    public void copyBytes(Kind newKind, Slice slice) {
        if (own.length < slice.length()) {
            own = new byte[Math.max(slice.length(), 2 * own.length)];
        }
        System.arraycopy(slice.array(), slice.offset(), own, 0, slice.length());
        setBytes(newKind, own, 0, slice.length());
    }

    /** Takes another's flat value, and borrows its bytes. */
    public void borrow(TypedValue other) {
        setBytes(other.kind, other.bytes, other.offset, other.length);
        number = other.number;
        nano = other.nano;
        scale = other.scale;
        real = other.real;
        big = other.big;
        fault = other.fault;
    }

    public BigDecimal decimal() {
        return big == null ? BigDecimal.valueOf(number, scale) : new BigDecimal(big, scale);
    }

    /** Adds the value as the kind that it is. Text must have passed {@link #checkText}. */
    public void addTo(RowSender out) {
        switch (kind) {
            case NULL -> out.addNull();
            case BOOLEAN -> out.addBoolean(number != 0);
            case LONG -> out.addLong(number);
            case FLOAT -> out.addFloat((float) real);
            case DOUBLE -> out.addDouble(real);
            case DECIMAL -> {
                spell();
                out.addLiteral(Kind.DECIMAL, bytes, offset, length);
            }
            case TEXT -> out.addText(bytes, offset, length);
            case BYTES -> out.addBytes(bytes, offset, length);
            case DATE -> out.addDate(number);
            case TIME -> out.addTime(number);
            case DATE_TIME -> out.addDateTime(number, nano);
            case INSTANT -> out.addInstant(number, nano);
        }
    }

    /**
     * Puts the value's text into {@link #bytes}, and leaves its kind. An instant is given in the zone, with its offset
     * if there is none or its clocks show that time twice.
     */
    void spell(Optional<ZoneId> zone) {
        if (kind != Kind.INSTANT) {
            spell();
            return;
        }
        ZonedDateTime time = Instant.ofEpochSecond(number, nano).atZone(zone.orElse(ZoneOffset.UTC));
        boolean plain = zone.isPresent()
                && time.getZone()
                                .getRules()
                                .getValidOffsets(time.toLocalDateTime())
                                .size()
                        == 1;
        borrow(clock(time.toLocalDateTime())
                + (plain ? "" : time.getOffset().getId().replace("Z", "+00:00")));
    }

    /** The same, with an instant in ISO notation. */
    public void spell() {
        switch (kind) {
            case NULL, TEXT, BYTES -> {}
            case BOOLEAN -> borrow(String.valueOf(number != 0));
            case LONG -> spellDigits(0);
            case FLOAT -> borrow(plain(Float.toString((float) real)));
            case DOUBLE -> borrow(plain(Double.toString(real)));
            case DECIMAL -> {
                if (big == null && scale >= 0 && scale < own.length - 3) {
                    spellDigits(scale);
                } else {
                    borrow(decimal().toPlainString());
                }
            }
            case DATE -> borrow(LocalDate.ofEpochDay(number).toString());
            case TIME -> borrow(DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(number)));
            case DATE_TIME -> borrow(clock(LocalDateTime.ofEpochSecond(number, nano, ZoneOffset.UTC)));
            case INSTANT -> borrow(Instant.ofEpochSecond(number, nano).toString());
        }
    }

    /** Null for a null. */
    public @Nullable String text() {
        if (kind == Kind.NULL) {
            return null;
        }
        try {
            spell();
            return new String(bytes, offset, length, UTF_8);
        } catch (DateTimeException e) {
            return String.valueOf(number);
        }
    }

    void checkFault() {
        if (fault != null) {
            throw fault;
        }
    }

    /** A file may hold any bytes where it declares text. */
    void checkText() {
        if (!Utf8.isValid(bytes, offset, offset + length)) {
            throw new DataException(
                    DataException.INVALID_BYTES,
                    "the value is not UTF-8; a binary column is read by giving it no type");
        }
    }

    private void spellDigits(int fraction) {
        int at = own.length;
        // Negative, since the smallest long has no opposite.
        long rest = number < 0 ? number : -number;
        for (int digits = 0; rest != 0 || digits <= fraction; digits++) {
            if (digits == fraction && fraction > 0) {
                own[--at] = '.';
            }
            own[--at] = (byte) ('0' - rest % 10);
            rest /= 10;
        }
        if (number < 0) {
            own[--at] = '-';
        }
        setBytes(kind, own, at, own.length - at);
    }

    private void borrow(String text) {
        Kind kept = kind;
        setText(text);
        kind = kept;
    }

    private static String plain(String real) {
        return real.indexOf('E') < 0
                ? real
                : new BigDecimal(real).stripTrailingZeros().toPlainString();
    }

    private static String clock(LocalDateTime time) {
        return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' ');
    }
}
