package io.dataxosgi.blackbox.stress;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.testkit.server.DatabaseServer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A database whose accounts always add up to nothing. Its entries have no key, so nothing hides a doubled change.
 *
 * @param address as a command takes it
 */
record Bank(String kind, String address, String url, String user, String password) {
    private static final int ACCOUNTS = 200;
    private static final int ENTRIES_KEPT = 500;

    static Bank on(DatabaseServer server, String name) throws SQLException {
        new Bank("", "", server.jdbcUrl(), server.username(), server.password()).execute("CREATE DATABASE " + name);
        String scheme = server.jdbcUrl().split(":", -1)[1];
        String address = "%s://%s:%s@%s:%d/%s"
                .formatted(scheme, server.username(), server.password(), server.host(), server.port(), name);
        return new Bank(scheme, address, server.jdbcUrl(name), server.username(), server.password());
    }

    static Bank in(Path file) {
        return new Bank("sqlite", "sqlite:" + file, "jdbc:sqlite:" + file + "?busy_timeout=60000", "", "");
    }

    Bank open() throws SQLException {
        execute(
                "CREATE TABLE account (id int PRIMARY KEY, balance bigint NOT NULL)",
                "CREATE TABLE entry (number bigint NOT NULL, amount int NOT NULL)",
                IntStream.range(0, ACCOUNTS)
                        .mapToObj(id -> "(" + id + ", 0)")
                        .collect(Collectors.joining(", ", "INSERT INTO account VALUES ", "")));
        if (kind.equals("postgresql")) {
            execute("ALTER TABLE entry REPLICA IDENTITY FULL");
        }
        return this;
    }

    Connection connect() throws SQLException {
        return DriverManager.getConnection(url, user, password);
    }

    void execute(String... statements) throws SQLException {
        try (Connection connection = connect()) {
            execute(connection, List.of(statements));
        }
    }

    private static void execute(Connection connection, List<String> statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    /** Pays in and out in one transaction. Some are rolled back. */
    static void transfer(Connection connection, Random random, long number) throws SQLException {
        int amount = 1 + random.nextInt(100);
        String payment = "UPDATE account SET balance = balance + %d WHERE id = %d";
        connection.setAutoCommit(false);
        execute(
                connection,
                List.of(
                        payment.formatted(-amount, random.nextInt(ACCOUNTS)),
                        "INSERT INTO entry VALUES (%d, %d)".formatted(number, amount),
                        "DELETE FROM entry WHERE number %% 2 = 0 AND number BETWEEN %d AND %<d"
                                .formatted(number - ENTRIES_KEPT),
                        payment.formatted(amount, random.nextInt(ACCOUNTS))));
        if (random.nextInt(10) == 0) {
            connection.rollback();
        } else {
            connection.commit();
        }
    }

    long total() throws SQLException {
        return Long.parseLong(rows("SELECT sum(balance) FROM account").get(0));
    }

    long lastEntry() throws SQLException {
        return Long.parseLong(rows("SELECT coalesce(max(number), 0) FROM entry").get(0));
    }

    void assertEquals(Bank source, String description) throws SQLException {
        for (String query : List.of(
                "SELECT id, balance FROM account ORDER BY id", "SELECT number, amount FROM entry ORDER BY number")) {
            assertThat(rows(query)).as(description).isEqualTo(source.rows(query));
        }
    }

    private List<String> rows(String query) throws SQLException {
        try (Connection connection = connect();
                ResultSet rows = connection.createStatement().executeQuery(query)) {
            List<String> all = new ArrayList<>();
            while (rows.next()) {
                all.add(rows.getLong(1) + (rows.getMetaData().getColumnCount() > 1 ? " " + rows.getLong(2) : ""));
            }
            return all;
        }
    }
}
