package io.dataxosgi.plugin.sqlserver;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.kit.jdbc.contract.ReadingContract;
import io.dataxosgi.kit.jdbc.contract.SplittingContract;
import io.dataxosgi.kit.jdbc.contract.StandardGuaranteeContract;
import io.dataxosgi.kit.jdbc.contract.SyncContract;
import io.dataxosgi.kit.jdbc.contract.TestDatabase;
import io.dataxosgi.testkit.TestJob;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The kit's contracts, whose own SQL SQL Server would not take, with the dialect's SQL on H2. */
class SqlserverSqlTest implements ReadingContract, SplittingContract, StandardGuaranteeContract, SyncContract {
    private TestDatabase db;

    @BeforeEach
    void connect(@TempDir Path folder) throws SQLException {
        db = SqlserverOnH2.open(folder);
    }

    @AfterEach
    void disconnect() throws SQLException {
        db.close();
    }

    @Override
    public TestDatabase db() {
        return db;
    }

    @Override
    public String collatedText() {
        return "varchar_ignorecase(20)";
    }

    @Override
    public String selfCommitting() {
        return "ALTER DATABASE shop SET RECOVERY SIMPLE";
    }

    @Override
    public String analyze(String table) {
        return "ANALYZE TABLE " + table;
    }

    @Test
    void serverOf2008IsRefusedAnAtomicLoadAndTakesAnyOther(@TempDir Path folder) throws SQLException {
        try (TestDatabase old = SqlserverOnH2.open(folder, false)) {
            old.execute(
                    "CREATE TABLE s (code varchar(9))",
                    "INSERT INTO s VALUES ('a'), ('b')",
                    "CREATE TABLE t (code varchar(9))");
            Supplier<TestJob> job = () -> old.reading("s", "splitPk", "code")
                    .to(old.writer(), old.table("t"))
                    .channels(2);

            assertThat(old.run(job.get().setting("'guarantee': 'atomic'")).error())
                    .contains("needs SQL Server 2012");
            old.run(job.get().setting("'guarantee': 'resumable'")).assertSucceeded();
            assertThat(old.query("SELECT code FROM t")).containsExactlyInAnyOrder("a", "b");
        }
    }
}
