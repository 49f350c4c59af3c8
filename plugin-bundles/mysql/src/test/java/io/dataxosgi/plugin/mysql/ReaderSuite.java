package io.dataxosgi.plugin.mysql;

import static io.dataxosgi.kit.jdbc.contract.TestDatabase.numbered;
import static io.dataxosgi.testkit.TestEngine.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.dataxosgi.kit.jdbc.contract.ReadingContract;
import io.dataxosgi.kit.jdbc.contract.SplittingContract;
import io.dataxosgi.testkit.TestRun;
import io.dataxosgi.testkit.server.SharedServer;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What does not depend on {@code local_infile}. */
abstract class ReaderSuite extends MysqlFixture implements ReadingContract, SplittingContract {
    ReaderSuite(SharedServer server) {
        super(server, true);
    }

    @Override
    public String collatedText() {
        return "varchar(20) COLLATE utf8mb4_unicode_ci";
    }

    @Override
    public String analyze(String table) {
        return "ANALYZE TABLE " + table;
    }

    @Test
    void unsignedKeysAreExact() {
        List<Object> keys = row(
                3L,
                new BigDecimal("9223372036854775900"),
                new BigDecimal("18446744073709551600"),
                new BigDecimal("18446744073709551601"));
        createKeys("bigint unsigned PRIMARY KEY", keys);
        TestRun run = db.run(
                        db.reading("t", "splitPk", "k", "column", List.of("k")).channels(4))
                .assertSucceeded();
        assertThat(run.rows()).map(row -> row.get(0)).isEqualTo(keys);
    }

    @Test
    void keysThatSortOtherwiseThanTheyCompareAreReadOnce() {
        db.execute("""
                CREATE TABLE t (n int, e enum('z', 'b', 'm', 'a'), s set('y', 'x'), b bit(8), y varbinary(4), l text, d date NOT NULL,
                z timestamp NULL, h time, g varchar(5) CHARACTER SET latin1, r year)""");
        for (int n = 0; n < 40; n++) {
            db.execute("""
                    INSERT INTO t VALUES (N, 1 + N % 4, N % 4, N * 6, UNHEX(HEX(255 - N)), CONCAT(N % 2, REPEAT('x', 2000), N * 7 % 40),
                    ELT(1 + N % 4, '0000-00-00', '2020-00-00', '2020-05-00', '2020-01-01' + INTERVAL N DAY),
                    IF(N < 9, 0, FROM_UNIXTIME(N * 1000)), SEC_TO_TIME((N - 20) * 99999), CONCAT(ELT(1 + N % 3, 'é', 'Z', 'e'), N), 1990 + N)""".replaceAll("\\bN\\b", String.valueOf(n)));
        }
        for (String key : List.of("e", "s", "b", "y", "l", "d", "z", "h", "g", "r")) {
            assertThat(assertEachRowOnce(key, 2)).as(key).isGreaterThan(1);
        }
    }

    /** A float in the query changes the protocol. */
    @ParameterizedTest
    @ValueSource(strings = {"double", "float"})
    void valuesAreReadAsTheirKinds(String real) {
        db.execute(
                "CREATE TABLE t (a tinyint(1), b bit(1), c year, d date, e datetime(6), f timestamp(6) NULL, g time(6), h time, i decimal(38,12),"
                        + " j int(5) unsigned zerofill, k bigint unsigned, l " + real + ", m bit(8), n varchar(5))",
                "INSERT INTO t VALUES (6, 1, 2024, '1990-07-09', '2024-03-10 02:09:41.604817', '2022-11-23 06:05:00.000001', '23:59:59.9996',"
                        + " '-838:59:59', 0.000000000009, 42, 18446744073709551600, 16777215, 0xA5, '北风🌬')",
                "INSERT INTO t (c, d, e, f, g) VALUES (0, '0000-00-00', '2020-00-00', 0, 0)");
        TestRun run = db.read("t").assertSucceeded();

        Object number = real.equals("float") ? (Object) 16_777_215f : (Object) 16_777_215d;
        assertThat(run.rows().get(0).toArray())
                .containsExactly(
                        6L,
                        true,
                        2024L,
                        LocalDate.of(1990, 7, 9),
                        LocalDateTime.parse("2024-03-10T02:09:41.604817"),
                        Instant.parse("2022-11-23T11:05:00.000001Z"),
                        LocalTime.parse("23:59:59.9996"),
                        "-838:59:59",
                        new BigDecimal("0.000000000009"),
                        42L,
                        new BigDecimal("18446744073709551600"),
                        number,
                        new byte[] {(byte) 0xa5},
                        "北风🌬");
        assertThat(run.rows().get(1).subList(0, 4)).containsExactly(null, null, 0L, null);
        assertThat(run.rows().get(1).get(4)).asString().startsWith("2020-00-00 00:00:00");
        assertThat(run.rows().get(1).subList(5, 8)).containsExactly(null, LocalTime.MIDNIGHT, null);
        assertThat(run.report().warnings()).containsEntry("Zero dates (0000-00-00) are read as NULL", 2L);
    }

