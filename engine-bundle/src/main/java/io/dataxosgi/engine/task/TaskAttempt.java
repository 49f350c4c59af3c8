package io.dataxosgi.engine.task;

import io.dataxosgi.api.communication.Address;
import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.engine.channel.Channel;
import io.dataxosgi.engine.job.Job;
import io.dataxosgi.engine.plugin.BoundPlugin;
import io.dataxosgi.engine.plugin.Cancellation;
import io.dataxosgi.engine.plugin.Failures;
import io.dataxosgi.engine.rejected.RejectedPart;
import io.dataxosgi.engine.rejected.Segment;
import io.dataxosgi.engine.settings.FaultSettings;
import io.dataxosgi.spi.Sealed;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TransientException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One attempt at a task: a reader's thread and a writer's, joined by a channel. The first failure stops both. */
final class TaskAttempt {
    final Pipeline pipeline;
    final Job job;
    private final Address address;
    final TaskPlan plan;
    final int number;
    final AttemptPlan attemptPlan;
    final TaskGroupContainer group;
    private final boolean concurrencyIsLimited;

    /** Whether no attempt of any run came before, so that there can be no checkpoint. */
    final boolean first;

    final TaskCounters counters;
    final Channel channel;
    final Cancellation cancellation = new Cancellation();
    private final LiveThreads threads;
    private final ReaderRunner reader;
    private final WriterRunner writer;
    private volatile CheckpointToken startPoint;
    private @Nullable Throwable failure;
    private long stoppedAt;

    TaskAttempt(Pipeline pipeline, Address address, AttemptPlan attemptPlan, TaskGroupContainer group) {
        this.pipeline = pipeline;
        this.job = pipeline.job();
        this.address = address;
        this.plan = attemptPlan.plan();
        this.number = attemptPlan.number();
        this.attemptPlan = attemptPlan;
        this.group = group;
        this.concurrencyIsLimited = pipeline.budget().concurrency.isLimited();
        this.first =
                number == 1 && pipeline.load().id().equals(job.environment().runId());
        this.threads = new LiveThreads(group.signal, this::fail);
        this.counters = TaskCounters.of(plan);
        this.channel = new Channel(pipeline.budget().channelLimits);
        this.startPoint = CheckpointToken.start(plan);
        this.reader = new ReaderRunner(this);
        this.writer = new WriterRunner(this, reader);
    }

    void start() {
        startThread("writer", writer::run);
        if (!writerStartsReader()) {
            readFrom(startPoint);
        }
    }

    /**
     * It does where only it knows from where to read, or the names of the columns that may be rounded. So it does if it
     * may be refused a connection: a reader that is cancelled may take a part of the job's snapshot with it.
     */
    boolean writerStartsReader() {
        return (pipeline.load().isGuaranteed() && !first)
                || concurrencyIsLimited
                || !job.environment().rounding().names().isEmpty();
    }

    /** Goes on after a checkpoint, and returns whether any row is left to read. */
    boolean readFrom(CheckpointToken checkpoint) {
        startPoint = checkpoint;
        reader.roundings().name(writer.roundings());
        checkpoint.counters().forEach(counters::set);
        State remainder = checkpoint.remainder();
        if (remainder != null) {
            startThread("reader", () -> reader.run(remainder));
        }
        return remainder != null;
    }

    private void startThread(String role, Runnable work) {
        threads.start(address.run() + "-" + address.group() + "-" + address.task() + "-" + role, work);
    }

    /**
     * Stops both sides. Only the first cause is kept: the others follow from it. Nothing here allocates, so that it
     * works when memory has run out; the group does the {@linkplain #cancellation cancelling}.
     */
    void fail(Throwable cause) {
        pipeline.budget().releaseReserve();
        synchronized (this) {
            if (failure != null) {
                return;
            }
            failure = cause;
            stoppedAt = System.nanoTime();
        }
        channel.abort();
        group.signal.raise();
    }

    /**
     * Closes a plugin's task whatever has happened, on a thread that nothing interrupts any more. It allocates
     * nothing on the way, as the task may be what fills the heap.
     */
    void close(BoundPlugin<?> owner, @Nullable AutoCloseable task) {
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

    private void closeFailed(BoundPlugin<?> owner, Throwable cause) {
        try {
            if (failure() != null) {
                job.log().log(Level.DEBUG, "closing a failed task", cause);
            }
            fail(Failures.attribute(owner.name(), "close", cause));
        } catch (OutOfMemoryError e) {
            fail(cause);
        }
    }

    /** Fails the attempt if a side has been stuck for longer than the job allows. */
    void checkForStall(long now) {
        Duration limit = job.faults().stallLimitOrDefault();
        long handled = counters.get(Counter.WRITTEN_RECORDS)
                + counters.get(Counter.WRITE_DIRTY_RECORDS)
                + counters.get(Counter.WRITE_FILTERED_RECORDS);
        if (writer.stallDetector.isStalled(handled, now, limit)) {
            fail(stall(job.writer(), limit));
        } else if (reader.stallDetector.isStalled(counters.rowsMet(), now, limit)) {
            fail(stall(job.reader(), limit));
        }
    }

    private TransientException stall(BoundPlugin<?> side, Duration limit) {
        return new TransientException(FaultSettings.stalled(side.name(), "in task " + plan.id(), limit), null);
    }

    /** Once it has ended or is given up: closes its rejected rows, and makes them the task's. */
    void settle() {
        try (RejectedPart read = reader.collector.part();
                RejectedPart written = writer.collector.part()) {
            // One that failed before it learned of the task's checkpoint knows less than the load does.
            if (failure() == null
                    || !pipeline.load().isGuaranteed()
                    || startPoint.sequence() > 0
                    || counters.rowsMet() > 0) {
                pipeline.dirtyRows().store().count(plan.id(), rejectedWith(read.segment()));
            }
        }
    }

    /** The task's rejected rows: of earlier attempts, of the reader as given, and of the writer so far. */
    List<Segment> rejectedWith(Optional<Segment> read) {
        return Stream.of(startPoint.rejected().stream(), read.stream(), writer.collector.part().segment().stream())
                .flatMap(segments -> segments)
                .toList();
    }

    /** Whether another attempt cannot double a row. Known once this one has ended. */
    boolean isRepeatable() {
        return pipeline.isRepeatable() || !writer.wasGivenRows();
    }

    /** How many checkpoints the task is known to have sealed. */
    long checkpoints() {
        return pipeline.load().isGuaranteed()
                ? writer.sealed()
                        .map(last -> CheckpointToken.of(last).sequence())
                        .orElse(0L)
                : 0;
    }

    /** Asks the group to report without waiting for its timer. */
    void reportSoon() {
        group.signal.raiseUrgently();
    }

    boolean hasEnded() {
        return threads.haveEnded();
    }

    synchronized @Nullable Throwable failure() {
        return failure;
    }

    /** Whether it failed longer ago than its threads have to stop. */
    synchronized boolean isOverdue(long now) {
        return failure != null
                && now - stoppedAt > job.core().failover().maxWait().toNanos();
    }

    Communication status() {
        return counters.status(address, number, RunState.RUNNING);
    }

    Communication success() {
        return counters.success(address, number, writer.messagesAfter(reader.messagesAfter(startPoint.messages())));
    }

    /** The last checkpoint of an attempt that has succeeded. */
    Sealed sealed() {
        return writer.sealed().orElseThrow();
    }

    /** The checkpoint after which this attempt goes on. */
    CheckpointToken startPoint() {
        return startPoint;
    }
}
