package io.dataxosgi.engine.task;

import io.dataxosgi.api.communication.Address;
import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.engine.channel.Channel;
import io.dataxosgi.engine.plugin.Bound;
import io.dataxosgi.engine.plugin.Cancellation;
import io.dataxosgi.engine.plugin.Failures;
import io.dataxosgi.engine.plugin.Threads;
import io.dataxosgi.engine.rejected.Part;
import io.dataxosgi.engine.rejected.Segment;
import io.dataxosgi.engine.settings.Safety;
import io.dataxosgi.spi.Sealed;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TransientException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One attempt at a task: a reader's thread and a writer's, joined by a channel. The first failure stops both. */
final class TaskAttempt {
    private final Pipeline pipeline;
    private final Address address;
    private final TaskPlan plan;
    private final int number;
    private final Try turn;
    private final Signal group;
    private final Spares spares;
    private final boolean crowded;

    /** Whether no attempt of any run came before, so that there can be no checkpoint. */
    private final boolean first;

    private final Tally tally;
    private final Channel channel;
    private final Cancellation cancellation = new Cancellation();
    private final AtomicInteger liveSides = new AtomicInteger();
    private final ReaderSide reader;
    private final WriterSide writer;
    private volatile Token origin;
    private @Nullable Throwable failure;
    private long stoppedAt;

    TaskAttempt(Pipeline pipeline, Address address, Try turn, Signal group, Spares spares) {
        this.pipeline = pipeline;
        this.address = address;
        this.plan = turn.plan();
        this.number = turn.number();
        this.turn = turn;
        this.group = group;
        this.spares = spares;
        this.crowded = pipeline.capacity().isLimited();
        this.first = number == 1
                && pipeline.load().id().equals(pipeline.environment().runId());
        this.tally = Tally.of(plan);
        this.channel = new Channel(pipeline.channelLimits());
        this.origin = Token.start(plan);
        this.reader = new ReaderSide(this);
        this.writer = new WriterSide(this, reader);
    }

    void start() {
        startSide("writer", writer::run);
        if (!writerStartsReader()) {
            readFrom(origin);
        }
    }

    /**
     * It does where only it knows from where to read, or the names of the columns that may be rounded. So it does if it
     * may be refused a connection: a reader that is cancelled may take a part of the job's snapshot with it.
     */
    boolean writerStartsReader() {
        return (pipeline.isGuaranteed() && !first)
                || crowded
                || !pipeline.environment().rounding().names().isEmpty();
    }

    /** Goes on after a checkpoint, and returns whether any row is left to read. */
    boolean readFrom(Token checkpoint) {
        origin = checkpoint;
        reader.roundings().name(writer.roundings());
        checkpoint.counters().forEach(tally::set);
        State remainder = checkpoint.remainder();
        if (remainder != null) {
            startSide("reader", () -> reader.run(remainder));
        }
        return remainder != null;
    }

    private void startSide(String role, Runnable side) {
        String name = address.run() + "-" + address.group() + "-" + address.task() + "-" + role;
        liveSides.incrementAndGet();
        try {
            Threads.start(name, getClass().getClassLoader(), () -> {
                try {
                    side.run();
                } catch (Throwable e) {
                    fail(e);
                } finally {
                    sideEnded();
                }
            });
        } catch (OutOfMemoryError e) {
            fail(e);
            sideEnded();
        }
    }

    private void sideEnded() {
        liveSides.decrementAndGet();
        group.raise();
    }

    /**
     * Stops both sides. Only the first cause is kept: the others follow from it. Nothing here allocates, so that it
     * works when memory has run out; the group does the {@linkplain #cancellation cancelling}.
     */
    void fail(Throwable cause) {
        pipeline.headroom().release();
        synchronized (this) {
            if (failure != null) {
                return;
            }
            failure = cause;
            stoppedAt = System.nanoTime();
        }
        channel.abort();
        group.raise();
    }

