package io.dataxosgi.plugin.sqlite;

import static io.dataxosgi.kit.jdbc.contract.TestDatabase.numbered;
import static io.dataxosgi.testkit.TestEngine.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.dataxosgi.api.communication.RunState;
import io.dataxosgi.kit.jdbc.contract.GuaranteeContract;
import io.dataxosgi.kit.jdbc.contract.ReadingContract;
import io.dataxosgi.kit.jdbc.contract.SplittingContract;
import io.dataxosgi.kit.jdbc.contract.SyncContract;
import io.dataxosgi.kit.jdbc.contract.TableContract;
import io.dataxosgi.kit.jdbc.contract.TestDatabase;
import io.dataxosgi.kit.jdbc.contract.WritingContract;
import io.dataxosgi.spi.JobContext;
import io.dataxosgi.spi.Reader;
import io.dataxosgi.spi.Split;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.TaskContext;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sqlite.JDBC;

class SqliteTest
        implements ReadingContract,
                WritingContract,
                SplittingContract,
                GuaranteeContract,
                SyncContract,
                TableContract.OnSqlite {
    @TempDir
    Path folder;

    private TestDatabase db;

    @BeforeEach
    void createDatabase() throws SQLException, IOException {
        TestEngine engine = new TestEngine(folder)
                .with("sqlitereader", new SqliteReader())
                .with("sqlitewriter", new SqliteWriter());
        Path file = Files.createFile(folder.resolve("test.db"));
        db = new TestDatabase("sqlite", engine, new JDBC(), "jdbc:sqlite:" + file + "?synchronous=off", "", "");
    }

    @AfterEach
    void closeDatabase() throws SQLException {
        db.close();
    }

    @Override
    public TestDatabase db() {
        return db;
    }

    @Override
    public String collatedText() {
        return "text COLLATE NOCASE";
    }

    @Override
    public String selfCommitting() {
        return "VACUUM";
    }

    @ParameterizedTest
    @CsvSource({
        "insert, a, none, false",
        "insert, a, resumable, false",
        "update, a, none, true",
        "insert ignore, a, resumable, true",
        "insert, 'a,b', none, true"
    })
    void sourcesStayWholeWhereTheirOrderOrNumberCounts(String mode, String tables, String guarantee, boolean whole) {
        db.execute("CREATE TABLE a (id int PRIMARY KEY)", "CREATE TABLE b (id int PRIMARY KEY)");
        List<Boolean> told = new ArrayList<>();
        db.engine().with("anyreader", new Reader() {
            @Override
            public PluginSpec spec() {
                return PluginSpec.of("Has no rows.");
            }

            @Override
            public Job job(Config config, JobContext context) {
                return advice -> {
                    told.add(context.writerNeedsWholeSources());
                    return Collections.nCopies(2, Split.of(State.EMPTY));
                };
            }

            @Override
            public Task task(Config config, State split, TaskContext context) {
                return out -> {};
            }
        });

        db.run(TestJob.from("anyreader", "{}")
                        .to(db.writer(), db.table(tables, "writeMode", mode))
                        .setting("'guarantee': '" + guarantee + "'"))
                .assertSucceeded();

        assertThat(told).containsExactly(whole);
    }

    @Test
    void atomicLoadMayCreateItsFileAndTable() {
        db.run(TestJob.fromRows(numbered(3))
                        .to("sqlitewriter", writerOf("new/a.db"))
                        .setting(ATOMIC))
                .assertSucceeded();

        assertThat(db.engine().read("sqlitereader", readerOf("new/a.db")).rows())
                .isEqualTo(numbered(3));
    }

    @Test
    void relativeFileIsCreatedInTheWorkingFolderAndNamedInTheNote() {
        TestRun run = db.run(TestJob.fromRows(numbered(3)).to("sqlitewriter", writerOf("out/my towns%.db")))
                .assertSucceeded();
        assertThat(run.report().notes())
                .containsExactly("Rows are in table t of " + folder.resolve("out/my towns%.db"));
        assertThat(db.engine()
                        .read("sqlitereader", readerOf("file:out/my%20towns%25.db"))
                        .assertSucceeded()
                        .rows())
                .isEqualTo(numbered(3));
    }

    @Test
    void createdTableKeepsTheStorageClassesOfItsSource() {
        db.execute("CREATE TABLE s (price DECIMAL(10,2), v)", "INSERT INTO s VALUES (1.25, 7), (3, '007')");

        db.copy("s", "t", "createTable", true).assertSucceeded();

        assertThat(db.query("SELECT quote(price), quote(v) FROM t")).containsExactly("1.25|7", "3|'007'");
    }

    @Test
    void watermarkOfOneShardIsNotTakenForAnother() {
        for (String shard : List.of("a.db", "b.db")) {
            db.engine().write("sqlitewriter", writerOf(shard), numbered(2)).assertSucceeded();
        }
        db.execute("CREATE TABLE t (id int PRIMARY KEY, name text)");

        db.run(shards("a.db", "b.db")).assertSucceeded();

        assertThat(db.run(shards("b.db", "a.db")).error()).contains("is for another column, where or connection");
    }

    private TestJob shards(String... files) {
        List<Map<String, String>> connections = Stream.of(files)
                .map(file -> Map.of("jdbcUrl", "jdbc:sqlite:" + file, "table", "t"))
                .toList();
        return db.reading("", "connection", connections, "incremental", Map.of("column", "rowid"))
                .to("sqlitewriter", db.table("t", "writeMode", "update"))
                .setting("'name': 'shards'");
    }

    @Test
    void neitherAReaderNorACheckCreatesAFile() {
        assertThat(db.engine().read("sqlitereader", readerOf("gone.db")).error())
                .contains(folder.resolve("gone.db") + ": there is no such file");
        TestJob job = TestJob.fromRows(numbered(3)).to("sqlitewriter", writerOf("out/new.db"));
        db.engine().check(job, false).assertSucceeded();
        db.run(job.setting("'dryRun': true")).assertSucceeded();
        assertThat(folder.resolve("gone.db")).doesNotExist();
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void targetThatCannotHoldRowsIsRefused() throws IOException {
        Files.writeString(folder.resolve("notes.txt"), "These are notes, and must not be overwritten.");
        Map.of(
                        "notes.txt",
                        "not a database",
                        "notes.txt/x.db",
                        "is not a folder",
                        ".",
                        "is not a file",
                        ":memory:",
                        "names no file")
                .forEach((file, message) -> assertThat(db.engine()
                                .write("sqlitewriter", writerOf(file), numbered(1))
                                .error())
                        .contains(message));
    }

    @Test
    void tableIsCopiedWithinOneFileWhichKeepsItsJournalMode() throws SQLException {
        db.create("a", KEYED, numbered(60_000));
        db.execute("CREATE TABLE b (" + KEYED + ")");
        db.run(db.reading("a", "splitPk", "id")
                        .to("sqlitewriter", db.table("b"))
                        .channels(3))
                .assertSucceeded();
        assertThat(db.query("SELECT count(*) FROM a NATURAL JOIN b")).containsExactly("60000");
        assertThat(db.query("PRAGMA journal_mode")).containsExactly("delete");
    }

    @Test
    void valuesKeepTheirStorageClassInAColumnOfNoType() {
        List<List<Object>> rows =
                List.of(row(Long.MIN_VALUE), row(0.1 + 0.2), row("007"), row(""), row("a\0b"), row((Object) null));
        db.create("a", "v", rows);
        db.execute("INSERT INTO a VALUES (x'00ff'), (x''), (9e999)", "CREATE TABLE b (v)");
        db.copy("a", "b").assertSucceeded();
        assertThat(db.read("b").rows())
                .startsWith(rows.get(0), rows.get(1), rows.get(2), rows.get(3), rows.get(4), rows.get(5));
        assertThat(db.query("SELECT typeof(v), hex(v) FROM b")).isEqualTo(db.query("SELECT typeof(v), hex(v) FROM a"));
    }

    @Test
    void keysOfMixedStorageClassesAreReadOnce() {
        db.execute(
                "CREATE TABLE t (n integer PRIMARY KEY, k)",
                "INSERT INTO t (k) VALUES (1), (10), (9.5), ('1'), ('10'), ('9'), (x'00'), (NULL), (CAST(x'ff' AS TEXT)), ('🌬'), (9e999)");
        assertThat(assertEachRowOnce("k", 4)).isGreaterThan(8);
    }

    @Test
    void datesAreIsoTextAndDecimalsKeepEveryDigitOrAreDirty() {
        BigDecimal wide = new BigDecimal("73100492857713905.410000000007");
        db.create(
                "t",
                "a date, b datetime, c boolean, d text, e numeric(38, 12), f real",
                List.of(row(
                        LocalDateTime.of(1990, 7, 9, 0, 0),
                        Instant.parse("2023-02-17T05:09:41.604817Z"),
                        true,
                        wide,
                        new BigDecimal("0.30000000000000004"),
                        1.1f)));
        assertThat(db.read("t").rows())
                .containsExactly(row("1990-07-09", "2023-02-17 13:09:41.604817", 1L, wide.toString(), 0.1 + 0.2, 1.1));
        TestRun run = db.write("t", List.of(row(wide), row(1)), "column", List.of("e"))
                .assertSucceeded();
        assertThat(run.dirtyRows()).singleElement().asString().contains("which a TEXT column would keep");
    }

    @Test
    void textThatIsNotUtf8IsDirtyUnlessItsEncodingIsGiven() {
        db.execute("CREATE TABLE t (v text)", "INSERT INTO t VALUES (CAST(x'b1b1b7e7' AS TEXT)), (NULL)");
        assertThat(db.read("t").dirtyRows()).singleElement().asString().contains("mandatoryEncoding");
        assertThat(db.read("t", "mandatoryEncoding", "GBK").rows()).containsExactly(row("北风"), row((Object) null));
    }

    @Test
    void everyStatementOfOnePreSqlItemRuns() {
        db.write("t", numbered(1), "preSql", "CREATE TABLE t (id, name); INSERT INTO t VALUES (0, 'first')")
                .assertSucceeded();
        assertThat(db.query("SELECT id FROM t")).containsExactly("0", "1");
    }

    @Test
    void cancelFreesAWriterThatWaitsForTheFile() throws SQLException {
        db.execute("CREATE TABLE t (" + KEYED + ")", "BEGIN IMMEDIATE");
        TestRun run = db.engine().start(db.writing("t", numbered(3)));
        await().until(() -> Thread.getAllStackTraces().values().stream()
                .flatMap(Stream::of)
                .anyMatch(frame -> frame.getClassName().equals(LockWait.class.getName())));
        assertThat(run.cancel().totals().state()).isEqualTo(RunState.KILLED);
    }

    @Test
    void deactivationDeregistersTheDriverWhichStillWorks() throws SQLException {
        new SqliteWriter().deactivate();
        assertThat(DriverManager.drivers()).noneMatch(JDBC.class::isInstance);
        db.create("t", KEYED, numbered(1));
    }

    private static String readerOf(String file) {
        return "{'column': ['*'], 'connection': [{'jdbcUrl': 'jdbc:sqlite:" + file + "', 'table': 't'}]}";
    }

    private static String writerOf(String file) {
        return "{'preSql': 'CREATE TABLE t (id int, name text)', "
                + readerOf(file).substring(1);
    }

    @ParameterizedTest
    @CsvSource({"insert, 996, 4", "insert ignore, 996, 0"})
    void rowsThatShareAStatementWithARefusedOneAreWrittenOnce(String mode, int written, int dirty) {
        db.execute(
                "CREATE TABLE t (id int PRIMARY KEY, name text)",
                "INSERT INTO t VALUES (1, 'old'), (250, 'old'), (251, 'old'), (1000, 'old')");

        TestRun run = db.write("t", numbered(1000), "writeMode", mode, "batchSize", 600)
                .assertSucceeded();

        assertThat(run.totals().recordsWritten()).isEqualTo(written);
        assertThat(run.totals().recordsDirty()).isEqualTo(dirty);
        assertThat(db.query("SELECT count(*) FROM t WHERE name = 'row ' || id")).containsExactly("996");
    }
}
