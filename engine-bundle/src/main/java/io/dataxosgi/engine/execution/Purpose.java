package io.dataxosgi.engine.execution;

/** What a run is for, as far as that decides how its job is opened and who hears of it. */
public enum Purpose {
    /** The only one that may change the target, and that has a log file and a place in the history. */
    RUN,
    /** A dry run that goes on past what it can, to list every mistake. */
    CHECK,
    /** Only the job file, whose variables may be unset. */
    OFFLINE_CHECK,
    /** Only the job file, of a job that is about to be queued. */
    SUBMISSION_CHECK,
    /** A preview, a comparison or the watermarks. */
    INSPECTION
}
