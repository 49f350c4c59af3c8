package io.dataxosgi.plugin.rdbms;

import io.dataxosgi.kit.jdbc.contract.TableContract;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SqliteTest extends RdbmsSuite implements TableContract.OnSqlite {
    @BeforeEach
    void createDatabase() throws SQLException {
        open(
                new org.sqlite.JDBC(),
                "jdbc:sqlite:" + folder.resolve("test.db") + "?synchronous=off&journal_mode=wal&busy_timeout=60000",
                "",
                "");
    }

    @Override
    public String collatedText() {
        return "text COLLATE NOCASE";
    }

    @Test
    void valuesKeepTheirStorageClassWhateverTheColumnDeclares() {
        assertKept("a int, b, c date, d numeric, e", "seven", 0.1 + 0.2, "soon", Long.MIN_VALUE, new byte[] {0, -1});
    }
}
