package io.dataxosgi.itests.types;

import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.server.DatabaseServer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A database, and a connection of the test's own. */
final class Database implements AutoCloseable {
    private final String product;
    private final String url;
    private final Map<String, String> login;
    private final Connection connection;

    private Database(String product, String url, String user, String password) throws SQLException {
        this.product = product;
        this.url = url;
        login = Map.of("username", user, "password", password);
        connection = DriverManager.getConnection(url, user, password);
    }

    /** The schema is new. */
    static Database postgresql(DatabaseServer server) throws SQLException {
        String schema = newName();
        return new Database(
                        "postgresql",
                        server.jdbcUrl() + "?currentSchema=" + schema,
                        server.username(),
                        server.password())
                .execute("CREATE SCHEMA " + schema, "SET TIME ZONE 'UTC'");
    }

    /** The database is new. */
    static Database wholePostgresql(DatabaseServer server) throws SQLException {
        String name = newName();
        try (Database usual = new Database("postgresql", server.jdbcUrl(), server.username(), server.password())) {
            usual.execute("CREATE DATABASE " + name);
        }
        return new Database("postgresql", server.jdbcUrl(name), server.username(), server.password());
    }

    static Database mysql(DatabaseServer server) throws SQLException {
        String url = server.jdbcUrl(newName()) + "?createDatabaseIfNotExist=true&characterEncoding=utf8";
        return new Database("mysql", url, server.username(), server.password())
                .execute(
                        "ALTER DATABASE CHARACTER SET utf8mb4",
                        "SET GLOBAL local_infile = 1",
                        "SET time_zone = '+00:00', sql_mode = 'STRICT_ALL_TABLES'");
    }

    static Database sqlite(Path folder) throws SQLException {
        return new Database("sqlite", "jdbc:sqlite:" + folder.resolve(newName()), "", "")
                .execute("PRAGMA synchronous = OFF");
    }

    static String newName() {
        return "t" + UUID.randomUUID().toString().replace("-", "").substring(0, 20);
    }

    String product() {
        return product;
    }

    Connection connection() {
        return connection;
    }

    Database execute(String... statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
        return this;
    }

    /** Each row as its values joined by bars. */
    List<String> query(String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                List<String> values = new ArrayList<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    values.add(result.getString(i));
                }
                rows.add(String.join("|", values));
            }
            return rows;
        }
    }

    /** A job's parameters for all of a table's columns. Further names and values add to them or replace them. */
    String table(String name, Object... more) {
        Map<Object, Object> all = new LinkedHashMap<>(login);
        all.put("connection", List.of(Map.of("jdbcUrl", url, "table", List.of(name))));
        all.put("column", List.of("*"));
        for (int i = 0; i < more.length; i += 2) {
            all.put(more[i], more[i + 1]);
        }
        return TestEngine.json(all);
    }

    String url() {
        return url;
    }

    /** The job that migrates it. The members add to the reader's and the writer's. */
    TestJob migratingTo(Database target, Map<String, ?> ofReader, Map<String, ?> ofWriter) {
        Map<String, Object> writer = new HashMap<>(ofWriter);
        writer.put("column", List.of("*"));
        return TestJob.from(product + "reader", whole(Map.of("jdbcUrl", url), ofReader))
                .to(
                        target.product + "writer",
                        target.whole(Map.of("jdbcUrl", target.url, "table", List.of("{table}")), writer))
                .setting("'guarantee': 'resumable'")
                .withoutErrorLimit()
                .inZone("UTC")
                .channels(2);
    }

    private String whole(Map<String, Object> entry, Map<String, ?> members) {
        Map<String, Object> all = new HashMap<>(login);
        all.putAll(Map.of("migrate", true, "connection", List.of(entry)));
        all.putAll(members);
        return TestEngine.json(all);
    }

    /** Another connection to it. */
    Database again() throws SQLException {
        return new Database(product, url, login.get("username"), login.get("password"));
    }

    void endOtherSessions() throws SQLException {
        if (product.equals("postgresql")) {
            execute(
                    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()");
        } else {
            query("SELECT id FROM information_schema.processlist WHERE db = DATABASE() AND id <> CONNECTION_ID()")
                    .forEach(id -> takes("KILL " + id));
        }
    }

    /** Whether a statement succeeds. */
    boolean takes(String sql) {
        try {
            execute(sql);
            return true;
        } catch (SQLException e) {
            return false;
        }
    }

    TestJob reading(String table, Object... more) {
        return TestJob.from(product + "reader", table(table, more));
    }

    TestJob writing(TestJob from, String table, Object... more) {
        return from.to(product + "writer", table(table, more));
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
