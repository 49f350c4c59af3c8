package io.dataxosgi.kit.streamload;

import static io.dataxosgi.kit.jdbc.contract.TestDatabase.numbered;
import static io.dataxosgi.testkit.TestEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import com.mysql.cj.jdbc.NonRegisteringDriver;
import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.kit.jdbc.JdbcReader;
import io.dataxosgi.kit.jdbc.contract.TestDatabase;
import io.dataxosgi.testkit.TargetFacts;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import io.dataxosgi.testkit.server.DatabaseServer;
import io.dataxosgi.testkit.server.ServerKind;
import io.dataxosgi.testkit.server.SharedServer;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The reader and the writer's SQL, with MariaDB as the server that speaks MySQL's protocol. */
class MysqlProtocolTest {
    @RegisterExtension
    static final SharedServer MARIADB = new SharedServer(ServerKind.MARIADB);

    private TestDatabase db;

    @BeforeEach
    void connect(@TempDir Path folder) throws SQLException {
        DatabaseServer server = MARIADB.get();
        TestEngine engine = new TestEngine(folder)
                .with("wirereader", new JdbcReader(MysqlProtocolConnector.dialect("Stand-in")) {})
                .with("loadwriter", new StreamLoadWriter(StreamLoadTest.PRODUCT) {});
        db = new TestDatabase(
                "wire", engine, new NonRegisteringDriver(), server.jdbcUrl(), server.username(), server.password());
        db.execute("DROP TABLE IF EXISTS s, t");
    }

    @AfterEach
    void disconnect() throws SQLException {
        db.close();
    }

    @Test
    void valuesKeepEveryDigit() {
        db.execute(
                "CREATE TABLE s (a tinyint(1), b decimal(38,12), c datetime(6), d date, e text, f double)",
                "INSERT INTO s VALUES (6, 73100492857713905.410000000007, '2024-03-10 02:30:00.604817', '1990-07-09', '北风🌬', NULL)");

        assertThat(db.read("s").assertSucceeded().rows())
                .containsExactly(row(
                        6L,
                        new BigDecimal("73100492857713905.410000000007"),
                        LocalDateTime.parse("2024-03-10T02:30:00.604817"),
                        LocalDate.of(1990, 7, 9),
                        "北风🌬",
                        null));
        assertThat(db.engine()
                        .read("wirereader", db.querySql("SELECT a, a AS b FROM s ORDER BY a LIMIT 5;"))
                        .assertSucceeded()
                        .rows())
                .containsExactly(row(6L, 6L));
        assertThat(db.read("s", "password", "not-this-one").error()).contains("refused the login");
    }

    @ParameterizedTest
    @ValueSource(strings = {"n", "word", "born"})
    void splitsReadEachRowOnce(String key) {
        db.execute(
                "CREATE TABLE s (n int PRIMARY KEY, word varchar(20), born date)",
                "INSERT INTO s SELECT seq, CONCAT(ELT(seq % 5, 'a\\\\', 'A''', '中', 'b'), seq % 9), '2024-01-01' + INTERVAL NULLIF(seq % 40, 0) DAY FROM seq_1_to_300");

        TestRun run = db.run(db.reading(
                                "",
                                "connection",
                                List.of(Map.of("jdbcUrl", db.url())),
                                "tablePattern",
                                "s",
                                "splitPk",
                                key)
                        .channels(3))
                .assertSucceeded();

        assertThat(run.rows()).hasSize(300).doesNotHaveDuplicates();
        assertThat(run.totals().get(Counter.TASKS)).isGreaterThan(3);
    }

    @Test
    void writerLearnsTheDigitsOfItsColumns() throws IOException {
        db.execute("CREATE TABLE t (price decimal(8,2), seen datetime(3))");
        LocalDateTime time = LocalDateTime.parse("2024-03-10T02:30:00.604");
        try (StandInCluster cluster = new StandInCluster("state", "row_delimiter")) {
            TestRun run = db.engine()
                    .run(TestJob.fromRows(
                                    List.of(row(0.1 + 0.2, time), row(0.0049, time), row(1, time.plusNanos(1000))))
                            .to("loadwriter", writer(cluster, ""))
                            .setting("'errorLimit': {'record': 2}"));

            assertThat(run.assertSucceeded().dirtyRows()).hasSize(2);
            assertThat(cluster.rows("t")).containsExactly(List.of("0.30", "2024-03-10 02:30:00.604"));
        }
    }

    @Test
    void engineLearnsWhetherTheTableIsClearedOrEmpty() throws IOException {
        db.execute("CREATE TABLE t (id int)");
        try (StandInCluster cluster = new StandInCluster("state", "row_delimiter")) {
            Function<String, TargetFacts> facts = preSql -> TargetFacts.of(
                    db.engine(),
                    new StreamLoadWriter(StreamLoadTest.PRODUCT) {},
                    writer(cluster, ", 'preSql': '" + preSql + "'"),
                    "");

            assertThat(facts.apply("TRUNCATE TABLE @table")).isEqualTo(new TargetFacts(true, false));
            db.execute("INSERT INTO t VALUES (1)");
            assertThat(facts.apply("TRUNCATE TABLE t PARTITION (p1)")).isEqualTo(new TargetFacts(false, true));
        }
    }

    @Test
    void writerListsTheColumnsAndRunsItsScriptsOnce() throws IOException {
        db.execute("CREATE TABLE t (id int, name varchar(20))");
        try (StandInCluster cluster = new StandInCluster("state", "row_delimiter")) {
            TestJob job = TestJob.fromRows(numbered(6))
                    .to(
                            "loadwriter",
                            writer(
                                    cluster,
                                    ", 'preSql': 'INSERT INTO @table VALUES (1, NULL)', 'postSql': 'UPDATE @table SET id = id + 1'"))
                    .channels(3);

            db.engine().check(job, false).assertSucceeded();
            db.run(job).assertSucceeded();

            assertThat(db.query("SELECT id FROM t")).containsExactly("2");
            assertThat(cluster.rows("t")).hasSize(6);
            assertThat(cluster.loads)
                    .allSatisfy(headers -> assertThat(headers).containsEntry("columns", "`id`,`name`"));
        }
    }

    private String writer(StandInCluster cluster, String more) {
        db.execute(
                "CREATE USER IF NOT EXISTS etl@'127.0.0.1' IDENTIFIED BY '" + StandInCluster.PASSWORD + "'",
                "GRANT ALL ON datax.* TO etl@'127.0.0.1'");
        return "{'loadUrl': '127.0.0.1:" + cluster.port() + "', 'username': 'etl', 'password': '"
                + StandInCluster.PASSWORD + "', 'database': 'datax', 'table': 't', 'jdbcUrl': '"
                + MARIADB.get().jdbcUrl("") + "', 'column': ['*']" + more + "}";
    }
}
