package io.dataxosgi.kit.jdbc.contract;

import static io.dataxosgi.kit.jdbc.contract.TestDatabase.numbered;
import static io.dataxosgi.testkit.TestEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.api.job.JobRequest;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import io.dataxosgi.testkit.Tripwire;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a writer that gives guarantees does, and a reader that can go on from the middle. */
public interface GuaranteeContract extends RepeatContract {
    String ATOMIC = "'guarantee': 'atomic'";

    String collatedText();

    /** A statement that cannot be part of a transaction. */
    String selfCommitting();

    @ParameterizedTest
    @ValueSource(strings = {"", "n", "word", "born"})
    default void resumedLoadLandsEveryRowOnceAndRunsPreSqlOnce(String splitPk) throws IOException {
        Random random = new Random(splitPk.hashCode());
        List<String> words = Arrays.asList("a", "A", "a ", "b", "B", "it's", "\u4e2d", "\\", "", null);
        db().create(
                        "s",
                        "id int PRIMARY KEY, n int, word " + collatedText() + ", born date",
                        LongStream.range(0, 60)
                                .mapToObj(id -> row(
                                        id * 37 % 60,
                                        id % 7 == 0 ? null : random.nextInt(20) - 10,
                                        words.get(random.nextInt(words.size())),
                                        id % 9 == 0 ? null : LocalDate.of(2024, 2, 1 + random.nextInt(20))))
                                .toList());
        db().execute("CREATE TABLE t (id int CHECK (id % 20 <> 7))", "CREATE TABLE runs (n int)");
        Tripwire tripwire = new Tripwire();
        TestJob job = tripwire.resumable(
                db().engine(),
                db().reading("s", "column", List.of("id"), "splitPk", splitPk, "splitFactor", 1)
                        .to(
                                db().writer(),
                                db().table("t", "preSql", List.of("DELETE FROM t", "INSERT INTO runs VALUES (1)"))));

        int runs = 0;
        TestRun run;
        do {
            // No run reads a whole task, so the load ends only if it goes on from the middle.
            // Each passes three marks, as only the third makes the reader wait until the first is committed.
            tripwire.tripAt(splitPk.equals("word") ? 42 : 30);
            run = db().run(job);
        } while (++runs < 30 && run.report().errors().equals(List.of("tripped")));

        assertThat(runs).isGreaterThan(1);
        assertThat(run.assertSucceeded().totals().recordsRead()).isEqualTo(60);
        assertThat(db().query("SELECT count(*), count(DISTINCT id) FROM t")).containsExactly("57|57");
        assertThat(Files.readAllLines(run.report().rejectedFile().orElseThrow()))
                .hasSize(3);
        assertThat(db().query("SELECT * FROM runs")).hasSize(1);
        assertThat(db().query("SELECT * FROM datax_ledger")).isEmpty();
    }

    @Test
    default void ledgerOutranksTheJournal(@TempDir Path elsewhere) {
        db().create("s", "id int PRIMARY KEY, name varchar(20)", numbered(20));
        db().execute("CREATE TABLE t (id int, name varchar(20))");
        Tripwire tripwire = new Tripwire();
        TestJob job = tripwire.resumable(
                db().engine(), db().reading("s").to(db().writer(), db().table("t", "preSql", "DELETE FROM t")));
        tripwire.tripAt(12);
        db().run(job).error();
        List<String> landed = db().query("SELECT * FROM t");

        assertThat(db().engine().withStateIn(elsewhere).run(job).error())
                .contains("its journal is not here", "--restart");
        db().execute("UPDATE datax_ledger SET format = 2");
        assertThat(db().engine().run(job, JobRequest::withRestart).error()).contains("has rows of format 2");
        db().execute("DELETE FROM datax_ledger");
        assertThat(db().run(job).error()).contains("no longer has the rows of run");
        assertThat(db().query("SELECT * FROM t")).isEqualTo(landed).isNotEmpty();

        db().engine().run(job, JobRequest::withRestart).assertSucceeded();
        assertThat(db().query("SELECT * FROM t")).hasSize(20);
    }

    @Test
    default void publishedLoadIsNotRepeatedByARunThatLacksItsJournal(@TempDir Path elsewhere) {
        db().execute("CREATE TABLE t (id int, name varchar(20))");
        TestJob job =
                db().writing("t", numbered(3), "postSql", "DELETE FROM later").setting(ATOMIC);
        db().run(job).error();
        db().execute("CREATE TABLE later (n int)");

        assertThat(db().engine().withStateIn(elsewhere).run(job).error()).contains("its journal is not here");
        db().run(job).assertSucceeded();
        assertThat(db().query("SELECT * FROM t")).hasSize(3);
    }

