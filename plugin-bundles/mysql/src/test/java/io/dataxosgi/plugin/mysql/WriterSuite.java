package io.dataxosgi.plugin.mysql;

import static io.dataxosgi.kit.jdbc.contract.TestDatabase.numbered;
import static io.dataxosgi.testkit.TestEngine.row;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.kit.jdbc.contract.BulkContract;
import io.dataxosgi.kit.jdbc.contract.ServerContract;
import io.dataxosgi.kit.jdbc.contract.TableContract;
import io.dataxosgi.kit.jdbc.contract.WritingContract;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import io.dataxosgi.testkit.server.SharedServer;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What must hold with {@code local_infile} on and off. */
abstract class WriterSuite extends MysqlFixture
        implements WritingContract, ServerContract.OnMysql, BulkContract, TableContract.OnMysql {
    WriterSuite(SharedServer server, boolean localInfile) {
        super(server, localInfile);
    }

    @Override
    public List<String> columnTypes() {
        return List.of(
                "tinyint NOT NULL",
                "bigint unsigned",
                "decimal(5,2)",
                "float",
                "double",
                "year",
                "varchar(5)",
                "char(5) CHARACTER SET latin1",
                "text NOT NULL",
                "varbinary(5) NOT NULL",
                "bit(1)",
                "bit(8)",
                "date",
                "time(3)",
                "datetime",
                "timestamp(6) NULL",
                "json",
                "enum('a', '7')",
                "set('a', 'true')");
    }

    @Test
    void loadDataIsTheDefaultWhereTheServerAllowsIt() {
        db.execute("CREATE TABLE t (" + KEYED + ")");
        String inserts = "SHOW GLOBAL STATUS LIKE 'Com_insert'";
        List<String> before = db.query(inserts);
        // A ledger would have inserts of its own.
        db.run(db.writing("t", numbered(100)).setting("'guarantee': 'none'")).assertSucceeded();
        assertThat(db.query(inserts).equals(before)).isEqualTo(localInfile);

        if (localInfile) {
            String loads = "SHOW GLOBAL STATUS LIKE 'Com_load'";
            before = db.query(loads);
            db.write("t", List.of(row(101, "by default"))).assertSucceeded();
            assertThat(db.query(loads)).isNotEqualTo(before);
        }
    }

    @Test
    void serverGetsNoFileOfTheClient(@TempDir Path folder) throws IOException {
        db.execute("CREATE TABLE t (" + KEYED + ")");
        Path file = Files.writeString(folder.resolve("private.txt"), "9\tprivate\n");
        TestRun run = db.write(
                "t",
                numbered(1),
                "preSql",
                "LOAD DATA LOCAL INFILE '" + file + "' INTO TABLE t",
                "connection",
                List.of(Map.of("jdbcUrl", db.url() + "&allowLoadLocalInfile=true", "table", "t")));
        assertThat(run.error()).contains("preSql");
        assertThat(db.query("SELECT * FROM t")).isEmpty();
    }

    @Test
    void valuesAreStoredExactly() {
        db.create(
                "t",
                "a decimal(38,12), b datetime(6), c timestamp(6) NULL, d time(6), e bit(8), f bit(8), g boolean, h double, i year, j blob",
                List.of(row(
                        new BigDecimal("73100492857713905.410000000007"),
                        LocalDateTime.parse("2023-02-17T05:09:41.604817"),
                        Instant.parse("2022-11-23T11:05:00.25Z"),
                        LocalTime.parse("23:59:59.9996"),
                        new byte[] {(byte) 0xa5},
                        "10100101",
                        true,
                        0.1 + 0.2,
                        LocalDate.of(2024, 1, 1),
                        new byte[] {0, 92, -1})));
        assertThat(db.query(
                        "SELECT CONCAT_WS(' ', a, b, UNIX_TIMESTAMP(c), d, HEX(e), HEX(f), g, h, i, HEX(j)) FROM t"))
                .containsExactly(
                        "73100492857713905.410000000007 2023-02-17 05:09:41.604817 1669201500.250000 23:59:59.999600 A5 A5 1 0.30000000000000004 2024 005CFF");
    }

    @Test
    void unusualValuesReachATableOfTheSameShapeUnchanged() {
        db.execute("""
                CREATE TABLE a (id int AUTO_INCREMENT PRIMARY KEY, f float, d date, s datetime(3), z timestamp NULL, t time(6), y year, b bit(64),
                u bigint unsigned, j json, e enum('x', '1'), v set('p', 'q'), g geometry, n binary(3), `odd name` tinyint(1))""", """
                INSERT INTO a VALUES (1, 3.402823466e38, '0000-00-00', '0000-00-00', 0, '-838:59:58.000001', 0, ~0, ~0, '{"a": "北\\\\n"}', '1',
                'p,q', POINT(1, 2), 0x5c00, -3), (2, 1.2345678, '2020-00-00', '9999-12-31 23:59:59.999', '2024-11-03 01:30:00', '24:00:00', 2155, 0,
                0, 'null', 'x', '', NULL, '', NULL)""", "UPDATE a SET id = 0 WHERE id = 1", "CREATE TABLE b LIKE a");
        assertThat(db.copy("a", "b").assertSucceeded().dirtyRows()).isEmpty();
        String exact =
                "SELECT CONCAT_WS('|', id, f + 0e0, d, s, z, t, y, HEX(b), u, j, e, v, HEX(g), HEX(n), `odd name`) FROM ";
        assertThat(db.query(exact + "b")).isEqualTo(db.query(exact + "a"));
    }

    @Test
    void zeroDateIsNullWhereTheTargetRefusesIt() {
        db.execute("CREATE TABLE t (d date)");
        TestRun run = db.write("t", List.of(row("0000-00-00")), "session", "SET sql_mode = 'NO_ZERO_DATE'")
                .assertSucceeded();
        assertThat(db.query("SELECT d FROM t")).containsExactly("null");
        assertThat(run.report().warnings().keySet()).anyMatch(warning -> warning.contains("NO_ZERO_DATE"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"insert", "insert ignore", "replace"})
    void laxServerCutsNothing(String mode) {
        db.execute("CREATE TABLE t (a varchar(2), b tinyint NOT NULL, c char(1) CHARACTER SET latin1)");
        List<List<Object>> rows = List.of(
                row("abc", 1, "x"),
                row("a", 300, "x"),
                row("a", "7x", "x"),
                row("a", null, "x"),
                row("a", 1, "北"),
                row("\\'", 1, "é"));
        TestRun run = db.write("t", rows, "writeMode", mode, "session", "SET sql_mode = 'ANSI,NO_BACKSLASH_ESCAPES'")
                .assertSucceeded();
        assertThat(run.totals().recordsDirty()).isEqualTo(5);
        assertThat(db.query("SELECT * FROM t")).containsExactly("\\'|1|é");
    }

    @Test
    void nullAtTheEndOfABatchSpoilsNoOtherRow() {
        db.execute("CREATE TABLE t (id int, name varchar(9) NOT NULL)");

        TestRun run = db.write("t", List.of(row(1, "a"), row(2, "b"), row(3, null)));

        assertThat(run.assertSucceeded().totals().recordsDirty()).isEqualTo(1);
        assertThat(db.query("SELECT * FROM t")).containsExactly("1|a", "2|b");
    }

    @Test
    void columnThatIsLeftOutAndHasNoDefaultFailsTheJob() {
        db.execute("CREATE TABLE t (id int, name text, owner int NOT NULL)");
        assertThat(db.write("t", numbered(3), "column", List.of("id", "name")).error())
                .contains("owner");
        assertThat(db.query("SELECT * FROM t")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"t", "v"})
    void tableWithoutRollbackGetsNoRowTwice(String target) {
        db.execute("CREATE TABLE t (id int, name varchar(5)) ENGINE = MyISAM", "CREATE VIEW v AS SELECT * FROM t");
        TestRun run = db.write(target, List.of(row(1, "a"), row(2, "b"), row(3, "too long"), row(4, "d")))
                .assertSucceeded();
        assertThat(run.totals().recordsDirty()).isEqualTo(1);
        assertThat(db.query("SELECT id FROM t")).containsExactly("1", "2", "4");
    }

    @Test
    void missingRightsAreFoundByACheck() {
        db.execute("CREATE TABLE t (" + KEYED + ")", "CREATE USER " + database, "GRANT SELECT ON t TO " + database);
        TestJob job = db.writing(
                "t",
                numbered(1),
                "username",
                database,
                "password",
                "",
                "preSql",
                "DELETE FROM t",
                "connection",
                List.of(Map.of("jdbcUrl", db.url().replaceFirst("\\?.*", ""), "table", "t")));
        assertThat(db.engine().check(job, false).error()).contains("INSERT command denied");
        db.execute("GRANT INSERT ON t TO " + database);
        assertThat(db.engine().check(job, false).error()).contains("preSql", "DELETE command denied");
    }

    @ParameterizedTest
    @ValueSource(strings = {"insert", "replace", "update"})
    void textStaysTextInStatementsOfManyRows(String mode) {
        db.execute("CREATE TABLE t (id int PRIMARY KEY, v text) CHARACTER SET utf8mb4");
        List<String> pieces = List.of("'", "\\", "\\'", "\"", "?", "\0", "\n", "\032", "),(", "-- ", "{d ", "北😀", "%");
        Random random = new Random(7);
        List<List<Object>> rows = IntStream.range(0, 3000)
                .mapToObj(id -> row(
                        (long) id,
                        random.ints(random.nextInt(150), 0, pieces.size())
                                .mapToObj(pieces::get)
                                .collect(joining())))
                .toList();

        db.write("t", rows, "writeMode", mode, "session", "SET sql_mode = 'NO_BACKSLASH_ESCAPES,ANSI_QUOTES'")
                .assertSucceeded();

        assertThat(db.query("SELECT v FROM t ORDER BY id"))
                .isEqualTo(rows.stream().map(row -> row.get(1)).toList());
    }
}
