package io.dataxosgi.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.blackbox.harness.Host;
import io.dataxosgi.blackbox.harness.Jobs;
import io.dataxosgi.blackbox.harness.Refusal;
import io.dataxosgi.blackbox.harness.Result;
import io.dataxosgi.blackbox.harness.SharedInstallation;
import io.dataxosgi.testkit.MixedRows;
import io.dataxosgi.testkit.server.DatabaseServer;
import io.dataxosgi.testkit.server.ServerKind;
import io.dataxosgi.testkit.server.SharedServer;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The distribution against real servers, in a heap of 256 MB. */
class DatabasesIT {
    private static final long ROWS = 2_000_000;

    @RegisterExtension
    static final SharedInstallation DATAX = new SharedInstallation();

    @RegisterExtension
    static final SharedServer POSTGRESQL = new SharedServer(ServerKind.POSTGRESQL);

    @RegisterExtension
    static final SharedServer MARIADB = new SharedServer(ServerKind.MARIADB);

    @TempDir
    static Path source;

    @TempDir
    Path folder;

    @BeforeAll
    static void loadWhatPsqlMakesOfTheFile() throws Exception {
        MixedRows.writeCsv(source.resolve("rows.csv"), 1, ROWS, true);
        psql("create table expected (" + MixedRows.POSTGRESQL_COLUMNS + ")");
        psql("\\copy expected from 'rows.csv' csv null '" + MixedRows.NULL + "'");
    }

    @ParameterizedTest
    @EnumSource
    void twoMillionRowsGoFromCsvThroughPostgresqlAndMariadbUnchanged(Host host) throws Exception {
        DatabaseServer postgresql = POSTGRESQL.get();
        DatabaseServer mariadb = MARIADB.get();
        psql(
                "drop table if exists loaded, returned; create table loaded (like expected); create table returned (like expected)");
        mariadb("create or replace table middle (" + MixedRows.MYSQL_COLUMNS + ", primary key (id)) charset utf8mb4");
        String csv = """
                {"name": "txtfilereader", "parameter": {"path": "%s", "nullFormat": "\\\\N", "column": %s}}""".formatted(source.resolve("rows.csv"), MixedRows.TEXT_COLUMNS);

        move(host, csv, plugin("postgresqlwriter", postgresql, "loaded", ""));
        String split = "\"splitPk\": \"id\",";
        move(
                host,
                plugin("postgresqlreader", postgresql, "loaded", split),
                plugin("mysqlwriter", mariadb, "middle", ""));
        move(
                host,
                plugin("mysqlreader", mariadb, "middle", split),
                plugin("postgresqlwriter", postgresql, "returned", ""));

        // A row's text tells NULL from empty, and has every digit.
        assertThat(psql("""
                select count(*), count(*) filter (where e::text is distinct from r::text)
                from expected e full join returned r using (id)""")).as("rows, and rows that differ").isEqualTo(ROWS + "|0");
    }

    @ParameterizedTest
    @EnumSource
    void aWrongPasswordOrAMissingTableIsFoundBeforePreSqlRuns(Host host) throws Exception {
        DatabaseServer server = POSTGRESQL.get();
        psql(
                "drop table if exists precious; create table precious (like expected); insert into precious (id) values (1)");
        String writer = plugin("postgresqlwriter", server, "precious", "\"preSql\": [\"truncate precious\"],");
        String reader = plugin("postgresqlreader", server, "expected", "");
        Path job = folder.resolve("job.json");

        Jobs.write(job, reader.replace("\"password\": \"", "\"password\": \"mistyped"), writer);
        assertThat(Refusal.of(host, DATAX, folder))
                .contains("job.json:2", "password")
                .doesNotContain("mistyped");

        Jobs.write(job, reader.replace("expected", "gone"), writer);
        assertThat(Refusal.of(host, DATAX, folder)).contains("job.json:2", "gone", "does not exist");

        assertThat(psql("select id from precious")).isEqualTo("1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Asia/Shanghai", "UTC", "America/Denver"})
    void theZoneOfTheHostChangesNoDateOrTime(String zone) throws Exception {
        mariadb("""
                set time_zone = '+08:00';
                create or replace table moments (a date, b date, c time(6), d datetime(6), e timestamp);
                insert into moments values ('1990-07-09', '2024-03-10', '23:59:59.999600', '2024-03-10 02:09:41.604817',
                  '2022-11-23 19:05:00')""");
        psql("drop table if exists moments; create table moments (a date, b date, c time, d timestamp, e timestamptz)");
        String table = plugin("mysqlreader", MARIADB.get(), "moments", "");
        String target = plugin("postgresqlwriter", POSTGRESQL.get(), "moments", "");
        String file = """
                {"name": "txtfilereader", "parameter": {"path": "out", "column": [%s]}}""".formatted(IntStream.range(0, 5)
                .mapToObj(index -> "{index: " + index + ", type: 'date'}")
                .collect(Collectors.joining(", ")));

        for (List<String> sides :
                List.of(List.of(table, target), List.of(table, Jobs.files()), List.of(file, target))) {
            Jobs.write(folder.resolve("job.json"), sides.get(0), sides.get(1));
            DATAX.get()
                    .bin("datax", "run", "job.json")
                    .in(folder)
                    .with("TZ", zone)
                    .run()
                    .expect(0);
        }

        assertThat(psql("select a, b, c, d, e at time zone 'UTC' from moments").lines())
                .hasSize(2)
                .containsOnly("1990-07-09|2024-03-10|23:59:59.9996|2024-03-10 02:09:41.604817|2022-11-23 11:05:00");
    }

    private void move(Host host, String reader, String writer) throws Exception {
        Jobs.write(folder.resolve("job.json"), "{}", 2, reader, writer);

        Result result = host.execute(DATAX, folder, "run", "job.json", "--report", "report.json")
                .expect(0);

        assertThat(result.text()).doesNotContain("WARN", "INFO", "SLF4J");
        assertThat(Jobs.report(folder.resolve("report.json"))
                        .get("recordsWritten")
                        .getAsLong())
                .isEqualTo(ROWS);
    }

    private static String plugin(String name, DatabaseServer server, String table, String more) {
        String url = name.endsWith("reader") ? "[\"" + server.jdbcUrl() + "\"]" : '"' + server.jdbcUrl() + '"';
        return """
                {"name": "%s", "parameter": {%s "username": "%s", "password": "%s", "column": ["*"], \
                "connection": [{"jdbcUrl": %s, "table": ["%s"]}]}}""".formatted(name, more, server.username(), server.password(), url, table);
    }

    private static String psql(String command) throws Exception {
        DatabaseServer server = POSTGRESQL.get();
        return DATAX.get()
                .program(
                        server.program("psql").toString(),
                        "-XAt",
                        "-h" + server.host(),
                        "-p" + server.port(),
                        "-U" + server.username(),
                        "-d" + server.database(),
                        "-c",
                        command)
                .with("PGPASSWORD", server.password())
                .with("PGCLIENTENCODING", "UTF8")
                .in(source)
                .run()
                .expect(0)
                .out()
                .strip();
    }

    private static void mariadb(String command) throws Exception {
        DatabaseServer server = MARIADB.get();
        DATAX.get()
                .program(
                        server.program("mariadb").toString(),
                        "--no-defaults",
                        "-h" + server.host(),
                        "-P" + server.port(),
                        "-u" + server.username(),
                        "-D" + server.database(),
                        "-e",
                        command)
                .with("MYSQL_PWD", server.password())
                .run()
                .expect(0);
    }
}
