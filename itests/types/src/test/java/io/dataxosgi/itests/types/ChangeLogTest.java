package io.dataxosgi.itests.types;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.api.job.MirrorOrder;
import io.dataxosgi.format.json.JsonFormat;
import io.dataxosgi.format.parquet.ParquetFormat;
import io.dataxosgi.plugin.file.AnyFileWriter;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.file.FileStore;
import io.dataxosgi.store.local.LocalStore;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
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
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A mirror into files, which DuckDB reads back. */
class ChangeLogTest extends Mirrors {
    private static final Set<String> WRITING = Set.of("create", "rename", "delete");

    private static Connection duckdb;

    private interface Hook {
        void before(String call) throws IOException;
    }

    private volatile Hook hook = call -> {};
    private String format = "jsonl";
    private Database source;

    @BeforeAll
    static void openDuckdb() throws SQLException {
        Properties offline = new Properties();
        offline.putAll(Map.of("autoinstall_known_extensions", "false", "autoload_known_extensions", "false"));
        duckdb = DriverManager.getConnection("jdbc:duckdb:", offline);
    }

    @AfterAll
    static void closeDuckdb() throws SQLException {
        duckdb.close();
    }

    @BeforeEach
    void createSource() throws SQLException {
        engine.with("filewriter", new AnyFileWriter())
                .with("file", new HookedStore())
                .with("jsonl", new JsonFormat.Lines())
                .with("parquet", new ParquetFormat());
        source = create(
                "postgresql",
                "CREATE TABLE notes (id int PRIMARY KEY, title text NOT NULL, body text)",
                "ALTER TABLE notes ALTER body SET STORAGE EXTERNAL",
                "CREATE TABLE tags (id bigint PRIMARY KEY, day date)",
                "INSERT INTO notes VALUES (1, 'a', repeat('long', 1000)), (2, '', NULL), (3, '北', 'x')",
                "INSERT INTO tags VALUES (1, '2026-01-05')");
    }

    private TestJob job(String... exclude) {
        return source.migratingTo(source, Map.of("mirror", "once", "exclude", List.of(exclude)), Map.of())
                .to(
                        "filewriter",
                        "{'path': '%s', 'fileName': '{schema}.{table}', 'fileFormat': '%s', 'writeMode': 'append'}"
                                .formatted(folder.resolve("log"), format));
    }

    private TestRun run(MirrorOrder.Action action, String... recopy) {
        return engine.run(job(), request -> request.withMirror(new MirrorOrder(action, List.of(recopy))));
    }

    private void apply(String... statements) throws SQLException {
        source.execute(statements);
        engine.run(job()).assertSucceeded();
        assertReplays();
    }

    private void assertReplays() throws SQLException {
        List<Long> sequence = new ArrayList<>();
        for (String table : List.of("notes", "tags")) {
            List<Map<String, String>> log = log(table);
            log.forEach(change -> sequence.add(Long.valueOf(change.get("_seq"))));
            assertThat(replay(log)).containsExactlyInAnyOrderElementsOf(source.query("SELECT * FROM " + table));
        }
        assertThat(sequence).doesNotHaveDuplicates().allMatch(number -> number >= 1 && number <= sequence.size());
    }

    private List<Map<String, String>> log(String table) throws SQLException {
        try (Statement statement = duckdb.createStatement();
                ResultSet result = statement.executeQuery("FROM read_%s('%s/*.%s', union_by_name = true) ORDER BY _seq"
                        .formatted(format.replace("jsonl", "ndjson"), folder.resolve("log/public." + table), format))) {
            List<Map<String, String>> log = new ArrayList<>();
            while (result.next()) {
                Map<String, String> change = new LinkedHashMap<>();
                for (int at = 1; at <= result.getMetaData().getColumnCount(); at++) {
                    change.put(result.getMetaData().getColumnName(at), result.getString(at));
                }
                log.add(change);
            }
            return log;
        }
    }

