package io.dataxosgi.engine.channel;

import io.dataxosgi.engine.value.RoundingListener;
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

/** Some columns of a row. */
public final class SelectedRow implements Row, RoundingListener.Numbered {
    private final RowView whole;
    private final int[] columns;

    SelectedRow(RowView whole, int[] columns) {
        this.whole = whole;
        this.columns = columns;
    }

    /** The whole row behind one that the engine gave. */
    public static RowView wholeOf(Row row) {
        return row instanceof SelectedRow selected ? selected.whole : (RowView) row;
    }

    /** A fault that a writer has found in a row, with its column counted in the whole row. */
    public static DataException inWhole(Row row, DataException fault) {
        return row instanceof SelectedRow selected ? fault.inColumn(selected.at(fault.column())) : fault;
    }

    private int at(int column) {
        return column >= 0 && column < columns.length ? columns[column] : -1;
    }

    @Override
    public int width() {
        return columns.length;
    }

    @Override
    public long number() {
        return whole.number();
    }

    @Override
    public Place place() {
        return whole.place();
    }

    @Override
    public @Nullable Slice encoded(String format) {
        return null;
    }

    @Override
    public Kind kind(int column) {
        return whole.kind(at(column));
    }

    @Override
    public @Nullable Object value(int column) {
        return whole.value(at(column));
    }

    @Override
    public boolean asBoolean(int column) {
        return whole.asBoolean(at(column));
    }

    @Override
    public long asLong(int column) {
        return whole.asLong(at(column));
    }

    @Override
    public float asFloat(int column) {
        return whole.asFloat(at(column));
    }

    @Override
    public double asDouble(int column) {
        return whole.asDouble(at(column));
    }

    @Override
    public BigDecimal asDecimal(int column) {
        return whole.asDecimal(at(column));
    }

    @Override
    public String asString(int column) {
        return whole.asString(at(column));
    }

    @Override
    public byte[] asBytes(int column) {
        return whole.asBytes(at(column));
    }

    @Override
    public LocalDate asDate(int column) {
        return whole.asDate(at(column));
    }

    @Override
    public LocalTime asTime(int column) {
        return whole.asTime(at(column));
    }

    @Override
    public LocalDateTime asDateTime(int column) {
        return whole.asDateTime(at(column));
    }

    @Override
    public Instant asInstant(int column) {
        return whole.asInstant(at(column));
    }

    @Override
    public long epochDay(int column) {
        return whole.epochDay(at(column));
    }

    @Override
    public long nanoOfDay(int column) {
        return whole.nanoOfDay(at(column));
    }

    @Override
    public long localSecond(int column) {
        return whole.localSecond(at(column));
    }

    @Override
    public long epochSecond(int column) {
        return whole.epochSecond(at(column));
    }

    @Override
    public int nano(int column) {
        return whole.nano(at(column));
    }

    @Override
    public Slice text(int column) {
        return whole.text(at(column));
    }

    @Override
    public Slice bytes(int column) {
        return whole.bytes(at(column));
    }

    @Override
    public Slice literal(int column, Kind as) {
        return whole.literal(at(column), as);
    }
}
