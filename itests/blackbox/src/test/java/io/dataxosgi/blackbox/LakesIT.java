package io.dataxosgi.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.blackbox.harness.Host;
import io.dataxosgi.blackbox.harness.Jobs;
import io.dataxosgi.blackbox.harness.Launch;
import io.dataxosgi.blackbox.harness.Result;
import io.dataxosgi.blackbox.harness.Running;
import io.dataxosgi.blackbox.harness.ScratchDatabase;
import io.dataxosgi.blackbox.harness.SharedInstallation;
import io.dataxosgi.testkit.server.DatabaseServer;
import io.dataxosgi.testkit.server.ServerKind;
import io.dataxosgi.testkit.server.SharedServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The ends of {@code copy} and the connectors of lakes, in the bundles as they ship. */
class LakesIT {
    private static final String ROWS = "id,day,note\n1,2026-01-05,=1+1\n2,2026-01-06,007\n";

    @RegisterExtension
    static final SharedInstallation DATAX = new SharedInstallation();

    @RegisterExtension
    static final SharedServer POSTGRESQL = new SharedServer(ServerKind.POSTGRESQL, "--wal_level=logical");

    @RegisterExtension
    static final SharedServer KAFKA = new SharedServer(ServerKind.KAFKA);

    @RegisterExtension
    static final SharedServer METASTORE = new SharedServer(ServerKind.HIVE_METASTORE);

    @TempDir
    Path folder;

    @BeforeEach
    void saveRows() throws IOException {
        Files.writeString(folder.resolve("in.csv"), ROWS);
    }

    private Launch shell(String script) {
        return DATAX.get()
                .program("sh", "-ec", script, DATAX.get().resolve("bin/datax").toString())
                .in(folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"avro", "xlsx"})
    void standardStreamsCarryNothingButTheRows(String format) throws Exception {
        Result result = shell(
                        "\"$0\" copy - - --format " + format + " <in.csv | \"$0\" copy - - --from-format " + format)
                .run()
                .expect(0);

        assertThat(result.out()).isEqualTo(ROWS);
        assertThat(result.err())
                .contains(
                        "Inferred: delimiter \",\", header in line 1; id (whole number), day (date), note (text, such as \"007\")")
                .doesNotContain("streams/");
    }

    @Test
    void copyThatFailsPrintsNoRow() throws Exception {
        Result result =
                shell("printf 'a,b\\n1,2\\n3\\n' | \"$0\" copy - -").run().expect(1);

        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains("Error: stdin, line 3");
    }

    @Test
    void partitionGetsOneFileFromEachChannel() throws Exception {
        Files.writeString(folder.resolve("job.json"), """
                {"job": {"setting": {"speed": {"channel": 2}, "guarantee": "atomic"}, "content": [{
                  "reader": {"name": "sqlitereader", "parameter": {"column": ["*"], "splitPk": "id",
                    "connection": [{"jdbcUrl": "jdbc:sqlite:t.db", "table": ["many"]}]}},
                  "writer": {"name": "filewriter", "parameter": {"path": "out", "fileName": "a", "fileFormat": "jsonl",
                    "writeMode": "replace", "partitionBy": ["part"]}}}]}}""");

        Result result = shell(
                        "(echo id,part; seq 1000 | sed 's/$/,x/') >many.csv; \"$0\" copy many.csv sqlite:t.db >&2;"
                                + " \"$0\" run job.json >&2; ls out/part=x | wc -l; cat out/part=x/* | wc -l")
                .run()
                .expect(0);

        assertThat(result.out()).isEqualTo("2\n1000\n");
    }

    @Test
    void databasesTakeTheirOwnUrlsAndPasswordsStayOutOfAPrintedJob() throws Exception {
        DatabaseServer server = POSTGRESQL.get();
        String url = "postgres://" + server.username() + "@127.0.0.1:" + server.port() + "/" + server.database();
        Files.writeString(folder.resolve("secret"), server.password() + "\n");

        shell("\"$0\" copy in.csv sqlite:t.db; \"$0\" copy sqlite:t.db $URL --table '\"in\"' --to-table lakes")
                .with("URL", url)
                .with("PGPASSWORD", server.password())
                .run()
                .expect(0);
        Result chosen = shell(
                        "\"$0\" copy $URL - --table lakes --columns NOTE,id --where 'id > 1' --password-file secret")
                .with("URL", url)
                .run()
                .expect(0);
        Result printed = shell(
                        "\"$0\" copy $URL out.csv --table lakes --print-job >job.json; cat job.json; \"$0\" run job.json")
                .with("URL", url)
                .with("DATAX_PASSWORD", server.password())
                .run()
                .expect(0);

        assertThat(chosen.out()).isEqualTo("note,id\n007,2\n");
        assertThat(printed.out()).contains("\"password\": \"${env:DATAX_PASSWORD}\"");
        assertThat(folder.resolve("out.csv")).hasContent(ROWS);
        try (Running run = DATAX.get()
                .bin("datax", "copy", url, "asked.csv", "--table", "lakes", "--ask-password")
                .in(folder)
                .onTerminal()
                .start()) {
            assertThat(run.awaitText("Password for postgres://127.0.0.1")
                            .type(server.password() + "\n")
                            .finish()
                            .expect(0)
                            .out())
                    .contains("2 rows");
        }
    }

