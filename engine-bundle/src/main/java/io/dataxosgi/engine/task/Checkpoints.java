package io.dataxosgi.engine.task;

import io.dataxosgi.spi.Sealed;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;

/** The newest checkpoint of each task of a load. Safe for use from any thread. */
public final class Checkpoints {
    private final Map<Integer, Sealed> newest = new ConcurrentHashMap<>();
    private final BiConsumer<Integer, Sealed> journal;

    public Checkpoints(Map<Integer, Sealed> known, BiConsumer<Integer, Sealed> journal) {
        this.newest.putAll(known);
        this.journal = journal;
    }

    /** The checkpoint of a task that has no row left. */
    public Optional<Sealed> last(int taskId) {
        return of(taskId).filter(known -> CheckpointToken.of(known).remainder() == null);
    }

    Optional<Sealed> of(int taskId) {
        return Optional.ofNullable(newest.get(taskId));
    }

    public void record(int taskId, Sealed sealed) {
        newest.put(taskId, sealed);
        journal.accept(taskId, sealed);
    }
}
