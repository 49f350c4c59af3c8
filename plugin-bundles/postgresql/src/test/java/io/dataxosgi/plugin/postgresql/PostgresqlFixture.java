package io.dataxosgi.plugin.postgresql;

import io.dataxosgi.kit.jdbc.contract.TestDatabase;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.server.DatabaseServer;
import io.dataxosgi.testkit.server.ServerKind;
import io.dataxosgi.testkit.server.SharedServer;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.Driver;

/** Gives each test a schema of its own, on a server whose zone is neither the job's nor UTC. */
abstract class PostgresqlFixture {
    @RegisterExtension
    static final SharedServer SERVER =
            new SharedServer(ServerKind.POSTGRESQL, "--timezone=America/Denver", "--bytea_output=escape");

    final String schema = "s" + UUID.randomUUID().toString().replace("-", "");
    TestDatabase db;

    @BeforeEach
    void createSchema(@TempDir Path folder) throws SQLException {
        TestEngine engine = new TestEngine(folder)
                .with("postgresqlreader", new PostgresqlReader())
                .with("postgresqlwriter", new PostgresqlWriter());
        DatabaseServer server = SERVER.get();
        db = new TestDatabase(
                "postgresql",
                engine,
                new Driver(),
                server.jdbcUrl() + "?currentSchema=" + schema,
                server.username(),
                server.password());
        db.execute("CREATE SCHEMA " + schema);
    }

    @AfterEach
    void disconnect() throws SQLException {
        db.close();
    }

    public TestDatabase db() {
        return db;
    }
}
