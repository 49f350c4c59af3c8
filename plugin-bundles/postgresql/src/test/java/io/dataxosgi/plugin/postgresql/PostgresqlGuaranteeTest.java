package io.dataxosgi.plugin.postgresql;

import static io.dataxosgi.kit.jdbc.contract.TestDatabase.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.kit.jdbc.contract.FaultContract;
import io.dataxosgi.kit.jdbc.contract.GuaranteeContract;
import io.dataxosgi.kit.jdbc.contract.SyncContract;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class PostgresqlGuaranteeTest extends PostgresqlFixture implements GuaranteeContract, FaultContract, SyncContract {
    @Override
    public String collatedText() {
        return "varchar(20) COLLATE \"und-x-icu\"";
    }

    @Override
    public String selfCommitting() {
        return "VACUUM t";
    }

    @Override
    public String plainWire() {
        return "prepareThreshold=0";
    }

    @Test
    void atomicLoadMayReplaceItsTable() {
        db.create("t", "old int", List.of(List.of(0)));
        List<String> preSql = List.of("DROP TABLE t", "CREATE TABLE t (id int, name text)");

        db.run(db.writing("t", numbered(2), "preSql", preSql).setting(ATOMIC)).assertSucceeded();

        assertThat(db.query("SELECT * FROM t")).containsExactly("1|row 1", "2|row 2");
    }

    @Test
    void deferredConstraintMakesARowDirtyInAResumableLoad() {
        db.execute("CREATE TABLE t (id int, name text UNIQUE DEFERRABLE INITIALLY DEFERRED)");

        TestRun run = db.run(
                db.writing("t", List.of(List.of(1, "a"), List.of(2, "a"))).setting("'guarantee': 'resumable'"));

        assertThat(run.assertSucceeded().totals().recordsDirty()).isEqualTo(1);
    }

    @Test
    void tableThatACrashWouldEmptyCannotBeResumed() {
        db.execute(
                "CREATE TABLE t (id int, name text) PARTITION BY RANGE (id)",
                "CREATE UNLOGGED TABLE part PARTITION OF t DEFAULT",
                "INSERT INTO t VALUES (0, 'old')");
        String resumable = "'guarantee': 'resumable'";

        TestRun existing =
                db.run(db.writing("t", numbered(2), "preSql", "DELETE FROM t").setting(resumable));
        TestRun created = db.run(db.writing("u", numbered(2), "preSql", "CREATE UNLOGGED TABLE u (id int, name text)")
                .setting(resumable));

        assertThat(existing.error()).contains("t is unlogged or foreign");
        assertThat(created.error()).contains("u is unlogged or foreign");
        assertThat(db.query("SELECT * FROM t UNION ALL SELECT * FROM u")).containsExactly("0|old");
    }

    @Test
    void tableThatATemplateNamesIsCheckedForACrashToo() {
        db.create("s", "id int, name text", numbered(2));
        db.execute("CREATE UNLOGGED TABLE ods_s (LIKE s)");

        TestRun run =
                db.run(db.reading("s").to(db.writer(), db.table("ods_{table}")).setting("'guarantee': 'resumable'"));

        assertThat(run.error()).contains("ods_s", "is unlogged or foreign");
    }

    @Test
    void lockOnTheStagedRowsDoesNotHoldUpACancellation() throws SQLException {
        db.execute("CREATE TABLE t (id int, name text)", "CREATE TABLE s AS SELECT 1");
        TestJob job = db.writing("t", numbered(2), "preSql", "DELETE FROM s WHERE pg_sleep(987) IS NULL")
                .setting(ATOMIC);
        TestRun run = db.engine().start(job);
        await().atMost(Duration.ofMinutes(2))
                .until(() -> !db.query("SELECT 1 FROM pg_stat_activity WHERE query LIKE 'DELETE%pg_sleep(987)%'")
                        .isEmpty());
        String staging = db.tables().stream()
                .filter(name -> name.startsWith("datax_stage"))
                .findFirst()
                .orElseThrow();

        try (Connection dump = db.connect();
                Statement reading = dump.createStatement()) {
            reading.execute("BEGIN; SELECT * FROM " + staging);
            assertThat(run.cancel().report().warnings().keySet()).anyMatch(line -> line.contains("did not clear"));
        }

        db.engine()
                .run(db.writing("t", numbered(3)).setting(ATOMIC), JobRequest::withRestart)
                .assertSucceeded();
        assertThat(db.query("SELECT * FROM t")).hasSize(3);
        assertThat(db.tables()).containsExactlyInAnyOrder("s", "t", "datax_ledger");
    }

    @Test
    void userWhoMayNotCreateTheLedgerIsRefusedBeforePreSql() {
        db.create("t", "id int, name text", numbered(1));
        db.execute(
                "CREATE USER " + schema + " PASSWORD 'other'",
                "GRANT USAGE ON SCHEMA " + schema + " TO " + schema,
                "GRANT ALL ON t TO " + schema);
        TestJob job = db.writing("t", numbered(2), "username", schema, "password", "other", "preSql", "DELETE FROM t")
                .setting("'guarantee': 'resumable'");

        assertThat(db.engine().check(job, false).error()).contains("cannot create datax_ledger", "grant the user");
        assertThat(db.run(job).error()).contains("cannot create datax_ledger", "grant the user");
        assertThat(db.query("SELECT * FROM t")).hasSize(1);
    }

    /** Its rows are published in several parts, with no order, until one is refused. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 40_000})
    void largeAtomicLoadHasEveryRowOnceWhereverOneIsRefused(int refused) {
        db.execute(
                "CREATE TABLE s AS SELECT n AS id, repeat('x', 900) AS pad FROM generate_series(1, 40000) n",
                "CREATE TABLE t (id int, pad text, CHECK (id <> " + refused + "))");

        TestRun run = db.run(db.reading("s").to(db.writer(), db.table("t")).setting(ATOMIC))
                .assertSucceeded();

        int written = refused == 0 ? 40_000 : 39_999;
        assertThat(run.totals().recordsWritten()).isEqualTo(written);
        assertThat(db.query("SELECT count(*), count(DISTINCT id) FROM t")).containsExactly(written + "|" + written);
    }
}
