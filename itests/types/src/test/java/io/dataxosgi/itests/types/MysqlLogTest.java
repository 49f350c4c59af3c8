package io.dataxosgi.itests.types;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is particular to the binary logs of MySQL and MariaDB. */
class MysqlLogTest extends Mirrors {
    private Mirror start(String kind) throws SQLException {
        return mirror(
                create(
                        kind,
                        "CREATE TABLE t (id int PRIMARY KEY, body json)",
                        "INSERT INTO t VALUES (1, '{\"a\": \"long enough to be changed in place\"}')"),
                "sqlite");
    }

    @ParameterizedTest
    @CsvSource({"mariadb", "mysql"})
    void theLogMayRotateAndBeCompressedButNotBePurgedOrReset(String kind) throws Exception {
        Mirror mirror = start(kind);
        boolean mariadb = kind.equals("mariadb");
        String compression = mariadb
                ? "SET GLOBAL log_bin_compress_min_len = 10, log_bin_compress = "
                : "SET binlog_transaction_compression = ";
        try {
            mirror.applyWithoutCopy(
                    "INSERT INTO t VALUES (2, '2')",
                    "FLUSH BINARY LOGS",
                    "FLUSH BINARY LOGS",
                    compression + "ON",
                    "INSERT INTO t VALUES (3, JSON_ARRAY(REPEAT('z', 900000))), (4, '4')",
                    "UPDATE t SET id = id + 10",
                    "DELETE FROM t WHERE id = 12",
                    "ALTER TABLE t ADD more int DEFAULT 3");
        } finally {
            mirror.source.execute(compression + "OFF");
        }
        // Another source's numbers, with a gap.
        mirror.applyWithoutCopy(
                mariadb ? "SET gtid_domain_id = 7" : "SET gtid_next = '" + UUID.randomUUID() + ":5'",
                "DELETE FROM t WHERE id = 13",
                mariadb ? "DO 1" : "SET gtid_next = AUTOMATIC");

        mirror.source.execute("DELETE FROM t WHERE id = 14", "FLUSH BINARY LOGS");
        await(() -> assertThat(mirror.source
                        .execute("FLUSH BINARY LOGS", "PURGE BINARY LOGS BEFORE NOW() + INTERVAL 1 DAY")
                        .query("SHOW BINARY LOGS"))
                .hasSizeLessThan(3));
        assertThat(mirror.run().error()).contains("no longer has the changes", "purged", "--restart");
        mirror.restart().assertSucceeded();
        mirror.assertEqual();
        mirror.target.execute(
                "UPDATE datax_mirror SET log_point = replace(log_point, '\"stamp\":\"', '\"stamp\":\"9')");
        assertThat(mirror.run().error()).contains("failover", "--restart");
    }

    @ParameterizedTest
    @CsvSource({"mariadb", "mysql"})
    void whatOneSessionLogsInAnotherFormStopsTheStreamAndIsNeverPassedOver(String kind) throws Exception {
        Mirror mirror = start(kind);

        mirror.source.execute(
                "INSERT INTO t VALUES (2, '2')",
                "SET binlog_format = STATEMENT",
                "DELETE FROM t WHERE id = 1",
                "SET binlog_format = ROW");
        assertThat(mirror.run().error()).contains("binlog_format", "--recopy '*'");
        assertThat(mirror.target.query("SELECT id FROM t")).containsExactly("1", "2");
        mirror.recopy("*").assertSucceeded();
        mirror.assertEqual();

        Database elsewhere = create(
                kind, "CREATE TABLE own (id int)", "SET binlog_format = STATEMENT", "INSERT INTO own VALUES (1)");
        mirror.applyWithoutCopy("INSERT INTO t VALUES (5, '5')");
        elsewhere.execute(
                "CREATE VIEW v AS SELECT id FROM "
                        + mirror.source.query("SELECT DATABASE()").get(0) + ".t",
                "INSERT INTO v VALUES (6)",
                "SET binlog_format = ROW");
        assertThat(mirror.run().error()).contains("binlog_format");
        mirror.recopy("*").assertSucceeded();

        mirror.source.execute(
                "SET binlog_row_image = MINIMAL", "UPDATE t SET body = '3'", "SET binlog_row_image = FULL");
        assertThat(mirror.run().error()).contains("binlog_row_image", "--recopy t");
        mirror.recopy("t").assertSucceeded();
        mirror.applyByCopy("t", "SET sql_log_bin = 0", "ALTER TABLE t ADD unseen int DEFAULT 1", "SET sql_log_bin = 1");
    }

