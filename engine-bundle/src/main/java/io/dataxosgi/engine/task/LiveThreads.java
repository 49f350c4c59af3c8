package io.dataxosgi.engine.task;

import io.dataxosgi.engine.plugin.Threads;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** The threads that a supervisor waits for. It is signalled when each ends. */
public final class LiveThreads {
    private final AtomicInteger live = new AtomicInteger();
    private final Signal signal;
    private final Consumer<Throwable> onFailure;

    /** Tells {@code onFailure}, which must allocate nothing, of a thread that fails or cannot be started. */
    public LiveThreads(Signal signal, Consumer<Throwable> onFailure) {
        this.signal = signal;
        this.onFailure = onFailure;
    }

    public void start(String name, Runnable work) {
        live.incrementAndGet();
        try {
            Threads.start(name, getClass().getClassLoader(), () -> {
                try {
                    work.run();
                } catch (Throwable e) {
                    onFailure.accept(e);
                } finally {
                    ended();
                }
            });
        } catch (OutOfMemoryError e) {
            onFailure.accept(e);
            ended();
        }
    }

    private void ended() {
        live.decrementAndGet();
        signal.raise();
    }

    public boolean haveEnded() {
        return live.get() == 0;
    }
}
