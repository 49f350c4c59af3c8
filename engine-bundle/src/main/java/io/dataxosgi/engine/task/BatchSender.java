package io.dataxosgi.engine.task;

import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.engine.channel.CellPacker;
import io.dataxosgi.engine.channel.Channel;
import io.dataxosgi.engine.channel.ChannelLimits;
import io.dataxosgi.engine.channel.OpenRow;
import io.dataxosgi.engine.channel.PackedRows;
import io.dataxosgi.engine.channel.Throttle;
import io.dataxosgi.engine.rejected.RejectedRow;
import io.dataxosgi.engine.settings.CoreSettings;
import io.dataxosgi.spi.Guarantee;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Place;
import io.dataxosgi.spi.row.RowCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Packs a reader's cells into batches, runs the transformers on each row, and hands full batches to the channel. */
public final class BatchSender extends CellPacker {
    private static final int EXACT_ASKS = 1024;
    private static final int CLOCK_STRIDE = 32;

    private final ReaderRunner reader;
    private final Channel channel;
    private final ChannelLimits limits;
    private final TaskCounters counters;
    private final String readerName;
    private final TransformerChain transformers;
    private final Throttle[] throttles;
    private final boolean marks;
    private final long markInterval;
    private final long workBefore;

    private long batchDataSize;
    private String source = "";

    /** The source that transformers are told of. */
    private String origin = "";

    private List<String> valueNames = List.of();
    private long line = -1;
    private long rowsMet;
    private long nextMark;
    private long asked;
    private boolean markIsDue;

    BatchSender(TaskAttempt attempt, ReaderRunner reader, TransformerChain transformers) {
        super(reader.newConverter());
        Pipeline pipeline = attempt.pipeline;
        CoreSettings core = attempt.job.core();
        this.reader = reader;
        this.channel = attempt.channel;
        this.limits = pipeline.budget().channelLimits;
        this.counters = attempt.counters;
        this.readerName = pipeline.job().reader().name();
        this.transformers = transformers;
        this.throttles = Stream.concat(
                        core.channelSpeed().throttle(core.flowWindow()).stream(), attempt.group.throttles.stream())
                .toArray(Throttle[]::new);
        this.marks = pipeline.load().guarantee() == Guarantee.RESUMABLE;
        this.markInterval = pipeline.job().faults().checkpointInterval().toNanos();
        this.nextMark = System.nanoTime() + markInterval;
        this.workBefore = counters.get(Counter.WORK_DONE);
        this.rowsMet = counters.rowsMet();
    }

    @Override
    public void send() {
        channel.checkOpen();
        rowsMet++;
        if (!survivesEdit()) {
            return;
        }
        if (transformers.isEmpty()) {
            endRow(RejectedRow.READ);
        } else if (transform()) {
            endRow(RejectedRow.WRITE);
        }
    }

    @Override
    public void sendEncoded(RowCodec codec, byte[] row, int offset, int length) {
        if (!transformers.isEmpty() || isEdited() || length > limits.byteCapacity()) {
            super.sendEncoded(codec, row, offset, length);
            return;
        }
        channel.checkOpen();
        requireNoOpenRow("sent an encoded row");
        rowsMet++;
        batch().addEncoded(codec, row, offset, length, source, position());
        count(length);
    }

    /** For a replay: ends a row that has been through the transformers already. */
    public void sendTransformed() {
        channel.checkOpen();
        rowsMet++;
        endRow(RejectedRow.WRITE);
    }

    private void endRow(String stage) {
        PackedRows batch = batch();
        long size = batch.dataSize(batch.size());
        if (size > limits.byteCapacity()) {
            String detail = size + " bytes; raise core.transport.channel.byteCapacity from " + limits.byteCapacity();
            rejectOpenRow(stage, readerName, new DataException("row too large", detail));
            return;
        }
        batch.endRow(source, position());
        count(size);
    }

    private void count(long size) {
        batchDataSize += size;
        counters.add(Counter.SENT_RECORDS, 1);
        if (isBatchFull()) {
            flush(null);
        }
    }

