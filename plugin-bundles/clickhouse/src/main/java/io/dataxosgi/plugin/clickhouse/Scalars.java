package io.dataxosgi.plugin.clickhouse;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.bytes.Utf8;
import io.dataxosgi.kit.bytes.WriteBuffer;
import io.dataxosgi.kit.jdbc.sql.ValueText;
import io.dataxosgi.kit.jdbc.types.TypedValues;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.RowSender;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The types whose values have no parts. */
final class Scalars {
    private static final int NANO_DIGITS = 9;

    private Scalars() {}

    /** A type of so many bytes, which are all zero for its zero. */
    interface Fixed extends BinaryType {
        int size();

        @Override
        default void writeNull(WriteBuffer out) {
            BinaryType.writeInteger(0, size(), out);
        }
    }

    /** An integer, or a decimal of so many digits, which is stored as an integer. */
    record Exact(int size, boolean signed, int digits, int scale, Conversions conversions) implements Fixed {
        @Override
        public Kind kind() {
            return digits == 0 && size <= Long.BYTES ? Kind.LONG : Kind.DECIMAL;
        }

        @Override
        public Object read(RowBinaryInput in) throws IOException {
            if (size > Long.BYTES || (size == Long.BYTES && !signed)) {
                BigInteger value = in.wide(size, signed);
                return kind() == Kind.LONG ? value : new BigDecimal(value, scale);
            }
            long value = in.signed(size) & (signed ? -1 : (1L << (Byte.SIZE * size)) - 1);
            return digits == 0 ? (Object) value : BigDecimal.valueOf(value, scale);
        }

        @Override
        public void write(Object value, WriteBuffer out) {
            int bits = Byte.SIZE * size - (signed ? 1 : 0);
            if (value instanceof Long number && digits == 0) {
                if ((number < 0 && !signed)
                        || Long.SIZE - Long.numberOfLeadingZeros(number < 0 ? ~number : number) > bits) {
                    throw outOfRange();
                }
                BinaryType.writeInteger(number, size, out);
                return;
            }
            BigDecimal number =
                    value instanceof BigDecimal decimal ? decimal : parsed(value, "number", BigDecimal::new);
            // The first test keeps a huge exponent from being spelled out.
            if (Math.abs(number.scale()) > 1000
                    || (digits == 0 && number.stripTrailingZeros().scale() > 0)) {
                throw outOfRange();
            }
            BigDecimal rounded = number.setScale(scale, RoundingMode.HALF_UP);
            BigInteger unscaled = rounded.unscaledValue();
            if (unscaled.bitLength() > bits
                    || (unscaled.signum() < 0 && !signed)
                    || (digits > 0 && rounded.precision() > digits)) {
                throw outOfRange();
            }
            if (rounded.compareTo(number) != 0) {
                conversions.rounding().accept(number + " has more than " + scale + " digits after the point");
            }
            for (int done = 0; done < size; done += Long.BYTES) {
                BinaryType.writeInteger(
                        unscaled.shiftRight(Byte.SIZE * done).longValue(), Math.min(Long.BYTES, size - done), out);
            }
        }

        private DataException outOfRange() {
            return TypedValues.misfit(
                    digits > 0
                            ? "it takes " + (digits - scale) + " digits before the point"
                            : "it is " + (signed ? "an Int" : "a UInt") + Byte.SIZE * size);
        }
    }

    record Floating(int size) implements Fixed {
        @Override
        public Kind kind() {
            return size == Float.BYTES ? Kind.FLOAT : Kind.DOUBLE;
        }

        @Override
        public Object read(RowBinaryInput in) throws IOException {
            long bits = in.signed(size);
            return size == Float.BYTES
                    ? (Object) Float.intBitsToFloat((int) bits)
                    : (Object) Double.longBitsToDouble(bits);
        }

        @Override
        public void write(Object value, WriteBuffer out) {
            double number =
                    value instanceof Number given ? given.doubleValue() : parsed(value, "number", Double::valueOf);
            if (size == Float.BYTES && Double.isFinite(number) && Float.isInfinite((float) number)) {
                throw TypedValues.misfit("it is too large for a Float32");
            }
            long bits =
                    size == Float.BYTES ? Float.floatToRawIntBits((float) number) : Double.doubleToRawLongBits(number);
            BinaryType.writeInteger(bits, size, out);
        }
    }

