package io.dataxosgi.engine.channel;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.engine.value.Boxing;
import io.dataxosgi.engine.value.Cell;
import io.dataxosgi.engine.value.Converter;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Place;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.Slice;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import org.jspecify.annotations.Nullable;

/** A movable view of one packed row. */
public class RowView implements Row {

    private final Converter converter;
    private final Cell cell = new Cell();
    private PackedRows rows = new PackedRows();
    private int index;

    RowView(Converter converter) {
        this.converter = converter;
    }

    public final RowView moveTo(PackedRows target, int row) {
        if (rows != target) {
            rows = target;
        }
        index = row;
        return this;
    }

    final PackedRows rows() {
        return rows;
    }

    final void copyTo(PackedRows target) {
        target.copy(rows, index);
    }

    @Override
    public final Place place() {
        return rows.place(index);
    }

    public final long dataSize() {
        return rows.dataSize(index);
    }

    @Override
    public final int width() {
        return rows.width(index);
    }

    @Override
    public final Kind kind(int column) {
        return rows.kind(index, column);
    }

    @Override
    public final @Nullable Object value(int column) {
        return Boxing.box(rows.get(index, column, cell));
    }

    @Override
    public final boolean asBoolean(int column) {
        return as(column, Kind.BOOLEAN).bits() != 0;
    }

    @Override
    public final long asLong(int column) {
        return as(column, Kind.LONG).bits();
    }

    @Override
    public final double asDouble(int column) {
        return as(column, Kind.DOUBLE).doubleValue();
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
    public final Slice text(int column) {
        return as(column, Kind.TEXT);
    }

    @Override
    public final Slice bytes(int column) {
        return as(column, Kind.BYTES);
    }

    @Override
    public final Slice literal(int column, Kind as) {
        try {
            return converter.literal(rows.get(index, column, cell), as);
        } catch (DataException e) {
            throw e.inColumn(column);
        }
    }

    private Object boxed(int column, Kind kind) {
        return requireNonNull(Boxing.box(as(column, kind)));
    }

    private Cell as(int column, Kind kind) {
        try {
            return converter.require(rows.get(index, column, cell), kind);
        } catch (DataException e) {
            throw e.inColumn(column);
        }
    }
}
