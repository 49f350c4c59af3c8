package io.dataxosgi.engine.task;

import io.dataxosgi.api.communication.Address;
import io.dataxosgi.api.communication.Communication;
import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.spi.row.Schema;
import org.jspecify.annotations.Nullable;

/**
 * One task, as plain data.
 *
 * @param readerState as {@code StoredJson} encodes it, and so is the writer's
 * @param table the one that the writer's split names
 * @param work its share of {@link Counter#WORK}
 * @param firstAttempt 1, unless it has been tried on another node
 * @param input the shape of its rows for the first transformer; null if there is none, or it is not known
 */
public record TaskPlan(
        int id,
        String readerState,
        String writerState,
        String table,
        long work,
        int firstAttempt,
        @Nullable Schema input) {
    public TaskPlan reading(@Nullable Schema rows) {
        return new TaskPlan(id, readerState, writerState, table, work, firstAttempt, rows);
    }

    public TaskPlan from(int attempt) {
        return new TaskPlan(id, readerState, writerState, table, work, attempt, input);
    }

    /** Its status before that attempt. */
    public Communication waitingIn(Address group) {
        return TaskCounters.of(this).status(group.task(id), firstAttempt, RunState.WAITING);
    }
}
