package io.dataxosgi.plugin.mysql.binlog;

import static java.util.stream.Collectors.joining;

import io.dataxosgi.kit.bytes.WriteBuffer;
import io.dataxosgi.kit.jdbc.types.Decoder;
import io.dataxosgi.spi.row.RowSender;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads one column's values from the rows of the log, into the cells that a query of the column would give. */
final class LoggedColumn {
    private static final int TINY = 1;
    private static final int SHORT = 2;
    private static final int LONG = 3;
    private static final int FLOAT = 4;
    private static final int DOUBLE = 5;
    private static final int LONGLONG = 8;
    private static final int INT24 = 9;
    private static final int DATE = 10;
    private static final int YEAR = 13;
    private static final int VARCHAR = 15;
    private static final int BIT = 16;
    private static final int TIMESTAMP = 17;
    private static final int DATETIME = 18;
    private static final int TIME = 19;
    private static final int VECTOR = 242;
    private static final int JSON = 245;
    private static final int DECIMAL = 246;
    private static final int ENUM = 247;
    private static final int SET = 248;
    private static final int BLOB = 252;
    private static final int CHAR = 254;
    private static final int GEOMETRY = 255;

    /**
     * How the values are laid out.
     *
     * @param size of each value; or else 0, and it stands behind its length
     * @param lengthSize the bytes of that length
     * @param digits of a decimal; the most bytes of a char; the bits of a bit
     * @param scale of a decimal or a second
     */
    record Storage(int type, int size, int lengthSize, int digits, int scale) {
        /** Takes what the table's description has on the column besides its type. */
        static Storage of(int type, Bytes details) throws SQLException {
            return switch (type) {
                case TINY, YEAR -> fixed(type, 1);
                case SHORT -> fixed(type, 2);
                case INT24, DATE -> fixed(type, 3);
                case LONG -> fixed(type, 4);
                case LONGLONG -> fixed(type, 8);
                case FLOAT, DOUBLE -> fixed(type, details.next());
                case TIME, TIMESTAMP, DATETIME -> {
                    int scale = details.next();
                    yield new Storage(
                            type, (type == TIME ? 3 : type == TIMESTAMP ? 4 : 5) + (scale + 1) / 2, 0, 0, scale);
                }
                case DECIMAL -> {
                    int digits = details.next();
                    int scale = details.next();
                    yield new Storage(type, PackedValues.decimalSize(digits, scale), 0, digits, scale);
                }
                case BIT -> {
                    int bits = details.next() + 8 * details.next();
                    yield new Storage(type, (bits + 7) / 8, 0, bits, 0);
                }
                case VARCHAR -> new Storage(type, 0, details.number(2) > 255 ? 2 : 1, 0, 0);
                case BLOB, JSON, GEOMETRY, VECTOR -> new Storage(type, 0, details.next(), 0, 0);
                case CHAR -> ofChar(details.next(), details.next());
                default -> throw new SQLException("the log has a column of the unknown type " + type);
            };
        }

        private static Storage fixed(int type, int size) {
            return new Storage(type, size, 0, 0, 0);
        }

        /** The first byte is the real type, but for two bits that belong to the length. */
        private static Storage ofChar(int first, int second) {
            int most = second | ((first & 0x30) ^ 0x30) << 4;
            int type = first | 0x30;
            return type == CHAR ? new Storage(CHAR, 0, most > 255 ? 2 : 1, most, 0) : fixed(type, second);
        }

        boolean isEnum() {
            return type == ENUM;
        }

        boolean isSet() {
            return type == SET;
        }
    }

    private final Storage storage;
    private final String base;
    private final boolean unsigned;
    private final boolean binary;
    private final Transcoder transcoder;
    private final Decoder decoder;
    private final List<String> members = new ArrayList<>();
    private final WriteBuffer text = new WriteBuffer();

    /** Takes the log's list of members, at the start of this column's, if it is an enum or a set. */
    LoggedColumn(Storage storage, DeclaredType type, @Nullable Bytes listed, Origin origin) throws SQLException {
        this.storage = storage;
        this.base = type.base();
        this.unsigned = type.isUnsigned();
        this.binary = type.charset().equals("binary");
        this.transcoder = origin.transcoderOf(type.charset());
        this.decoder = origin.decoderOf(
                switch (storage.type) {
                    case DATE -> "date";
                    case DATETIME -> "datetime";
                    case TIMESTAMP -> "timestamp";
                    case TIME -> "time";
                    default -> "decimal";
                });
        for (long count = listed == null ? 0 : listed.packed(); listed != null && count > 0; count--) {
            members.add(transcoder.text(listed.part(listed.packed()).rest()));
        }
    }

