package io.dataxosgi.plugin.postgresql;

import static io.dataxosgi.kit.jdbc.contract.TestDatabase.numbered;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.kit.jdbc.contract.TestDatabase;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import io.dataxosgi.testkit.server.Pgbouncer;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.Driver;

/** Jobs through PgBouncer in transaction mode. After each, no connection of the pool may show a trace of it. */
@Tag("slow")
class PgbouncerTest extends PostgresqlFixture {
    private static final int POOL = 6;
    private static final String TRACES = """
            SELECT name FROM pg_settings WHERE source = 'session'
              AND name NOT IN ('TimeZone', 'DateStyle', 'application_name', 'client_encoding', 'transaction_isolation')
            UNION ALL SELECT 'isolation' WHERE current_setting('transaction_isolation') <> 'read committed'
            UNION ALL SELECT 'role' WHERE current_user <> session_user
            UNION ALL SELECT 'app.tenant' WHERE current_setting('app.tenant', true) <> ''
            UNION ALL SELECT statement FROM pg_prepared_statements
            UNION ALL SELECT relname FROM pg_class WHERE relnamespace = pg_my_temp_schema()
            UNION ALL SELECT 'lock' FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()""";

    private static Pgbouncer pooler;

    @BeforeAll
    static void start() throws IOException {
        pooler = Pgbouncer.startOrSkip(SERVER.get(), POOL);
    }

    @AfterAll
    static void stop() throws IOException {
        if (pooler != null) {
            pooler.close();
        }
    }

    @AfterEach
    void otherClientsFindNoTrace() throws SQLException {
        List<Connection> clients = new ArrayList<>();
        try (TestDatabase other = new TestDatabase(
                "postgresql", db.engine(), new Driver(), url("?prepareThreshold=0"), "datax", db.password())) {
            while (clients.size() < POOL) {
                Connection client = other.connect();
                clients.add(client);
                client.setAutoCommit(false);
                try (Statement statement = client.createStatement();
                        ResultSet trace = statement.executeQuery(TRACES)) {
                    assertThat(trace.next() ? trace.getString(1) : "none").isEqualTo("none");
                }
            }
        } finally {
            for (Connection client : clients) {
                client.rollback();
                client.close();
            }
        }
    }

    private static String url(String options) {
        return pooler.jdbcUrl(SERVER.get().database()) + options;
    }

    /** Parameters for a table that only the job's own search_path finds. */
    private String pooled(String table, Object... more) {
        Stream<Object> own = Stream.of(
                "connection",
                List.of(Map.of("jdbcUrl", url(""), "table", table)),
                "session",
                "SET search_path = " + schema);
        return db.table(table, Stream.concat(own, Stream.of(more)).toArray());
    }

    @ParameterizedTest
    @CsvSource({
        "none, true, insert",
        "none, false, insert",
        "resumable, true, update",
        "resumable, false, insert",
        "atomic, true, insert"
    })
    void everyLoadAndItsVerificationWork(String guarantee, boolean bulk, String mode) {
        db.execute("""
                CREATE TABLE s AS SELECT n AS id, n / 7::float8 AS f, int4send(n) AS b, n * interval '1 hour' AS i,
                  timestamptz '2024-11-03 05:00Z' + n * interval '1 minute' AS z FROM generate_series(1, 1500) n""", "ALTER TABLE s ADD PRIMARY KEY (id)", "ANALYZE s", "CREATE TABLE t (LIKE s INCLUDING ALL)");
        TestJob job = TestJob.from(db.reader(), pooled("s", "splitPk", "id", "splitFactor", 1, "bulk", bulk))
                .to(db.writer(), pooled("t", "bulk", bulk, "writeMode", mode, "batchSize", 100, "preSql", "TRUNCATE t"))
                .channels(2)
                .setting("'guarantee': '" + guarantee + "'");

        db.run(job).assertSucceeded();

        assertThat(db.query("SELECT * FROM t ORDER BY id")).isEqualTo(db.query("SELECT * FROM s ORDER BY id"));
        db.engine().verify(job).assertSucceeded();
    }

