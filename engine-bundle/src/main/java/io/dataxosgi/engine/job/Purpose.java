package io.dataxosgi.engine.job;

/** How far a run goes. */
public enum Purpose {
    RUN,
    /** Only the first rows, with no writer. Like a check, it leaves nothing in the state folder. */
    PREVIEW,
    /** Compares source and target. */
    VERIFY,
    /** Shows or changes the watermarks. */
    WATERMARKS,
    /** As far as a dry run. */
    CHECK,
    /** Only the job file. */
    OFFLINE_CHECK
}