    /**
     * Closes a plugin's task whatever has happened, on a thread that nothing interrupts any more. It allocates
     * nothing on the way, as the task may be what fills the heap.
     */
    void close(Bound<?> owner, @Nullable AutoCloseable task) {
        if (task == null) {
            return;
        }
        try {
            Thread.currentThread().setContextClassLoader(owner.loader());
            task.close();
        } catch (Throwable e) {
            closeFailed(owner, e);
        }
    }

    private void closeFailed(Bound<?> owner, Throwable cause) {
        try {
            if (failure() != null) {
                pipeline.environment().log().log(Level.DEBUG, "closing a failed task", cause);
            }
            fail(Failures.attribute(owner.name(), "close", cause));
        } catch (OutOfMemoryError e) {
            fail(cause);
        }
    }

    /** Fails the attempt if a side has been stuck for longer than the job allows. */
    void checkForStall(long now) {
        Duration limit = pipeline.load().safety().stallLimitOrDefault();
        long handled = tally.get(Counter.WRITTEN_RECORDS)
                + tally.get(Counter.WRITE_DIRTY_RECORDS)
                + tally.get(Counter.WRITE_FILTERED_RECORDS);
        if (writer.watch().isStalled(handled, now, limit)) {
            fail(stall(pipeline.writer(), limit));
        } else if (reader.watch().isStalled(tally.rowsMet(), now, limit)) {
            fail(stall(pipeline.reader(), limit));
        }
    }

    private TransientException stall(Bound<?> side, Duration limit) {
        return new TransientException(Safety.stalled(side.name(), "in task " + plan.id(), limit), null);
    }

    /** Once it has ended or is given up: closes its rejected rows, and makes them the task's. */
    void settle() {
        try (Part read = reader.rejects().part();
                Part written = writer.rejects().part()) {
            // One that failed before it learned of the task's checkpoint knows less than the load does.
            if (failure() == null || !pipeline.isGuaranteed() || origin.sequence() > 0 || tally.rowsMet() > 0) {
                pipeline.rejected().count(plan.id(), rejectedWith(read.segment()));
            }
        }
    }

    /** The task's rejected rows: of earlier attempts, of the reader as given, and of the writer so far. */
    List<Segment> rejectedWith(Optional<Segment> read) {
        return Stream.of(origin.rejected().stream(), read.stream(), writer.rejects().part().segment().stream())
                .flatMap(segments -> segments)
                .toList();
    }

    /** The attempt that follows this one's failure, if any does. */
    Optional<Try> next(Throwable cause) {
        return turn.next(this, cause);
    }

    /** Whether another attempt cannot double a row. Known once this one has ended. */
    boolean isRepeatable() {
        return pipeline.isRepeatable() || !writer.wasGivenRows();
    }

    /** How many checkpoints the task is known to have sealed. */
    long checkpoints() {
        return pipeline.isGuaranteed()
                ? writer.sealed().map(last -> Token.of(last).sequence()).orElse(0L)
                : 0;
    }

    /** Asks the group to report without waiting for its timer. */
    void reportSoon() {
        group.raiseUrgently();
    }

    boolean isFirst() {
        return first;
    }

    boolean hasEnded() {
        return liveSides.get() == 0;
    }

    synchronized @Nullable Throwable failure() {
        return failure;
    }

    /** Whether it failed longer ago than its threads have to stop. */
    synchronized boolean isOverdue(long now) {
        return failure != null
                && now - stoppedAt > pipeline.core().failover().maxWait().toNanos();
    }

    Communication status() {
        return tally.status(address, number, RunState.RUNNING);
    }

    Communication success() {
        return tally.success(address, number, writer.messagesAfter(reader.messagesAfter(origin.messages())));
    }

    /** The last checkpoint of an attempt that has succeeded. */
    Sealed sealed() {
        return writer.sealed().orElseThrow();
    }

    /** The checkpoint after which this attempt goes on. */
    Token origin() {
        return origin;
    }

    Pipeline pipeline() {
        return pipeline;
    }

    Try turn() {
        return turn;
    }

    TaskPlan plan() {
        return plan;
    }

    int number() {
        return number;
    }

    Spares spares() {
        return spares;
    }

    Tally tally() {
        return tally;
    }

    Channel channel() {
        return channel;
    }

    Cancellation cancellation() {
        return cancellation;
    }
}
