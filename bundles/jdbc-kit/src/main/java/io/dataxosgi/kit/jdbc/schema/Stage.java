package io.dataxosgi.kit.jdbc.schema;

/** When an object is made. The rows come after the first stage. */
public enum Stage {
    TABLES,
    INDEXES,
    /** Joins the indexes of partitions to those of their tables. */
    ATTACHMENTS,
    FOREIGN_KEYS,
    /** Triggers, comments, the positions of sequences, and all that needs a key. */
    OTHERS,
    STATISTICS;

    /** Whether its objects need none of their own stage, and take long enough to be made side by side. */
    public boolean isParallel() {
        return this == INDEXES || this == FOREIGN_KEYS || this == STATISTICS;
    }
}
