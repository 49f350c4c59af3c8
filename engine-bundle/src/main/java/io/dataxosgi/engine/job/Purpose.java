package io.dataxosgi.engine.job;

/** How far a run goes. */
public enum Purpose {
    RUN,
    /** As far as a dry run. */
    CHECK,
    /** Only the job file. */
    OFFLINE_CHECK
}