    int sizeAt(byte[] row, int at) {
        return storage.size + storage.lengthSize + (int) Bytes.little(row, at, storage.lengthSize);
    }

    void add(byte[] row, int at, RowSender out) throws SQLException {
        int size = storage.size;
        switch (storage.type) {
            case TINY, SHORT, INT24, LONG, LONGLONG -> addWhole(Bytes.little(row, at, size), out);
            case FLOAT -> out.addFloat(Float.intBitsToFloat((int) Bytes.little(row, at, size)));
            case DOUBLE -> out.addDouble(Double.longBitsToDouble(Bytes.little(row, at, size)));
            case YEAR -> out.addLong(row[at] == 0 ? 0 : 1900 + (row[at] & 0xff));
            case BIT -> {
                if (storage.digits == 1) {
                    out.addBoolean(row[at] != 0);
                } else {
                    out.addBytes(row, at, size);
                }
            }
            case ENUM -> {
                int member = (int) Bytes.little(row, at, size);
                out.add(member == 0 ? "" : members.get(member - 1));
            }
            case SET -> {
                long chosen = Bytes.little(row, at, size);
                out.add(IntStream.range(0, members.size())
                        .filter(member -> (chosen >> member & 1) != 0)
                        .mapToObj(members::get)
                        .collect(joining(",")));
            }
            case TIMESTAMP -> addInstant(Bytes.big(row, at, 4), PackedValues.micros(row, at + 4, storage.scale), out);
            case DECIMAL, DATE, TIME, DATETIME -> addSpelled(row, at, out);
            default -> addVariable(row, at + storage.lengthSize, sizeAt(row, at) - storage.lengthSize, out);
        }
    }

    private void addWhole(long bits, RowSender out) {
        int unused = Long.SIZE - Byte.SIZE * storage.size;
        if (unsigned && bits < 0) {
            out.add(new BigInteger(Long.toUnsignedString(bits)));
        } else {
            out.addLong(unsigned ? bits : bits << unused >> unused);
        }
    }

    private void addInstant(long second, int micros, RowSender out) {
        if (second == 0 && micros == 0) {
            text.truncate(0);
            PackedValues.spellDateTime(0, 0, storage.scale, text);
            decoder.decode(text.array(), 0, text.length(), out);
        } else {
            out.addInstant(second, 1000 * micros);
        }
    }

    /** A date may be zero and a time negative, which the decoder of the server's text knows what to do with. */
    private void addSpelled(byte[] row, int at, RowSender out) {
        text.truncate(0);
        switch (storage.type) {
            case DECIMAL -> PackedValues.spellDecimal(row, at, storage.digits, storage.scale, text);
            case DATE -> {
                long day = Bytes.little(row, at, 3);
                PackedValues.spellDate(day >> 9, day >> 5 & 15, day & 31, text);
            }
            case TIME -> PackedValues.spellTime(PackedValues.time(row, at, storage.scale), storage.scale, text);
            default ->
                PackedValues.spellDateTime(
                        Bytes.big(row, at, 5) - (1L << 39),
                        PackedValues.micros(row, at + 5, storage.scale),
                        storage.scale,
                        text);
        }
        decoder.decode(text.array(), 0, text.length(), out);
    }

    private void addVariable(byte[] row, int at, int length, RowSender out) throws SQLException {
        if (storage.type == JSON) {
            text.truncate(0);
            new BinaryJson(row, text).spell(at, length);
            out.addText(text.array(), 0, text.length());
        } else if (!binary) {
            transcoder.add(row, at, length, out);
        } else if (storage.type != CHAR) {
            out.addBytes(row, at, length);
        } else {
            // The log leaves out the zeros at the end.
            byte[] whole = new byte[storage.digits];
            System.arraycopy(row, at, whole, 0, length);
            out.add(
                    switch (base) {
                        case "uuid" -> new UUID(Bytes.big(whole, 0, 8), Bytes.big(whole, 8, 8)).toString();
                        case "inet4", "inet6" -> PackedValues.address(whole);
                        default -> whole;
                    });
        }
    }
}
