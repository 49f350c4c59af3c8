package io.dataxosgi.engine.task;

import static java.util.Objects.requireNonNull;

import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.engine.channel.BatchView;
import io.dataxosgi.engine.channel.Channel;
import io.dataxosgi.engine.channel.RowView;
import io.dataxosgi.engine.plugin.Bound;
import io.dataxosgi.spi.Checkpoint;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Row;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The writer's thread of an attempt, which is also the writer's context. */
final class WriterSide extends AttemptContext implements WriteContext {
    private record Seal(long sequence, Optional<State> remainder) implements Checkpoint {}

    private final TaskAttempt attempt;
    private final Bound<Writer> writer;
    private final Tally tally;
    private final Rejects rejects;
    private long received;
    private long seals;
    private boolean countsItself;

    WriterSide(TaskAttempt attempt) {
        super(attempt);
        this.attempt = attempt;
        this.writer = attempt.pipeline().writer();
        this.tally = attempt.tally();
        this.rejects = new Rejects(attempt, Counter.WRITE_DIRTY_RECORDS, Counter.WRITE_DIRTY_BYTES);
    }

    /** Returns the receipt of the last seal, which means nothing if the attempt has failed. */
    State run() {
        Writer.Task task = null;
        try {
            attempt.cancellation().enter();
            State split = StateJson.decode(attempt.plan().writerState());
            task = writer.call("task", () -> writer.plugin().task(writer.config(), split, this));
            drainInto(task);
            return seal(task, null);
        } catch (Throwable e) {
            attempt.fail(e);
            return State.EMPTY;
        } finally {
            attempt.cancellation().leave();
            attempt.close(writer, task);
        }
    }

    private void drainInto(Writer.Task task) {
        Channel channel = attempt.channel();
        BatchView batch = newBuffer();
        Bound.Action write = () -> task.write(batch);
        for (Channel.Delivery delivery = take(channel); delivery != null; delivery = take(channel)) {
            if (batch.showing(delivery.rows()).size() > 0) {
                received += batch.size();
                writer.run("write", write);
            }
            channel.recycle(delivery.rows());
            if (delivery.mark() != null) {
                seal(task, delivery.mark());
            }
        }
    }

    private Channel.@Nullable Delivery take(Channel channel) {
        long start = System.nanoTime();
        Channel.Delivery delivery = channel.take();
        tally.add(Counter.WAIT_READER_NANOS, System.nanoTime() - start);
        return delivery;
    }

    private State seal(Writer.Task task, @Nullable State remainder) {
        Seal checkpoint = new Seal(++seals, Optional.ofNullable(remainder));
        State receipt = writer.call("seal", () -> requireNonNull(task.seal(checkpoint), "no receipt"));
        long rejected = tally.get(Counter.WRITE_DIRTY_RECORDS);
        if (!countsItself && rejected <= received) {
            tally.set(Counter.WRITTEN_RECORDS, received - rejected);
        }
        long written = tally.get(Counter.WRITTEN_RECORDS);
        if (written + rejected != received) {
            throw new JobException(writer.name() + " was given " + received + " rows in task " + taskId()
                    + ", but wrote " + written + " and rejected " + rejected
                    + "; this is a fault of the plugin, so check the target");
        }
        return receipt;
    }

    @Override
    public void reject(Row row, DataException cause) {
        RowView view = (RowView) row;
        rejects.add(writer.name(), view.place(), cause, view.dataSize(), view::preview);
    }

    @Override
    public void written(long rows) {
        countsItself = true;
        tally.add(Counter.WRITTEN_RECORDS, rows);
    }

    @Override
    public BatchView newBuffer() {
        return new BatchView(attempt.pipeline().environment().newConverter());
    }
}
