package io.dataxosgi.engine.task;

import io.dataxosgi.api.communication.Address;
import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.engine.channel.Channel;
import io.dataxosgi.engine.plugin.Bound;
import io.dataxosgi.engine.plugin.Cancellation;
import io.dataxosgi.engine.plugin.Failures;
import io.dataxosgi.engine.plugin.Threads;
import io.dataxosgi.spi.State;
import java.lang.System.Logger.Level;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One attempt at a task: a reader's thread and a writer's, joined by a channel. The first failure stops both. */
final class TaskAttempt {
    private final Pipeline pipeline;
    private final Address address;
    private final TaskPlan plan;
    private final int number;
    private final Signal group;
    private final Tally tally;
    private final Channel channel;
    private final Cancellation cancellation = new Cancellation();
    private final AtomicInteger liveSides = new AtomicInteger();
    private @Nullable Throwable failure;
    private long stoppedAt;
    private volatile State receipt = State.EMPTY;

    TaskAttempt(Pipeline pipeline, Address address, TaskPlan plan, int number, Signal group) {
        this.pipeline = pipeline;
        this.address = address;
        this.plan = plan;
        this.number = number;
        this.group = group;
        this.tally = Tally.of(plan);
        this.channel = new Channel(pipeline.channelLimits());
    }

    void start() {
        WriterSide writer = new WriterSide(this);
        startSide("writer", () -> receipt = writer.run());
        startSide("reader", new ReaderSide(this)::run);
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

    /** Asks the group to report without waiting for its timer. */
    void reportSoon() {
        group.raiseUrgently();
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
        return tally.success(address, number);
    }

    State receipt() {
        return receipt;
    }

    Pipeline pipeline() {
        return pipeline;
    }

    TaskPlan plan() {
        return plan;
    }

    int number() {
        return number;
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