    @Test
    void sessionZoneAndCharsetChangeNoValue() {
        db.execute(
                "CREATE TABLE t (a timestamp, b varchar(5))", "INSERT INTO t VALUES ('2022-11-23 06:05:00', '北风🌬')");
        TestRun run = db.read(
                "t",
                "session",
                List.of("SET time_zone = '+08:00'", "SET NAMES gbk"),
                "where",
                "a = '2022-11-23 19:05:00'");
        assertThat(run.assertSucceeded().rows()).containsExactly(row(Instant.parse("2022-11-23T11:05:00Z"), "北风🌬"));
    }

    @Test
    void constantFromBeforeTheClocksChangedDoesNotChooseOtherRows() {
        db.execute(
                "CREATE TABLE t (id int, seen timestamp NULL, local datetime)",
                "INSERT INTO t VALUES (1, FROM_UNIXTIME(1593556200), '2020-07-01 00:30:00')",
                "REPLACE INTO mysql.time_zone VALUES (9001, 'N')",
                "REPLACE INTO mysql.time_zone_name VALUES ('Test/Seasons', 9001)",
                "REPLACE INTO mysql.time_zone_transition_type VALUES (9001, 0, 7200, 0, 'S'), (9001, 1, 3600, 0, 'W')",
                "REPLACE INTO mysql.time_zone_transition VALUES (9001, 86400, 0), (9001, 1603587600, 1)");
        String zone = db.query("SELECT @@global.time_zone").get(0);
        db.execute("SET GLOBAL time_zone = 'Test/Seasons'");
        try {
            String july = "seen >= '2020-07-01'";

            assertThat(db.read("t", "where", july).error()).contains("SET time_zone = '+02:00'");
            assertThat(db.read("t", "where", july, "session", "SET time_zone = '+02:00'")
                            .assertSucceeded()
                            .rows())
                    .hasSize(1);
            assertThat(db.read("t", "where", "seen >= '2020-06-01'")
                            .assertSucceeded()
                            .rows())
                    .hasSize(1);
            assertThat(db.read("t", "where", "local >= '2020-07-01'")
                            .assertSucceeded()
                            .rows())
                    .hasSize(1);
        } finally {
            db.execute("SET GLOBAL time_zone = '" + zone + "'");
        }
    }

    @Test
    void mandatoryEncodingDecodesTheStoredBytes() {
        db.execute(
                "CREATE TABLE t (v varchar(9) CHARACTER SET latin1)",
                "INSERT INTO t VALUES (0xb1b1b7e7), (NULL), (0xff)");
        TestRun run = db.read("t", "mandatoryEncoding", "GBK").assertSucceeded();
        assertThat(run.rows()).containsExactly(row("北风"), row((Object) null));
        assertThat(run.dirtyRows()).singleElement().asString().contains("not valid GBK");
    }

    @Test
    void oldUrlOptionsWorkAndSoDoesAFirstLoginWithoutTls() {
        db.execute(
                "CREATE TABLE t (v varchar(9))",
                "CREATE USER " + database + " IDENTIFIED BY 'first-login'",
                "GRANT ALL ON " + database + ".* TO " + database);
        String url = db.url()
                .replaceFirst(
                        "\\?.*",
                        "?useSSL=false&useUnicode=true&characterEncoding=gbk&autoReconnect=true&failOverReadOnly=false"
                                + "&zeroDateTimeBehavior=convertToNull&serverTimezone=GMT+8&useCursorFetch=true&tinyInt1isBit=true&useLegacyDatetimeCode=false");
        Object[] login = {
            "username", database, "password", "first-login", "connection", List.of(Map.of("jdbcUrl", url, "table", "t"))
        };
        db.write("t", List.of(row("北风🌬")), login).assertSucceeded();
        assertThat(db.read("t", login).assertSucceeded().rows()).containsExactly(row("北风🌬"));
    }

    @Test
    void serverThatPreparesNoStatementsIsStillReadAndWritten() {
        db.execute("SET GLOBAL max_prepared_stmt_count = 0");
        try {
            createKeys("int", row(5, 6, 7));
            assertEachRowOnce("k", 2);
            assertThat(db.read("t", "where", "nothing = 1").error()).contains("where: cannot read t");
        } finally {
            db.execute("SET GLOBAL max_prepared_stmt_count = DEFAULT");
        }
    }

    @Test
    void deactivationStopsTheDriversThreadAndConnectionsStillWork() throws SQLException {
        new MysqlReader().deactivate();
        await().until(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().startsWith("mysql-cj")));
        db.create("t", "id int, name text", numbered(1));
    }

    @Test
    void checkSlaveAcceptsAServerThatIsNoReplicaAndRefusesAStoppedOne() {
        db.create("t", "id int, name text", numbered(1));
        assertThat(db.read("t", "checkSlave", true, "fetchSize", Integer.MIN_VALUE)
                        .assertSucceeded()
                        .rows())
                .hasSize(1);
        boolean mariadb = db.query("SELECT version()").get(0).contains("MariaDB");
        // The replica is never started, so it connects nowhere.
        db.execute(
                mariadb
                        ? "CHANGE MASTER TO MASTER_HOST = '127.0.0.1'"
                        : "CHANGE REPLICATION SOURCE TO SOURCE_HOST = '127.0.0.1'",
                "SET GLOBAL read_only = 1");
        try {
            assertThat(db.read("t", "checkSlave", true).error()).contains("this replica is stopped");
        } finally {
            db.execute("SET GLOBAL read_only = 0", "RESET REPLICA ALL");
        }
    }
}
