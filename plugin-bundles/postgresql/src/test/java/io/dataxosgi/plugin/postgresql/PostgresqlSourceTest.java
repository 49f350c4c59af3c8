package io.dataxosgi.plugin.postgresql;

import static io.dataxosgi.testkit.TestEngine.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.dataxosgi.kit.jdbc.contract.SnapshotContract;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import io.dataxosgi.testkit.server.Pgbouncer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which rows a reader gets. */
class PostgresqlSourceTest extends PostgresqlFixture implements SnapshotContract {
    private static final String OTHERS = " FROM pg_stat_activity WHERE usename = '%s' AND xact_start IS NOT NULL";

    private final String user = "r" + schema;

    @Override
    public List<Object> leastRights() {
        if (db.query("SELECT 1 FROM pg_roles WHERE rolname = '" + user + "'").isEmpty()) {
            db.execute("CREATE ROLE " + user + " LOGIN PASSWORD 'only reads'");
        }
        db.execute(
                "GRANT USAGE ON SCHEMA " + schema + " TO " + user,
                "GRANT SELECT ON ALL TABLES IN SCHEMA " + schema + " TO " + user);
        return List.of("username", user, "password", "only reads");
    }

    @Override
    public void awaitRelease() {
        await().until(() -> db.query("SELECT pid" + OTHERS.formatted(user)).isEmpty());
    }

