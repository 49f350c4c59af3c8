package io.dataxosgi.itests.types;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.testkit.server.DatabaseServer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a migration carries. */
class MigratedSchemasTest extends Migrations {
    private static String dump(Database database) throws Exception {
        DatabaseServer server = POSTGRESQL.get();
        ProcessBuilder command = new ProcessBuilder(
                server.program("pg_dump").toString(),
                "--no-owner",
                "--no-privileges",
                "--username",
                server.username(),
                database.url().substring("jdbc:".length()));
        command.environment().put("PGPASSWORD", server.password());
        Process process = command.redirectErrorStream(true).start();
        String text = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(text).isZero();
        return text.replaceAll("(?m)^\\\\(un)?restrict .*", "");
    }

    @Test
    void dumpsOfPostgresqlAgreeAlsoAfterAReplacement() throws Exception {
        Database source = sample("postgresql");
        Database target = create("postgresql");

        assertThat(notes(migrate(source, target, NONE))).doesNotContain("Not carried", "Differs");
        assertThat(dump(target)).isEqualTo(dump(source));

        migrate(source, target, Map.of("ifExists", "replace")).assertSucceeded();
        assertThat(dump(target)).isEqualTo(dump(source));
        assertThat(target.query("SELECT n FROM second")).containsExactly("13");
        engine.verify(source.migratingTo(target, NONE, NONE)).assertSucceeded();
    }

    @ParameterizedTest
    @ValueSource(strings = {"mariadb", "mysql"})
    void mysqlGetsItsOwnStatementsViewsRoutinesAndTriggers(String kind) throws Exception {
        Database source = sample(kind);
        Database target = create(kind);

        migrate(source, target, NONE).assertSucceeded();
        assertThat(notes(migrate(source, target, Map.of("ifExists", "replace"))))
                .doesNotContain("Not carried", "Differs");

        for (String table : tablesOf(source)) {
            assertThat(target.query("SHOW CREATE TABLE " + table).get(0).replace(" CHARACTER SET utf8mb4", ""))
                    .isEqualTo(source.query("SHOW CREATE TABLE " + table).get(0).replace(" CHARACTER SET utf8mb4", ""));
        }
        assertThat(target.query("SELECT * FROM a_largest")).containsExactly("14");
        assertThat(target.execute("INSERT INTO visit VALUES (11, '2026-01-06', 'two')")
                        .query("SELECT * FROM log"))
                .containsExactly("one", "two");
    }