    /** For a replayed row, where it was first read. */
    public void origin(String name) {
        origin = name;
    }

    private boolean transform() {
        batch().placeOpenRow(origin, position());

        OpenRow row = openRow();
        row.save();
        try {
            if (transformers.apply(row)) {
                counters.add(Counter.TRANSFORMED_RECORDS, 1);
                return true;
            }
            batch().discardOpenRow();
            counters.add(Counter.FILTERED_RECORDS, 1);
        } catch (DataException e) {
            counters.add(Counter.TRANSFORM_DIRTY_RECORDS, 1);
            row.restore();
            rejectOpenRow(RejectedRow.TRANSFORM, transformers.currentName(), e);
        }
        return false;
    }

    private void rejectOpenRow(String stage, String plugin, DataException cause) {
        OpenRow row = openRow();
        reader.collector.add(stage, plugin, place(), cause, row.dataSize(), RejectedRow.Values.of(row));
        batch().discardOpenRow();
    }

    @Override
    public void reject(DataException cause, List<? extends @Nullable String> original) {
        channel.checkOpen();
        rowsMet++;
        batch().discardOpenRow();
        long size = original.stream()
                .mapToLong(text -> text == null ? 0 : text.length())
                .sum();
        RejectedRow.Values values = new RejectedRow.Values(valueNames, null, new ArrayList<@Nullable String>(original));
        reader.collector.add(RejectedRow.READ, readerName, place(), cause, size, values);
    }

    private Place place() {
        return new Place(source, position());
    }

    private long position() {
        return line < 0 ? -rowsMet : line;
    }

    @Override
    public void source(String name, List<String> names) {
        source = name;
        origin = name;
        valueNames = List.copyOf(names);
        line = -1;
    }

    @Override
    public void line(long number) {
        line = number;
    }

    @Override
    public void progress(double fraction) {
        double share = Math.max(0, Math.min(1, fraction));
        counters.set(Counter.WORK_DONE, workBefore + (long) ((counters.get(Counter.WORK) - workBefore) * share));
    }

    @Override
    public boolean wantsMark() {
        // Asked for every row, the clock would take a twentieth of a large file's time.
        if (marks && !markIsDue && (++asked < EXACT_ASKS || asked % CLOCK_STRIDE == 0)) {
            markIsDue = System.nanoTime() - nextMark >= 0;
        }
        return markIsDue;
    }

    @Override
    public void mark(State remainder) {
        requireNoOpenRow("marked a position");
        if (wantsMark()) {
            nextMark = System.nanoTime() + markInterval;
            markIsDue = false;
            asked = 0;
            flush(remainder);
        }
    }

    /** Hands over the last rows. */
    void finish() {
        requireNoOpenRow("ended");
        if (batch().size() > 0) {
            flush(null);
        }
    }

    private void requireNoOpenRow(String event) {
        if (batch().width(batch().size()) > 0) {
            throw new JobException(readerName + " " + event + " with a row that it had neither sent nor rejected;"
                    + " this is a fault of the plugin");
        }
    }

    private boolean isBatchFull() {
        PackedRows batch = batch();
        for (Throttle throttle : throttles) {
            if (throttle.fillsWindow(batch.size(), batchDataSize)) {
                return true;
            }
        }
        return batch.size() >= limits.batchRows() || batch.memorySize() >= limits.batchBytes();
    }

    private void flush(@Nullable State remainder) {
        reader.stallDetector.rest();
        for (Throttle throttle : throttles) {
            channel.pauseUntil(throttle.book(batch().size(), batchDataSize, System.nanoTime()));
        }
        counters.add(Counter.SENT_BYTES, batchDataSize);
        batchDataSize = 0;
        counters.beginSpan(Counter.WAIT_WRITER_NANOS);
        fill(channel.put(new Channel.Delivery(batch(), remainder == null ? null : reader.mark(remainder))));
        counters.endSpan(Counter.WAIT_WRITER_NANOS);
        reader.stallDetector.work();
    }
}