    @ParameterizedTest
    @ValueSource(strings = {"none", "resumable"})
    void settingsOfTheJobHoldInEveryTransaction(String guarantee) {
        db.execute(
                "CREATE ROLE " + schema + " SUPERUSER",
                "CREATE TABLE t (id int PRIMARY KEY, name text, seen text DEFAULT concat_ws(' ', current_user,"
                        + " current_setting('app.tenant'), current_setting('work_mem'),"
                        + " current_setting('transaction_isolation'), current_setting('TimeZone')))",
                "INSERT INTO t VALUES (7, 'taken', NULL)");
        List<String> session = List.of(
                "/* who */ SET SESSION ROLE " + schema + "; SET lock_timeout = 1; RESET lock_timeout",
                "SELECT set_config('app.tenant', 'o''k', false)",
                "SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL REPEATABLE READ");
        String url = url("?currentSchema=" + schema + "&options=-c%20work_mem=7MB");
        String writer = db.table(
                "t",
                "connection",
                List.of(Map.of("jdbcUrl", url, "table", "t")),
                "column",
                List.of("id", "name"),
                "batchSize",
                5,
                "session",
                session);

        TestRun run = db.run(TestJob.fromRows(numbered(40))
                .to(db.writer(), writer)
                .setting("'errorLimit': {'record': 1}, 'guarantee': '" + guarantee + "'")
                .top("'common': {'column': {'timeZone': 'Asia/Tokyo'}}"));

        assertThat(run.assertSucceeded().totals().recordsDirty()).isEqualTo(1);
        assertThat(db.query("SELECT seen, count(*) FROM t WHERE id <> 7 GROUP BY seen"))
                .containsExactly(schema + " o'k 7MB repeatable read Asia/Tokyo|39");
    }

    @Test
    void scriptsKeepTheirSettingsAndTheirOwnTransactions() {
        db.create("t", "id int, name text", numbered(1));
        List<String> preSql =
                List.of("SET search_path = " + schema, "BEGIN", "DELETE FROM t", "ROLLBACK; UPDATE t SET id = 0");
        String table = schema + ".t";

        db.run(TestJob.fromRows(numbered(1))
                        .to(db.writer(), pooled(table, "session", List.of(), "preSql", preSql))
                        .setting("'guarantee': 'none'"))
                .assertSucceeded();
        db.run(TestJob.fromRows(numbered(1))
                        .to(db.writer(), pooled(table, "session", List.of(), "postSql", "VACUUM ANALYZE @table")))
                .assertSucceeded();

        assertThat(db.query("SELECT id FROM t ORDER BY id")).containsExactly("0", "1", "1");
        assertThat(db.query("SELECT reltuples FROM pg_class WHERE oid = 't'::regclass"))
                .containsExactly("3");
    }

    @ParameterizedTest
    @CsvSource({
        "session, SELECT pg_advisory_lock(1), can be repeated in each transaction",
        "postSql, VACUUM t, runs outside a transaction",
        "postSql, CREATE TEMP TABLE kept AS SELECT 1, temporary table would be left"
    })
    void whatNeedsASessionOfItsOwnIsRefusedBeforePreSql(String key, String sql, String reason) {
        db.create("t", "id int, name text", numbered(1));

        TestRun run =
                db.run(TestJob.fromRows(numbered(2)).to(db.writer(), pooled("t", "preSql", "TRUNCATE t", key, sql)));

        assertThat(run.error()).contains(reason, "\"transactionPooling\": false");
        assertThat(db.query("SELECT * FROM t")).hasSize(1);
    }

    @Test
    void readersAndWritersThatOutnumberThePoolDoNotWaitForEachOther() {
        db.create("s", "id int PRIMARY KEY, name text", numbered(4000));
        db.execute("CREATE TABLE t (id int, name text)");

        db.run(TestJob.from(db.reader(), pooled("s", "splitPk", "id", "splitFactor", 1))
                        .to(db.writer(), pooled("t"))
                        .channels(POOL + 1)
                        .setting("'guarantee': 'resumable'"))
                .assertSucceeded();

        assertThat(db.query("SELECT count(*), count(DISTINCT id) FROM t")).containsExactly("4000|4000");
    }
}
