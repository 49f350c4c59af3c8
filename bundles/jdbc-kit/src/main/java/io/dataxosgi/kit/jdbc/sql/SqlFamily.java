package io.dataxosgi.kit.jdbc.sql;

/** The ways in which databases quote, and what their expressions differ in. */
public enum SqlFamily {
    /** PostgreSQL and the standard, with dollar quotes. */
    STANDARD,
    /** Backslashes escape, {@code /} never cuts, {@code length} counts bytes, and null makes {@code concat} null. */
    MYSQL,
    /** Names may stand in brackets, and the clock shows UTC. */
    SQLITE
}
