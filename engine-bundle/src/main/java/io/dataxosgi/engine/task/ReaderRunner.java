package io.dataxosgi.engine.task;

import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.engine.channel.Mark;
import io.dataxosgi.engine.plugin.BoundPlugin;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.State;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The reader's thread of an attempt. */
final class ReaderRunner extends AttemptContext {

    ReaderRunner(TaskAttempt attempt) {
        super(
                attempt,
                attempt.job.writer(),
                Counter.READ_ROUNDED_VALUES,
                new DirtyRowCollector(attempt, "reader", Counter.READ_DIRTY_RECORDS, Counter.READ_DIRTY_BYTES));
    }

    void run(State split) {
        BoundPlugin<Reader> reader = attempt.job.reader();
        TransformerChain transformers = new TransformerChain(
                attempt.job.transformers(),
                attempt::fail,
                nanos -> attempt.counters.add(Counter.TRANSFORM_NANOS, nanos));
        // Made now, as the heap may be full when it is needed.
        BiConsumer<BoundPlugin<?>, AutoCloseable> closer = attempt::close;
        Reader.Task task = null;
        try {
            attempt.counters.beginSpan(Counter.READER_NANOS);
            attempt.cancellation.enter();
            stallDetector.work();
            transformers.open(attempt.plan.input(), this);
            Reader.Task opened = reader.call("task", () -> reader.plugin().task(reader.config(), split, this));
            task = opened;
            BatchSender sender = new BatchSender(attempt, this, transformers);
            reader.run("read", () -> opened.read(sender));
            sender.finish();
        } catch (Throwable e) {
            attempt.fail(e);
        } finally {
            attempt.cancellation.leave();
            attempt.close(reader, task);
            transformers.close(closer);
            stallDetector.rest();
            attempt.counters.endSpan(Counter.READER_NANOS);
        }
        // Only now, so that a reader that fails in closing keeps the writer from sealing.
        attempt.channel.finish();
    }

    /** What this side has done so far. For its own thread, or once that has ended. */
    Mark mark(@Nullable State remainder) {
        return new Mark(
                remainder,
                attempt.counters.values(),
                messagesAfter(attempt.startPoint().messages()),
                collector.part().segment());
    }
}