    record Bool() implements Fixed {
        @Override
        public int size() {
            return 1;
        }

        @Override
        public Kind kind() {
            return Kind.BOOLEAN;
        }

        @Override
        public Object read(RowBinaryInput in) throws IOException {
            return in.signed(1) != 0;
        }

        @Override
        public void write(Object value, WriteBuffer out) {
            out.write(
                    switch (value.toString()) {
                        case "true", "1" -> 1;
                        case "false", "0" -> 0;
                        default -> throw new DataException("not a boolean", "");
                    });
        }
    }

    /** Days since 1970: a Date, or in four bytes a Date32. */
    record Day(int size) implements Fixed {
        @Override
        public Kind kind() {
            return Kind.DATE;
        }

        @Override
        public Object read(RowBinaryInput in) throws IOException {
            return LocalDate.ofEpochDay(in.signed(size) & (size == Short.BYTES ? 0xffff : -1));
        }

        @Override
        public void write(Object value, WriteBuffer out) {
            LocalDate day = value instanceof LocalDate given ? given : parsed(value, "date", LocalDate::parse);
            LocalDate first = size == Short.BYTES ? LocalDate.EPOCH : LocalDate.of(1900, 1, 1);
            LocalDate last = size == Short.BYTES ? LocalDate.ofEpochDay(0xffff) : LocalDate.of(2299, 12, 31);
            BinaryType.writeInteger(TypedValues.within(day, first, last).toEpochDay(), size, out);
        }
    }

    /** Ticks since 1970: a DateTime, or in eight bytes a DateTime64. The column's own zone only changes how it is shown. */
    record Moment(int size, int scale, Conversions conversions) implements Fixed {
        @Override
        public Kind kind() {
            return Kind.INSTANT;
        }

        @Override
        public Object read(RowBinaryInput in) throws IOException {
            long ticks = in.signed(size) & (size == Integer.BYTES ? 0xffff_ffffL : -1);
            return Instant.ofEpochSecond(
                    Math.floorDiv(ticks, power(scale)),
                    Math.floorMod(ticks, power(scale)) * power(NANO_DIGITS - scale));
        }

        @Override
        public void write(Object value, WriteBuffer out) {
            Instant instant = value instanceof Instant given
                    ? given
                    : parsed(value, "time", text -> ValueText.instant(text, conversions.instants()));
            long first = size == Integer.BYTES ? 0 : -2_208_988_800L;
            long last =
                    size == Integer.BYTES ? 0xffff_ffffL : Math.min(10_413_791_999L, Long.MAX_VALUE / power(scale) - 1);
            if (instant.getEpochSecond() < first || instant.getEpochSecond() > last) {
                throw TypedValues.misfit(
                        "it takes " + Instant.ofEpochSecond(first) + " to " + Instant.ofEpochSecond(last));
            }
            long tick = power(NANO_DIGITS - scale);
            if (instant.getNano() % tick != 0) {
                conversions.rounding().accept(instant + " has more than " + scale + " digits of a second");
            }
            BinaryType.writeInteger(instant.getEpochSecond() * power(scale) + instant.getNano() / tick, size, out);
        }

        private static long power(int digits) {
            return (long) Math.pow(10, digits);
        }
    }

    /**
     * A String, or a FixedString. Both hold any bytes, so a value that is not UTF-8 is read as bytes.
     *
     * @param length 0 for a String
     */
    record Text(int length) implements BinaryType {
        @Override
        public Object read(RowBinaryInput in) throws IOException {
            byte[] bytes = in.bytes(length == 0 ? in.count() : length);
            return Utf8.isValid(bytes, 0, bytes.length) ? new String(bytes, UTF_8) : bytes;
        }

        @Override
        public void send(RowBinaryInput in, RowSender out) throws IOException {
            int count = length == 0 ? in.count() : length;
            int start = in.take(count);
            if (Utf8.isValid(in.array(), start, start + count)) {
                out.addText(in.array(), start, count);
            } else {
                out.addBytes(in.array(), start, count);
            }
        }

        @Override
        public void write(Object value, WriteBuffer out) {
            byte[] bytes =
                    value instanceof byte[] given ? given : value.toString().getBytes(UTF_8);
            write(bytes, 0, bytes.length, out);
        }