    @ParameterizedTest
    @EnumSource
    void icebergTableInTheMetastoreIsWrittenAndReadInEitherHost(Host host) throws Exception {
        String table = "\"uri\": \"thrift://127.0.0.1:" + METASTORE.get().port() + "\", \"table\": \"default.lakes_"
                + host + "\"";
        String job =
                "{\"job\": {\"content\": [{\"reader\": {\"name\": \"%s\", \"parameter\": {%s}}, \"writer\": {\"name\": \"%s\", \"parameter\": {%s}}}]}}";
        host.execute(DATAX, folder, "copy", "in.csv", "in.xlsx").expect(0);
        Files.writeString(
                folder.resolve("write.json"),
                job.formatted(
                        "filereader",
                        "\"path\": \"in.xlsx\", \"fileFormat\": \"xlsx\"",
                        "icebergwriter",
                        table + ", \"createTable\": true, \"partitionBy\": \"day\", \"writeMode\": \"append\""));
        Files.writeString(
                folder.resolve("read.json"),
                job.formatted("icebergreader", table + ", \"where\": \"id = 2\"", "streamwriter", ""));
        Files.writeString(
                folder.resolve("hive.json"),
                job.formatted("hivereader", table.replace("\"uri", "\"metastoreUris"), "streamwriter", ""));

        assertThat(host.execute(DATAX, folder, "run", "write.json").expect(0).text())
                .doesNotContain("Exception");

        assertThat(host.execute(DATAX, folder, "run", "read.json").expect(0).out())
                .contains("2\t2026-01-06\t007")
                .doesNotContain("=1+1");
        assertThat(host.execute(DATAX, folder, "run", "hive.json").expect(1).text())
                .contains("use icebergreader");
    }

    @ParameterizedTest
    @EnumSource
    void mirrorFeedsIcebergParquetAndKafkaInEitherHost(Host host) throws Exception {
        String table = "'uri': 'thrift://127.0.0.1:%d', 'table': 'default.mirror_%s'"
                .formatted(METASTORE.get().port(), host);
        String topic = "'bootstrapServers': '127.0.0.1:%d', 'topic': 'mirror_%s'"
                .formatted(KAFKA.get().port(), host);
        try (ScratchDatabase source = new ScratchDatabase(POSTGRESQL.get())) {
            source.execute(
                    "CREATE TABLE t (id int PRIMARY KEY, note text); ALTER TABLE t REPLICA IDENTITY FULL; INSERT INTO t VALUES (1, 'old'), (2, 'gone')");
            String mirror = plugin(
                    "postgresqlreader",
                    "'mirror': 'once', 'username': '%s', 'password': '%s', 'connection': [{'jdbcUrl': '%s'}]"
                            .formatted(
                                    POSTGRESQL.get().username(),
                                    POSTGRESQL.get().password(),
                                    POSTGRESQL.get().jdbcUrl(source.query("SELECT current_database()"))));
            Jobs.write(
                    folder.resolve("iceberg.json"),
                    mirror,
                    plugin("icebergwriter", table + ", 'createTable': true, 'writeMode': 'append'"));
            Jobs.write(folder.resolve("kafka.json"), mirror, plugin("kafkawriter", topic + ", 'createTopic': true"));
            for (String sql :
                    List.of("SELECT 1", "UPDATE t SET note = 'new' WHERE id = 1; DELETE FROM t WHERE id = 2")) {
                source.execute(sql);
                host.execute(DATAX, folder, "mirror", "iceberg.json").expect(0);
                host.execute(DATAX, folder, "mirror", "kafka.json").expect(0);
                host.execute(DATAX, folder, "mirror", source.address(), "log/", "--format", "parquet")
                        .expect(0);
            }
        }

        assertThat(printed(host, plugin("icebergreader", table)))
                .contains("1\tnew")
                .doesNotContain("\told", "\tgone");
        assertThat(printed(host, plugin("kafkareader", topic + ", 'column': [{'name': '_op'}, {'name': 'note'}]")))
                .containsOnlyOnce("update\tnew")
                .containsOnlyOnce("delete\tgone");
        assertThat(printed(host, plugin("filereader", "'path': 'log/public.t/*.parquet', 'fileFormat': 'parquet'")))
                .containsOnlyOnce("1\tnew\tupdate")
                .containsOnlyOnce("2\tgone\tdelete");
    }

    private static String plugin(String name, String parameters) {
        return "{'name': '%s', 'parameter': {%s}}".formatted(name, parameters);
    }

    private String printed(Host host, String reader) throws Exception {
        return host.execute(
                        DATAX,
                        folder,
                        "run",
                        Jobs.write(folder.resolve("print.json"), reader, Jobs.PRINTER)
                                .toString())
                .expect(0)
                .out();
    }
}
