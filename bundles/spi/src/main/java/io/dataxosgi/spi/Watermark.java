package io.dataxosgi.spi;

/**
 * How far a table or file has been read by runs that succeeded.
 *
 * @param value for the user, who may also set it
 * @param detail whatever else the reader needs; empty once the user has set the value
 */
public record Watermark(String value, State detail) {}
