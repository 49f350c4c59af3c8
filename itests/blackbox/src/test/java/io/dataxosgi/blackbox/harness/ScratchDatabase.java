package io.dataxosgi.blackbox.harness;

import io.dataxosgi.testkit.server.DatabaseServer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;

/** A new database of PostgreSQL, with a session in it. It goes with its server. */
public final class ScratchDatabase implements AutoCloseable {

    private final String address;
    private final Connection connection;

    public ScratchDatabase(DatabaseServer server) throws SQLException {

        String name = "d" + UUID.randomUUID().toString().replace("-", "");

        try (Connection first = DriverManager.getConnection(server.jdbcUrl(), server.username(), server.password());
                Statement statement = first.createStatement()) {
            statement.execute("CREATE DATABASE " + name);
        }

        address = "postgres://%s:%s@%s:%d/%s"
                .formatted(server.username(), server.password(), server.host(), server.port(), name);
        connection = DriverManager.getConnection(server.jdbcUrl(name), server.username(), server.password());
    }

    /** As a command takes it. */
    public String address() {
        return address;
    }

    public void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** The first value. */
    public String query(String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            return rows.next() ? rows.getString(1) : "";
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