    @Test
    default void atomicLoadShowsTheOldRowsUntilItEnds() {
        db().create("t", "id int PRIMARY KEY, name varchar(20)", List.of(row(0, "old")));
        db().execute("CREATE VIEW v AS SELECT * FROM t");
        List<List<String>> seen = new CopyOnWriteArrayList<>();
        Tripwire watch = new Tripwire();
        watch.at(5000, () -> seen.add(db().query("SELECT * FROM v")));
        db().engine().with("watch", watch);

        db().run(db().writing("t", numbered(5000), "preSql", "/* all */ TRUNCATE TABLE @table;")
                        .through("watch", "{}")
                        .channels(2)
                        .setting(ATOMIC))
                .assertSucceeded();

        assertThat(seen).containsExactly(List.of("0|old"));
        assertThat(db().query("SELECT count(*), min(id), max(id) FROM v")).containsExactly("5000|1|5000");
        assertThat(db().tables()).containsExactlyInAnyOrder("t", "datax_ledger");
    }

    @Test
    default void rowsThatTheTargetRefusesAtTheEndOfAnAtomicLoadAreDirty() throws IOException {
        db().create("t", "id int PRIMARY KEY, name varchar(20) NOT NULL", List.of(row(0, "old")));
        List<List<Object>> rows = List.of(row(1, "a"), row(2, "b"), row(2, "c"), row(3, null), row(4, "d"));

        TestRun strict = db().run(db().writing("t", rows, "preSql", "DELETE FROM t")
                .setting(ATOMIC + ", 'errorLimit': {'record': 1}"));
        assertThat(strict.error()).contains("2 of 5 rows read were dirty", "row 3 of task 0", "duplicate key");
        assertThat(strict.totals().recordsWritten()).isZero();
        assertThat(db().query("SELECT * FROM t")).containsExactly("0|old");
        assertThat(db().tables()).containsExactlyInAnyOrder("t", "datax_ledger");

        TestRun lenient = db().run(
                        db().writing("t", rows, "preSql", "DELETE FROM t").setting(ATOMIC))
                .assertSucceeded();
        assertThat(lenient.totals().recordsWritten()).isEqualTo(3);
        assertThat(Files.readString(lenient.report().rejectedFile().orElseThrow()))
                .hasLineCount(2)
                .contains("\"values\":[\"2\",\"c\"]", "\"values\":[\"3\",null]");
        assertThat(db().query("SELECT * FROM t ORDER BY id")).containsExactly("1|a", "2|b", "4|d");
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "atomic"})
    default void rowThatTheDatabaseRefusesIsKeptWithItsColumn(String guarantee) {
        db().execute("CREATE TABLE t (a varchar(3), b varchar(3), c int, d decimal(4,2), e int NOT NULL, f smallint)");
        List<List<Object>> rows = List.of(
                row("abc", "abc", 1, 1, 1, 1),
                row("abc", "abcd", 1, 1, 1, 1),
                row("abc", "abc", "x", 1, 1, 1),
                row("abc", "abc", 1, 100, 1, 1),
                row("abc", "abc", 1, 1, null, 1),
                row("abc", "abc", 1, 1, 1, 70_000));

        TestRun run = db().run(db().writing("t", rows).setting("'guarantee': '" + guarantee + "'"));

        // SQLite takes any value but null.
        assertThat(run.assertSucceeded().report().rejectedReasons().keySet())
                .as("%s", run.dirtyRows())
                .map(reason -> reason.replaceFirst("^column\\[(\\d)].*", "$1"))
                .containsExactlyInAnyOrder((db().writer().startsWith("sqlite") ? "4" : "1 2 3 4 5").split(" "));
    }

    @ParameterizedTest
    @CsvSource({"update (id), 1|b 2|d", "replace, 1|b 2|d", "insert ignore, 1|old 2|c"})
    default void atomicLoadKeepsTheWriteMode(String mode, String expected) {
        db().create("t", "id int PRIMARY KEY, name varchar(20)", List.of(row(1, "old")));
        List<List<Object>> rows = List.of(row(1, "a"), row(1, "b"), row(2, "c"), row(2, "d"));

        TestRun run = db().run(db().writing("t", rows, "writeMode", mode).setting(ATOMIC))
                .assertSucceeded();

        assertThat(run.totals().recordsWritten()).isEqualTo(mode.equals("insert ignore") ? 1 : 4);
        assertThat(db().query("SELECT * FROM t ORDER BY id")).containsExactly(expected.split(" "));
    }

    @Test
    default void atomicLoadRefusesPreSqlThatItCouldNotUndo() {
        db().create("t", "id int, name varchar(20)", numbered(1));

        for (String sql : List.of(selfCommitting(), "DELETE FROM t; " + selfCommitting(), "TRUNCATE t CASCADE")) {
            assertThat(db().run(db().writing("t", numbered(2), "preSql", sql).setting(ATOMIC))
                            .error())
                    .contains("preSql: ", "cannot run inside the transaction");
        }
        assertThat(db().query("SELECT * FROM t")).hasSize(1);
        assertThat(db().tables()).containsExactly("t");
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "resumable", "atomic"})
    default void mendedRowsAreAddedWithoutTheScripts(String guarantee) throws IOException {
        db().execute("CREATE TABLE t (id int PRIMARY KEY, name varchar(20))");
        TestJob job = db().writing(
                        "t",
                        List.of(row(1, "a"), row(1, "b")),
                        "preSql",
                        "DELETE FROM t",
                        "postSql",
                        "UPDATE t SET name = upper(name)")
                .setting("'guarantee': '" + guarantee + "'");
        Path file = db().run(job).assertSucceeded().report().rejectedFile().orElseThrow();
        String mended = Files.readString(file).replace("[\"1\",", "[\"2\",");

        Files.writeString(file, mended.replace("\"table\":\"t\"", "\"table\":\"other\""));
        assertThat(db().engine().run(job, request -> request.withReplay(file)).error())
                .contains("does not name the table \"other\"");
        Files.writeString(file, mended);
        db().engine().run(job, request -> request.withReplay(file)).assertSucceeded();

        assertThat(db().query("SELECT * FROM t ORDER BY id")).containsExactly("1|A", "2|b");
    }

    @Test
    default void verifyNamesTheKeysAndColumnsThatDiffer() {
        LocalDateTime time = LocalDateTime.parse("2024-03-10T05:09:41.604817");
        // The target spells the price otherwise, and holds the id as a number.
        List<List<Object>> rows = LongStream.range(0, 500)
                .mapToObj(id -> row("" + id, new BigDecimal("1.250"), time, id == 1 ? null : ""))
                .toList();
        db().create("t", "id int PRIMARY KEY, price decimal(5,2), seen " + db().dateTime() + ", note varchar(9)", rows);
        TestJob job = db().writing("t", rows, "preSql", "DELETE FROM t").channels(2);
        assertThat(db().engine().verify(job).assertSucceeded().report().notes())
                .singleElement()
                .asString()
                .startsWith("t: source and target are equal: 500 rows, checksum ");

        db().execute(
                        "UPDATE t SET seen = '2024-03-10 05:09:41.604818' WHERE id = 30",
                        "UPDATE t SET note = '' WHERE id = 1",
                        "UPDATE t SET id = 900 WHERE id = 100");

        assertThat(db().engine()
                        .verify(job)
                        .error()
                        .replace("\"2024", "2024")
                        .replaceAll("(?<=\\d)\"", "")
                        .lines()
                        .skip(2))
                .containsExactly(
                        "  id = 1: note is NULL in the source and \"\" in the target",
                        "  id = 30: seen is 2024-03-10 05:09:41.604817 in the source and 2024-03-10 05:09:41.604818 in the target",
                        "  id = 100: the target has a row too few",
                        "  id = 900: the target has a row too many");
        assertThat(db().query("SELECT * FROM t")).hasSize(500);
    }

    @Test
    default void verifyFindsDoubledRowsInATableWithNoKey() {
        db().create("s", "id int, name varchar(20)", numbered(50));
        db().execute("CREATE TABLE t (code int, name varchar(20))", "INSERT INTO t SELECT * FROM s WHERE id < 40");
        db().execute("INSERT INTO t VALUES (7, 'row 7'), (7, 'row 7')");

        TestRun bySplitPk = db().engine()
                .verify(db().reading("s", "where", "id < 40", "splitPk", "id").to(db().writer(), db().table("t")));
        TestRun byRow =
                db().engine().verify(db().reading("s", "where", "id < 40").to(db().writer(), db().table("t")));

        assertThat(bySplitPk.error())
                .contains("the source has 39 rows", "the target has 41 rows")
                .endsWith("\n  code = 7: the target has 2 rows too many");
        assertThat(byRow.error()).endsWith("\n  code = 7, name = \"row 7\": the target has 2 rows too many");
    }
}
