package io.dataxosgi.api.communication;

/** What a {@link Communication} counts. A row is in at most one of the written, dirty and filtered counts. */
public enum Counter {
    /** Rows that entered a channel, after the transformers. */
    SENT_RECORDS,
    SENT_BYTES,
    /** Rows that the reader or a transformer rejected, or that were too large. */
    READ_DIRTY_RECORDS,
    READ_DIRTY_BYTES,
    /** Rows that the target accepted. */
    WRITTEN_RECORDS,
    /** Rows that the writer rejected. */
    WRITE_DIRTY_RECORDS,
    WRITE_DIRTY_BYTES,
    /** Rows that the target passed over without an error, as by a trigger. */
    WRITE_FILTERED_RECORDS,
    /** Rows that passed every transformer; 0 if there is none. */
    TRANSFORMED_RECORDS,
    /** The part of {@link #READ_DIRTY_RECORDS} that transformers rejected. */
    TRANSFORM_DIRTY_RECORDS,
    /** Rows that a transformer dropped. */
    FILTERED_RECORDS,
    TRANSFORM_NANOS,
    /** Time that readers waited for room in a channel. */
    WAIT_WRITER_NANOS,
    /** Time that writers waited for rows. */
    WAIT_READER_NANOS,
    /** Time that readers' threads ran, with their waits and the transformers. */
    READER_NANOS,
    /** Time that writers' threads ran, with their waits. */
    WRITER_NANOS,
    TASKS,
    SUCCEEDED_TASKS,
    /** The estimated size of the tasks, in a unit that is the same throughout a job. */
    WORK,
    /** The part of {@link #WORK} that is done. */
    WORK_DONE,
    /** Values that the reader or a transformer rounded, cut or replaced, as the job allows. */
    READ_ROUNDED_VALUES,
    /** Values that were rounded, cut or replaced for the writer. */
    WRITE_ROUNDED_VALUES,
    /** 1 for a job that takes a source's changes. Only then the three that follow are known. Unlike the others, they may fall. */
    STREAMS,
    /** The age of the oldest change that the target lacks. */
    LAG_MILLIS,
    /** The source's log after the position in the target. */
    LAG_BYTES,
    /** The log that the source keeps. */
    RETAINED_BYTES
}
