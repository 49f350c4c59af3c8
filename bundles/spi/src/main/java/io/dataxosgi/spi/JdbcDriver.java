package io.dataxosgi.spi;

import java.sql.Driver;

/**
 * A JDBC driver that the operator supplied as a plain jar. Call it with its own class loader as the context's.
 *
 * @param jar the file's name in {@code deploy/}
 */
public record JdbcDriver(String jar, Driver driver) {}
