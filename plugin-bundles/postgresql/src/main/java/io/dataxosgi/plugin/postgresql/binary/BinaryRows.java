package io.dataxosgi.plugin.postgresql.binary;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.dataxosgi.kit.bytes.WriteBuffer;
import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.kit.jdbc.types.CellSink;
import io.dataxosgi.kit.jdbc.write.RowEncoder;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Slice;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Rows in the binary form of COPY. It takes only values for which it knows what the server would make of their text;
 * rounding, odd spellings and refusals are left to the server.
 */
public final class BinaryRows extends WriteBuffer implements CellSink {
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();
    private static final int SAFE_LONG_DIGITS = 18;
    private static final int UUID_LENGTH = 36;

    /** A length, and the widest fixed value. */
    private static final int CELL_BYTES = 20;

    private final RowEncoder encoder;
    private final BinaryType[] types;
    private final BinaryLimits limits;
    private final String format;
    private final String formatWithinLimits;
    private final Map<Integer, byte[]> repeated = new HashMap<>();
    private int next;
    private boolean fits;

    public BinaryRows(RowEncoder encoder, List<Column> columns, List<BinaryType> types) {
        limits = new BinaryLimits(columns.subList(0, encoder.width()), types.subList(0, encoder.width()));
        formatWithinLimits = limits.format();
        this.encoder = encoder;
        this.format = BinaryType.format(types.subList(0, encoder.width()));
        this.types = types.toArray(BinaryType[]::new);
    }

    /** Appends a row; or appends none of it, and throws {@link DataException} or returns false if it needs text. */
    public boolean add(Row row) {
        if (!repeated.isEmpty()) {
            repeated.clear();
        }
        return encode(row);
    }

    /** The same for a row that may come again under its number, until another is added. */
    public boolean repeat(int number, Row row) {
        byte[] known = repeated.get(number);
        int start = length;
        if (known != null) {
            append(known, 0, known.length);
        } else if (encode(row)) {
            repeated.put(number, Arrays.copyOfRange(buffer, start, length));
        }
        return length > start;
    }

    private boolean encode(Row row) {
        int start = length;
        reserveCell(0);
        length = BigEndian.putShort(buffer, length, types.length);
        next = 0;
        fits = true;
        try {
            Slice encoded = keptAsItIs(row);
            if (encoded == null) {
                encoder.encode(row, this);
            } else {
                append(encoded.array(), encoded.offset(), encoded.length());
                next = encoder.width();
                encoder.encodeTrailer(row, this);
            }
        } catch (DataException e) {
            length = start;
            throw e;
        }
        length = fits ? length : start;
        return fits;
    }

    private @Nullable Slice keptAsItIs(Row row) {
        Slice encoded = row.encoded(formatWithinLimits);
        if (encoded != null) {
            return encoded;
        }
        encoded = row.encoded(format);
        return encoded != null && limits.surelyKeep(encoded) ? encoded : null;
    }

    @Override
    public boolean putDirectly(Row row, int column, Kind kind) {
        BinaryType type = types[next];
        try {
            return switch (type) {
                case BOOL -> kind != Kind.TEXT && putBits(row.asBoolean(column) ? 1 : 0, 1);
                case INT2, INT4, INT8 -> kind == Kind.LONG && putWhole(row.asLong(column), type.width());
                case FLOAT4 -> putBits(Float.floatToIntBits(row.asFloat(column)), Float.BYTES);
                case FLOAT8 -> putBits(Double.doubleToLongBits(row.asDouble(column)), Double.BYTES);
                case DATE -> putDay(row.epochDay(column));
                case TIME -> putTime(row.nanoOfDay(column));
                case TIMESTAMP -> putMoment(row.localSecond(column), row.nano(column));
                case TIMESTAMPTZ -> putMoment(row.epochSecond(column), row.nano(column));
                default -> false;
            };
        } catch (DataException e) {
            // The column's encoder may know another way.
            return false;
        }
    }

    @Override
    public void putNull() {
        length = BigEndian.putInt(buffer, length, -1);
        next++;
    }

    @Override
    public void putText(byte[] utf8, int offset, int count) {
        BinaryType type = types[next];
        if (type == BinaryType.TEXT) {
            putRun(0, utf8, offset, count);
        } else if (!(type == BinaryType.NUMERIC ? putNumeric(utf8, offset, count) : parse(type, utf8, offset, count))) {
            fits = false;
            next++;
        }
    }

    @Override
    public void putNumber(Number value) {
        if (!(types[next] == BinaryType.INT8 && value instanceof Long whole && putBits(whole, Long.BYTES))) {
            putValue(value);
        }
    }

