package io.dataxosgi.engine.channel;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.engine.value.Boxing;
import io.dataxosgi.engine.value.Cell;
import io.dataxosgi.engine.value.Converter;
import io.dataxosgi.engine.value.RoundingListener;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Place;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowCodec;
import io.dataxosgi.spi.row.Slice;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;

/** A movable view of one packed row. */
public class RowView implements Row, RoundingListener.Numbered {

    private final Converter converter;
    private final Cell cell = new Cell();
    private PackedRows stored = new PackedRows();
    private int storedIndex;
    private @Nullable RowCodec codec;
    private @Nullable RowTap decoded;

    /** Where the cells are: with the stored row or, once an encoded one is decoded, in a row of their own. */
    private PackedRows rows = stored;

    private int index;
    private int first;
    private int width;

    RowView(Converter converter) {
        this.converter = converter;
    }

    public final RowView moveTo(PackedRows target, int row) {
        stored = target;
        storedIndex = row;
        codec = target.codec(row);
        rows = target;
        index = row;
        measure();
        return this;
    }

    /** Called whenever the row's width has changed. */
    final void measure() {
        first = rows.firstCell(index);
        width = rows.width(index);
    }

    final PackedRows rows() {
        return rows;
    }

    final void copyTo(PackedRows target) {
        target.copy(stored, storedIndex);
    }

    @Override
    public final Place place() {
        return stored.place(storedIndex);
    }

    @Override
    public final long number() {
        return stored.number(storedIndex);
    }

    public final long dataSize() {
        return stored.dataSize(storedIndex);
    }

    @Override
    public final int width() {
        return codec == null ? width : codec.width();
    }

    @Override
    public final Kind kind(int column) {
        return column >= 0 && column < width ? rows.kind(first + column) : kindBeyond(column);
    }

    /** An encoded row has no cells until the first is asked for. */
    private Kind kindBeyond(int column) {
        if (codec == null || rows != stored) {
            return Kind.NULL;
        }
        if (decoded == null) {
            decoded = new RowTap(converter, row -> {});
        }
        rows = decoded.batch();
        rows.clear();
        index = 0;
        Slice row = stored.getEncoded(storedIndex, cell);
        decoded.decode(codec, row.array(), row.offset(), row.length());
        measure();
        return kind(column);
    }

    @Override
    public final @Nullable Slice encoded(String format) {
        return codec != null && codec.hasFormat(format) ? stored.getEncoded(storedIndex, cell) : null;
    }

    @Override
    public final @Nullable Object value(int column) {
        return Boxing.box(get(column));
    }

    @Override
    public final boolean asBoolean(int column) {
        return bits(column, Kind.BOOLEAN) != 0;
    }

    @Override
    public final long asLong(int column) {
        return bits(column, Kind.LONG);
    }

    @Override
    public final float asFloat(int column) {
        return Float.intBitsToFloat((int) bits(column, Kind.FLOAT));
    }

    @Override
    public final double asDouble(int column) {
        return Double.longBitsToDouble(bits(column, Kind.DOUBLE));
    }

    @Override
    public final BigDecimal asDecimal(int column) {
        return (BigDecimal) boxed(column, Kind.DECIMAL);
    }

    @Override
    public final String asString(int column) {
        return as(column, Kind.TEXT).string();
    }

    @Override
    public final byte[] asBytes(int column) {
        return (byte[]) boxed(column, Kind.BYTES);
    }

    @Override
    public final LocalDate asDate(int column) {
        return (LocalDate) boxed(column, Kind.DATE);
    }

    @Override
    public final LocalTime asTime(int column) {
        return (LocalTime) boxed(column, Kind.TIME);
    }

    @Override
    public final LocalDateTime asDateTime(int column) {
        return (LocalDateTime) boxed(column, Kind.DATE_TIME);
    }

    @Override
    public final Instant asInstant(int column) {
        return (Instant) boxed(column, Kind.INSTANT);
    }

    @Override
    public final long epochDay(int column) {
        return bits(column, Kind.DATE);
    }

    @Override
    public final long nanoOfDay(int column) {
        return bits(column, Kind.TIME);
    }

    @Override
    public final long localSecond(int column) {
        return bits(column, Kind.DATE_TIME);
    }

    @Override
    public final long epochSecond(int column) {
        return bits(column, Kind.INSTANT);
    }

    @Override
    public final int nano(int column) {
        Kind kind = kind(column);
        if (kind == Kind.DATE_TIME || kind == Kind.INSTANT) {
            return rows.nano(first + column);
        }
        try {
            return converter.nano(get(column));
        } catch (DataException e) {
            throw e.inColumn(column);
        }
    }

    @Override
    public final Slice text(int column) {
        Kind kind = kind(column);
        return kind == Kind.TEXT || kind == Kind.DECIMAL
                ? rows.getBytes(index, first + column, Kind.TEXT, cell)
                : as(column, Kind.TEXT);
    }

    @Override
    public final Slice bytes(int column) {
        return as(column, Kind.BYTES);
    }

    @Override
    public final Slice literal(int column, Kind as) {
        if (kind(column) == as && Cell.isVariable(as)) {
            return rows.getBytes(index, first + column, as, cell);
        }
        try {
            return converter.literal(toConvert(column), as);
        } catch (DataException e) {
            throw e.inColumn(column);
        }
    }

    private Object boxed(int column, Kind kind) {
        return requireNonNull(Boxing.box(as(column, kind)));
    }

    private Cell get(int column) {
        return kind(column) == Kind.NULL ? cell.set(Kind.NULL, 0) : rows.get(index, first + column, cell);
    }

    private Cell toConvert(int column) {
        Cell value = get(column);
        converter.at(column, number());
        return value;
    }

    private long bits(int column, Kind kind) {
        return kind(column) == kind
                ? rows.bits(first + column)
                : as(column, kind).bits();
    }

    private Cell as(int column, Kind kind) {
        try {
            return kind == Kind.TEXT ? converter.toText(get(column)) : converter.require(toConvert(column), kind);
        } catch (DataException e) {
            throw e.inColumn(column);
        }
    }
}
