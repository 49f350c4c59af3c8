package io.dataxosgi.plugin.postgresql;

import static io.dataxosgi.kit.jdbc.contract.TestDatabase.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.kit.jdbc.contract.FaultContract;
import io.dataxosgi.kit.jdbc.contract.GuaranteeContract;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import java.util.List;
import org.junit.jupiter.api.Test;

class PostgresqlGuaranteeTest extends PostgresqlFixture implements GuaranteeContract, FaultContract {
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
}
