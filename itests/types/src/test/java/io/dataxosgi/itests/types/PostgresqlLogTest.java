package io.dataxosgi.itests.types;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.api.job.MirrorOrder;
import io.dataxosgi.testkit.TestRun;
import java.io.StringReader;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.PGConnection;

/** What is particular to PostgreSQL's slots and publications. */
class PostgresqlLogTest extends Mirrors {
    private static final String TABLE = "CREATE TABLE t (id int PRIMARY KEY, n int)";
    private static final String SLOT =
            "(SELECT slot_name FROM pg_replication_slots WHERE database = current_database())";

    @ParameterizedTest
    @CsvSource({"postgresql", "mariadb"})
    void aLargeValueThatAnUpdateLeavesAloneStaysAlsoWhenItsKeyMoves(String to) throws Exception {
        String large = "(SELECT string_agg(md5(n::text), '') FROM generate_series(1, 400) n)";
        Mirror mirror = mirror(
                create(
                        "postgresql",
                        "CREATE TABLE t (id int PRIMARY KEY, n int UNIQUE, body text)",
                        "INSERT INTO t SELECT id, id, " + large + " FROM generate_series(1, 4) id"),
                to);

        mirror.applyWithoutCopy(
                "UPDATE t SET n = n + 10",
                "UPDATE t SET id = 9 WHERE id = 1",
                "INSERT INTO t VALUES (1, 1, " + large + ")",
                "UPDATE t SET n = 2 WHERE id = 1",
                "DELETE FROM t WHERE id = 2",
                "UPDATE t SET id = 2 WHERE id = 3",
                "UPDATE t SET body = 'short' WHERE id = 2",
                "DELETE FROM t WHERE id = 9");
        assertThat(mirror.target.query("SELECT id, length(body) FROM t ORDER BY id"))
                .containsExactly("1|12800", "2|5", "4|12800");
    }

    @Test
    void aTableWithoutAReplicaIdentityIsNeverPublished() throws Exception {
        Database source = create(
                "postgresql", TABLE, "CREATE TABLE loose (n int)", "CREATE UNLOGGED TABLE quick (id int PRIMARY KEY)");
        Mirror mirror = new Mirror(source, create("sqlite"));
        assertThat(engine.check(mirror.job(), false).error())
                .contains(
                        "ALTER TABLE \"public\".\"loose\" REPLICA IDENTITY FULL",
                        "SET LOGGED",
                        "--exclude public.loose");
        assertThat(mirror.run().error()).contains("REPLICA IDENTITY FULL");
        assertThat(source.query("SELECT count(*) FROM pg_publication")).containsExactly("0");
        mirror.apply("DROP TABLE loose, quick");

        source.execute("CREATE TABLE later (n int)", "INSERT INTO t VALUES (1, 1)");
        assertThat(mirror.run().error()).contains("later", "REPLICA IDENTITY FULL");
        assertThat(mirror.target.query("SELECT * FROM t")).containsExactly("1|1");
        source.execute("UPDATE later SET n = 1", "DROP TABLE later", "ALTER TABLE t DROP CONSTRAINT t_pkey");
        assertThat(mirror.run().error()).contains("public.t: it has no replica identity");
        mirror.applyByCopy("t", "UPDATE t SET n = 2", "ALTER TABLE t ADD PRIMARY KEY (id)");
    }

    @Test
    void aDeferrableKeyThatRowsPassThroughIsNotReliedOn() throws Exception {
        Mirror mirror = mirror(
                create(
                        "postgresql",
                        "CREATE TABLE t (id int PRIMARY KEY DEFERRABLE, n int)",
                        "ALTER TABLE t REPLICA IDENTITY FULL",
                        "INSERT INTO t SELECT n, n FROM generate_series(1, 9) n"),
                "postgresql");

        mirror.applyWithoutCopy("UPDATE t SET id = id + 1");
    }

    @Test
    void transactionsLandInTheOrderOfTheirCommitsAndOneThatIsOpenWaits() throws Exception {
        Mirror mirror = mirror(create("postgresql", TABLE, "INSERT INTO t VALUES (1, 0)"), "sqlite");
        try (Database other = mirror.source.again()) {
            other.execute("BEGIN", "INSERT INTO t VALUES (2, 0)");
            mirror.applyWithoutCopy("SET synchronous_commit = off", "UPDATE t SET n = 1");
            other.execute("UPDATE t SET n = n * 10", "COMMIT");
        }
        mirror.source
                .connection()
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyIn("COPY t FROM STDIN", new StringReader("3\t0\n4\t0\n5\t0\n"));
        mirror.applyWithoutCopy();
    }

    @Test
    void theSlotMovesOnWhileOnlyOtherTablesAreBusyAndASlowTargetIsWaitedFor() throws Exception {
        Mirror mirror = new Mirror(create("postgresql", TABLE, "CREATE TABLE busy (n int)"), create("postgresql"));
        mirror.ofReader.put("include", List.of("t"));
        TestRun following = mirror.start(MirrorOrder.Action.FOLLOW);
        mirror.source.execute("INSERT INTO t VALUES (0, 0)");
        await(() -> assertThat(following.shown()).anyMatch(line -> line.startsWith("Migrated")));

        mirror.target.execute("BEGIN", "LOCK t");
        mirror.source.execute("INSERT INTO t SELECT n, n FROM generate_series(1, 150000) n");
        await(() -> assertThat(mirror.source.query(
                        "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'relation' AND now() - query_start > '2 s'"))
                .isNotEmpty());
        mirror.target.execute("COMMIT");
        mirror.awaitSame(following, "SELECT count(*) FROM t");
        mirror.source.execute("INSERT INTO busy SELECT generate_series(1, 1000)");
        String end = mirror.source.query("SELECT pg_current_wal_lsn()").get(0);

        await(() -> assertThat(mirror.source.query("SELECT 1 FROM pg_replication_slots WHERE slot_name = " + SLOT
                        + " AND confirmed_flush_lsn >= '" + end + "'"))
                .isNotEmpty());
        assertThat(following.shown()).noneMatch(line -> line.contains("trying again"));
    }

