package io.dataxosgi.itests.types;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.testkit.TestRun;
import java.io.InputStream;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;

/** Whole databases to migrate between. */
abstract class Migrations extends Stores {
    static final List<String> KINDS = List.of("postgresql", "mariadb", "mysql", "sqlite");
    static final Map<String, Object> NONE = Map.of();
    static final Map<String, Object> OMITTING = Map.of("allowOmissions", true);

    private final List<Database> opened = new ArrayList<>();

    /** An empty one, which enforces its foreign keys. */
    Database create(String kind) throws SQLException {
        Database database = switch (kind) {
            case "postgresql" -> Database.wholePostgresql(POSTGRESQL.get());
            case "mariadb" -> Database.mysql(MARIADB.get());
            case "mysql" -> Database.mysql(MYSQL.get());
            default -> Database.sqlite(folder).execute("PRAGMA foreign_keys = on");
        };
        opened.add(database);
        return database;
    }

    /** One with much that its dialect has. */
    Database sample(String kind) throws Exception {
        try (InputStream in =
                Migrations.class.getResourceAsStream("/migration/" + kind.replace("mariadb", "mysql") + ".sql")) {
            return create(kind).execute(new String(in.readAllBytes(), UTF_8).split(";\n"));
        }
    }

    TestRun migrate(Database from, Database to, Map<String, ?> ofWriter) {
        return engine.run(from.migratingTo(to, NONE, ofWriter));
    }

    static String notes(TestRun run) {
        return String.join("\n", run.assertSucceeded().report().notes());
    }

    static List<String> tablesOf(Database database) throws SQLException {
        return database.query(
                switch (database.product()) {
                    case "postgresql" -> "SELECT tablename FROM pg_tables WHERE schemaname = 'public' ORDER BY 1";
                    case "mysql" ->
                        "SELECT table_name FROM information_schema.tables WHERE table_schema = DATABASE() AND table_type <> 'VIEW' ORDER BY 1";
                    default ->
                        "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY 1";
                });
    }

    @AfterEach
    void closeDatabases() throws SQLException {
        for (Database database : opened) {
            database.close();
        }
    }
}