    /** It is strict, so a change that comes twice or not at all fails it. */
    private static List<String> replay(List<Map<String, String>> log) {
        Map<String, Map<String, String>> rows = new HashMap<>();
        String moved = null;
        for (Map<String, String> change : log) {
            Map<String, String> sent = new LinkedHashMap<>(change);
            List<String> unsent = List.of(String.valueOf(change.get("_unsent")).split(","));
            sent.keySet().removeIf(name -> name.startsWith("_") || unsent.contains(name));
            String id = change.get("id");
            switch (change.get("_op")) {
                case "insert" -> assertThat(rows.put(id, sent)).isNull();
                case "before_update" -> moved = id;
                case "update" -> {
                    Map<String, String> row = rows.remove(moved == null ? id : moved);
                    row.putAll(sent);
                    assertThat(rows.put(id, row)).isNull();
                    moved = null;
                }
                case "delete" -> assertThat(rows.remove(id)).isNotNull();
                case "truncate" -> rows.clear();
                case "fill" -> rows.values().forEach(row -> row.putAll(sent));
                default -> throw new AssertionError(change);
            }
        }
        return rows.values().stream()
                .map(row -> row.values().stream().map(String::valueOf).collect(joining("|")))
                .toList();
    }

    private List<String> files(String name) throws IOException {
        try (Stream<Path> all = Files.walk(folder.resolve(name))) {
            return all.filter(Files::isRegularFile)
                    .map(file -> folder.resolve(name).relativize(file).toString())
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"jsonl", "parquet"})
    void replayingTheLogGivesTheRowsOfTheSource(String chosen) throws Exception {
        format = chosen;
        apply();
        apply(
                "INSERT INTO notes VALUES (4, 'd', 'y')",
                "UPDATE notes SET title = 'b' WHERE id = 1",
                "UPDATE notes SET id = 5 WHERE id = 1",
                "UPDATE notes SET body = NULL WHERE id = 3",
                "DELETE FROM notes WHERE id = 2",
                "TRUNCATE tags",
                "INSERT INTO tags VALUES (2, NULL)");
        assertThat(log("notes").stream().skip(3).map(change -> change.get("_op") + " " + change.get("_unsent")))
                .containsExactly(
                        "insert null",
                        "update body",
                        "before_update title,body",
                        "update body",
                        "update null",
                        "delete title,body");

        apply("ALTER TABLE notes ADD stars int DEFAULT 3", "INSERT INTO notes VALUES (6, 'f', NULL, 5)");
        assertThat(log("notes")).extracting(change -> change.get("_op")).containsOnlyOnce("fill");

        List<String> files = files("log");
        engine.run(job()).assertSucceeded();
        assertThat(files("log")).isEqualTo(files);
    }

    @Test
    void runThatLosesItsStoreAtAnyWriteDoublesAndLosesNothing() throws Exception {
        hook = call -> {
            if (call.contains("/public.tags/")) {
                throw new IOException("the disk is gone");
            }
        };
        assertThat(engine.run(job()).error()).contains("the disk is gone");
        hook = call -> {};
        apply();

        int allowed = 0;
        for (boolean reached = true; reached; allowed++) {
            source.execute(
                    "INSERT INTO notes VALUES (%d, 'n', NULL); UPDATE tags SET id = id + 1".formatted(10 + allowed));
            AtomicInteger left = new AtomicInteger(allowed);
            hook = call -> {
                if (left.decrementAndGet() < 0) {
                    throw new IOException("the disk is gone");
                }
            };
            TestRun run = engine.run(job());
            reached = left.get() < 0;
            if (reached) {
                assertThat(run.error()).contains("the disk is gone");
            }
            hook = call -> {};
            engine.run(job()).assertSucceeded();
        }

        assertThat(allowed).isGreaterThan(8);
        assertReplays();
        assertThat(files("log")).noneMatch(file -> file.startsWith("_datax_staged"));
    }

