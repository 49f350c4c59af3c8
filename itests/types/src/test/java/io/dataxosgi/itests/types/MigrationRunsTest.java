package io.dataxosgi.itests.types;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.Transformer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.row.Schema;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import io.dataxosgi.testkit.Tripwire;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How a migration refuses, fails and goes on. */
class MigrationRunsTest extends Migrations {
    private static final String PARENT = "CREATE TABLE parent (id int PRIMARY KEY, name varchar(9))";
    private static final String CHILD =
            "CREATE TABLE child (id int PRIMARY KEY, parent int, FOREIGN KEY (parent) REFERENCES parent (id))";

    private final Tripwire wire = new Tripwire();

    private Database family(String kind, int rows) throws SQLException {
        return create(kind)
                .execute(
                        PARENT,
                        CHILD,
                        "INSERT INTO parent VALUES (1, 'a'), (2, 'b')",
                        IntStream.rangeClosed(1, rows)
                                .mapToObj(id -> "(" + id + ", 1)")
                                .collect(joining(", ", "INSERT INTO child VALUES ", "")));
    }

    /** A migration needs to know that the wire keeps the columns. */
    private TestJob wired(TestJob job) {
        TestJob marking = wire.marking(engine, job);
        engine.with("tripwire", new Transformer() {
            @Override
            public PluginSpec spec() {
                return wire.spec();
            }

            @Override
            public Optional<Schema> schemaAfter(Config config, Schema before, Context context) {
                return Optional.of(before);
            }

            @Override
            public Step step(Config config, TaskContext context) {
                return wire.step(config, context);
            }
        });
        return marking;
    }

