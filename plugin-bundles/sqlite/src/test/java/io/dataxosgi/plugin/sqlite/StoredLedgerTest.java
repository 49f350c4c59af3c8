package io.dataxosgi.plugin.sqlite;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.kit.jdbc.contract.TestDatabase;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlite.JDBC;

/** The sample is what a release left of an unfinished load. Never rewrite it: a new format gets a sample of its own. */
class StoredLedgerTest {
    @Test
    void ledgerOfFormat1IsResumed(@TempDir Path folder) throws Exception {
        Path sample = Path.of(getClass().getResource("/ledger-format-1").toURI());
        TestEngine engine = new TestEngine(folder)
                .with("sqlitereader", new SqliteReader())
                .with("sqlitewriter", new SqliteWriter())
                .withStateFrom(sample.resolve("state"));
        String url = "jdbc:sqlite:" + folder.resolve("sample.db") + "?synchronous=off";
        try (TestDatabase db = new TestDatabase("sqlite", engine, new JDBC(), url, "", "")) {
            db.execute(Files.readString(sample.resolve("database.sql")).strip().split(";\n"));

            TestRun run = db.run(TestJob.from("sqlitereader", table("s", "'splitPk': 'id'"))
                    .to("sqlitewriter", table("t", "'preSql': ['DELETE FROM t']"))
                    .setting("'guarantee': 'resumable'"));

            assertThat(run.assertSucceeded().report().resumes()).isPresent();
            assertThat(run.totals().recordsWritten()).isEqualTo(9);
            assertThat(run.report().rejectedFile().orElseThrow()).content().hasLineCount(1);
            assertThat(db.query("SELECT id FROM t ORDER BY id"))
                    .containsExactly("1", "3", "4", "5", "6", "7", "8", "9", "10");
            assertThat(db.query("SELECT * FROM datax_ledger")).isEmpty();
        }
    }

    private static String table(String name, String more) {
        return "{'connection': [{'jdbcUrl': 'jdbc:sqlite:sample.db', 'table': ['" + name + "']}], 'column': ['id'], "
                + more + "}";
    }
}
