package io.dataxosgi.kit.jdbc;

import io.dataxosgi.kit.jdbc.catalog.Catalog;
import io.dataxosgi.kit.jdbc.connect.Connector;
import io.dataxosgi.kit.jdbc.connect.DriverConnection;
import io.dataxosgi.kit.jdbc.connect.Login;
import io.dataxosgi.kit.jdbc.connect.SqlConnection;
import io.dataxosgi.kit.jdbc.contract.MergingContract;
import io.dataxosgi.kit.jdbc.contract.ReadingContract;
import io.dataxosgi.kit.jdbc.contract.SplittingContract;
import io.dataxosgi.kit.jdbc.contract.StandardGuaranteeContract;
import io.dataxosgi.kit.jdbc.contract.SyncContract;
import io.dataxosgi.kit.jdbc.contract.TableContract;
import io.dataxosgi.kit.jdbc.contract.TestDatabase;
import io.dataxosgi.kit.jdbc.dialect.Dialect;
import io.dataxosgi.kit.jdbc.sql.Syntax;
import io.dataxosgi.kit.jdbc.types.TypeMappings;
import io.dataxosgi.testkit.TestEngine;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A dialect that has only a connector passes the contracts, on a database that keeps to standard SQL. */
class DefaultPartsTest
        implements TableContract,
                MergingContract,
                SplittingContract,
                SyncContract,
                StandardGuaranteeContract,
                ReadingContract {
    private TestDatabase db;

    @BeforeEach
    void connect(@TempDir Path folder) throws SQLException {
        Connector connector = new Connector("H2", new Syntax(), "jdbc:h2:") {
            @Override
            public SqlConnection connect(Login login) throws SQLException {
                return new DriverConnection(login.through(new org.h2.Driver()));
            }
        };
        Dialect dialect =
                Dialect.of(connector, new Catalog(), new TypeMappings()).build();
        TestEngine engine = new TestEngine(folder)
                .with("plainreader", new JdbcReader(dialect) {})
                .with("plainwriter", new JdbcWriter(dialect) {});
        // The rows of the large test must not share the heap.
        String url = "jdbc:h2:" + (System.getProperty("datax.rows") == null ? "mem:" : folder + "/") + UUID.randomUUID()
                + ";DATABASE_TO_LOWER=TRUE;LOCK_TIMEOUT=120000;LAZY_QUERY_EXECUTION=TRUE";
        db = new TestDatabase("plain", engine, new org.h2.Driver(), url, "datax", "s3cret");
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
    public String selfCommitting() {
        return "CREATE INDEX i ON t (id)";
    }

    @Override
    public String shortText() {
        return "varchar(20)";
    }

    @Override
    public String collatedText() {
        return "varchar_ignorecase(20)";
    }

    @Override
    public String analyze(String table) {
        return "ANALYZE TABLE " + table;
    }
}
