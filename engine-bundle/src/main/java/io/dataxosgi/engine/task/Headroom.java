package io.dataxosgi.engine.task;

import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Memory that a job sets aside until a task fails, so that plugins can be closed when the heap is full. */
public final class Headroom {
    private final AtomicReference<byte @Nullable []> spare = new AtomicReference<>(new byte[1 << 20]);

    void release() {
        spare.set(null);
    }
}
