package io.dataxosgi.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import io.dataxosgi.blackbox.harness.Host;
import io.dataxosgi.blackbox.harness.Jobs;
import io.dataxosgi.blackbox.harness.Result;
import io.dataxosgi.blackbox.harness.SharedInstallation;
import io.dataxosgi.testkit.server.DatabaseServer;
import io.dataxosgi.testkit.server.ServerKind;
import io.dataxosgi.testkit.server.SharedServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The recipes of the manual, and the commands that go with them. */
class SyncIT {
    private static final Path RECIPES = Path.of(System.getProperty("examples"), "sync");
    private static final int TABLES = 200;

    @RegisterExtension
    static final SharedInstallation DATAX = new SharedInstallation();

    @RegisterExtension
    static final SharedServer POSTGRESQL = new SharedServer(ServerKind.POSTGRESQL);

    @RegisterExtension
    static final SharedServer MARIADB = new SharedServer(ServerKind.MARIADB);

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void copyCreatesATableWithTheTypesThatHoldEveryValue(Host host) throws Exception {
        Files.writeString(
                folder.resolve("my towns.csv"), "zip,People,area,since\n01234,5,1.25,2020-02-29\n99999,,10.5,\n");

        host.execute(DATAX, folder, "copy", "my towns.csv", "jdbc:sqlite:t.db").expect(0);
        assertThat(host.execute(DATAX, folder, "copy", "my towns.csv", "jdbc:sqlite:t.db")
                        .expect(1)
                        .text())
                .contains("--append", "--replace");
        Files.writeString(
                folder.resolve("job.json"),
                host.execute(
                                DATAX,
                                folder,
                                "copy",
                                "jdbc:sqlite:t.db",
                                "back.csv",
                                "--query",
                                "SELECT * FROM \"my towns\"",
                                "--print-job")
                        .expect(0)
                        .out());
        assertThat(folder.resolve("back.csv")).doesNotExist();
        host.execute(DATAX, folder, "run", "job.json").expect(0);

        assertThat(sqlite("t.db", "SELECT group_concat(type) FROM pragma_table_info('my towns')"))
                .containsExactly("TEXT,INTEGER,DECIMAL(4,2),DATE");
        assertThat(folder.resolve("back.csv")).hasSameTextualContentAs(folder.resolve("my towns.csv"));
    }

    @Test
    void copyWritesATableWithAKeyToOneArchive() throws Exception {
        sqlite(
                "shop.db",
                "CREATE TABLE t (id INTEGER PRIMARY KEY)",
                "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 50) INSERT INTO t SELECT i FROM n");

        datax("copy", "jdbc:sqlite:shop.db", "t.csv.zip", "--table", "t");
        datax("copy", "t.csv.zip", "jdbc:sqlite:back.db");

        assertThat(sqlite("back.db", "SELECT sum(id) FROM t")).containsExactly("1275");
    }

    @Test
    void bytesInstantsAndTextsGoToCsvAndBackUnchanged() throws Exception {
        DatabaseServer server = POSTGRESQL.get();
        String url = server.jdbcUrl() + (server.jdbcUrl().contains("?") ? "&" : "?") + "user=" + server.username()
                + "&password=" + server.password();
        execute(
                server,
                "CREATE TABLE sent (raw bytea, at timestamptz, flag text, day text)",
                "CREATE TABLE back (LIKE sent)",
                "INSERT INTO sent VALUES ('\\x00ff', '2025-10-26 02:30+02', 'TRUE', '03/04/2026'),"
                        + " ('', '2025-10-26 02:30+01', 'False', NULL)");

        datax("copy", url, "sent.csv", "--table", "sent");
        datax("copy", "sent.csv", url, "--table", "back");

        assertThat(execute(server, "SELECT count(*) FROM (TABLE sent INTERSECT TABLE back) same"))
                .containsExactly("2");
    }

    @Test
    void recipesDoWhatTheManualSays() throws Exception {
        sqlite(
                "shop.db",
                "CREATE TABLE orders (id INTEGER PRIMARY KEY, total REAL, updated_at TIMESTAMP)",
                "CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT)",
                "INSERT INTO orders VALUES (1, 5, '2025-01-01 09:00:00')",
                "INSERT INTO customers VALUES (1, '=1+1')");
        Files.writeString(Files.createDirectory(folder.resolve("inbox")).resolve("a.csv"), "note,id\nfirst,1\n");

        run("incremental");
        sqlite("shop.db", "INSERT INTO orders VALUES (2, 6, '2025-01-01 09:00:00')");
        assertThat(run("incremental")).isEqualTo(1);
        assertThat(datax("watermark", RECIPES.resolve("incremental.json").toString())
                        .out())
                .isEqualTo("orders: 2025-01-01 09:00:00\n");
        sqlite("shop.db", "UPDATE orders SET total = 7 WHERE id = 1");
        run("upsert");
        assertThat(sqlite("mart.db", "SELECT total FROM orders ORDER BY id")).containsExactly("7.0", "6.0");

        sqlite("shop.db", "ALTER TABLE orders ADD note TEXT DEFAULT 'new'");
        run("create-table");
        assertThat(sqlite("mart.db", "SELECT note FROM orders")).containsExactly("new", "new");
        sqlite("mart.db", "DELETE FROM orders");
        run("by-name");
        assertThat(sqlite("mart.db", "SELECT total FROM orders ORDER BY id")).containsExactly("7.0", "6.0");
        sqlite("mart.db", "DROP TABLE orders");
        assertThat(run("all-content")).isEqualTo(3);

        assertThat(List.of(run("new-files"), run("new-files"))).containsExactly(1L, 0L);
        run("export", "-p", "-Dtoday=2025-07-02");
        assertThat(folder.resolve("export/2025-07-01/customers.csv")).hasContent("id,name\n1,'=1+1");
    }

