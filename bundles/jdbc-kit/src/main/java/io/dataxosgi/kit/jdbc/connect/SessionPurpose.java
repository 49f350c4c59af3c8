package io.dataxosgi.kit.jdbc.connect;

/** What a connection is for. */
public enum SessionPurpose {
    /** Describing or reading a source. */
    READ,
    /** Looking at a target, which must stay as it is. */
    CHECK,
    /** Running {@code preSql} or {@code postSql}. */
    CHANGE,
    /** Writing rows. */
    LOAD
}
