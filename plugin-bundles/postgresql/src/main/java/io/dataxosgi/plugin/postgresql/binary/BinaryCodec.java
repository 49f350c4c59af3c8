package io.dataxosgi.plugin.postgresql.binary;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.kit.jdbc.catalog.Column;
import io.dataxosgi.spi.row.RowCodec;
import io.dataxosgi.spi.row.RowSender;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Locale;
import java.util.UUID;

/** Turns the values of a row of binary COPY, each behind its length, into cells. */
public final class BinaryCodec implements RowCodec {
    private static final long EPOCH_SECOND = BinaryType.EPOCH_DAY * BinaryType.SECONDS_PER_DAY;

    /** No zone makes a later moment BC. */
    private static final long SURELY_AD = (BinaryType.FIRST_DAY_AD + 1) * BinaryType.SECONDS_PER_DAY;

    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("yyyy-MM-dd", Locale.ROOT);
    private static final DateTimeFormatter CLOCK = new DateTimeFormatterBuilder()
            .append(DAY)
            .appendPattern(" HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 6, true)
            .optionalStart()
            .appendOffset("+HH:mm:ss", "+00")
            .toFormatter(Locale.ROOT);

    private final BinaryType[] types;
    private final String format;
    private final String formatWithinLimits;
    private final ZoneId zone;
    private final BinaryNumeric numeric = new BinaryNumeric();
    private final BinaryArray array = new BinaryArray();

    public BinaryCodec(List<Column> columns, List<BinaryType> types, ZoneId zone) {
        this.formatWithinLimits = new BinaryLimits(columns, types).format();
        this.types = types.toArray(BinaryType[]::new);
        this.format = BinaryType.format(types);
        this.zone = zone;
    }

    @Override
    public String format() {
        return format;
    }

    @Override
    public boolean hasFormat(String name) {
        return formatWithinLimits.equals(name) || format.equals(name);
    }

    @Override
    public int width() {
        return types.length;
    }

    @Override
    public void decode(byte[] row, int offset, int total, RowSender out) {
        int at = offset;
        for (BinaryType type : types) {
            int length = BigEndian.getInt(row, at);
            at += Integer.BYTES;
            if (length < 0) {
                out.addNull();
            } else {
                add(type, row, at, length, out);
                at += length;
            }
        }
    }

    private void add(BinaryType type, byte[] row, int at, int length, RowSender out) {
        switch (type) {
            case BOOL -> out.addBoolean(row[at] != 0);
            case INT2, INT4, INT8 -> out.addLong(whole(row, at, length));
            case FLOAT4 -> out.addFloat(Float.intBitsToFloat(BigEndian.getInt(row, at)));
            case FLOAT8 -> out.addDouble(Double.longBitsToDouble(BigEndian.getLong(row, at)));
            case NUMERIC -> numeric.decode(row, at, out);
            case DATE -> addDate(BigEndian.getInt(row, at), out);
            case TIME -> addTime(BigEndian.getLong(row, at), out);
            case TIMESTAMP, TIMESTAMPTZ -> addMoment(BigEndian.getLong(row, at), type == BinaryType.TIMESTAMPTZ, out);
            case TEXT -> out.addText(row, at, length);
            // After the version of the format.
            case JSONB -> out.addText(row, at + 1, length - 1);
            case UUID -> out.add(uuid(row, at));
            case BYTEA -> out.addBytes(row, at, length);
            default -> array.decode(requireNonNull(type.element()), row, at, out);
        }
    }

    static String uuid(byte[] row, int at) {
        return new UUID(BigEndian.getLong(row, at), BigEndian.getLong(row, at + Long.BYTES)).toString();
    }

    public static long whole(byte[] row, int at, int length) {
        if (length == Long.BYTES) {
            return BigEndian.getLong(row, at);
        }
        return length == Integer.BYTES ? BigEndian.getInt(row, at) : BigEndian.getShort(row, at);
    }

    // What no date or time of the engine stands for travels as the text that the server would write.

    private static void addDate(int days, RowSender out) {
        long epochDay = days + BinaryType.EPOCH_DAY;
        if (days == Integer.MAX_VALUE || days == Integer.MIN_VALUE) {
            out.add(infinity(days));
        } else if (epochDay < BinaryType.FIRST_DAY_AD) {
            out.add(DAY.format(LocalDate.ofEpochDay(epochDay)) + " BC");
        } else {
            out.addDate(epochDay);
        }
    }

    private static void addTime(long micros, RowSender out) {
        if (micros == BinaryType.SECONDS_PER_DAY * BinaryType.MICROS_PER_SECOND) {
            out.add("24:00:00");
        } else {
            out.addTime(1000 * micros);
        }
    }

    private void addMoment(long micros, boolean zoned, RowSender out) {
        long second = Math.floorDiv(micros, BinaryType.MICROS_PER_SECOND) + EPOCH_SECOND;
        int nano = 1000 * (int) Math.floorMod(micros, BinaryType.MICROS_PER_SECOND);
        if (micros == Long.MAX_VALUE || micros == Long.MIN_VALUE) {
            out.add(infinity(micros));
        } else if (second < SURELY_AD) {
            out.add(ancient(Instant.ofEpochSecond(second, nano), zoned));
        } else if (zoned) {
            out.addInstant(second, nano);
        } else {
            out.addDateTime(second, nano);
        }
    }

    private Object ancient(Instant moment, boolean zoned) {
        OffsetDateTime local = OffsetDateTime.ofInstant(moment, zoned ? zone : ZoneOffset.UTC);
        TemporalAccessor value = zoned ? local : local.toLocalDateTime();
        return local.getYear() < 1 ? CLOCK.format(value) + " BC" : value;
    }

    private static String infinity(long sign) {
        return sign < 0 ? "-infinity" : "infinity";
    }
}
