package io.dataxosgi.itests.types;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code addColumns} makes of a source whose columns have changed. */
class DriftTest extends Migrations {
    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "mariadb", "mysql"})
    void widenedColumnsWidenAndKeepAllElse(String kind) throws Exception {
        postgresql.execute(
                "CREATE TABLE s (id bigint PRIMARY KEY, name varchar(20), note text, price numeric(6,4), at timestamp(6))",
                "INSERT INTO s VALUES (5000000000, 'longer than five', repeat('x', 300), 1.2345, '2026-01-05 01:02:03.123456')");
        String moment = kind.equals("postgresql") ? "timestamp(0)" : "datetime";
        Database target = create(kind)
                .execute(
                        "CREATE TABLE t (id int PRIMARY KEY, name varchar(5) NOT NULL DEFAULT 'none', note varchar(9), price decimal(8,2), at "
                                + moment + " DEFAULT CURRENT_TIMESTAMP)",
                        "INSERT INTO t (id, price) VALUES (1, 999999.99)");
        TestJob job =
                target.writing(postgresql.reading("s"), "t", "addColumns", true).withoutErrorLimit();

        engine.run(job).assertSucceeded();

        assertThat(target.execute("INSERT INTO t (id) VALUES (2)")
                        .query("SELECT id, name, length(note), price FROM t ORDER BY id"))
                .containsExactly(
                        "1|none|null|999999.9900", "2|none|null|null", "5000000000|longer than five|300|1.2345");
        assertThat(target.takes("UPDATE t SET name = NULL")).isFalse();
        assertThat(notes(engine.check(job, false))).doesNotContain("ALTER");
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "mariadb"})
    void floatBecomesADouble(String kind) throws Exception {
        postgresql.execute("CREATE TABLE s (f float8)", "INSERT INTO s VALUES (1.123456789012)");
        Database target = create(kind).execute("CREATE TABLE t (f float4)");

        engine.run(target.writing(postgresql.reading("s"), "t", "addColumns", true))
                .assertSucceeded();

        assertThat(target.query("SELECT f FROM t")).containsExactly("1.123456789012");
    }

    @ParameterizedTest
    @CsvSource({"postgresql, update (id)", "mariadb, update", "mariadb, replace", "sqlite, replace"})
    void narrowedDroppedOrRetypedColumnLosesNothing(String kind, String mode) throws Exception {
        postgresql.execute(
                "CREATE TABLE s (id smallint PRIMARY KEY, name varchar(2), size text)",
                "INSERT INTO s VALUES (1, 'ab', '7')");
        Database target = create(kind)
                .execute(
                        "CREATE TABLE t (id int PRIMARY KEY, name varchar(20), size int, dropped text)",
                        "INSERT INTO t VALUES (1, 'old', 1, 'kept'), (70000, 'rather long', 2, 'also')");

        TestRun run = engine.run(target.writing(postgresql.reading("s"), "t", "addColumns", true, "writeMode", mode)
                .withoutErrorLimit());

        if (mode.equals("replace")) {
            assertThat(run.error()).contains("dropped", "\"update\"");
        }
        assertThat(target.query("SELECT * FROM t ORDER BY id"))
                .containsExactly(mode.equals("replace") ? "1|old|1|kept" : "1|ab|7|kept", "70000|rather long|2|also");
    }
}
