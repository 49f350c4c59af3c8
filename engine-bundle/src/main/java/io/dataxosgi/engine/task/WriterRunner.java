package io.dataxosgi.engine.task;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.engine.channel.BatchView;
import io.dataxosgi.engine.channel.Channel;
import io.dataxosgi.engine.channel.FileRowSpool;
import io.dataxosgi.engine.channel.Mark;
import io.dataxosgi.engine.channel.RowView;
import io.dataxosgi.engine.channel.SelectedRow;
import io.dataxosgi.engine.plugin.BoundPlugin;
import io.dataxosgi.engine.rejected.RejectedRow;
import io.dataxosgi.engine.rejected.Segment;
import io.dataxosgi.engine.store.StoredJson;
import io.dataxosgi.spi.Checkpoint;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.Sealed;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Place;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowSpool;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The writer's thread of an attempt, which is also the writer's context. */
final class WriterRunner extends AttemptContext implements WriteContext {
    private final ReaderRunner reader;
    private final BoundPlugin<Writer> writer;
    private final TaskCounters counters;
    private long received;
    private long sequence;
    private boolean countsItself;
    private volatile boolean given;
    private volatile Optional<Sealed> sealed = Optional.empty();

    WriterRunner(TaskAttempt attempt, ReaderRunner reader) {
        super(
                attempt,
                attempt.job.reader(),
                Counter.WRITE_ROUNDED_VALUES,
                new DirtyRowCollector(attempt, "writer", Counter.WRITE_DIRTY_RECORDS, Counter.WRITE_DIRTY_BYTES));
        this.reader = reader;
        this.writer = attempt.job.writer();
        this.counters = attempt.counters;
    }

    void run() {
        Writer.Task task = null;
        try {
            counters.beginSpan(Counter.WRITER_NANOS);
            attempt.cancellation.enter();
            stallDetector.work();
            State split = StoredJson.decodeState(attempt.plan.writerState());
            task = writer.call("task", () -> writer.plugin().task(writer.config(), split, this));
            if (!attempt.pipeline.load().isGuaranteed() && attempt.writerStartsReader()) {
                attempt.readFrom(attempt.startPoint());
            }
            if (!attempt.pipeline.load().isGuaranteed() || resume(task)) {
                drainInto(task);
                seal(task, reader.mark(null));
            }
        } catch (Throwable e) {
            attempt.fail(e);
        } finally {
            attempt.cancellation.leave();
            attempt.close(writer, task);
            stallDetector.rest();
            counters.endSpan(Counter.WRITER_NANOS);
        }
    }

    /** Starts the reader where the writer says that its rows end, and returns whether any are left. */
    private boolean resume(Writer.Task task) {
        Checkpoints checkpoints = attempt.pipeline.checkpoints();
        sealed = writer.call("resume", () -> requireNonNull(task.resume(checkpoints.of(taskId())), "no answer"));
        if (!attempt.writerStartsReader()) {
            if (sealed.isPresent()) {
                throw new JobException(writer.name() + " has a checkpoint for task " + taskId()
                        + " of a new load; this is a fault of the plugin");
            }
            return true;
        }
        CheckpointToken from = sealed.map(last -> CheckpointToken.verified(last, attempt.pipeline.load(), taskId()))
                .orElseGet(attempt::startPoint);
        received = from.counters().getOrDefault(Counter.SENT_RECORDS, 0L);
        sequence = from.sequence();
        return attempt.readFrom(from);
    }

    private void drainInto(Writer.Task task) {
        Channel channel = attempt.channel;
        BatchView batch = newBuffer();
        BoundPlugin.Action write = () -> task.write(batch);
        for (Channel.Delivery delivery = take(channel); delivery != null; delivery = take(channel)) {
            if (batch.showing(delivery.rows()).size() > 0) {
                delivery.rows().numberAfter(received);
                received += batch.size();
                given = true;
                writer.run("write", write);
            }
            channel.recycle(delivery.rows());
            if (delivery.mark() != null) {
                seal(task, delivery.mark());
            }
        }
    }

    private Channel.@Nullable Delivery take(Channel channel) {
        stallDetector.rest();
        counters.beginSpan(Counter.WAIT_READER_NANOS);
        Channel.Delivery delivery = channel.take();
        counters.endSpan(Counter.WAIT_READER_NANOS);
        stallDetector.work();
        return delivery;
    }

