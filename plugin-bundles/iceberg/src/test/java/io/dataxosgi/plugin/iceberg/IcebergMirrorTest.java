package io.dataxosgi.plugin.iceberg;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.api.job.MirrorOrder;
import io.dataxosgi.plugin.postgresql.PostgresqlReader;
import io.dataxosgi.spi.Context;
import io.dataxosgi.spi.config.Config;
import io.dataxosgi.spi.config.PluginSpec;
import io.dataxosgi.spi.file.FileStore;
import io.dataxosgi.store.local.LocalStore;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import io.dataxosgi.testkit.server.DatabaseServer;
import io.dataxosgi.testkit.server.ServerKind;
import io.dataxosgi.testkit.server.SharedServer;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.rest.RESTCatalog;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A mirror of PostgreSQL into Iceberg. The catalogs are those of {@link IcebergTest}. */
@Tag("slow")
class IcebergMirrorTest {
    @RegisterExtension
    static final SharedServer REST = new SharedServer(ServerKind.ICEBERG_REST);

    @RegisterExtension
    static final SharedServer METASTORE = new SharedServer(ServerKind.HIVE_METASTORE);

    @RegisterExtension
    static final SharedServer POSTGRESQL =
            new SharedServer(ServerKind.POSTGRESQL, "--wal_level=logical", "--max_replication_slots=40");

    private final String name =
            "m" + UUID.randomUUID().toString().replace("-", "").substring(0, 12);
    /** The paths of the files that cannot be created. */
    private volatile String failing = "";

    private String uri;
    private TestEngine engine;
    private RESTCatalog catalog;
    private Connection source;

    @BeforeEach
    void connect(@TempDir Path folder) throws SQLException {
        engine = new TestEngine(folder)
                .with("postgresqlreader", new PostgresqlReader())
                .with("icebergreader", new IcebergReader())
                .with("icebergwriter", new IcebergWriter())
                .with("file", new FailingStore());
        uri = "http://127.0.0.1:" + REST.get().port();
        catalog = new RESTCatalog();
        catalog.setConf(new Configuration());
        catalog.initialize("test", Map.of("uri", uri));
        DatabaseServer server = POSTGRESQL.get();
        try (Connection usual = DriverManager.getConnection(server.jdbcUrl(), server.username(), server.password());
                Statement statement = usual.createStatement()) {
            statement.execute("CREATE DATABASE " + name);
        }
        source = DriverManager.getConnection(server.jdbcUrl(name), server.username(), server.password());
        execute(
                "CREATE TABLE notes (id int PRIMARY KEY, title text NOT NULL, body text)",
                "ALTER TABLE notes REPLICA IDENTITY FULL, ALTER body SET STORAGE EXTERNAL",
                "INSERT INTO notes VALUES (1, 'a', repeat('long', 1000)), (2, '', NULL), (3, '北', 'x')");
    }

    @AfterEach
    void disconnect() throws IOException, SQLException {
        catalog.close();
        source.close();
    }

