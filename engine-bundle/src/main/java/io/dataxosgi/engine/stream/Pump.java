package io.dataxosgi.engine.stream;

import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.engine.plugin.Failures;
import io.dataxosgi.engine.rejected.Segment;
import io.dataxosgi.engine.task.LiveThreads;
import io.dataxosgi.engine.task.Signal;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.change.ChangeSink;
import io.dataxosgi.spi.change.ChangeSource;
import io.dataxosgi.spi.change.Position;
import io.dataxosgi.spi.change.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The two threads that move a session's changes, and the batches between them. The first failure stops both. */
final class Pump {
    private static final int BATCHES = 8;

    private final StreamSession session;
    private final BlockingQueue<ChangeRows> full = new ArrayBlockingQueue<>(BATCHES);
    private final BlockingQueue<ChangeRows> empty = new ArrayBlockingQueue<>(BATCHES);
    private final Signal signal = new Signal();
    private final LiveThreads threads = new LiveThreads(signal, this::fail);
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private final AtomicLong read = new AtomicLong();
    private final AtomicLong transactions = new AtomicLong();
    private final List<Segment> segments = new ArrayList<>();
    private volatile Position durable;
    private volatile boolean stopping;
    private volatile boolean ended;
    private volatile long written;
    private volatile int commits;
    private int marksUnderWay;

    Pump(StreamSession session, Position from) {
        this.session = session;
        this.durable = from;
        for (int i = 0; i < BATCHES; i++) {
            empty.add(new ChangeRows(session.ofSink.newBuffer()));
        }
    }

    void start(ChangeSource source, ChangePacker packer, ChangeSink sink) {
        String name = session.job.environment().runId() + "-stream-";
        threads.start(name + "writer", () -> cancellable(() -> write(sink)));
        threads.start(name + "reader", () -> cancellable(() -> read(source, packer)));
    }

    private void cancellable(Runnable work) {
        session.cancellation.enter();
        try {
            work.run();
        } finally {
            session.cancellation.leave();
        }
    }

    private void read(ChangeSource source, ChangePacker packer) {
        try {
            session.job.reader().run("read", () -> source.read(packer));
        } catch (JobException e) {
            // The transactions before the fault must land, which a sink that is cancelled may not get to.
            awaitDrained();
            throw e;
        } finally {
            packer.closeTransformers();
        }
        if (packer.hasOpenRows()) {
            throw new JobException(session.job.reader().name()
                    + " ended with changes that it had not committed; this is a fault of the plugin");
        }
        awaitDrained();
        ended = true;
        pass(emptyBatch());
    }

    private void write(ChangeSink sink) {
        for (ChangeRows rows = take(full); !ended; rows = take(full)) {
            ChangeRows batch = rows;
            if (batch.packed.size() > 0) {
                session.job.writer().run("write", () -> sink.write(batch));
            }
            if (batch.mark != null) {
                commit(sink, batch.mark);
            }
            batch.clear();
            empty.add(batch);
        }
    }

    private void commit(ChangeSink sink, ChangeRows.Mark mark) {
        StreamRun stream = session.stream;
        session.job.writer().run("write", sink::flush);
        LeftOutRows.Count refused = session.unwritten().take();
        Map<Counter, Long> counts = Map.of(
                Counter.SENT_RECORDS, mark.sent(),
                Counter.SENT_BYTES, mark.bytes(),
                Counter.READ_DIRTY_RECORDS, mark.leftOut().dirty(),
                Counter.FILTERED_RECORDS, mark.leftOut().filtered(),
                Counter.WRITE_DIRTY_RECORDS, refused.dirty(),
                Counter.WRITE_FILTERED_RECORDS, refused.filtered(),
                Counter.WRITTEN_RECORDS, mark.sent() - refused.dirty() - refused.filtered(),
                Counter.READ_ROUNDED_VALUES, session.ofSource.takeRounded(),
                Counter.WRITE_ROUNDED_VALUES, session.ofSink.takeRounded());
        stream.checkErrorLimit(counts);
        Progress progress = session.positions.encode(mark.position(), mark.sequence());
        session.job.writer().run("commit", () -> sink.commit(progress));
        stream.figures().add(counts);
        segments.clear();
        mark.leftOut().segment().ifPresent(segments::add);
        refused.segment().ifPresent(segments::add);
        stream.dirtyRows().store().count(session.number, List.copyOf(segments));
        if (mark.committedAt() == 0) {
            stream.figures().caughtUp();
        } else if (mark.transactions() > 0) {
            stream.figures().wholeUntil(mark.committedAt());
        }
        durable = mark.position();
        read.addAndGet(-mark.sent());
        transactions.addAndGet(-mark.transactions());
        countCommit(mark.sent());
        signal.raise();
    }

    private synchronized void countCommit(long rows) {
        written = written + rows;
        commits = commits + 1;
        marksUnderWay--;
        notifyAll();
    }

    ChangeRows emptyBatch() {
        return take(empty);
    }

    /** Hands a batch to the sink, and gives one to fill. */
    ChangeRows pass(ChangeRows rows) {
        if (rows.mark != null) {
            synchronized (this) {
                marksUnderWay++;
            }
        }
        full.add(rows);
        return emptyBatch();
    }

    private static ChangeRows take(BlockingQueue<ChangeRows> queue) {
        try {
            return queue.take();
        } catch (InterruptedException e) {
            throw cancelled();
        }
    }

    private static CancellationException cancelled() {
        Thread.currentThread().interrupt();
        return new CancellationException("the stream was cancelled");
    }

    /** Whether the sink has committed at every mark. */
    synchronized boolean isDrained() {
        return marksUnderWay == 0;
    }

    synchronized void awaitDrained() {
        try {
            while (marksUnderWay > 0) {
                wait();
            }
        } catch (InterruptedException e) {
            throw cancelled();
        }
    }

    void countRead() {
        read.incrementAndGet();
    }

    void countTransaction() {
        transactions.incrementAndGet();
    }

    /** The rows that are read and not committed. */
    long underWay() {
        return read.get();
    }

    /** The same for whole transactions. */
    long transactionsUnderWay() {
        return transactions.get();
    }

    long written() {
        return written;
    }

    boolean hasCommitted() {
        return commits > 0;
    }

    Position durable() {
        return durable;
    }

    boolean goesOn() {
        if (session.cancellation.isCancelled()) {
            throw new CancellationException("the stream was cancelled");
        }
        return !stopping;
    }

    /** Has the source commit at its next boundary, and end. */
    void stop() {
        stopping = true;
    }

    void fail(Throwable cause) {
        failure.compareAndSet(null, cause);
        signal.raise();
    }

    /** Waits for a commit or the end, for a while. Returns false once both threads have ended. */
    boolean await(long deadline) {
        if (!threads.haveEnded()) {
            signal.await(deadline);
        }
        if (failure.get() != null) {
            session.cancellation.cancel();
        }
        return !threads.haveEnded();
    }

    void rethrow() {
        Throwable cause = failure.get();
        if (cause instanceof RuntimeException worded) {
            throw worded;
        }
        if (cause != null) {
            throw new JobException(Failures.describe(cause), cause);
        }
    }
}