    @Test
    void aPositionThatTheSourceNoLongerHasIsAnErrorThatOffersAFreshCopy() throws Exception {
        Mirror mirror = mirror(create("postgresql", TABLE), "sqlite");
        String slot = mirror.source.query(SLOT).get(0);
        int id = 0;
        for (String loss : List.of(
                "SELECT pg_drop_replication_slot('" + slot + "')",
                "SELECT pg_replication_slot_advance('" + slot + "', pg_current_wal_lsn())",
                "DROP PUBLICATION " + slot)) {
            await(() -> assertThat(mirror.source.query(
                            "SELECT active FROM pg_replication_slots WHERE slot_name = '" + slot + "'"))
                    .containsExactly("f"));
            mirror.source.execute("INSERT INTO t VALUES (" + ++id + ", 0)", loss);
            assertThat(mirror.run().error()).as(loss).contains("no longer has the changes", "--restart");
            mirror.restart().assertSucceeded();
            mirror.assertEqual();
        }
        mirror.applyByCopy(
                "t",
                "ALTER PUBLICATION " + slot + " DROP TABLE t",
                "DELETE FROM t",
                "ALTER PUBLICATION " + slot + " ADD TABLE t");

        mirror.target.execute("DROP TABLE datax_mirror");
        assertThat(mirror.run().error()).contains("of a mirror of this name", "--drop");
        assertThat(mirror.run(MirrorOrder.Action.DROP)
                        .assertSucceeded()
                        .report()
                        .notes()
                        .get(0))
                .contains("the replication slot and the publication");
        assertThat(mirror.source.query("SELECT " + SLOT + ", (SELECT count(*) FROM pg_publication)"))
                .containsExactly("null|0");
    }

    @Test
    void aSourceThatWasRestoredIsNoticedAlsoOnceItsLogIsLongerThanItWas() throws Exception {
        Mirror mirror = mirror(create("postgresql", TABLE), "sqlite");
        String slot = mirror.source.query(SLOT).get(0);
        mirror.source.execute("SELECT pg_copy_logical_replication_slot('" + slot + "', 'older_" + slot + "')");
        mirror.applyWithoutCopy("INSERT INTO t VALUES (1, 0)");
        await(() -> assertThat(mirror.source.takes("SELECT pg_drop_replication_slot('" + slot + "')"))
                .isTrue());
        mirror.source.execute("SELECT pg_copy_logical_replication_slot('older_" + slot + "', '" + slot + "')");
        // A restored server has other transactions at the same places, as here it seems to have.
        String point = mirror.target.query("SELECT log_point FROM datax_mirror").get(0);
        mirror.target.execute(
                "UPDATE datax_mirror SET log_point = replace(log_point, '\"lastCommitTime\":', '\"lastCommitTime\":1')");

        assertThat(mirror.run().error()).contains("restore from a backup", "--restart");
        mirror.target.execute("UPDATE datax_mirror SET log_point = '" + point + "'");
        assertThat(mirror.apply("INSERT INTO t VALUES (2, 0)").totals().recordsWritten())
                .isEqualTo(1);
    }

    @Test
    void checkNamesEachMissingRightWithItsStatement() throws Exception {
        String user = Database.newName();
        Database source = create(
                "postgresql",
                TABLE,
                "CREATE TABLE c (id int PRIMARY KEY REFERENCES t)",
                "CREATE ROLE " + user + " LOGIN PASSWORD 'pw-4711'",
                "GRANT SELECT ON t, c TO " + user);
        Mirror mirror = new Mirror(source, create("postgresql", "GRANT ALL ON SCHEMA public TO " + user));
        Stream.of(mirror.ofReader, mirror.ofWriter)
                .forEach(side -> side.putAll(Map.of("username", user, "password", "pw-4711")));

        List<String> mends = Pattern.compile("run ([A-Z].*)")
                .matcher(engine.check(mirror.job(), false).error())
                .results()
                .map(found -> found.group(1))
                .toList();
        assertThat(mends).hasSize(3);
        source.execute(mends.get(0), mends.get(1), "ALTER TABLE t OWNER TO " + user, "ALTER TABLE c OWNER TO " + user);
        mirror.target.execute(engine.check(mirror.job(), false).error().replaceFirst(".*; run ", ""));

        engine.check(mirror.job(), false).assertSucceeded();
        assertThat(source.query("SELECT count(*) FROM pg_publication")).containsExactly("0");
        mirror.apply();
        mirror.applyWithoutCopy("INSERT INTO t VALUES (1, 1)", "INSERT INTO c VALUES (1)");
    }

    @Test
    void aMirrorWithinOneDatabaseNeverReadsItsOwnWrites() throws Exception {
        Database both = create("postgresql", TABLE, "INSERT INTO t VALUES (1, 1)");
        Mirror mirror = new Mirror(both, both);
        assertThat(mirror.run().error()).contains("would read its own table");
        mirror.ofWriter.put("renameSchema", Map.of("public", "copy"));
        mirror.run().assertSucceeded();
        assertThat(mirror.run().error()).contains("--exclude");
        mirror.ofReader.put("exclude", List.of("copy.*"));

        assertThat(mirror.apply("UPDATE t SET n = 2").totals().recordsWritten()).isEqualTo(1);
        assertThat(mirror.apply().totals().recordsWritten()).isZero();
    }
}
