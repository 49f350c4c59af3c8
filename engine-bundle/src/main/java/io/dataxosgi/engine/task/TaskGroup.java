package io.dataxosgi.engine.task;

import io.dataxosgi.spi.Sealed;
import java.util.Map;

/** A task group, wherever its tasks run. */
public interface TaskGroup {
    /** Returns once every task has ended, and the final status is reported. */
    void run();

    /** Stops the group from any thread. */
    void cancel();

    /** The last checkpoints of the tasks that succeeded, by task id. */
    Map<Integer, Sealed> sealed();
}
