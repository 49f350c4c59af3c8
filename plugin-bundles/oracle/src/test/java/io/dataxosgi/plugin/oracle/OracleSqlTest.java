package io.dataxosgi.plugin.oracle;

import io.dataxosgi.kit.jdbc.contract.ReadingContract;
import io.dataxosgi.kit.jdbc.contract.SplittingContract;
import io.dataxosgi.kit.jdbc.contract.StandardGuaranteeContract;
import io.dataxosgi.kit.jdbc.contract.SyncContract;
import io.dataxosgi.kit.jdbc.contract.TestDatabase;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The kit's contracts, whose own SQL Oracle would not take, with the dialect's SQL on H2. */
class OracleSqlTest implements ReadingContract, SplittingContract, StandardGuaranteeContract, SyncContract {
    private TestDatabase db;

    @BeforeEach
    void connect(@TempDir Path folder) throws SQLException {
        db = OracleOnH2.open(folder, ";DATABASE_TO_LOWER=TRUE");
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
        return "varchar2(20)";
    }

    @Override
    public String selfCommitting() {
        return "CREATE INDEX i ON t (id)";
    }

    @Override
    public String analyze(String table) {
        return "ANALYZE TABLE " + table;
    }

    @Override
    @Disabled("it tells empty text from NULL, which Oracle does not")
    @Test
    public void verifyNamesTheKeysAndColumnsThatDiffer() {
        StandardGuaranteeContract.super.verifyNamesTheKeysAndColumnsThatDiffer();
    }
}
