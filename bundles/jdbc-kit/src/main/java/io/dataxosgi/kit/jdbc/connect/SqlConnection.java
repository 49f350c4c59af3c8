package io.dataxosgi.kit.jdbc.connect;

import java.sql.Connection;

/**
 * An open connection.
 *
 * @param abort frees any call that is blocked on it, and ends the server's work for it; called from another thread
 * @param close ends it, and leaves out what was not committed
 */
public record SqlConnection(Connection connection, AutoCloseable abort, AutoCloseable close) {
    /** For a database that rolls back when a connection closes. */
    public SqlConnection(Connection connection, AutoCloseable abort) {
        this(connection, abort, connection);
    }
}