    private void seal(Writer.Task task, Mark mark) {
        sequence++;
        given = true;
        Checkpoint checkpoint = new Seal(mark);
        State receipt = writer.call("seal", () -> requireNonNull(task.seal(checkpoint), "no receipt"));
        long rejected = counters.get(Counter.WRITE_DIRTY_RECORDS);
        long filtered = counters.get(Counter.WRITE_FILTERED_RECORDS);
        if (!countsItself && rejected + filtered <= received) {
            counters.set(Counter.WRITTEN_RECORDS, received - rejected - filtered);
        }
        long written = counters.get(Counter.WRITTEN_RECORDS);
        if (written + rejected + filtered != received) {
            throw new JobException(writer.name() + " was given " + received + " rows in task " + taskId()
                    + ", but wrote " + written + (filtered == 0 ? "" : ", filtered " + filtered) + " and rejected "
                    + rejected
                    + "; this is a fault of the plugin, so check the target");
        }
        sealed = Optional.of(new Sealed(checkpoint.token(), receipt));
        if (attempt.pipeline.load().isGuaranteed()) {
            attempt.pipeline.checkpoints().record(taskId(), sealed.orElseThrow());
        }
    }

    /** The newest checkpoint of the task, which an earlier attempt may have sealed. */
    Optional<Sealed> sealed() {
        return sealed;
    }

    /** Whether the writer has been given anything to make durable. */
    boolean wasGivenRows() {
        return given;
    }

    @Override
    public void reject(Row row, DataException cause) {
        RowView whole = SelectedRow.wholeOf(row);
        collector.add(
                RejectedRow.WRITE,
                writer.name(),
                row.place(),
                SelectedRow.inWhole(row, cause),
                whole.dataSize(),
                RejectedRow.Values.of(whole));
    }

    @Override
    public void rejectUnidentified(DataException cause) {
        Place place = new Place("an unknown one of the rows up to this", -received);
        RejectedRow.Values none = new RejectedRow.Values(List.of(), List.of(), List.of());
        collector.add(RejectedRow.WRITE, writer.name(), place, cause, 0, none);
    }

    @Override
    public void written(long rows) {
        countsItself = true;
        counters.add(Counter.WRITTEN_RECORDS, rows);
    }

    @Override
    public void filtered(long rows) {
        counters.add(Counter.WRITE_FILTERED_RECORDS, rows);
    }

    @Override
    public BatchView newBuffer() {
        return new BatchView(newConverter());
    }

    @Override
    public RowSpool newSpool() {
        return FileRowSpool.withinHeap(newBuffer(), stallDetector::work);
    }

    /** The reader's side as it was at a mark, and the writer's as it is when it asks. */
    private final class Seal implements Checkpoint {
        private final Mark mark;

        Seal(Mark mark) {
            this.mark = mark;
        }

        @Override
        public boolean isLast() {
            return mark.remainder() == null;
        }

        @Override
        public String token() {
            reader.collector.part().sync();
            collector.part().sync();
            long rejected = counters.get(Counter.WRITE_DIRTY_RECORDS);
            long filtered = counters.get(Counter.WRITE_FILTERED_RECORDS);
            Map<Counter, Long> counters = new EnumMap<>(mark.counters());
            counters.put(Counter.WRITTEN_RECORDS, received - rejected - filtered);
            counters.put(Counter.WRITE_FILTERED_RECORDS, filtered);
            counters.put(Counter.WRITE_DIRTY_RECORDS, rejected);
            counters.put(Counter.WRITE_DIRTY_BYTES, counters.get(Counter.WRITE_DIRTY_BYTES));
            counters.put(Counter.WRITE_ROUNDED_VALUES, counters.get(Counter.WRITE_ROUNDED_VALUES));
            counters.values().removeIf(count -> count == 0);
            Map<String, List<String>> messages = messagesAfter(mark.messages());
            List<Segment> segments = attempt.rejectedWith(mark.rejected());
            return new CheckpointToken(CheckpointToken.FORMAT, sequence, mark.remainder(), counters, messages, segments)
                    .encode(attempt.pipeline.load(), taskId());
        }
    }
}