    @Test
    void lostColumnStopsTheStreamUntilTheTableIsCopiedAfresh() throws Exception {
        apply();
        source.execute("ALTER TABLE tags DROP day", "INSERT INTO tags VALUES (2)");

        assertThat(engine.run(job()).error()).contains("day", "--recopy");
        run(MirrorOrder.Action.RUN, "tags").assertSucceeded();
        assertThat(replay(log("tags"))).containsExactlyInAnyOrder("1|null", "2|null");

        engine.run(job(), JobRequest::withRestart).assertSucceeded();
        assertThat(replay(log("notes"))).containsExactlyInAnyOrderElementsOf(source.query("SELECT * FROM notes"));

        run(MirrorOrder.Action.DROP).assertSucceeded();
        assertThat(files("log")).isNotEmpty().allMatch(file -> file.startsWith("public."));
    }

    @Test
    void tableThatComesBackIsNotAddedToItsOldLog() throws Exception {
        apply();
        engine.run(job("tags")).assertSucceeded();
        source.execute("UPDATE tags SET id = 2");

        assertThat(engine.run(job()).error()).contains("public.tags", "move them away");

        Files.move(folder.resolve("log/public.tags"), folder.resolve("old"));
        engine.run(job()).assertSucceeded();
        assertThat(replay(log("tags"))).containsExactly("2|2026-01-05");
    }

    @Test
    void fileOfSomebodyElseIsNeverReplaced() throws Exception {
        apply();
        Path other = Files.writeString(folder.resolve("log/public.tags/000000000003.jsonl"), "theirs");
        source.execute("DELETE FROM tags");

        assertThat(engine.run(job()).error()).contains(other.toString(), "not this stream's");

        assertThat(other).hasContent("theirs");
        Files.delete(other);
        apply();
    }

    @Test
    void runThatIsTakenOverPublishesNothing() throws Exception {
        apply();
        List<String> files = files("log");
        Path position = folder.resolve("log").resolve(files.get(0));
        source.execute("DELETE FROM tags");
        hook = call -> {
            if (call.endsWith(".jsonl")) {
                Files.writeString(position, Files.readString(position).replaceFirst("(?m)^run=", "run=other"));
            }
        };

        assertThat(engine.run(job()).error()).contains("taken over");

        assertThat(files("log/public.tags")).hasSize(1);
        hook = call -> {};
        apply();
    }

    @Test
    void commandTakesAFolder() throws Exception {
        String from = source.url()
                .replace(
                        "jdbc:postgresql://",
                        "postgres://%s:%s@"
                                .formatted(
                                        POSTGRESQL.get().username(),
                                        POSTGRESQL.get().password()));
        engine.copy(from, "log/", Map.of("mirror", "once"), Endpoint.Existing.REFUSE)
                .assertSucceeded();
        assertReplays();

        format = "parquet";
        Files.move(folder.resolve("log"), folder.resolve("lines"));
        engine.copy(from, "log/", Map.of("mirror", "once", "format", format, "name", "other"), Endpoint.Existing.REFUSE)
                .assertSucceeded();
        assertReplays();
    }

    /** Local files, with the hook before each call that changes one. */
    private final class HookedStore implements FileStore {
        private final LocalStore real = new LocalStore();

        @Override
        public PluginSpec spec() {
            return real.spec();
        }

        @Override
        public Client client(String authority, Config config, Context context) {
            Client client = real.client(authority, config, context);
            return (Client) Proxy.newProxyInstance(
                    getClass().getClassLoader(), new Class<?>[] {Client.class}, (proxy, method, arguments) -> {
                        if (WRITING.contains(method.getName())) {
                            hook.before(
                                    method.getName() + " " + List.of(arguments).get(arguments.length - 1));
                        }
                        try {
                            return method.invoke(client, arguments);
                        } catch (InvocationTargetException e) {
                            throw e.getCause();
                        }
                    });
        }
    }
}
