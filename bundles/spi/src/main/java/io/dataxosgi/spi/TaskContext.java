package io.dataxosgi.spi;

import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/** What the engine offers one attempt at a task. */
@ProviderType
public interface TaskContext extends LoadContext {
    /** The index of the task's split. */
    int taskId();

    /** Counts the attempts at this task from 1. */
    int attempt();

    /** Whether no attempt at this task came before, in any run of the load, so that it can have no checkpoint. */
    boolean isFirstAttempt();

    /** The {@linkplain Snapshot#state state} of the reader's snapshot in this run, on any node; empty if it has none. */
    State snapshotState();

    /** The reader's snapshot itself, for a task that runs in the job's own process. */
    Optional<Snapshot> snapshot();

    /** Leaves a value for {@link JobContext#messages}. Those of a failed attempt are dropped. */
    void message(String key, String value);

    /** Prints text, in one piece, to whoever started the job. In a server that is not {@code System.out}. */
    void print(String text);
}
