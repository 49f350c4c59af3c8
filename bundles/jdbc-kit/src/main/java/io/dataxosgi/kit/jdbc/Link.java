package io.dataxosgi.kit.jdbc;

import java.sql.Connection;

/**
 * An open connection.
 *
 * @param abort frees any call that is blocked on it, and ends the server's work for it; called from another thread
 */
public record Link(Connection connection, AutoCloseable abort) {}
