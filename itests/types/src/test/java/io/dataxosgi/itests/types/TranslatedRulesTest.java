package io.dataxosgi.itests.types;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.testkit.TestJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a type or a server implies, and another dialect must be told. */
class TranslatedRulesTest extends Migrations {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            mysql      | postgresql | varchar(9)    | 'PAID' | int           | a = 'paid'      | 1
            mariadb    | sqlite     | varchar(9)    | 'PAID' | int           | a IN ('paid')   | 1
            mysql      | sqlite     | int           | 7      | int           | a / 2           | 4
            postgresql | sqlite     | numeric(10,2) | 10.90  | numeric(10,2) | a * 0.19        | 2.07
            postgresql | sqlite     | char(3)       | 'a'    | int           | length(a)       | 1
            sqlite     | postgresql | decimal(10,2) | 1.25   | decimal(10,2) | a * 3           | 3.75
            """)
    void generatedColumnKeepsItsValue(
            String from, String to, String input, String value, String type, String expression, String result)
            throws Exception {
        Database source = create(from)
                .execute(
                        "CREATE TABLE t (a %s, g %s GENERATED ALWAYS AS (%s) STORED)"
                                .formatted(input, type, expression),
                        "INSERT INTO t (a) VALUES (" + value + ")");
        Database target = create(to);

        migrate(source, target, NONE).assertSucceeded();

        assertThat(target.query("SELECT g FROM t")).containsExactly(result);
        engine.verify(source.migratingTo(target, NONE, NONE)).assertSucceeded();
    }

    @ParameterizedTest
    @ValueSource(strings = {"a / b", "a * 0.19"})
    void generatedValueThatOnlySqliteGivesNeedsTheWord(String expression) throws Exception {
        Database source = create("sqlite")
                .execute("CREATE TABLE t (a decimal(10,2), b int, g decimal(10,2) AS (" + expression + "))");

        assertThat(migrate(source, create("postgresql"), NONE).error()).contains("the expression of column t.g");
    }

    @Test
    void generatedValuesAreVerified() throws Exception {
        Database source = create("postgresql")
                .execute(
                        "CREATE TABLE t (a int, g int GENERATED ALWAYS AS (a + 1) STORED)", "INSERT INTO t VALUES (1)");
        Database target =
                create("sqlite").execute("CREATE TABLE t (a int, g int AS (a + 2))", "INSERT INTO t VALUES (1)");

        assertThat(engine.verify(source.migratingTo(target, NONE, NONE)).error())
                .contains("source and target differ");
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "sqlite", "mysql"})
    void mysqlsHabitsGoAlong(String to) throws Exception {
        Database source = create("mariadb").execute("SET sql_mode = ''", """
                CREATE TABLE t (id int PRIMARY KEY, n int unsigned NOT NULL, e enum('a', 'b') NOT NULL, on_sale bit NOT NULL DEFAULT b'1',
                  born datetime NOT NULL DEFAULT '0000-00-00 00:00:00', seen datetime NULL ON UPDATE CURRENT_TIMESTAMP)""", "INSERT INTO t (id, n) VALUES (1, 0)");
        Database target = create(to);

        assertThat(notes(migrate(source, target, NONE))).contains("NULL for the zero date");

        target.execute("INSERT INTO t (id, n) VALUES (2, 0)", "UPDATE t SET n = id - 1");
        assertThat(target.takes("UPDATE t SET n = -1")).isFalse();
        assertThat(target.query("SELECT id, e FROM t WHERE seen IS NULL AND born IS NULL"))
                .containsExactly("1|a");
        assertThat(target.query("SELECT id, e FROM t WHERE seen IS NOT NULL AND on_sale"))
                .containsExactly("2|a");
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "sqlite"})
    void repairIsNotUndoneByACarriedTrigger(String to) throws Exception {
        Database source = create("mariadb")
                .execute(
                        "CREATE TABLE t (id int PRIMARY KEY, v int, g int AS (v * 2), seen datetime ON UPDATE CURRENT_TIMESTAMP)",
                        "INSERT INTO t (id, v) VALUES (1, 1)");
        Database target = create(to);
        TestJob job = source.migratingTo(target, NONE, NONE);

        engine.run(job).assertSucceeded();
        source.execute("UPDATE t SET v = 2, seen = seen", "INSERT INTO t (id, v) VALUES (2, 3)");

        assertThat(notes(engine.repair(job, false))).contains("inserted 1, updated 1");
        assertThat(target.execute("UPDATE t SET v = 9 WHERE id = 2").query("SELECT g FROM t WHERE seen IS NULL"))
                .containsExactly("4");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mariadb", "sqlite"})
    void presentTimeInUtcIsADefault(String to) throws Exception {
        Database source = create("postgresql")
                .execute(
                        "CREATE TABLE t (n int, a timestamp(0) DEFAULT (now() AT TIME ZONE 'utc'), b timestamp(0) DEFAULT timezone('UTC', now()))");
        Database target = create(to);

        migrate(source, target, NONE).assertSucceeded();

        assertThat(target.execute("INSERT INTO t (n) VALUES (1)").query("SELECT n FROM t WHERE a = b"))
                .containsExactly("1");
    }

    @Test
    void settingOfTheDatabaseIsListed() throws Exception {
        Database source = create("postgresql").execute("CREATE TABLE t (a int)");

        source.execute(
                "ALTER DATABASE " + source.query("SELECT current_database()").get(0) + " SET work_mem = '9MB'");

        assertThat(notes(migrate(source, create("postgresql"), NONE)))
                .contains("Not carried: database setting work_mem");
    }
}
