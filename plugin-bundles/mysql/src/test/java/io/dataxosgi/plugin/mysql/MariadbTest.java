package io.dataxosgi.plugin.mysql;

import static io.dataxosgi.kit.jdbc.contract.TestDatabase.numbered;
import static io.dataxosgi.testkit.TestEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.testkit.TestRun;
import io.dataxosgi.testkit.server.ServerKind;
import io.dataxosgi.testkit.server.SharedServer;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class MariadbTest extends AllSuites {
    @RegisterExtension
    static final SharedServer SERVER = new SharedServer(ServerKind.MARIADB, MysqlFixture.OPTIONS);

    @Override
    SharedServer server() {
        return SERVER;
    }

    @Nested
    class Texts extends MysqlFixture {
        Texts() {
            super(SERVER, true);
        }

        /** In the first few, the value's UTF-8 would pass for another value in the column's own form. */
        @ParameterizedTest
        @CsvSource(
                delimiter = ';',
                value = {
                    "varchar(9) CHARACTER SET latin1; café",
                    "varchar(9) CHARACTER SET gbk; 北京",
                    "varchar(9) CHARACTER SET utf16; abcd",
                    "inet6; 2001:db8::ff:1:2",
                    "inet4; 10.1.2.3",
                    "uuid; 123e4567-e89b-12d3-a456-426614174000",
                    "varchar(9) CHARACTER SET utf8mb4; 北\\京😀\tx",
                    "enum('é', '北') CHARACTER SET utf8mb4; 北",
                    "set('é', '北') CHARACTER SET utf8mb4; é,北",
                    "json; [\"😀\"]"
                })
        void textIsLoadedAsItIsInEveryKindOfColumn(String type, String value) {
            db.execute("CREATE TABLE t (a text CHARACTER SET utf8mb4, b " + type + ")");
            String inserts = "SHOW GLOBAL STATUS LIKE 'Com_insert'";
            List<String> before = db.query(inserts);

            // A ledger would have inserts of its own.
            db.run(db.writing("t", List.of(row(value, value))).setting("'guarantee': 'none'"))
                    .assertSucceeded();

            assertThat(db.query("SELECT * FROM t")).containsExactly(value + "|" + value);
            assertThat(db.query(inserts)).isEqualTo(before);
        }
    }

    @Nested
    class Refusals extends MysqlFixture {
        Refusals() {
            super(SERVER, true);
        }

        private long loads() {
            return Long.parseLong(
                    db.query("SHOW GLOBAL STATUS LIKE 'Com_load'").get(0).split("\\|")[1]);
        }

        @ParameterizedTest
        @ValueSource(strings = {"none", "resumable"})
        void skippedRowsCostNoSecondLoad(String guarantee) {
            db.execute(
                    "CREATE TABLE t (id int PRIMARY KEY CHECK (id % 50 > 0), name varchar(20))",
                    "INSERT INTO t VALUES (151, 'old'), (999, 'old')");
            long before = loads();

            TestRun run = db.run(db.writing("t", numbered(1000)).setting("'guarantee': '" + guarantee + "'"))
                    .assertSucceeded();

            assertThat(run.report().rejectedReasons().values()).containsExactlyInAnyOrder(20L, 2L);
            assertThat(run.totals().recordsWritten()).isEqualTo(978);
            assertThat(db.query("SELECT count(*) FROM t")).containsExactly("980");
            // The first only tries whether the server allows it.
            assertThat(loads() - before).isEqualTo(2);
        }

        @Test
        void rowThatComesBeforeItsParentWaitsForIt() {
            db.execute("CREATE TABLE t (id int PRIMARY KEY, parent int, FOREIGN KEY (parent) REFERENCES t (id))");

            TestRun run = db.write("t", List.of(row(1, 1), row(2, 3), row(3, 1), row(4, 9)))
                    .assertSucceeded();

            assertThat(run.totals().recordsDirty()).isEqualTo(1);
            assertThat(db.query("SELECT id FROM t ORDER BY id")).containsExactly("1", "2", "3");
        }

        @Test
        void triggerLeavesNoTraceOfARefusedRow() {
            db.execute(
                    "CREATE TABLE t (id int CHECK (id % 50 > 0), name varchar(20))",
                    "CREATE TABLE seen (id int)",
                    "CREATE TRIGGER note BEFORE INSERT ON t FOR EACH ROW INSERT INTO seen VALUES (new.id)");

            assertThat(db.write("t", numbered(200)).assertSucceeded().dirtyRows())
                    .hasSize(4);
            assertThat(db.query("SELECT count(*) FROM seen")).containsExactly("196");
        }
    }
}
