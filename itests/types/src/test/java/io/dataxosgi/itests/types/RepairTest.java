package io.dataxosgi.itests.types;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.testkit.TestJob;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code verify --repair} changes. */
class RepairTest extends Migrations {
    private Database source() throws SQLException {
        return create("postgresql")
                .execute(
                        "CREATE TABLE node (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, up bigint REFERENCES node, mail varchar(20) UNIQUE, price numeric(8,2), photo bytea, at timestamp)",
                        "CREATE TABLE leaf (node bigint REFERENCES node ON DELETE CASCADE, n int, note text, PRIMARY KEY (node, n))",
                        "INSERT INTO node (mail, price, photo, at) SELECT 'm' || n, n / 4.0, '\\x00ff', '2026-01-05 01:02:03.5' FROM generate_series(1, 2000) n",
                        "INSERT INTO leaf SELECT id, 1, 'x' FROM node WHERE id < 10");
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "mariadb", "mysql", "sqlite"})
    void justTheRowsThatDifferAreChangedInAnOrderThatTheKeysAllow(String kind) throws Exception {
        Database source = source();
        Database target = create(kind);
        TestJob job = source.migratingTo(target, NONE, NONE);
        engine.run(job).assertSucceeded();
        source.execute(
                "DELETE FROM node WHERE id = 1",
                "INSERT INTO node (up, mail) SELECT CASE WHEN n < 2700 THEN n + 1 END, CASE WHEN n = 2001 THEN 'm1' END FROM generate_series(2001, 2700) n",
                "UPDATE node SET price = NULL, photo = '\\x01', up = 2001 WHERE id BETWEEN 100 AND 699",
                "UPDATE leaf SET note = 'it''s' WHERE node = 2");

        assertThat(notes(engine.repair(job, true)))
                .contains("would insert 700, update 600, delete 1", "would insert 0, update 1, delete 1");
        assertThat(engine.verify(job).error()).contains("differ");

        assertThat(notes(engine.repair(job, false)))
                .contains("inserted 700, updated 600, deleted 1", "are equal: 2,699 rows");
        assertThat(notes(engine.repair(job, false))).doesNotContain("inserted");
        assertThat(target.execute("INSERT INTO node (mail) VALUES ('new')")
                        .query("SELECT count(*) FROM node WHERE mail = 'new' AND id > 2700"))
                .containsExactly("1");
    }

    @Test
    void changeThatTheTargetRefusesLeavesAllAsItWas() throws Exception {
        Database source = source();
        Database target = create("postgresql");
        TestJob job = source.migratingTo(target, NONE, NONE);
        engine.run(job).assertSucceeded();
        target.execute("UPDATE node SET price = 1", "ALTER TABLE node ADD CHECK (price < 500)");

        assertThat(engine.repair(job, false).error())
                .contains("nothing was repaired", "refuses 1 of the changes", "[2000]");
        assertThat(target.query("SELECT DISTINCT price FROM node")).containsExactly("1.00");
    }

    @Test
    void rowsThatMayBeRightOrCannotBeFoundAreNotDeleted() throws Exception {
        postgresql.execute(
                "CREATE TABLE s (id int PRIMARY KEY)",
                "CREATE TABLE t (id int PRIMARY KEY)",
                "CREATE TABLE loose (id int)",
                "INSERT INTO s VALUES (1), (2)",
                "INSERT INTO t VALUES (1), (2), (3)",
                "INSERT INTO loose VALUES (1)",
                "CREATE TABLE below (t int REFERENCES t ON DELETE CASCADE)",
                "INSERT INTO below VALUES (3)");
        TestJob keyless = postgresql.writing(postgresql.reading("s"), "loose");

        assertThat(engine.repair(postgresql.writing(postgresql.reading("s", "where", "id = 1"), "t"), false)
                        .error())
                .contains("only a part of its source");
        assertThat(engine.repair(postgresql.writing(postgresql.reading("s"), "t"), false)
                        .error())
                .contains("below", "ON DELETE CASCADE");
        assertThat(postgresql.query("SELECT count(*) FROM t")).containsExactly("3");
        assertThat(notes(engine.repair(keyless, false))).contains("inserted 1");
        postgresql.execute("INSERT INTO loose VALUES (1)");
        assertThat(engine.repair(keyless, false).error()).contains("no primary key");
        assertThat(engine.repair(postgresql.writing(postgresql.reading("loose"), "s"), false)
                        .error())
                .contains("several rows", "id = 1");
    }

    @Test
    void timeOfTheLoadIsNoDifference() throws Exception {
        postgresql.execute("CREATE TABLE s (id int PRIMARY KEY, mail text)", "INSERT INTO s VALUES (1, 'A@X')");
        TestJob job = sqlite.writing(postgresql.reading("s"), "t", "createTable", true)
                .through(
                        "select",
                        "{'columns': ['lower(mail) AS email', 'id AS n', 'source_name() AS origin', 'load_time() AS loaded']}");
        engine.run(job).assertSucceeded();
        sqlite.execute("UPDATE t SET loaded = '2001-01-01 00:00:00+00:00'");

        engine.verify(job).assertSucceeded();
        sqlite.execute("UPDATE t SET email = ''");
        assertThat(notes(engine.repair(job, false))).contains("updated 1");
        assertThat(sqlite.query("SELECT email, n, origin FROM t")).containsExactly("a@x|1|s");
    }
}
