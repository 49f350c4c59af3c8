package io.dataxosgi.kit.jdbc.types;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.function.BiConsumer;

/** Encodes for a column of bits. */
public final class BitEncoder implements Encoder {
    private final int width;
    private final BiConsumer<String, CellSink> digits;
    private final int sourceBits;

    /**
     * Prepares for one column.
     *
     * @param width 0 if each value has its own
     * @param digits puts a value that is given as zeros and ones, one for each bit
     */
    public BitEncoder(int width, BiConsumer<String, CellSink> digits) {
        this(width, digits, 0);
    }

    private BitEncoder(int width, BiConsumer<String, CellSink> digits, int sourceBits) {
        this.width = width;
        this.digits = digits;
        this.sourceBits = sourceBits;
    }

    /**
     * Has a column of any type take the values of a column of at least so many bits: as digits, bytes or a number.
     *
     * @param capacity judges that form
     */
    public static Encoder fromBits(int bits, Encoder ordinary, Column target, Kind kind, Capacity capacity) {
        if (ordinary instanceof BitEncoder own) {
            return new BitEncoder(own.width, own.digits, bits);
        }
        boolean text = kind == Kind.TEXT && target.type().matches(".*(char|text|clob|string).*|any|");
        return (row, column, out) -> {
            String spelt = spell(row, column, bits);
            BigInteger value = valueOf(spelt);
            if (text && capacity.loss(spelt) == null) {
                out.putText(spelt);
            } else if (kind == Kind.BYTES) {

                if (capacity instanceof FixedBytes fixed
                        && fixed.size() != (spelt.length() + Byte.SIZE - 1) / Byte.SIZE) {
                    throw TypedValues.misfit("it takes " + fixed.size() + " bytes");
                }
                putBytes(spelt, out);
            } else if ((kind == Kind.LONG || kind == Kind.DECIMAL)
                    && !target.type().matches("year|money")
                    && value.bitLength() < Long.SIZE
                    && capacity.loss(value.toString()) == null) {
                out.putNumber(kind == Kind.LONG ? (Number) value.longValue() : new BigDecimal(value));
            } else {
                throw TypedValues.misfit("it cannot take the bits " + spelt + "; convert them in the reader's column");
            }
        };
    }

    /** Puts the fewest bytes that hold so many bits, the highest first. */
    public static void putBytes(String digits, CellSink out) {
        byte[] bytes = new byte[(digits.length() + Byte.SIZE - 1) / Byte.SIZE];
        for (int bit = 0; bit < digits.length(); bit++) {
            if (digits.charAt(digits.length() - 1 - bit) == '1') {
                bytes[bytes.length - 1 - bit / Byte.SIZE] |= (byte) (1 << (bit % Byte.SIZE));
            }
        }
        out.putBytes(bytes, 0, bytes.length);
    }

    @Override
    public void encode(Row row, int column, CellSink out) {
        if (width == 0) {
            digits.accept(spell(row, column, sourceBits), out);
            return;
        }
        BigInteger value = sourceBits > 0 ? valueOf(spell(row, column, sourceBits)) : Encoders.bits(row, column, width);
        if (value.bitLength() > width) {
            throw Encoders.notBits(width);
        }
        digits.accept(spell(value, width), out);
    }

    private static String spell(Row row, int column, int bits) {
        return switch (row.kind(column)) {
            case BOOLEAN -> row.asBoolean(column) ? "1" : "0";
            case BYTES -> {
                byte[] bytes = row.asBytes(column);
                yield spell(new BigInteger(1, bytes), bits > 0 ? bits : Byte.SIZE * bytes.length);
            }
            default -> row.asString(column);
        };
    }

    private static String spell(BigInteger value, int bits) {
        String digits = value.signum() == 0 ? "" : value.toString(2);
        return "0".repeat(Math.max(0, bits - digits.length())) + digits;
    }

    private static BigInteger valueOf(String digits) {
        try {
            return new BigInteger("0" + digits, 2);
        } catch (NumberFormatException e) {
            throw new DataException("not a string of bits", Capacity.quoted(digits));
        }
    }
}
