package io.dataxosgi.blackbox.stress;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** A target of the fault campaign. Its table has no key, so nothing hides a doubled row. */
interface FaultSite {
    /** The id of the one row that a target holds before a load. */
    long OLD = -1;

    /** A name that no target takes: a table by its check, and a text file for the delimiter. */
    String REFUSED = "bad,row";

    String name();

    void reset() throws Exception;

    String writer(boolean replacing);

    List<Long> ids() throws Exception;

    /** Files, which are published one by one. */
    record Folder(Path folder) implements FaultSite {
        @Override
        public String name() {
            return "files";
        }

        @Override
        public void reset() throws IOException {
            for (Path file : files()) {
                Files.delete(file);
            }
            Files.writeString(
                    folder.resolve("t__" + UUID.randomUUID().toString().replace('-', '_')), OLD + ",old\n");
        }

        @Override
        public String writer(boolean replacing) {
            return """
                    {"name": "txtfilewriter", "parameter": {"path": "%s", "fileName": "t", "writeMode": "%s"}}""".formatted(folder, replacing ? "truncate" : "append");
        }

        @Override
        public List<Long> ids() throws IOException {
            List<Long> ids = new ArrayList<>();
            for (Path file : files()) {
                if (file.getFileName().toString().startsWith("t__")) {
                    Files.readAllLines(file)
                            .forEach(line -> ids.add(Long.parseLong(line.substring(0, line.indexOf(',')))));
                }
            }
            return ids;
        }

        private List<Path> files() throws IOException {
            try (Stream<Path> files = Files.list(Files.createDirectories(folder))) {
                return files.toList();
            }
        }
    }

    /**
     * A table.
     *
     * @param direct the URL for the campaign itself
     * @param url the URL for jobs
     */
    record Table(String name, String direct, String url, String user, String password) implements FaultSite {
        @Override
        public void reset() throws SQLException {
            execute(
                    "CREATE TABLE IF NOT EXISTS t (id bigint, name varchar(200) CHECK (name <> '" + REFUSED + "'))",
                    "DELETE FROM t",
                    "INSERT INTO t VALUES (" + OLD + ", 'old')");
        }

        @Override
        public String writer(boolean replacing) {
            return plugin(
                    "writer",
                    "t",
                    replacing
                            ? "\"preSql\": [\"" + (name.equals("sqlite") ? "DELETE FROM" : "TRUNCATE") + " t\"],"
                            : "");
        }

        String reader(String table) {
            return plugin("reader", table, "\"splitPk\": \"id\", \"splitFactor\": 1,");
        }

        @Override
        public List<Long> ids() throws SQLException {
            try (Connection connection = DriverManager.getConnection(direct, user, password);
                    ResultSet rows = connection.createStatement().executeQuery("SELECT id FROM t")) {
                List<Long> ids = new ArrayList<>();
                while (rows.next()) {
                    ids.add(rows.getLong(1));
                }
                return ids;
            }
        }

        void execute(String... statements) throws SQLException {
            try (Connection connection = DriverManager.getConnection(direct, user, password);
                    Statement statement = connection.createStatement()) {
                for (String sql : statements) {
                    statement.execute(sql);
                }
            }
        }

        private String plugin(String kind, String table, String more) {
            return """
                    {"name": "%s%s", "parameter": {"username": "%s", "password": "%s", "column": ["*"], %s
                      "connection": [{"jdbcUrl": ["%s"], "table": ["%s"]}]}}""".formatted(name, kind, user, password, more, url, table);
        }
    }
}