    @Test
    void rowsAreReadAsTheyAreOnceTheSnapshotIsLost() {
        openAccounts();
        TestRun run = db.run(paying(accounts(), () -> {
            String exporter = OTHERS.formatted(user) + " AND query LIKE '%pg_export_snapshot%'";
            db.execute("SELECT pg_terminate_backend(pid)" + exporter);
            await().until(() -> db.query("SELECT pid" + exporter).isEmpty());
        }));

        assertThat(run.assertSucceeded().rows()).hasSize(4 * ACCOUNTS);
        assertThat(run.report().oneSnapshot()).isFalse();
        assertThat(run.shown()).anyMatch(line -> line.contains("was lost with its connection"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "TRUNCATE acc_3; INSERT INTO acc_3 TABLE acc_2",
                "ALTER TABLE acc_3 RENAME TO old; ALTER TABLE fresh RENAME TO acc_3; INSERT INTO acc_3 TABLE old"
            })
    void tableThatWasReplacedDoesNotPassForEmpty(String reload) {
        openAccounts();
        db.execute("CREATE TABLE fresh (LIKE acc_3)");
        assertThat(db.run(paying(accounts(), () -> db.execute(reload))).error())
                .contains("acc_3 was truncated, rewritten or replaced");
    }

    @Test
    void userWithOneConnectionReadsEveryTableOnIt() {
        openAccounts();
        TestJob job = paying(accounts("splitPk", "id", "bulk", false).channels(2), () -> {});
        db.execute("ALTER ROLE " + user + " CONNECTION LIMIT 2");
        TestRun run = db.run(job);

        assertOfTheStart(run);
        assertThat(run.shown()).anyMatch(line -> line.contains("one connection reads all"));
    }

    @Test
    void queriesKeepWhatTheirFunctionsChangeAndMayNotBeSubqueries() {
        db.execute(
                "CREATE TABLE calls (n int)",
                "CREATE FUNCTION note(n int) RETURNS int AS 'INSERT INTO calls VALUES (n) RETURNING n' LANGUAGE sql");
        List<String> queries =
                List.of("SELECT note(1)", "WITH made AS (INSERT INTO calls VALUES (2) RETURNING n) SELECT n FROM made");
        TestRun run = db.read("", "connection", List.of(Map.of("jdbcUrl", db.url(), "querySql", queries)));

        assertThat(run.assertSucceeded().rows()).containsExactly(row(1L), row(2L));
        assertThat(db.query("SELECT n FROM calls ORDER BY n")).containsExactly("1", "2");
    }

    @Test
    void rowsOfChildrenAndPartitionsAreReadOnce() {
        db.execute("""
                CREATE TABLE t_top (id int); CREATE TABLE "t_it's" () INHERITS (t_top);
                CREATE TABLE unmatched () INHERITS (t_top); CREATE TABLE t_grandchild () INHERITS (unmatched);
                CREATE TABLE below () INHERITS ("t_it's");
                INSERT INTO t_top VALUES (1); INSERT INTO "t_it's" VALUES (2); INSERT INTO unmatched VALUES (3);
                INSERT INTO t_grandchild VALUES (4); INSERT INTO below VALUES (5);
                CREATE TABLE t_parts (id int) PARTITION BY LIST (id); CREATE TABLE t_6 PARTITION OF t_parts FOR VALUES IN (6);
                CREATE TABLE other (id int) PARTITION BY LIST (id); CREATE TABLE t_7 PARTITION OF other FOR VALUES IN (7);
                CREATE TABLE other_8 PARTITION OF other FOR VALUES IN (8);
                INSERT INTO t_parts VALUES (6); INSERT INTO other VALUES (7), (8)""");
        List<?> entry = List.of(Map.of("jdbcUrl", db.url()));

        assertThat(ids(db.reading("", "connection", entry, "tablePattern", "t_*", "splitPk", "id")
                        .channels(8)))
                .containsExactlyInAnyOrder(1L, 2L, 3L, 4L, 5L, 6L, 7L);
        assertThat(ids(db.reading("", "connection", entry, "tablePattern", "*", "excludePattern", "other")))
                .containsExactlyInAnyOrder(1L, 2L, 3L, 4L, 5L, 6L);
        assertThat(ids(db.reading("other, t_7"))).containsExactlyInAnyOrder(7L, 8L);
        assertThat(ids(db.reading("t_top"))).containsExactlyInAnyOrder(1L, 2L, 3L, 4L, 5L);
    }

    private List<Object> ids(TestJob job) {
        return db.run(job).assertSucceeded().rows().stream()
                .<Object>map(row -> row.get(0))
                .toList();
    }

    @Test
    void sourceOfWhichRowSecurityHidesRowsIsRefusedUnlessTheJobAcceptsIt() {
        openAccounts();
        db.execute(
                "ALTER TABLE acc_0 ENABLE ROW LEVEL SECURITY; CREATE POLICY everything ON acc_0 USING (true)",
                "ALTER TABLE acc_1 ENABLE ROW LEVEL SECURITY; CREATE POLICY few ON acc_1 USING (id < 10)");
        List<?> query = List.of(Map.of("jdbcUrl", db.url(), "querySql", "SELECT * FROM acc_1"));

        assertThat(db.run(accounts()).error()).contains("may hide rows of acc_1", "\"visibleRowsOnly\": true");
        assertThat(db.run(accounts("connection", query)).error()).contains("row security may hide rows");
        assertThat(ids(accounts("visibleRowsOnly", true))).hasSize(3 * ACCOUNTS + 10);
        assertThat(ids(db.reading("acc_1"))).hasSize(ACCOUNTS);
    }

    /** A pool of one has no room for a connection that only holds the snapshot. */
    @ParameterizedTest
    @ValueSource(ints = {1, 6})
    void snapshotLastsThroughATransactionPooler(int pool) throws IOException {
        openAccounts();
        try (Pgbouncer pooler = Pgbouncer.startOrSkip(SERVER.get(), pool)) {
            String url = pooler.jdbcUrl(SERVER.get().database()) + "?currentSchema=" + schema;
            TestRun run = db.run(paying(
                    db.reading("", "connection", List.of(Map.of("jdbcUrl", url, "table", "acc_[0-3]")), "splitPk", "id")
                            .channels(5),
                    () -> {}));

            assertOfTheStart(run);
            assertThat(run.report().warnings()).hasSize(pool == 1 ? 1 : 0);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "200000, n, true, true",
        "200000, n, false, false",
        "200000, md5(n::text), true, false",
        "1000, n, true, false"
    })
    void largeTableInTheOrderOfItsKeyIsSplitUnaskedWithinASnapshot(
            int rows, String order, boolean snapshot, boolean split) {
        db.execute(
                "CREATE TABLE s AS SELECT n AS id FROM generate_series(1, " + rows + ") n ORDER BY " + order,
                "ALTER TABLE s ADD PRIMARY KEY (id); ANALYZE s; CREATE TABLE t (id int PRIMARY KEY)");

        TestRun run = db.run(db.reading("s", "snapshot", snapshot)
                .to(db.writer(), db.table("t"))
                .channels(2));

        assertThat(run.assertSucceeded().shown().stream().anyMatch(line -> line.matches(".*: [23] tasks.*")))
                .isEqualTo(split);
        assertThat(db.query("SELECT count(*) FROM t")).containsExactly(String.valueOf(rows));
    }

    @Test
    void tableIsNotSplitUnaskedWhereTheOrderOfItsRowsWouldShow() {
        db.execute(
                "CREATE TABLE s AS SELECT n AS id, n AS v FROM generate_series(1, 200000) n",
                "ALTER TABLE s ADD PRIMARY KEY (id); ANALYZE s; CREATE TABLE t (id serial, v int)");
        List<String> v = List.of("v");

        db.run(db.reading("s", "column", v)
                        .to(db.writer(), db.table("t", "column", v))
                        .channels(2))
                .assertSucceeded();

        assertThat(db.query("SELECT count(*) FROM t WHERE id = v")).containsExactly("200000");
        assertThat(ids(db.reading("s").channels(2)))
                .isEqualTo(LongStream.rangeClosed(1, 200_000).boxed().toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "id"})
    void aggregateOfAnyNameIsOfTheWholeTable(String splitPk) {
        db.execute(
                "CREATE TABLE s AS SELECT n AS id FROM generate_series(1, 200000) n",
                "ALTER TABLE s ADD PRIMARY KEY (id); ANALYZE s; CREATE TABLE t (id int)");

        db.run(db.reading("s", "column", List.of("bit_or(id)"), "splitPk", splitPk)
                        .to(db.writer(), db.table("t"))
                        .channels(2))
                .assertSucceeded();

        assertThat(db.query("SELECT id FROM t")).containsExactly("262143");
    }

    /** Rows that differ as they are may still be equal as the target holds them, and no others. */
    @Test
    void verifyConvertsOnlyWhatDiffersAndStillFindsOneChangedValue() {
        db.execute(
                "CREATE TABLE s AS SELECT n AS id, ('v' || n)::text AS v FROM generate_series(1, 500) n",
                "CREATE TABLE t (id int PRIMARY KEY, v char(9))");
        TestJob job = db.reading("s").to(db.writer(), db.table("t"));
        db.run(job).assertSucceeded();
        db.engine().verify(job).assertSucceeded();

        db.execute("UPDATE t SET v = 'v8' WHERE id = 7");
        assertThat(db.engine().verify(job).error()).contains("v7", "v8");
    }
}