        void write(byte[] bytes, int offset, int count, WriteBuffer out) {
            if (length == 0) {
                BinaryType.writeCount(count, out);
            } else if (count > length) {
                throw TypedValues.misfit("it takes " + length + " bytes");
            }
            out.write(bytes, offset, count);
            BinaryType.writeInteger(0, length - count, out);
        }

        @Override
        public void writeNull(WriteBuffer out) {
            write("", out);
        }
    }

    record Uuid() implements Fixed {
        private static final Pattern FORM = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

        @Override
        public int size() {
            return 2 * Long.BYTES;
        }

        @Override
        public Object read(RowBinaryInput in) throws IOException {
            return new UUID(in.signed(Long.BYTES), in.signed(Long.BYTES)).toString();
        }

        @Override
        public void write(Object value, WriteBuffer out) {
            if (!FORM.matcher(value.toString()).matches()) {
                throw new DataException("not a UUID", "write it as 32 hexadecimal digits with four hyphens");
            }
            UUID uuid = UUID.fromString(value.toString());
            BinaryType.writeInteger(uuid.getMostSignificantBits(), Long.BYTES, out);
            BinaryType.writeInteger(uuid.getLeastSignificantBits(), Long.BYTES, out);
        }
    }

    /** An IPv4, which is a number, or in sixteen bytes an IPv6. */
    record Ip(int size) implements Fixed {
        private static final String OCTET = "(25[0-5]|2[0-4]\\d|1?\\d?\\d)";
        private static final Pattern V4 = Pattern.compile(OCTET + "(\\." + OCTET + "){3}");

        @Override
        public Object read(RowBinaryInput in) throws IOException {
            byte[] bytes = size == Integer.BYTES
                    ? ByteBuffer.allocate(size).putInt((int) in.signed(size)).array()
                    : in.bytes(size);
            InetAddress address = InetAddress.getByAddress(bytes);
            return (size > Integer.BYTES && address instanceof Inet4Address ? "::ffff:" : "")
                    + address.getHostAddress();
        }

        @Override
        public void write(Object value, WriteBuffer out) {
            String text = value.toString();
            boolean v4 = V4.matcher(text).matches();
            try {
                if (!v4 && (size == Integer.BYTES || !text.matches("[\\p{XDigit}.]*:[\\p{XDigit}:.]+"))) {
                    throw new UnknownHostException();
                }
                // In these forms, no text is ever looked up as a name.
                byte[] bytes =
                        InetAddress.getByName(v4 ? text : "[" + text + "]").getAddress();
                if (size == Integer.BYTES) {
                    BinaryType.writeInteger(ByteBuffer.wrap(bytes).getInt(), size, out);
                } else {
                    // Java gives an IPv4 in its own four bytes, which go behind 0xffff.
                    BinaryType.writeInteger(0, size - bytes.length - 2, out);
                    BinaryType.writeInteger(-1, Math.min(2, size - bytes.length), out);
                    out.write(bytes);
                }
            } catch (UnknownHostException e) {
                throw new DataException("not an IP address of its column's version", "");
            }
        }
    }

    record Enumeration(int size, Map<String, Long> numbers, Map<Long, String> names) implements BinaryType {
        @Override
        public Object read(RowBinaryInput in) throws IOException {
            long number = in.signed(size);
            return names.getOrDefault(number, Long.toString(number));
        }

        @Override
        public void write(Object value, WriteBuffer out) {
            String text = value.toString();
            Long number = numbers.get(text);
            if (number == null && text.matches("-?\\d{1,5}") && names.containsKey(Long.valueOf(text))) {
                number = Long.valueOf(text);
            }
            if (number == null) {
                throw TypedValues.misfit("it is not one of the enum's values");
            }
            BinaryType.writeInteger(number, size, out);
        }

        @Override
        public void writeNull(WriteBuffer out) {
            BinaryType.writeInteger(Collections.min(names.keySet()), size, out);
        }
    }

    private static <T> T parsed(Object value, String what, Function<String, T> parser) {
        try {
            return parser.apply(value.toString());
        } catch (IllegalArgumentException | DateTimeException e) {
            throw new DataException("not a " + what, "");
        }
    }
}
