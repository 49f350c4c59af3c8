package io.dataxosgi.itests.types;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.api.job.MirrorOrder;
import io.dataxosgi.testkit.TestRun;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a mirror does when the source's tables change. */
class MirroredSchemaTest extends Mirrors {
    private Mirror start(String from, String to) throws SQLException {
        return mirror(
                create(
                        from,
                        "CREATE TABLE t (id int PRIMARY KEY, name varchar(3), n smallint)",
                        "CREATE TABLE other (id int PRIMARY KEY)",
                        "INSERT INTO t VALUES (1, 'a', 1), (2, 'b', 2)"),
                to);
    }

    @ParameterizedTest
    @CsvSource({"postgresql,postgresql", "postgresql,mariadb", "mariadb,postgresql", "mysql,sqlite", "mysql,mysql"})
    void addedAndWidenedColumnsAndNewTablesFollow(String from, String to) throws Exception {
        Mirror mirror = start(from, to);
        boolean postgresql = from.equals("postgresql");

        mirror.applyWithoutCopy(
                "INSERT INTO t VALUES (3, 'c', 3)",
                "UPDATE t SET n = 9 WHERE id = 1",
                "ALTER TABLE t ADD COLUMN rank_ int NOT NULL DEFAULT 7, ADD COLUMN note varchar(9) DEFAULT 'it''s', ADD COLUMN plain date",
                "ALTER TABLE t ALTER COLUMN rank_ SET DEFAULT 8",
                "INSERT INTO t (id) VALUES (4)");
        assertThat(mirror.target.query("SELECT rank_, note FROM t ORDER BY id"))
                .containsExactly("7|it's", "7|it's", "7|it's", "8|it's");
        mirror.applyWithoutCopy(
                postgresql ? "ALTER TABLE t ALTER name TYPE varchar(20)" : "ALTER TABLE t MODIFY name varchar(20)",
                "CREATE INDEX by_name ON t (name)",
                "UPDATE t SET name = 'much longer' WHERE id = 2");
        mirror.apply(
                postgresql ? "ALTER TABLE t ALTER n TYPE bigint USING n * 2" : "ALTER TABLE t MODIFY n bigint",
                "UPDATE t SET n = 5000000000 WHERE id = 2");
        mirror.ofWriter.put("allowOmissions", true);
        mirror.applyByCopy(
                "t", "ALTER TABLE t ADD COLUMN luck double precision DEFAULT " + (postgresql ? "random()" : "0.25"));
        mirror.applyByCopy(
                "fresh",
                "CREATE TABLE fresh (id int PRIMARY KEY, t int, FOREIGN KEY (t) REFERENCES t (id))",
                "INSERT INTO fresh VALUES (1, 1)",
                "DELETE FROM t WHERE id = 4");
        mirror.applyWithoutCopy("INSERT INTO fresh VALUES (2, 2)");
        assertThat(to.equals("sqlite") || !mirror.target.takes("INSERT INTO fresh VALUES (3, 99)"))
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource({"postgresql,sqlite", "mariadb,mariadb"})
    void whatWouldLoseDataStopsTheStreamThereAndSaysHowToGoOn(String from, String to) throws Exception {
        Mirror mirror = start(from, to);

        mirror.source.execute(
                "INSERT INTO t VALUES (3, 'c', 3)", "ALTER TABLE t DROP COLUMN n", "INSERT INTO t VALUES (4, 'd')");
        assertThat(mirror.run().error()).contains("has lost the column n", "--recopy", "--exclude");
        assertThat(mirror.target.query("SELECT id, n FROM t ORDER BY id")).containsExactly("1|1", "2|2", "3|3");
        mirror.recopy("t").assertSucceeded();
        mirror.assertEqual();

        mirror.source.execute("ALTER TABLE t RENAME COLUMN name TO label");
        assertThat(mirror.run().error()).contains("has lost the column name");
        mirror.recopy("t").assertSucceeded();

        mirror.source.execute(
                "INSERT INTO other VALUES (1)",
                "ALTER TABLE other RENAME TO another",
                "INSERT INTO another VALUES (2)");
        assertThat(mirror.run().error()).contains("other was dropped or renamed");
        assertThat(mirror.target.query("SELECT * FROM other")).containsExactly("1");
        mirror.recopy("other").assertSucceeded();
        mirror.assertEqual();

        mirror.source.execute("DROP TABLE another", "INSERT INTO t VALUES (5, 'e')");
        assertThat(mirror.run().error()).contains("another was dropped or renamed");
        mirror.ofReader.put("exclude", List.of("another"));
        mirror.applyWithoutCopy();
        assertThat(mirror.target.query("SELECT count(*) FROM another")).containsExactly("2");
    }

    @ParameterizedTest
    @CsvSource({"postgresql,mariadb", "mysql,postgresql"})
    void aJobThatFollowsNoticesChangesOfTablesThatHaveNoNewRows(String from, String to) throws Exception {
        Mirror mirror = start(from, to);
        TestRun following = mirror.start(MirrorOrder.Action.FOLLOW);
        mirror.source.execute("INSERT INTO other VALUES (1)");
        mirror.awaitSame(following, "SELECT * FROM other");

        mirror.source.execute("ALTER TABLE t ADD COLUMN more int DEFAULT 4");
        mirror.awaitSame(following, "SELECT sum(more) FROM t");
        mirror.source.execute("CREATE TABLE fresh (id int PRIMARY KEY)", "INSERT INTO fresh VALUES (1)");
        mirror.awaitSame(following, "SELECT * FROM fresh");
        mirror.source.execute("DROP TABLE other");

        assertThat(following.error()).contains("other was dropped");
    }

    @ParameterizedTest
    @CsvSource({"postgresql,postgresql", "mariadb,postgresql"})
    void anEnumThatGainsAMemberFollows(String from, String to) throws Exception {
        boolean postgresql = from.equals("postgresql");
        Database source = postgresql
                ? create(from, "CREATE TYPE mood AS ENUM ('sad')", "CREATE TABLE t (id int PRIMARY KEY, m mood)")
                : create(from, "CREATE TABLE t (id int PRIMARY KEY, m enum('sad'))");
        Mirror mirror = mirror(source.execute("INSERT INTO t VALUES (1, 'sad')"), to);

        mirror.apply(
                postgresql ? "ALTER TYPE mood ADD VALUE 'ok'" : "ALTER TABLE t MODIFY m enum('sad', 'ok')",
                "INSERT INTO t VALUES (2, 'ok')");
    }

    @ParameterizedTest
    @CsvSource({"postgresql", "sqlite"})
    void partitionsAreFollowedAsTheyComeMoveRowsAndAreTruncated(String to) throws Exception {
        Mirror mirror = mirror(
                create(
                        "postgresql",
                        "CREATE TABLE t (id int, part int, PRIMARY KEY (id, part)) PARTITION BY LIST (part)",
                        "CREATE TABLE t1 PARTITION OF t FOR VALUES IN (1)",
                        "CREATE TABLE t2 (part int NOT NULL, id int NOT NULL)",
                        "ALTER TABLE t ATTACH PARTITION t2 FOR VALUES IN (2)",
                        "INSERT INTO t VALUES (1, 1), (2, 1), (3, 2)"),
                to);
        String all = "SELECT id, part FROM t ORDER BY id";

        for (String sql : List.of(
                "UPDATE t SET part = 2 WHERE id = 1",
                "CREATE TABLE t3 PARTITION OF t FOR VALUES IN (3); INSERT INTO t VALUES (4, 3)",
                "TRUNCATE t2",
                "CREATE TABLE t4 (id int, part int, PRIMARY KEY (id, part)); INSERT INTO t4 VALUES (7, 4)",
                "ALTER TABLE t ATTACH PARTITION t4 FOR VALUES IN (4)",
                "ALTER TABLE t DETACH PARTITION t4",
                "ALTER TABLE t ADD more int DEFAULT 1; INSERT INTO t VALUES (5, 2)",
                "TRUNCATE t; INSERT INTO t VALUES (6, 1)")) {
            mirror.source.execute(sql);
            mirror.run().assertSucceeded();
            assertThat(mirror.target.query(all)).as(sql).isEqualTo(mirror.source.query(all));
        }
        mirror.recopy("t").assertSucceeded();
        assertThat(mirror.target.query("SELECT * FROM t")).containsExactly("6|1|1");

        mirror.source.execute("INSERT INTO t VALUES (8, 2)", "DROP TABLE t1");
        assertThat(mirror.run().error()).containsPattern("--recopy (public.)?t1");
        mirror.recopy("public.t1").assertSucceeded();
        assertThat(mirror.target.query(all)).containsExactly("8|2");

        mirror.source.execute(
                "CREATE SCHEMA archive", "CREATE TABLE archive.t4 (id int, part int, PRIMARY KEY (id, part))");
        if (to.equals("sqlite")) {
            assertThat(mirror.run().error()).contains("archive.t4", "public.t4", "--rename");
        }
    }

    @Test
    void aRebuiltTableHasTheSourcesNewTypesAndKeepsWhatTheTargetHadAdded() throws Exception {
        Mirror mirror = mirror(
                create(
                        "postgresql",
                        "CREATE TYPE pair AS (a int)",
                        "CREATE TABLE t (id int PRIMARY KEY, a int, b int, p pair)",
                        "INSERT INTO t VALUES (1, 1, 2, '(1)')"),
                "postgresql");
        mirror.target.execute("GRANT SELECT, UPDATE (a) ON t TO PUBLIC", "CREATE INDEX mine ON t (a)");

        mirror.applyByCopy("t", "ALTER TYPE pair ADD ATTRIBUTE b int");

        assertThat(
                        mirror.target.query(
                                "SELECT p::text, has_table_privilege('public', 't', 'SELECT')::int, has_column_privilege('public', 't', 'a', 'UPDATE')::int, 'mine'::regclass::text FROM t"))
                .containsExactly("(1,)|1|1|mine");
        String swap = "ALTER TABLE t RENAME a TO x; ALTER TABLE t RENAME b TO a; ALTER TABLE t RENAME x TO b";
        mirror.apply(swap, "INSERT INTO t (id, a, b) VALUES (2, 10, 20)", swap);

        mirror.source.execute("CREATE SEQUENCE late", "SELECT nextval('late')");
        mirror.run(MirrorOrder.Action.CUT_OVER).assertSucceeded();
        assertThat(mirror.target.query("SELECT nextval('late')")).containsExactly("2");
    }

    @Test
    void formulasAndCascadesCountAsTheyWereAtTheTimeOfAChange() throws Exception {
        String cascade = "ALTER TABLE child ADD CONSTRAINT up FOREIGN KEY (t) REFERENCES t (id) ON DELETE CASCADE";
        String noCascade = "ALTER TABLE child DROP FOREIGN KEY up";
        Mirror mirror = mirror(
                create(
                        "mariadb",
                        "CREATE TABLE t (id int PRIMARY KEY, g int AS (id * 2) VIRTUAL)",
                        "CREATE TABLE child (id int PRIMARY KEY, t int)",
                        "CREATE TABLE other (id int PRIMARY KEY)",
                        "INSERT INTO t (id) VALUES (1), (2)",
                        "INSERT INTO child VALUES (1, 1), (2, 2)"),
                "mariadb");

        mirror.apply(cascade, "DELETE FROM t WHERE id = 1", noCascade);
        mirror.apply(cascade);
        mirror.apply(noCascade, "DELETE FROM t", "INSERT INTO t (id) VALUES (2)", cascade);
        mirror.apply("ALTER TABLE t MODIFY g int AS (id * 3) VIRTUAL");
        assertThat(mirror.target.query("SELECT g FROM t")).containsExactly("6");

        mirror.source.execute(
                "ALTER TABLE child CHANGE id id int", "CREATE OR REPLACE TABLE other (id int PRIMARY KEY)");
        assertThat(mirror.run().error()).contains("other was dropped or renamed");
        mirror.recopy("other").assertSucceeded();
        mirror.assertEqual();
    }
}
