package io.dataxosgi.engine.cluster;

import io.dataxosgi.api.cluster.Supervisor;
import io.dataxosgi.engine.plugin.Threads;
import io.dataxosgi.engine.store.StoredJson;
import io.dataxosgi.spi.JobException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A worker's connection to the submitting node. It gathers what the tasks have to tell, and sends it in order. After one
 * failure nothing more gets through, so the submitting node never sees a later event without an earlier one.
 */
final class UpdateSender implements AutoCloseable {
    /** Past this, whoever adds to the update waits until it has been sent. */
    private static final int MOST_CHARACTERS = 1 << 20;

    private final Supervisor supervisor;
    /** The tasks' own threads get interrupted, which would leave the outcome of a call unknown. */
    private final ExecutorService thread;

    private WorkerUpdate pending = new WorkerUpdate();
    private long characters;
    private @Nullable RuntimeException broken;

    UpdateSender(String name, Supervisor supervisor) {
        this.supervisor = supervisor;
        this.thread = Executors.newSingleThreadExecutor(
                work -> Threads.create(name, UpdateSender.class.getClassLoader(), work));
    }

    /** Adds about so many characters to the next update. */
    void add(int size, Consumer<WorkerUpdate> addition) {
        boolean full;
        synchronized (this) {
            addition.accept(pending);
            characters += size;
            full = characters > MOST_CHARACTERS;
        }
        if (full) {
            send();
        }
    }

    /**
     * Returns once the submitting node has all that was added.
     *
     * @throws JobException if it is lost, or has given this node up
     */
    GroupProgress.Answer send() {
        try {
            return CompletableFuture.supplyAsync(this::deliver, thread).join();
        } catch (CompletionException | RejectedExecutionException e) {
            throw new JobException(
                    "cannot report to the submitting node: "
                            + Objects.requireNonNullElse(e.getCause(), e).getMessage(),
                    e);
        }
    }

    private GroupProgress.Answer deliver() {
        WorkerUpdate update = take();
        if (broken != null) {
            throw broken;
        }
        // Also stands if memory runs out below.
        broken = new JobException("an update was lost");
        try {
            String text = supervisor.tell(StoredJson.encode(update));
            GroupProgress.Answer answer =
                    StoredJson.decode(text, GroupProgress.Answer.class, TaskGroupRequest.FORMAT, "the answer");
            broken = null;
            return answer;
        } catch (RuntimeException e) {
            broken = e;
            throw e;
        }
    }

    private synchronized WorkerUpdate take() {
        WorkerUpdate update = pending;
        pending = new WorkerUpdate();
        characters = 0;
        return update;
    }

    @Override
    public void close() {
        thread.shutdown();
    }
}