    @Test
    void sqliteGetsItsOwnStatements() throws Exception {
        Database source = sample("sqlite");
        Database target = create("sqlite");

        migrate(source, target, NONE).assertSucceeded();

        for (String query : List.of(
                "SELECT sql FROM sqlite_master WHERE name NOT LIKE 'sqlite%' ORDER BY name",
                "SELECT * FROM sqlite_sequence", "PRAGMA user_version", "SELECT * FROM log")) {
            assertThat(target.query(query)).isEqualTo(source.query(query));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "mariadb, postgresql",
        "mysql, postgresql",
        "mariadb, mysql",
        "mysql, mariadb",
        "mariadb, sqlite",
        "mysql, sqlite"
    })
    void applicationOfMysqlRunsOnTheTarget(String from, String to) throws Exception {
        Database source = sample(from);
        Database target = create(to);

        String notes = notes(migrate(source, target, OMITTING));

        assertThat(notes.lines().filter(line -> line.contains("guards")))
                .singleElement()
                .asString()
                .contains("trigger noted");
        assertThat(notes).contains("Not carried: view a_largest", "Not carried: function twice");
        engine.verify(source.migratingTo(target, NONE, NONE)).assertSucceeded();
        target.execute(
                "INSERT INTO person (boss) VALUES (10)",
                "UPDATE person SET seen = '2001-01-01 00:00:00' WHERE id = 11",
                "UPDATE person SET bio = 'x' WHERE id = 11");
        assertThat(target.query("SELECT id, name, mood, size, half FROM person WHERE active AND boss = 10"))
                .containsExactly("13|it's, a\\b|sad|-3|-1.5");
        assertThat(target.query("SELECT count(*) FROM person WHERE seen > '2020-01-01 00:00:00'"))
                .containsExactly("3");
        for (String wrong : List.of(
                "name = 'ann'",
                "mood = 'glad'",
                "tags = 'a,z'",
                "size = 51",
                "active = FALSE",
                "boss = 99",
                "name = NULL")) {
            assertThat(target.takes("UPDATE person SET " + wrong + " WHERE id = 11"))
                    .as(wrong)
                    .isFalse();
        }
        assertThat(target.execute("DELETE FROM person WHERE id = 10")
                        .query("SELECT count(boss) + (SELECT count(*) FROM visit) FROM person"))
                .containsExactly("0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "mariadb", "mysql"})
    void applicationOfSqliteRunsOnTheTarget(String to) throws Exception {
        Database source = sample("sqlite");
        Database target = create(to);

        assertThat(notes(migrate(source, target, OMITTING)).lines().filter(line -> line.contains("guards")))
                .singleElement()
                .asString()
                .contains("trigger noted");

        engine.verify(source.migratingTo(target, NONE, NONE)).assertSucceeded();
        target.execute("INSERT INTO person (boss) VALUES (10)", "INSERT INTO visit (person) VALUES (13)");
        assertThat(target.query("SELECT id, size, label, length(seen) FROM person WHERE active AND boss = 10"))
                .containsExactly("13|-1.50|NOBODY!|19");
        for (String wrong : List.of("name = 'ann'", "size = 51", "boss = 99")) {
            assertThat(target.takes("UPDATE person SET " + wrong + " WHERE id = 11"))
                    .as(wrong)
                    .isFalse();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"mariadb", "mysql", "sqlite"})
    void applicationOfPostgresqlRunsOnTheTarget(String to) throws Exception {
        Database source = sample("postgresql");
        Database target = create(to);
        Map<String, Object> named = Map.of("allowOmissions", true, "rename", Map.of("Sales.Order.s", "orders"));

        assertThat(notes(migrate(source, target, named)))
                .contains(
                        "produces data: check person_size_check of table public.person",
                        "twice has no sure equivalent",
                        "Not carried: view public.big");

        engine.verify(source.migratingTo(target, NONE, named)).assertSucceeded();
        assertThat(tablesOf(target))
                .contains("booking", "capital", "city", "line", "orders", "person")
                .doesNotContain("old", "odd", "even", "datax_ledger");
        assertThat(
                        target.query(
                                "SELECT (SELECT count(*) FROM orders), (SELECT count(*) FROM city), (SELECT count(*) FROM capital)"))
                .containsExactly("9|1|1");
        target.execute("INSERT INTO person (mail, size) VALUES ('c@x', 4)");
        assertThat(target.query("SELECT id, name, mood, `double` FROM person WHERE size = 4"))
                .containsExactly("12|a;b{c}?|sad|8");
        for (String wrong : List.of(
                "person SET mood = 'glad'",
                "person SET mail = 'same'",
                "orders SET total = 0",
                "orders SET total = 1000",
                "orders SET person = 99",
                "capital SET name = ''")) {
            assertThat(target.takes("UPDATE " + wrong)).as(wrong).isFalse();
        }
    }

    @Test
    void schemaIsCopiedWithinItsDatabaseUnderOtherNames() throws Exception {
        Database database = sample("postgresql");
        Map<String, Object> names = Map.of(
                "renameSchema",
                Map.of("public", "copy", "Sales", "sold"),
                "rename",
                Map.of("person", "human"),
                "types",
                Map.of("city.people", "bigint"));
        Map<String, Object> chosen =
                Map.of("include", List.of("person", "city", "bosses", "Sales.*"), "exclude", List.of("quiet"));

        assertThat(engine.run(database.migratingTo(database, NONE, Map.of("ifExists", "replace")))
                        .error())
                .contains("one database");
        engine.run(database.migratingTo(database, chosen, names)).assertSucceeded();

        database.execute("DELETE FROM \"Sales\".\"Order.s\"", "DELETE FROM person");
        assertThat(database.query("SELECT * FROM copy.bosses")).containsExactly("10|A@x|1");
        assertThat(
                        database.query(
                                "INSERT INTO copy.human (mail, name) VALUES ('c', 'cy') RETURNING id, name, ticket, pg_typeof(mood)"))
                .singleElement()
                .asString()
                .matches("12\\|CY\\|1[1-9]\\d\\|copy.mood");
        assertThat(database.query(
                        "INSERT INTO sold.\"Order.s\" (day, person) VALUES ('2026-05-05', 12) RETURNING \"No\""))
                .containsExactly("10");
        assertThat(database.query("SELECT pg_typeof(people) FROM ONLY copy.city"))
                .containsExactly("bigint");
        assertThat(database.query(
                        "SELECT tgname FROM pg_trigger WHERE tgrelid = 'copy.human'::regclass AND NOT tgisinternal"))
                .containsExactly("shout");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mariadb", "sqlite"})
    void renamedTableIsFollowedByItsKeysViewsAndTriggers(String kind) throws Exception {
        Database target = create(kind);

        migrate(
                        sample(kind),
                        target,
                        Map.of(
                                "rename",
                                Map.of("log", "book", "visit", "stay"),
                                "types",
                                Map.of("person.size", "bigint")))
                .assertSucceeded();

        target.execute("DELETE FROM book", "INSERT INTO stay (person, day) VALUES (11, '2026-01-06')");
        assertThat(target.query("SELECT count(*) FROM book")).containsExactly("1");
        assertThat(target.takes("UPDATE stay SET person = 99")).isFalse();
        assertThat(target.query(
                        kind.equals("sqlite")
                                ? "SELECT type FROM pragma_table_info('person') WHERE name = 'size'"
                                : "SHOW COLUMNS FROM person LIKE 'size'"))
                .singleElement()
                .asString()
                .contains("bigint");
    }

    @Test
    void namesOfIndexesThatClashOrAreTooLongAreResolved() throws Exception {
        String stem = "é".repeat(40);
        Database source = create("mariadb")
                .execute(
                        "CREATE TABLE `A` (n int, m int, KEY b (n), KEY " + stem + "1 (m), KEY " + stem + "2 (m, n))",
                        "CREATE TABLE b (n int, KEY other_pkey (n))");
        Database target = create("postgresql").execute("CREATE TABLE other (n int PRIMARY KEY)");

        migrate(source, target, NONE).assertSucceeded();

        assertThat(target.query("SELECT indexname FROM pg_indexes WHERE tablename IN ('A', 'b')"))
                .containsExactlyInAnyOrder("A_b", "é".repeat(31), "é".repeat(30) + "_2", "b_other_pkey");
    }
}
