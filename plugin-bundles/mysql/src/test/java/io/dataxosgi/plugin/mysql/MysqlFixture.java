package io.dataxosgi.plugin.mysql;

import com.mysql.cj.jdbc.NonRegisteringDriver;
import io.dataxosgi.kit.jdbc.contract.TestDatabase;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.server.DatabaseServer;
import io.dataxosgi.testkit.server.SharedServer;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a database of its own, on a server that is not strict and whose zone is not the job's. */
abstract class MysqlFixture {
    static final String[] OPTIONS = {"--sql-mode=", "--default-time-zone=-05:00"};

    final String database = "d" + UUID.randomUUID().toString().replace("-", "").substring(0, 20);
    final boolean localInfile;
    private final SharedServer shared;
    TestDatabase db;

    MysqlFixture(SharedServer shared, boolean localInfile) {
        this.shared = shared;
        this.localInfile = localInfile;
    }

    @BeforeEach
    void createDatabase(@TempDir Path folder) throws SQLException {
        TestEngine engine =
                new TestEngine(folder).with("mysqlreader", new MysqlReader()).with("mysqlwriter", new MysqlWriter());
        DatabaseServer server = shared.get();
        String url = server.jdbcUrl(database)
                + "?createDatabaseIfNotExist=true&characterEncoding=utf8&jdbcCompliantTruncation=false";
        db = new TestDatabase("mysql", engine, new NonRegisteringDriver(), url, server.username(), server.password());
        db.execute("SET GLOBAL local_infile = " + localInfile);
    }

    @AfterEach
    void disconnect() throws SQLException {
        db.close();
    }

    public TestDatabase db() {
        return db;
    }
}