    @ParameterizedTest
    @CsvSource({"mariadb", "mysql"})
    void anXaTransactionLandsWhenItIsCommittedAndOnlyThen(String kind) throws Exception {
        Mirror mirror = start(kind);
        try (Database other = mirror.source.again()) {
            other.execute(
                    "XA START 'kept', 'b', 3",
                    "INSERT INTO t VALUES (2, '2')",
                    "XA END 'kept', 'b', 3",
                    "XA PREPARE 'kept', 'b', 3");
            mirror.applyWithoutCopy(
                    "XA START 'undone'",
                    "DELETE FROM t WHERE id = 1",
                    "XA END 'undone'",
                    "XA PREPARE 'undone'",
                    "XA ROLLBACK 'undone'",
                    "XA START 'quick'",
                    "INSERT INTO t VALUES (3, '3')",
                    "XA END 'quick'",
                    "XA COMMIT 'quick' ONE PHASE",
                    "FLUSH BINARY LOGS");
            assertThat(mirror.target.query("SELECT id FROM t")).containsExactly("1", "3");
            other.execute("XA COMMIT 'kept', 'b', 3");
        }
        mirror.applyWithoutCopy("UPDATE t SET body = '5' WHERE id = 2");
    }

    @Test
    void rowsThatTheLogDoesNotTellTrulyAreCopiedAfresh() throws Exception {
        start("mysql")
                .applyByCopy(
                        "t",
                        "SET binlog_row_value_options = PARTIAL_JSON",
                        "UPDATE t SET body = JSON_SET(body, '$.a', 'b')");
        Database elsewhere = create("mariadb", "CREATE TABLE plain (n int) ENGINE = MyISAM");
        Mirror mirror = start("mariadb");
        mirror.applyByCopy(
                "t",
                "BEGIN",
                "INSERT INTO t VALUES (2, '2')",
                "SAVEPOINT s",
                "INSERT INTO t VALUES (3, '3')",
                "INSERT INTO " + elsewhere.query("SELECT DATABASE()").get(0) + ".plain VALUES (1)",
                "ROLLBACK TO s",
                "COMMIT");
        mirror.apply(
                "ALTER TABLE t PARTITION BY RANGE (id) (PARTITION low VALUES LESS THAN (2), PARTITION high VALUES LESS THAN MAXVALUE)");
        mirror.applyByCopy("t", "ALTER TABLE t TRUNCATE PARTITION low");
    }

    @Test
    void aStatementInAnotherCharsetAndFromAnotherDatabaseNamesItsTable() throws Exception {
        Mirror mirror = mirror(
                create("mariadb", "CREATE TABLE `é` (id int PRIMARY KEY)", "INSERT INTO `é` VALUES (1)"), "mariadb");
        String database = mirror.source.query("SELECT DATABASE()").get(0);
        create("mariadb", "CREATE TABLE `é` (id int)", "TRUNCATE `é`");
        mirror.applyWithoutCopy();

        create(
                "mariadb",
                "SET @cut = CONVERT('/* now */ TRUNCATE " + database + ".`é`' USING latin1)",
                "SET character_set_client = latin1, collation_connection = latin1_bin",
                "EXECUTE IMMEDIATE @cut");
        mirror.applyWithoutCopy();
        assertThat(mirror.target.query("SELECT * FROM `é`")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"mariadb", "mysql"})
    void checkNamesEachMissingSettingAndRightWithItsStatement(String kind) throws Exception {
        String user = Database.newName();
        Database source = create(
                kind,
                "CREATE TABLE t (id int PRIMARY KEY)",
                "CREATE USER " + user + " IDENTIFIED BY 'pw-4711'",
                "GRANT SELECT, TRIGGER ON * TO " + user);
        Mirror mirror = new Mirror(source, create("sqlite"));
        mirror.ofReader.putAll(Map.of("username", user, "password", "pw-4711"));
        List<String> mends;
        try {
            source.execute("SET GLOBAL binlog_row_metadata = MINIMAL");
            mends = Pattern.compile("run ([A-Z][^,\n]*)")
                    .matcher(engine.check(mirror.job(), false).error())
                    .results()
                    .map(found -> found.group(1))
                    .toList();
            source.execute(mends.toArray(String[]::new));
            mirror.apply();
        } finally {
            source.execute("SET GLOBAL binlog_row_metadata = FULL");
        }
        assertThat(mends).hasSize(4);
        mirror.applyWithoutCopy("INSERT INTO t VALUES (1)");
    }
}
