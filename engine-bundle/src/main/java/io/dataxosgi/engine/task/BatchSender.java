package io.dataxosgi.engine.task;

import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.engine.channel.Channel;
import io.dataxosgi.engine.channel.ChannelLimits;
import io.dataxosgi.engine.channel.OpenRow;
import io.dataxosgi.engine.channel.PackedRows;
import io.dataxosgi.engine.channel.Place;
import io.dataxosgi.engine.channel.RowView;
import io.dataxosgi.engine.channel.Throttle;
import io.dataxosgi.engine.value.Boxing;
import io.dataxosgi.engine.value.Cell;
import io.dataxosgi.engine.value.Converter;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.EditableRow;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.RowSender;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Packs a reader's cells into batches, runs the transformers on each row, and hands full batches to the channel. */
final class BatchSender implements RowSender {
    private static final long SEAL_INTERVAL_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final long FIRST_DAY = LocalDate.MIN.toEpochDay() + 1;
    private static final long LAST_DAY = LocalDate.MAX.toEpochDay() - 1;
    private static final long SECONDS_PER_DAY = TimeUnit.DAYS.toSeconds(1);
    private static final long NANOS_PER_DAY = TimeUnit.DAYS.toNanos(1);
    private static final int NANOS_PER_SECOND = 1_000_000_000;

    private final Channel channel;
    private final ChannelLimits limits;
    private final Tally tally;
    private final String readerName;
    private final TransformerChain transformers;
    private final Throttle[] throttles;
    private final Rejects rejects;
    private final Converter converter;
    private final OpenRow openRow;
    private final Cell cell = new Cell();

    private PackedRows batch = new PackedRows();
    private long batchDataSize;
    private String source = "";
    private long line = -1;
    private long rowsMet;
    private long nextSeal = System.nanoTime();

    BatchSender(TaskAttempt attempt, TransformerChain transformers) {
        Pipeline pipeline = attempt.pipeline();
        this.channel = attempt.channel();
        this.limits = pipeline.channelLimits();
        this.tally = attempt.tally();
        this.readerName = pipeline.reader().name();
        this.transformers = transformers;
        this.throttles = Stream.concat(
                        pipeline.core().channelSpeed().throttle(pipeline.core().flowWindow()).stream(),
                        pipeline.jobThrottle().stream())
                .toArray(Throttle[]::new);
        this.rejects = new Rejects(attempt, Counter.READ_DIRTY_RECORDS, Counter.READ_DIRTY_BYTES);
        this.converter = pipeline.environment().newConverter();
        this.openRow = new OpenRow(converter);
    }

    @Override
    public void add(@Nullable Object value) {
        try {
            batch.append(Boxing.unbox(value, cell));
        } catch (DataException e) {
            throw inNextColumn(e);
        }
    }

    @Override
    public void addNull() {
        batch.append(cell.set(Kind.NULL, 0));
    }

    @Override
    public void addBoolean(boolean value) {
        batch.append(cell.set(Kind.BOOLEAN, value ? 1 : 0));
    }

    @Override
    public void addLong(long value) {
        batch.append(cell.set(Kind.LONG, value));
    }

    @Override
    public void addFloat(float value) {
        batch.append(cell.setFloat(value));
    }

    @Override
    public void addDouble(double value) {
        batch.append(cell.setDouble(value));
    }

    @Override
    public void addText(byte[] utf8, int offset, int length) {
        batch.append(cell.set(Kind.TEXT, utf8, offset, length));
    }

    @Override
    public void addBytes(byte[] bytes, int offset, int length) {
        batch.append(cell.set(Kind.BYTES, bytes, offset, length));
    }

    @Override
    public void addDate(long epochDay) {
        checkDate(isDay(epochDay));
        batch.append(cell.set(Kind.DATE, epochDay));
    }

    @Override
    public void addTime(long nanoOfDay) {
        checkDate(nanoOfDay >= 0 && nanoOfDay < NANOS_PER_DAY);
        batch.append(cell.set(Kind.TIME, nanoOfDay));
    }

    @Override
    public void addDateTime(long localSecond, int nano) {
        addSeconds(Kind.DATE_TIME, localSecond, nano);
    }

    @Override
    public void addInstant(long epochSecond, int nano) {
        addSeconds(Kind.INSTANT, epochSecond, nano);
    }