    private void execute(String... statements) throws SQLException {
        try (Statement statement = source.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    private void addPrices() throws SQLException {
        execute(
                "CREATE TABLE prices (amount numeric(9,2), day date, shop text, PRIMARY KEY (shop, day))",
                "ALTER TABLE prices REPLICA IDENTITY FULL",
                "INSERT INTO prices VALUES (1.5, '2026-01-05', 'a'), (2, '2026-01-06', 'a'), (3, '2026-01-05', 'b')");
    }

    private String targetOf(String table) {
        return "default." + name + "_" + table;
    }

    private Table table(String table) {
        return catalog.loadTable(TableIdentifier.parse(targetOf(table)));
    }

    private TestRun run(String... recopy) {
        return run(MirrorOrder.Action.RUN, recopy);
    }

    private TestRun run(MirrorOrder.Action action, String... recopy) {
        DatabaseServer server = POSTGRESQL.get();
        TestJob job = TestJob.from(
                        "postgresqlreader",
                        "{'username': '%s', 'password': '%s', 'migrate': true, 'mirror': 'once', 'connection': [{'jdbcUrl': '%s'}]}"
                                .formatted(server.username(), server.password(), server.jdbcUrl(name)))
                .to(
                        "icebergwriter",
                        "{'uri': '%s', 'table': '%s', 'createTable': true, 'writeMode': 'append'}"
                                .formatted(uri, targetOf("{table}")));
        return engine.run(job, request -> request.withMirror(new MirrorOrder(action, List.of(recopy))));
    }

    private void apply(String... statements) throws SQLException {
        execute(statements);
        run().assertSucceeded();
    }

    private List<String> rowsOf(String table) {
        return engine
                .read("icebergreader", "{'uri': '%s', 'table': '%s'}".formatted(uri, targetOf(table)))
                .assertSucceeded()
                .rows()
                .stream()
                .map(row -> row.stream().map(String::valueOf).collect(joining("|")))
                .toList();
    }

    private void assertEqual(String... tables) throws SQLException {
        for (String table : tables) {
            List<String> rows = new ArrayList<>();
            try (Statement statement = source.createStatement();
                    ResultSet result = statement.executeQuery("SELECT * FROM " + table)) {
                while (result.next()) {
                    List<String> cells = new ArrayList<>();
                    for (int at = 1; at <= result.getMetaData().getColumnCount(); at++) {
                        cells.add(result.getString(at));
                    }
                    rows.add(String.join("|", cells));
                }
            }
            assertThat(rowsOf(table)).containsExactlyInAnyOrderElementsOf(rows);
        }
    }

    @Test
    void tablesFollowTheSourceAndASecondRunAppliesNothing() throws SQLException {
        addPrices();
        apply();
        assertEqual("notes", "prices");

        apply(
                "INSERT INTO notes VALUES (4, 'd', 'y'), (7, 'gone', NULL)",
                "UPDATE notes SET title = 'b' WHERE id = 1",
                "UPDATE notes SET id = 5 WHERE id = 1",
                "DELETE FROM notes WHERE id IN (2, 7)",
                "INSERT INTO notes VALUES (2, 'again', NULL)",
                "UPDATE prices SET day = day + 7 WHERE amount = 1.5",
                "DELETE FROM prices WHERE shop = 'b'");
        assertEqual("notes", "prices");

        long snapshot = table("notes").currentSnapshot().snapshotId();
        apply("TRUNCATE prices");
        assertEqual("prices");
        assertThat(table("notes").currentSnapshot().snapshotId()).isEqualTo(snapshot);

        apply(
                "INSERT INTO prices VALUES (4, '2026-01-05', 'b')",
                "ALTER TABLE notes ADD stars int DEFAULT 3",
                "INSERT INTO notes VALUES (6, 'f', NULL, 5)");
        assertEqual("notes", "prices");
    }

    @Test
    void rowsThatOutgrowTheMemoryAreChangedInTheSameCommit() throws SQLException {
        apply();
        apply("""
                INSERT INTO notes SELECT id, 'big', repeat('x', 1000000) FROM generate_series(10, 29) id;
                UPDATE notes SET title = 'small', body = NULL WHERE id >= 12;
                DELETE FROM notes WHERE id IN (1, 10, 11)""");

        assertEqual("notes");
        assertThat(table("notes").snapshots()).hasSizeGreaterThan(2);
    }

    @Test
    void commitThatFailsHalfwayIsFinishedOnceByTheNextRun() throws SQLException {
        addPrices();
        apply();

        // Before the position is stored, and after it in each table.
        for (String path : List.of(".*parquet", ".*_notes/metadata/.*", ".*_prices/metadata/.*")) {
            execute("INSERT INTO notes SELECT max(id) + 1, 'n' FROM notes; UPDATE prices SET day = day + 2");
            failing = path;
            assertThat(run().error()).contains("the disk is full");
            failing = "";
            apply();
            assertEqual("notes", "prices");
        }
    }

    @Test
    void tableThatIsChangedInTheCatalogStopsTheStreamUntilItIsCopiedAfresh() throws SQLException {
        // The position then names a commit of the table that is dropped.
        apply();
        apply("DELETE FROM notes WHERE id = 1");
        Schema schema = table("notes").schema();
        TableIdentifier notes = TableIdentifier.parse(targetOf("notes"));

        catalog.dropTable(notes, false);
        assertThat(run().error()).contains("is gone", "--recopy notes");
        catalog.createTable(notes, schema);
        assertThat(run().error()).contains("another table", "--recopy notes");
        run("notes").assertSucceeded();
        assertEqual("notes");

        table("notes").updateSchema().deleteColumn("body").commit();
        assertThat(run().error()).contains("column body", "--recopy notes");
        run("notes").assertSucceeded();
        assertEqual("notes");

        run(MirrorOrder.Action.DROP).assertSucceeded();
        assertThat(run().error()).contains("not this mirror's");
    }

    @Test
    void tableWhoseRowsCouldNotBeDeletedIsRefusedBeforeAnyIsMade() throws SQLException {
        execute("CREATE TABLE bag (share float)", "ALTER TABLE bag REPLICA IDENTITY FULL");
        assertThat(run().error()).contains("bag has no key", "leave it out");

        execute("ALTER TABLE bag ADD PRIMARY KEY (share)");
        assertThat(run().error()).contains("bag has the floating-point column share in its key");

        execute("DROP TABLE bag", "ALTER TABLE notes REPLICA IDENTITY DEFAULT");
        assertThat(run().error()).contains("REPLICA IDENTITY FULL");

        assertThat(catalog.tableExists(TableIdentifier.parse(targetOf("notes"))))
                .isFalse();
    }

    @Test
    void metastoreKeepsTheTablesAndThePosition() throws SQLException {
        uri = "thrift://127.0.0.1:" + METASTORE.get().port();
        execute("CREATE TABLE \"Notes\" (id int PRIMARY KEY)", "ALTER TABLE \"Notes\" REPLICA IDENTITY FULL");
        assertThat(run().error()).contains("several tables would go to");

        apply("DROP TABLE \"Notes\"");
        apply("UPDATE notes SET id = 4 WHERE id = 1; DELETE FROM notes WHERE id = 2");

        assertEqual("notes");
    }

    private final class FailingStore implements FileStore {
        private final LocalStore real = new LocalStore();

        @Override
        public PluginSpec spec() {
            return real.spec();
        }

        @Override
        public Client client(String authority, Config config, Context context) {
            Client client = real.client(authority, config, context);
            return (Client) Proxy.newProxyInstance(
                    getClass().getClassLoader(), new Class<?>[] {Client.class}, (proxy, method, arguments) -> {
                        if (method.getName().equals("create") && ((String) arguments[0]).matches(failing)) {
                            throw new IOException("the disk is full");
                        }
                        try {
                            return method.invoke(client, arguments);
                        } catch (InvocationTargetException e) {
                            throw e.getCause();
                        }
                    });
        }
    }
}
