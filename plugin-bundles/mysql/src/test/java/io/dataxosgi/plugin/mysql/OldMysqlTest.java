package io.dataxosgi.plugin.mysql;

import static io.dataxosgi.kit.jdbc.contract.TestDatabase.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.server.FaultProxy;
import io.dataxosgi.testkit.server.ServerKind;
import io.dataxosgi.testkit.server.SharedServer;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** MySQL 5.7. Under another name it also stands in for TiDB and OceanBase, which cannot be had. */
@Tag("slow")
class OldMysqlTest extends LimitsSuite {
    @RegisterExtension
    static final SharedServer SERVER = new SharedServer(ServerKind.MYSQL_5_7, "--server-id=1");

    OldMysqlTest() {
        super(SERVER);
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "resumable", "atomic"})
    void tableIsCopiedAndVerified(String guarantee) {
        db.create("s", "id int PRIMARY KEY, name varchar(20)", numbered(300));
        TestJob job = db.reading("s", "splitPk", "name", "splitFactor", 1)
                .to(db.writer(), db.table("t", "createTable", true))
                .channels(2)
                .setting("'guarantee': '" + guarantee + "'");

        db.run(job).assertSucceeded();

        assertThat(db.query("SELECT * FROM t ORDER BY id")).isEqualTo(db.query("SELECT * FROM s ORDER BY id"));
        db.engine().verify(job).assertSucceeded();
    }

    @Test
    void incrementalJobRemembersItsKeys() {
        db.create("s", "id int PRIMARY KEY, name varchar(20)", numbered(9));
        db.execute("DELETE FROM s WHERE id = 8", "CREATE TABLE t (id int, name varchar(20))");
        TestJob job = db.reading("s", "incremental", Map.of("column", "id")).to(db.writer(), db.table("t"));

        db.run(job).assertSucceeded();
        db.execute("INSERT INTO s VALUES (8, 'late')");
        db.run(job).assertSucceeded();

        assertThat(db.query("SELECT count(*), count(DISTINCT id) FROM t")).containsExactly("9|9");
    }

    @Test
    void checkSlaveAsksInTheOldWords() {
        db.create("t", "id int, name text", numbered(1));
        db.execute("SET GLOBAL read_only = 1");
        try {
            assertThat(db.read("t", "checkSlave", true).assertSucceeded().rows())
                    .hasSize(1);
            // The replica is never started, so it connects nowhere.
            db.execute("CHANGE MASTER TO MASTER_HOST = '127.0.0.1'");
            assertThat(db.read("t", "checkSlave", true).error()).contains("this replica is stopped");
        } finally {
            db.execute("SET GLOBAL read_only = 0", "RESET SLAVE ALL");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"TiDB", "OceanBase"})
    void lookalikeGetsInsertsAndNoGuarantee(String product) throws IOException {
        db.execute("CREATE TABLE t (id int PRIMARY KEY, name varchar(20))", "INSERT INTO t VALUES (2, 'old')");
        String comment = db.query("SELECT @@version_comment").get(0);
        String loads = "SHOW GLOBAL STATUS LIKE 'Com_load'";
        List<String> before = db.query(loads);
        try (FaultProxy proxy = new FaultProxy(db.port())) {
            proxy.replace(comment, product + " ".repeat(comment.length() - product.length()));
            String url = db.url().replace(":" + db.port(), ":" + proxy.port()) + "&sslMode=DISABLED";
            List<?> connection = List.of(Map.of("jdbcUrl", url, "table", "t"));

            assertThat(db.run(db.writing("t", numbered(100), "connection", connection, "preSql", "TRUNCATE t")
                                    .setting("'guarantee': 'resumable'"))
                            .error())
                    .contains("cannot keep the ledger", product);
            db.run(db.writing("t", numbered(100), "connection", connection).setting("'errorLimit': {'record': 1}"))
                    .assertSucceeded();
        }

        assertThat(db.query("SELECT count(*), min(name) FROM t")).containsExactly("100|old");
        assertThat(db.query(loads)).isEqualTo(before);
    }
}
