package io.dataxosgi.engine.channel;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A bounded queue of batches from one reader to one writer. Batches go round, so a steady task allocates none. */
public final class Channel {
    /**
     * Rows on their way.
     *
     * @param mark the point to restart from after these rows, if the writer is to seal them
     */
    public record Delivery(PackedRows rows, @Nullable Mark mark) {}

    private final ChannelLimits limits;
    private final Deque<Delivery> queued = new ArrayDeque<>();
    private final Deque<PackedRows> spare = new ArrayDeque<>();
    private long queuedBytes;
    private boolean finished;
    private volatile boolean aborted;

    public Channel(ChannelLimits limits) {
        this.limits = limits;
    }

    /** Queues a batch once there is room, and returns an empty one to fill next. */
    public synchronized PackedRows put(Delivery delivery) {
        long bytes = delivery.rows().memorySize();
        while (!queued.isEmpty() && (queued.size() >= limits.batches() || queuedBytes + bytes > limits.queueBytes())) {
            await(0);
        }
        checkOpen();
        queued.add(delivery);
        queuedBytes += bytes;
        notifyAll();
        PackedRows next = spare.poll();
        return next == null ? new PackedRows() : next;
    }

    /** Waits for the next batch; null after the last. */
    public synchronized @Nullable Delivery take() {
        while (queued.isEmpty() && !finished) {
            await(0);
        }
        checkOpen();
        Delivery delivery = queued.poll();
        if (delivery != null) {
            queuedBytes -= delivery.rows().memorySize();
            notifyAll();
        }
        return delivery;
    }

    /** Takes back a batch that the writer is done with. */
    public synchronized void recycle(PackedRows rows) {
        rows.clear();
        spare.push(rows);
    }

    /** Holds the reader back until a time of {@link System#nanoTime}. */
    public synchronized void pauseUntil(long deadline) {
        for (long left = deadline - System.nanoTime(); left > 0; left = deadline - System.nanoTime()) {
            await(TimeUnit.NANOSECONDS.toMillis(left) + 1);
        }
    }

    /** Says that no batch follows. */
    public synchronized void finish() {
        finished = true;
        notifyAll();
    }

    /** Drops the rows and fails both sides. It allocates nothing, so it works when memory has run out. */
    public synchronized void abort() {
        aborted = true;
        queued.clear();
        spare.clear();
        notifyAll();
    }

    /** Throws once the channel is aborted. */
    public void checkOpen() {
        if (aborted) {
            throw new CancellationException("the task was cancelled");
        }
    }

    @SuppressWarnings("WaitNotInLoop") // Every caller loops.
    private void await(long millis) {
        checkOpen();
        try {
            wait(millis);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the task was interrupted");
        }
    }
}