    @Test
    void oneJobMirrorsASchemaAndThenOnlyItsChanges() throws Exception {
        DatabaseServer source = MARIADB.get();
        DatabaseServer target = POSTGRESQL.get();
        List<String> statements = new ArrayList<>(List.of(
                "CREATE TABLE shop_0 (id int unsigned PRIMARY KEY, big bigint unsigned, tiny tinyint(1), price decimal(30,10) NOT NULL,"
                        + " f float, d double, b bit(1), bits bit(9), y year, day date, t time(3), ts timestamp(2) NULL, `Order` varchar(9),"
                        + " c char(2), e enum('x', 'yy'), body text, doc json, raw blob, updated_at datetime(6))",
                "INSERT INTO shop_0 VALUES (4294967295, 18446744073709551615, 7, 12345678901234567890.0123456789, 0.1, 1e-300, 1, 257, 2024,"
                        + " '2024-02-29', '23:59:59.999', '2024-03-10 02:30:00.25', '\u8ba2\u5355', 'a', 'yy', repeat('x', 60000), '{\"b\": 1}',"
                        + " x'00ff', '2025-01-01 00:00:00.000001')",
                "INSERT INTO shop_0 (id, price, updated_at) VALUES (1, 0, '2025-01-01 00:00:00.000002')"));
        for (int n = 1; n < TABLES; n++) {
            statements.add("CREATE TABLE shop_" + n + " (PRIMARY KEY (id)) SELECT * FROM shop_0");
        }
        execute(source, statements.toArray(String[]::new));
        String[] variables = {
            "-p", "-Duser=" + source.username() + " -Dsource=" + source.jdbcUrl() + " -Dtarget=" + target.jdbcUrl()
        };
        String job = RECIPES.resolve("mirror.json").toString();

        assertThat(run("mirror", variables)).isEqualTo(2 * TABLES);
        datax("verify", job, variables[0], variables[1]);
        execute(
                source,
                "UPDATE shop_7 SET price = 1, updated_at = '2025-02-01' WHERE id > 1",
                "INSERT INTO shop_9 (id, price, updated_at) VALUES (2, 0, '2025-02-01')");

        assertThat(run("mirror", variables)).isEqualTo(TABLES + 2);
        datax("verify", job, variables[0], variables[1]);
        assertThat(execute(
                        target,
                        "SELECT string_agg(format_type(atttypid, atttypmod), ', ' ORDER BY attnum) FROM pg_attribute"
                                + " WHERE attrelid = 'ods_shop_0'::regclass AND attnum > 0"))
                .containsExactly(
                        "bigint, numeric(20,0), smallint, numeric(30,10), real, double precision, boolean, bit(9), smallint, date,"
                                + " interval, timestamp(2) with time zone, character varying(9), character varying(2),"
                                + " character varying(2), text, text, bytea, timestamp(6) without time zone");
    }

    /** Returns the rows read. */
    private long run(String recipe, String... options) throws Exception {
        datax(Stream.concat(
                        Stream.of("run", RECIPES.resolve(recipe + ".json").toString(), "--report", "report.json"),
                        Stream.of(options))
                .toArray(String[]::new));
        JsonObject report = Jobs.report(folder.resolve("report.json"));
        assertThat(report.get("recordsDirty").getAsLong()).isZero();
        return report.get("recordsRead").getAsLong();
    }

    private Result datax(String... words) throws Exception {
        return DATAX.get()
                .bin("datax", words)
                .with("SOURCE_PASSWORD", MARIADB.get().password())
                .with("TARGET_PASSWORD", POSTGRESQL.get().password())
                .in(folder)
                .run()
                .expect(0);
    }

    private List<String> sqlite(String file, String... statements) throws SQLException {
        return execute(DriverManager.getConnection("jdbc:sqlite:" + folder.resolve(file)), statements);
    }

    private static List<String> execute(DatabaseServer server, String... statements) throws SQLException {
        return execute(DriverManager.getConnection(server.jdbcUrl(), server.username(), server.password()), statements);
    }

    /** Returns the first column of what they select, and closes the connection. */
    private static List<String> execute(Connection connection, String... statements) throws SQLException {
        List<String> values = new ArrayList<>();
        try (connection;
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                if (statement.execute(sql)) {
                    for (ResultSet rows = statement.getResultSet(); rows.next(); ) {
                        values.add(rows.getString(1));
                    }
                }
            }
        }
        return values;
    }
}
