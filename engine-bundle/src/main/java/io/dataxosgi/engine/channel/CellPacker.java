package io.dataxosgi.engine.channel;

import io.dataxosgi.engine.value.Boxing;
import io.dataxosgi.engine.value.Cell;
import io.dataxosgi.engine.value.Converter;
import io.dataxosgi.engine.value.RoundingListener;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.EditableRow;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.RowCodec;
import io.dataxosgi.spi.row.RowSender;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The half of a sender that adds cells to the open row of a batch. */
public abstract class CellPacker implements RowSender {
    private static final long FIRST_DAY = LocalDate.MIN.toEpochDay() + 1;
    private static final long LAST_DAY = LocalDate.MAX.toEpochDay() - 1;
    private static final long SECONDS_PER_DAY = TimeUnit.DAYS.toSeconds(1);
    private static final long NANOS_PER_DAY = TimeUnit.DAYS.toNanos(1);
    private static final int NANOS_PER_SECOND = 1_000_000_000;

    private final Converter converter;
    private final Cell cell = new Cell();
    private final OpenRow openRow;
    private PackedRows batch = new PackedRows();
    private @Nullable Predicate<EditableRow> edit;

    protected CellPacker(Converter converter) {
        this.converter = converter;
        this.openRow = new OpenRow(converter);
    }

    protected final PackedRows batch() {
        return batch;
    }

    /** Goes on in another batch. */
    protected final void fill(PackedRows next) {
        batch = next;
    }

    protected final OpenRow openRow() {
        openRow.moveTo(batch, batch.size());
        return openRow;
    }

    @Override
    public final void edit(@Nullable Predicate<EditableRow> next) {
        edit = next;
    }

    /** Applies the reader's edit to the open row, and returns whether that is still there. */
    protected final boolean survivesEdit() {
        if (edit == null || edit.test(openRow())) {
            return true;
        }
        batch.discardOpenRow();
        return false;
    }

    protected final boolean isEdited() {
        return edit != null;
    }

    @Override
    public final void source(String name) {
        source(name, List.of());
    }

    @Override
    public void sendEncoded(RowCodec codec, byte[] row, int offset, int length) {
        decode(codec, row, offset, length);
        send();
    }

    /** Both threads of a task may decode, as when a row is too large to travel encoded. */
    final void decode(RowCodec codec, byte[] row, int offset, int length) {
        synchronized (codec) {
            codec.decode(row, offset, length, this);
        }
    }

    @Override
    public final void add(@Nullable Object value) {
        try {
            batch.append(Boxing.unbox(value, cell));
        } catch (DataException e) {
            throw inNextColumn(e);
        }
    }

    @Override
    public final void addNull() {
        batch.append(Kind.NULL, 0, 0);
    }

    @Override
    public final void addBoolean(boolean value) {
        batch.append(Kind.BOOLEAN, value ? 1 : 0, 0);
    }

    @Override
    public final void addLong(long value) {
        batch.append(Kind.LONG, value, 0);
    }

    @Override
    public final void addFloat(float value) {
        batch.append(cell.setFloat(value));
    }

    @Override
    public final void addDouble(double value) {
        batch.append(cell.setDouble(value));
    }

    @Override
    public final void addText(byte[] utf8, int offset, int length) {
        batch.append(Kind.TEXT, utf8, offset, length);
    }

    @Override
    public final void addBytes(byte[] bytes, int offset, int length) {
        batch.append(Kind.BYTES, bytes, offset, length);
    }

    @Override
    public final void addDate(long epochDay) {
        checkDate(isDay(epochDay));
        batch.append(Kind.DATE, epochDay, 0);
    }

    @Override
    public final void addTime(long nanoOfDay) {
        checkDate(nanoOfDay >= 0 && nanoOfDay < NANOS_PER_DAY);
        batch.append(Kind.TIME, nanoOfDay, 0);
    }

    @Override
    public final void addDateTime(long localSecond, int nano) {
        addSeconds(Kind.DATE_TIME, localSecond, nano);
    }

    @Override
    public final void addInstant(long epochSecond, int nano) {
        addSeconds(Kind.INSTANT, epochSecond, nano);
    }

    private void addSeconds(Kind kind, long second, int nano) {
        checkDate(isDay(second / SECONDS_PER_DAY) && nano >= 0 && nano < NANOS_PER_SECOND);
        batch.append(kind, second, nano);
    }

    private static boolean isDay(long epochDay) {
        return epochDay > FIRST_DAY && epochDay < LAST_DAY;
    }

    private void checkDate(boolean valid) {
        if (!valid) {
            throw inNextColumn(new DataException("date or time out of range", ""));
        }
    }

    @Override
    public final void addParsed(Kind kind, byte[] utf8, int offset, int length) {
        try {
            converter.at(batch.width(batch.size()), RoundingListener.UNNUMBERED);
            batch.append(converter.parse(cell.set(Kind.TEXT, utf8, offset, length), kind));
        } catch (DataException e) {
            throw inNextColumn(e);
        }
    }

    @Override
    public final void addLiteral(Kind kind, byte[] utf8, int offset, int length) {
        try {
            converter.at(batch.width(batch.size()), RoundingListener.UNNUMBERED);
            batch.append(converter.parseLiteral(cell.set(Kind.TEXT, utf8, offset, length), kind));
        } catch (DataException e) {
            throw inNextColumn(e);
        }
    }

    private DataException inNextColumn(DataException cause) {
        return cause.inColumn(batch.width(batch.size()));
    }
}
