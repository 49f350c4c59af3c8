package io.dataxosgi.engine.task;

import io.dataxosgi.engine.channel.ChannelLimits;
import io.dataxosgi.engine.settings.CoreSettings;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The memory and the connections that the tasks of a job may take in one process. */
public final class TaskBudget {
    final ChannelLimits channelLimits;
    final ConcurrencyLimit concurrency = new ConcurrencyLimit();

    /** Set aside until a task fails, so that plugins can be closed when the heap is full. */
    private final AtomicReference<byte @Nullable []> reserve = new AtomicReference<>(new byte[1 << 20]);

    /** Shares the heap among so many channels. */
    public TaskBudget(CoreSettings core, int channels) {
        this.channelLimits = core.channelLimits(channels, Runtime.getRuntime().maxMemory());
    }

    void releaseReserve() {
        reserve.set(null);
    }
}
