package io.dataxosgi.api.communication;

/** The state of a task, a task group or a job. */
public enum RunState {
    WAITING,
    RUNNING,
    SUCCEEDED,
    FAILED,
    /** Cancelled. */
    KILLED;

    /** Whether no other state can follow. */
    public boolean isFinal() {
        return this != WAITING && this != RUNNING;
    }
}