    private void addSeconds(Kind kind, long second, int nano) {
        checkDate(isDay(second / SECONDS_PER_DAY) && nano >= 0 && nano < NANOS_PER_SECOND);
        batch.append(cell.set(kind, second, nano));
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
    public void addParsed(Kind kind, byte[] utf8, int offset, int length) {
        try {
            batch.append(converter.parse(cell.set(Kind.TEXT, utf8, offset, length), kind));
        } catch (DataException e) {
            throw inNextColumn(e);
        }
    }

    @Override
    public void addLiteral(Kind kind, byte[] utf8, int offset, int length) {
        try {
            batch.append(converter.parseLiteral(cell.set(Kind.TEXT, utf8, offset, length), kind));
        } catch (DataException e) {
            throw inNextColumn(e);
        }
    }

    private DataException inNextColumn(DataException cause) {
        return cause.inColumn(batch.width(batch.size()));
    }

    @Override
    public void send() {
        channel.checkOpen();
        rowsMet++;
        if (!transformers.isEmpty() && !transform()) {
            return;
        }
        long size = batch.dataSize(batch.size());
        if (size > limits.byteCapacity()) {
            String detail = size + " bytes; raise core.transport.channel.byteCapacity from " + limits.byteCapacity();
            rejectOpenRow(readerName, new DataException("row too large", detail));
            return;
        }
        batch.endRow(source, position());
        batchDataSize += size;
        tally.add(Counter.SENT_RECORDS, 1);
        if (isBatchFull()) {
            flush(null);
        }
    }

    private boolean transform() {
        try {
            if (transformers.apply((EditableRow) openRow.moveTo(batch, batch.size()))) {
                tally.add(Counter.TRANSFORMED_RECORDS, 1);
                return true;
            }
            batch.discardOpenRow();
            tally.add(Counter.FILTERED_RECORDS, 1);
        } catch (DataException e) {
            tally.add(Counter.TRANSFORM_DIRTY_RECORDS, 1);
            rejectOpenRow(transformers.currentName(), e);
        }
        return false;
    }

    private void rejectOpenRow(String plugin, DataException cause) {
        RowView row = openRow.moveTo(batch, batch.size());
        rejects.add(plugin, new Place(source, position()), cause, row.dataSize(), row::preview);
        batch.discardOpenRow();
    }

    @Override
    public void reject(DataException cause, List<? extends @Nullable String> original) {
        channel.checkOpen();
        rowsMet++;
        batch.discardOpenRow();
        long size = original.stream()
                .mapToLong(text -> text == null ? 0 : text.length())
                .sum();
        rejects.add(readerName, new Place(source, position()), cause, size, () -> original);
    }

    private long position() {
        return line < 0 ? -rowsMet : line;
    }

    @Override
    public void source(String name) {
        source = name;
        line = -1;
    }

    @Override
    public void line(long number) {
        line = number;
    }

    @Override
    public void progress(double fraction) {
        tally.set(Counter.WORK_DONE, (long) (tally.get(Counter.WORK) * Math.max(0, Math.min(1, fraction))));
    }

    @Override
    public void mark(State remainder) {
        requireNoOpenRow("marked a position");
        if (System.nanoTime() - nextSeal >= 0) {
            flush(remainder);
            nextSeal = System.nanoTime() + SEAL_INTERVAL_NANOS;
        }
    }

    /** Hands over the last rows. */
    void finish() {
        requireNoOpenRow("ended");
        if (batch.size() > 0) {
            flush(null);
        }
    }

    private void requireNoOpenRow(String event) {
        if (batch.width(batch.size()) > 0) {
            throw new JobException(readerName + " " + event + " with a row that it had neither sent nor rejected;"
                    + " this is a fault of the plugin");
        }
    }

    private boolean isBatchFull() {
        for (Throttle throttle : throttles) {
            if (throttle.fillsWindow(batch.size(), batchDataSize)) {
                return true;
            }
        }
        return batch.size() >= limits.batchRows() || batch.memorySize() >= limits.batchBytes();
    }

    private void flush(@Nullable State mark) {
        for (Throttle throttle : throttles) {
            channel.pauseUntil(throttle.book(batch.size(), batchDataSize, System.nanoTime()));
        }
        tally.add(Counter.SENT_BYTES, batchDataSize);
        batchDataSize = 0;
        long start = System.nanoTime();
        batch = channel.put(new Channel.Delivery(batch, mark));
        tally.add(Counter.WAIT_WRITER_NANOS, System.nanoTime() - start);
    }
}
