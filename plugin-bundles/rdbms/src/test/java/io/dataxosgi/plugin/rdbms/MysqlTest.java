package io.dataxosgi.plugin.rdbms;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.kit.jdbc.contract.Accounts;
import io.dataxosgi.kit.jdbc.contract.ServerContract;
import io.dataxosgi.kit.jdbc.contract.TableContract;
import io.dataxosgi.spi.State;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.Writer;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import io.dataxosgi.testkit.server.DatabaseServer;
import io.dataxosgi.testkit.server.ServerKind;
import io.dataxosgi.testkit.server.SharedServer;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalTime;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("slow")
class MysqlTest extends RdbmsSuite implements Accounts, ServerContract.OnMysql, TableContract.OnMysql {
    @RegisterExtension
    static final SharedServer SERVER = new SharedServer(ServerKind.MARIADB, "--character-set-server=utf8mb4");

    @BeforeEach
    void createDatabase() throws SQLException {
        DatabaseServer server = SERVER.get();
        open(
                new com.mysql.cj.jdbc.NonRegisteringDriver(),
                server.jdbcUrl(name) + "?createDatabaseIfNotExist=true",
                server.username(),
                server.password());
    }

    @Override
    public String collatedText() {
        return "varchar(20) COLLATE utf8mb4_unicode_ci";
    }

    @Override
    public String analyze(String table) {
        return "ANALYZE TABLE " + table;
    }

    /** To JDBC, MySQL's timestamp has no zone. */
    @Override
    public boolean keepsKind(Kind kind) {
        return kind != Kind.INSTANT;
    }

    @Override
    public boolean holds(Object value) {
        return TableContract.isFinite(value);
    }

    @Test
    void valuesWithAndWithoutAJavaFormAreKept() {
        assertKept(
                "a decimal(38,12), b datetime(6), c time(6), d time, e tinyint(1), f bigint unsigned, g year, h float, i bit(8), j bit(1), k datetime, l date",
                new BigDecimal("73100492857713905.410000000007"),
                SKIPPED,
                LocalTime.of(1, 2, 3, 4000),
                "-838:59:59",
                7L,
                new BigDecimal("18446744073709551600"),
                2024L,
                1.2345678f,
                new byte[] {-91},
                true,
                "0000-00-00 00:00:00",
                "0000-00-00");
    }

    @Test
    void keysThatSortOtherwiseThanTheyCompareAreReadOnce() {
        db.execute(
                "CREATE TABLE t (n int, e enum('z', 'b', 'm', 'a'), d date NOT NULL, y varbinary(4))",
                "INSERT INTO t SELECT seq, 1 + seq % 4, IF(seq < 9, '0000-00-00', '2020-01-01' + INTERVAL seq DAY), UNHEX(HEX(255 - seq)) FROM seq_1_to_40");
        List.of("e", "d", "y")
                .forEach(key -> assertThat(assertEachRowOnce(key, 2)).isGreaterThan(1));
    }

    @Test
    void tableWithoutRollbackGetsEachGoodRowOnce() {
        db.execute("CREATE TABLE t (id int, name varchar(3)) ENGINE=MyISAM");
        db.write("t", List.of(List.of(1, "a"), List.of(2, "too long"), List.of(3, "c")))
                .assertSucceeded();
        assertThat(db.query("SELECT * FROM t")).containsExactly("1|a", "3|c");
    }

    @Test
    void resultLargerThanTheHeapStreams() {
        assertThat(Runtime.getRuntime().maxMemory()).isLessThanOrEqualTo(256 << 20);
        db.engine().with("discarding", new Writer() {
            @Override
            public PluginSpec spec() {
                return PluginSpec.of("Keeps nothing.");
            }

            @Override
            public Task task(Config config, State split, WriteContext context) {
                return batch -> {};
            }
        });
        String query = db.querySql("SELECT seq, REPEAT('x', 1024) FROM seq_1_to_600000 LIMIT 600000");
        TestRun run = db.run(TestJob.from("rdbmsreader", query).to("discarding", "{}"))
                .assertSucceeded();
        assertThat(run.totals().recordsWritten()).isEqualTo(600_000);
    }

    @Test
    void tasksShareOneSnapshot() {
        openAccounts();
        db.execute("UPDATE acc_0 SET id = 100000 WHERE id = 0");
        assertOfTheStart(db.run(paying(accounts("splitPk", "id").channels(8), () -> {})));
    }
}