    @Override
    public void putBytes(byte[] bytes, int offset, int count) {
        fits &= types[next] == BinaryType.BYTEA;
        putRun(0, bytes, offset, count);
    }

    private boolean parse(BinaryType type, byte[] utf8, int offset, int count) {
        return switch (type) {
            case BOOL -> parseTruth(new String(utf8, offset, count, US_ASCII));
            case INT2, INT4, INT8 -> parseWhole(utf8, offset, offset + count, type.width());
            case UUID -> count == UUID_LENGTH && parseUuid(utf8, offset);
            case JSONB -> {
                putRun(1, utf8, offset, count);
                // The version of the format.
                buffer[length - count - 1] = 1;
                yield true;
            }
            default -> false;
        };
    }

    private boolean parseTruth(String text) {
        return switch (text) {
            case "true", "TRUE", "True", "t", "1" -> putBits(1, 1);
            case "false", "FALSE", "False", "f", "0" -> putBits(0, 1);
            default -> false;
        };
    }

    private boolean parseWhole(byte[] text, int from, int end, int width) {
        int first = from < end && text[from] == '-' ? from + 1 : from;
        long value = 0;
        for (int at = first; at < end; at++) {
            if (text[at] < '0' || text[at] > '9') {
                return false;
            }
            value = 10 * value + (text[at] - '0');
        }
        return first < end && end - first <= SAFE_LONG_DIGITS && putWhole(first > from ? -value : value, width);
    }

    private boolean parseUuid(byte[] text, int from) {
        int out = BigEndian.putInt(buffer, length, BinaryType.UUID.width());
        for (int i = 0; i < UUID_LENGTH; i += 2) {
            if ((i == 8 || i == 13 || i == 18 || i == 23) && text[from + i++] != '-') {
                return false;
            }
            int high = Character.digit(text[from + i], 16);
            int low = Character.digit(text[from + i + 1], 16);
            if (high < 0 || low < 0) {
                return false;
            }
            buffer[out++] = (byte) (high << 4 | low);
        }
        return endCell(out);
    }

    private boolean putNumeric(byte[] text, int offset, int count) {
        reserveCell(BinaryNumeric.room(count));
        int end = BinaryNumeric.encode(text, offset, offset + count, buffer, length + Integer.BYTES);
        BigEndian.putInt(buffer, length, end - length - Integer.BYTES);
        return end >= 0 && endCell(end);
    }

    private boolean putDay(long epochDay) {
        return isOrdinary(epochDay) && putBits(epochDay - BinaryType.EPOCH_DAY, Integer.BYTES);
    }

    private boolean putTime(long nanoOfDay) {
        return nanoOfDay % 1000 == 0 && putBits(nanoOfDay / 1000, Long.BYTES);
    }

    private boolean putMoment(long second, int nano) {
        long seconds = second - BinaryType.EPOCH_DAY * BinaryType.SECONDS_PER_DAY;
        return nano % 1000 == 0
                && isOrdinary(second / BinaryType.SECONDS_PER_DAY)
                && putBits(seconds * BinaryType.MICROS_PER_SECOND + nano / 1000, Long.BYTES);
    }

    private static boolean isOrdinary(long epochDay) {
        return epochDay >= BinaryType.FIRST_DAY_AD && epochDay <= LAST_DAY;
    }

    private boolean putWhole(long value, int width) {
        int unused = Long.SIZE - Byte.SIZE * width;
        return value << unused >> unused == value && putBits(value, width);
    }

    /** Writes eight bytes for any width; the next cell overwrites the surplus. */
    private boolean putBits(long bits, int width) {
        int start = BigEndian.putInt(buffer, length, width);
        BigEndian.putLong(buffer, start, bits << (Long.SIZE - Byte.SIZE * width));
        return endCell(start + width);
    }

    private void putRun(int gap, byte[] bytes, int offset, int count) {
        reserveCell(count);
        int start = BigEndian.putInt(buffer, length, gap + count) + gap;
        System.arraycopy(bytes, offset, buffer, start, count);
        endCell(start + count);
    }

    private void append(byte[] bytes, int offset, int count) {
        reserveCell(count);
        System.arraycopy(bytes, offset, buffer, length, count);
        length += count;
    }

    private boolean endCell(int end) {
        length = end;
        next++;
        return true;
    }

    /** Also leaves room for a row of fixed values, which therefore need not ask. */
    private void reserveCell(int bytes) {
        reserve(bytes + CELL_BYTES * (types.length + 1L));
    }
}