    @Test
    void planWritesNothingAndARunNeedsTheWordForAGuard() throws Exception {
        Database source = create("postgresql")
                .execute(
                        "CREATE TABLE t (a text CHECK (a ~ '^x'), b date DEFAULT current_date + 1)",
                        "CREATE VIEW v AS TABLE t");
        Database target = create("sqlite");

        assertThat(notes(engine.check(source.migratingTo(target, NONE, OMITTING), false)))
                .contains("CREATE TABLE \"t\"", "-- Not carried: view public.v");
        assertThat(migrate(source, target, NONE).error())
                .contains("check t_a_check", "the default of column public.t.b", "--allow-omissions")
                .doesNotContain("view");
        assertThat(tablesOf(target)).isEmpty();
        assertThat(notes(migrate(source, target, OMITTING))).contains("t_a_check", "view public.v");
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "mariadb", "mysql", "sqlite"})
    void targetWithSuchTablesIsRefusedUnlessTheJobSaysWhatToDo(String kind) throws Exception {
        Database source = family("sqlite", 3);
        Database target = create(kind).execute(PARENT, CHILD, "INSERT INTO parent VALUES (7, 'own')");

        assertThat(migrate(source, target, NONE).error()).contains("table", "child", "parent", "--replace", "--append");
        migrate(source, target, Map.of("ifExists", "append")).assertSucceeded();
        assertThat(target.query("SELECT count(*) FROM parent")).containsExactly("3");

        target.execute("CREATE TABLE third (parent int, FOREIGN KEY (parent) REFERENCES parent (id))");
        assertThat(migrate(source, target, Map.of("ifExists", "replace")).error())
                .contains("nothing was dropped", "third");
        migrate(source, target.execute("DROP TABLE third"), Map.of("ifExists", "replace"))
                .assertSucceeded();
        assertThat(target.query("SELECT count(*) FROM parent")).containsExactly("2");
        assertThat(tablesOf(target)).containsExactly("child", "parent");
    }

    @Test
    void existingTablesThatReferToEachOtherAreFilled() throws Exception {
        String[] tables = {
            "CREATE TABLE a (id serial PRIMARY KEY, b int, up int REFERENCES a)",
            "CREATE TABLE b (id int PRIMARY KEY, a int REFERENCES a)",
            "ALTER TABLE a ADD FOREIGN KEY (b) REFERENCES b"
        };
        Database source = create("postgresql")
                .execute(tables)
                .execute("WITH b AS (INSERT INTO b VALUES (1, 2)) INSERT INTO a VALUES (1, 1, 2), (2, 1, 1)");
        Database target = create("postgresql").execute(tables);

        migrate(source, target, Map.of("ifExists", "append")).assertSucceeded();

        assertThat(target.query("INSERT INTO a (b) VALUES (1) RETURNING id")).containsExactly("3");
        assertThat(tablesOf(target)).containsExactly("a", "b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "mariadb", "mysql", "sqlite"})
    void rowsThatBreakAKeyAreNamedAndTheSameJobGoesOnOnceTheyAreMended(String kind) throws Exception {
        Database source = family("sqlite", 3).execute("PRAGMA foreign_keys = off", "INSERT INTO child VALUES (41, 99)");
        Database target = create(kind);

        assertThat(migrate(source, target, NONE).error()).contains("no parent", "id = \"41\", parent = \"99\"");
        target.execute("DELETE FROM child WHERE id = 41");

        assertThat(migrate(source, target, NONE).assertSucceeded().report().resumes())
                .isPresent();
        assertThat(target.takes("INSERT INTO child VALUES (41, 99)")).isFalse();
        assertThat(tablesOf(target)).containsExactly("child", "parent");
    }

    @Test
    void valuesThatOnlyTheTargetTakesForEqualAreNamed() throws Exception {
        Database source =
                create("sqlite").execute("CREATE TABLE t (code text UNIQUE)", "INSERT INTO t VALUES ('7'), ('07')");

        assertThat(migrate(source, create("postgresql"), Map.of("types", Map.of("text", "integer")))
                        .error())
                .contains("several rows", "code = \"7\"");
    }

    @ParameterizedTest
    @CsvSource({"postgresql, mariadb", "mariadb, postgresql", "sqlite, mysql", "mysql, sqlite"})
    void loadThatFailsGoesOnOrStartsAfresh(String from, String to) throws Exception {
        Database source = family(from, 20_000);
        Database target = create(to);
        TestJob job = wired(source.migratingTo(target, NONE, NONE)).setting("'checkpointMillis': 5");

        wire.tripAt(15_000);
        assertThat(engine.run(job).error()).contains("tripped");
        wire.tripAt(15_000);
        assertThat(engine.run(job, JobRequest::withRestart).error()).contains("tripped");

        assertThat(notes(engine.run(job))).contains("agree in all 2 tables: 20,002 rows");
        engine.verify(job).assertSucceeded();
        assertThat(target.takes("INSERT INTO child VALUES (0, 99)")).isFalse();
        assertThat(tablesOf(target)).containsExactly("child", "parent");
    }

    @Test
    void countsAreThoseOfTheSnapshotAndAStrayRowFailsThem() throws Exception {
        Database source = family("postgresql", 10);
        Database target = create("postgresql");
        TestJob job = wired(source.migratingTo(target, NONE, Map.of("ifExists", "replace")));

        wire.at(1, () -> source.takes("INSERT INTO parent VALUES (3, 'late')"));
        assertThat(notes(engine.run(job))).contains("12 rows");

        wire.at(1, () -> target.takes("INSERT INTO parent VALUES (9, 'stray')"));
        assertThat(engine.run(job).error())
                .contains("the counts differ", "the source has 3 rows, and the target has gained 4");
    }

    @Test
    void dirtyRowFailsItAndIsReplayed() throws Exception {
        Database source = family("sqlite", 3).execute("INSERT INTO parent VALUES (3, 'far too long')");
        Database target = create("postgresql");
        TestJob job = source.migratingTo(target, NONE, NONE);

        TestRun failed = engine.run(job);
        assertThat(failed.dirtyRows()).singleElement().asString().contains("far too long");
        Path mended = Files.writeString(
                folder.resolve("mended.jsonl"),
                Files.readString(failed.report().rejectedFile().orElseThrow()).replace("far too long", "short"));
        engine.run(job, request -> request.withReplay(mended)).assertSucceeded();

        engine.run(job).assertSucceeded();
        assertThat(target.query("SELECT name FROM parent ORDER BY id")).containsExactly("a", "b", "short");
        assertThat(tablesOf(target)).containsExactly("child", "parent");
    }

    @Test
    void sourceWhoseRowSecurityHidesRowsIsRefused() throws Exception {
        String user = Database.newName();
        Database source = family("postgresql", 1)
                .execute(
                        "CREATE USER " + user + " PASSWORD 'secret'",
                        "GRANT SELECT ON parent, child TO " + user,
                        "ALTER TABLE child ENABLE ROW LEVEL SECURITY");
        Database target = create("postgresql");

        assertThat(engine.run(source.migratingTo(target, Map.of("username", user, "password", "secret"), NONE))
                        .error())
                .contains("row security may hide rows");
        assertThat(tablesOf(target)).isEmpty();
    }

    @Test
    void nameThatMeetsNothingIsAMistakeAndAKeyToATableLeftOutNeedsTheWord() throws Exception {
        Database source = family("postgresql", 1);
        Database target = create("postgresql");

        assertThat(engine.run(source.migratingTo(target, Map.of("exclude", List.of("secrets")), NONE))
                        .error())
                .contains("is named secrets");
        assertThat(migrate(source, target, Map.of("rename", Map.of("parnet", "p")))
                        .error())
                .contains("parnet");
        assertThat(migrate(source, target, Map.of("rename", Map.of("parent", "child")))
                        .error())
                .contains("two objects");
        assertThat(migrate(source, target, Map.of("types", Map.of("parent.nmae", "text")))
                        .error())
                .contains("parent.nmae");
        assertThat(engine.run(source.migratingTo(target, Map.of("include", List.of("ch*")), NONE))
                        .error())
                .contains("it needs table public.parent");
        assertThat(tablesOf(target)).isEmpty();
    }

    @Test
    void columnIsMaskedOnTheWay() throws Exception {
        Database target = create("mariadb");
        TestJob job = family("postgresql", 1)
                .migratingTo(target, NONE, NONE)
                .through(
                        "select",
                        TestEngine.json(Map.of(
                                "tables",
                                List.of("parent"),
                                "columns",
                                List.of("* REPLACE (left(mask(name), 8) AS name)"),
                                "key",
                                "k-4711")));

        engine.run(job).assertSucceeded();

        assertThat(target.query("SELECT name FROM parent")).hasSize(2).allMatch(name -> name.matches("[0-9a-f]{8}"));
        engine.verify(job).assertSucceeded();
    }
}
